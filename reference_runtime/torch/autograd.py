"""Differentiation, as in `torch.autograd`."""

from reference_runtime.torch._generated.autograd import *  # noqa: F403
