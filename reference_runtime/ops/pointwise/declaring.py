"""What the elementwise ops share: sets of forms, dtype policies, and factories for plain ufuncs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict, Unpack

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.forms import Forms, Function
from reference_runtime.ops.framework.kinds import TensorFunction, elementwise
from reference_runtime.ops.framework.promotion import (
    Casts,
    Number,
    Operand,
    Policy,
    Priority,
    as_number,
    int_to_float,
    promote,
    result_type,
)
from reference_runtime.ops.framework.results import Write


class _Method(TypedDict):
    method: bool
    out: Write


class _InPlace(_Method):
    inplace: bool


class _AllForms(_InPlace):
    inplace_function: bool


METHOD = _Method(method=True, out=Write.OUT)
"""`torch.op(x)`, `torch.op(x, out=y)` and `x.op()`."""
IN_PLACE: _InPlace = _InPlace(**METHOD, inplace=True)
"""Those, and `x.op_()`."""
ALL_FORMS = _AllForms(**IN_PLACE, inplace_function=True)
"""Those, and `torch.op_(x)`."""
ALL_FORMS_SAME_DTYPE: _AllForms = {**ALL_FORMS, "out": Write.OUT_SAME_DTYPE}
"""The same, for an op whose `out` must have the result's dtype."""


def tensors(policy: Policy, count: int | None = None) -> Policy:
    """Like `policy`, but no operand, or none of the first `count`, may be a Python number."""

    def restricted(operands: Sequence[Operand]) -> Casts:
        if any(operand.priority is Priority.SCALAR for operand in operands[:count]):
            raise TypeError("expected a tensor, got a number")
        return policy(operands)

    return restricted


def some_tensor(policy: Policy) -> Policy:
    """Like `policy`, but the operands may not all be Python numbers."""

    def restricted(operands: Sequence[Operand]) -> Casts:
        if all(operand.priority is Priority.SCALAR for operand in operands):
            raise TypeError("expected at least one tensor, got only numbers")
        return policy(operands)

    return restricted


def only(*kinds: Kind, policy: Policy = promote, error: type[Exception] = RuntimeError) -> Policy:
    """Like `policy`, for an op that raises `error` unless its operands promote to these kinds."""

    def restricted(operands: Sequence[Operand]) -> Casts:
        dtype = result_type(operands)
        if dtype.kind not in kinds:
            raise error(f"the op is not defined for {dtype}")
        return policy(operands)

    return restricted


def kernels_for(*kinds: Kind, policy: Policy = promote) -> Policy:
    """Like `only`, where PyTorch has no check but merely lacks a kernel for the other kinds."""
    return only(*kinds, policy=policy, error=NotImplementedError)


REAL = (Kind.BOOL, Kind.INTEGER, Kind.FLOATING)
INEXACT = (Kind.FLOATING, Kind.COMPLEX)

analytic = tensors(int_to_float)
"""The policy of a function of real and complex numbers."""
real_valued = tensors(kernels_for(*REAL, policy=int_to_float))
"""The policy of a function of real numbers only."""
real_valued_pair = some_tensor(kernels_for(*REAL, policy=int_to_float))
"""The same for two operands, of which either may be a Python number."""


def scalar(option: Tensor | Number) -> Number:
    """Return an option such as `alpha` as a Python number. A tensor without dimensions will do."""
    return as_number(option.item() if isinstance(option, Tensor) and not option.ndim else option)


def unary(ufunc: str, meaning: str, dtype: Policy, **forms: Unpack[Forms]) -> TensorFunction:
    """Declare an op that is a ufunc of one operand, by default under the ufunc's name."""

    def body(xp: Namespace, input: Array) -> Array:
        return getattr(xp, ufunc)(input)

    body.__name__ = body.__qualname__ = forms.get("names", [ufunc])[0]
    body.__doc__ = meaning
    return elementwise(dtype=dtype, ufunc=ufunc, **forms)(body)


def binary(ufunc: str, meaning: str, dtype: Policy, **forms: Unpack[Forms]) -> TensorFunction:
    """Declare an op that is a ufunc of two operands, by default under the ufunc's name."""

    def body(xp: Namespace, input: Array, other: Array) -> Array:
        return getattr(xp, ufunc)(input, other)

    body.__name__ = body.__qualname__ = forms.get("names", [ufunc])[0]
    body.__doc__ = meaning
    return elementwise(dtype=dtype, ufunc=ufunc, **forms)(body)


def special(body: Function, dtype: Policy = real_valued) -> TensorFunction:
    """Declare a function of arrays as the op of the same name in `torch.special`."""
    return elementwise(dtype=dtype, names=[f"special.{body.__name__}"], out=Write.OUT)(body)
