# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
from reference_runtime.ops.framework.forms import FUNCTIONS as _FUNCTIONS
entr = _FUNCTIONS["special.entr"].call
erfcx = _FUNCTIONS["special.erfcx"].call
log_ndtr = _FUNCTIONS["special.log_ndtr"].call
log_softmax = _FUNCTIONS["special.log_softmax"].call
logsumexp = _FUNCTIONS["special.logsumexp"].call
ndtr = _FUNCTIONS["special.ndtr"].call
ndtri = _FUNCTIONS["special.ndtri"].call
softmax = _FUNCTIONS["special.softmax"].call
xlog1py = _FUNCTIONS["special.xlog1py"].call
