"""Differentiation, as in `torch.autograd`."""

from reference_runtime.autograd.function import Function as Function
from reference_runtime.autograd.function import FunctionCtx as FunctionCtx
from reference_runtime.autograd.leaves import Variable as Variable
from reference_runtime.autograd.mode import enable_grad as enable_grad
from reference_runtime.autograd.mode import no_grad as no_grad
from reference_runtime.autograd.mode import set_grad_enabled as set_grad_enabled
from reference_runtime.torch._generated.autograd import *  # noqa: F403
