"""The functional part of `torch.nn`."""

from reference_runtime.torch.nn import functional as functional
from reference_runtime.torch.nn import init as init
