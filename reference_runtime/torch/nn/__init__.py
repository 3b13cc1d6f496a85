"""`Parameter` and the functional part of `torch.nn`."""

from reference_runtime.autograd.leaves import Parameter as Parameter
from reference_runtime.torch.nn import functional as functional
from reference_runtime.torch.nn import init as init
