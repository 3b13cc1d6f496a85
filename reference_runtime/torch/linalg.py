"""Linear algebra, as in `torch.linalg`."""

from reference_runtime.ops.linalg.checks import LinAlgError as LinAlgError
from reference_runtime.torch._generated.linalg import *  # noqa: F403
