"""Neural network operations, as in `torch.nn.functional`."""

from reference_runtime.torch._generated.functional import *  # noqa: F403
