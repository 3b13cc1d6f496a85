"""Special functions, as in `torch.special`."""

from reference_runtime.torch._generated.special import *  # noqa: F403
