# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
from reference_runtime.ops.arithmetic import add
from reference_runtime.ops.creation import arange
from reference_runtime.ops.views import as_strided
from reference_runtime.ops.copying import clone
from reference_runtime.ops.arithmetic import div
from reference_runtime.ops.creation import empty
from reference_runtime.ops.comparison import eq
from reference_runtime.ops.arithmetic import floor_divide
from reference_runtime.ops.creation import from_numpy
from reference_runtime.ops.creation import full
from reference_runtime.ops.comparison import ge
from reference_runtime.ops.comparison import gt
from reference_runtime.ops.comparison import le
from reference_runtime.ops.comparison import lt
from reference_runtime.ops.products import matmul
from reference_runtime.ops.arithmetic import mul
from reference_runtime.ops.views import narrow
from reference_runtime.ops.comparison import ne
from reference_runtime.ops.arithmetic import neg
from reference_runtime.ops.creation import ones
from reference_runtime.ops.views import permute
from reference_runtime.ops.arithmetic import reciprocal
from reference_runtime.ops.reshaping import reshape
from reference_runtime.ops.views import select
from reference_runtime.ops.views import squeeze
from reference_runtime.ops.arithmetic import sub
from reference_runtime.ops.reduction import sum
from reference_runtime.ops.views import t
from reference_runtime.ops.creation import tensor
from reference_runtime.ops.views import transpose
from reference_runtime.ops.arithmetic import true_divide
from reference_runtime.ops.views import unsqueeze
from reference_runtime.ops.creation import zeros
