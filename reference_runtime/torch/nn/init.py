"""Parameter initialisation, as in `torch.nn.init`."""

from reference_runtime.torch._generated.init import *  # noqa: F403
