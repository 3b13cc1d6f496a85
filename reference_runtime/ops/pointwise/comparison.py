"""Comparisons, exact and within a tolerance."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import (
    composite,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    answering,
    excluding,
    get_default_dtype,
    same_dtype,
    to_bool,
)
from reference_runtime.ops.pointwise.declaring import (
    IN_PLACE,
    binary,
    tensors,
)

_equality = tensors(to_bool, 1)
_order = excluding(Kind.COMPLEX, _equality)

eq = binary(
    "equal", "Return where `input == other`.", _equality, names=["eq"], operator="eq", **IN_PLACE
)

for _name, _ufunc, _symbol, _policy in (
    ("ne", "not_equal", "!=", _equality),
    ("lt", "less", "<", _order),
    ("le", "less_equal", "<=", _order),
    ("gt", "greater", ">", _order),
    ("ge", "greater_equal", ">=", _order),
):
    _meaning = f"Return where `input {_symbol} other`."
    binary(_ufunc, _meaning, _policy, names=[_name, _ufunc], operator=_name, **IN_PLACE)


@elementwise(dtype=tensors(answering(lambda _: dtypes.bool_, same_dtype)), method=True)
def isclose(
    xp: Namespace,
    input: Array,
    other: Array,
    rtol: float = 1e-05,
    atol: float = 1e-08,
    equal_nan: bool = False,
) -> Array:
    """Return where `abs(input - other) <= atol + rtol * abs(other)`, or the two are equal."""
    enforce(rtol >= 0 and atol >= 0, "rtol and atol must not be negative")
    close = input == other
    if equal_nan:
        close = close | (xp.isnan(input) & xp.isnan(other))
    if rtol == atol == 0:
        return close
    if input.dtype.kind not in "fc":
        inexact = dtypes.compute_dtype(get_default_dtype()).numpy
        input, other = input.astype(inexact), other.astype(inexact)
    error = xp.abs(input - other)
    return close | (xp.isfinite(error) & (error <= atol + xp.abs(rtol * other)))


def _everywhere(mask: Tensor) -> bool:
    return bool(mask._impl.get().array().all())


@composite(method=True)
def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> bool:
    """Return whether `isclose` holds everywhere."""
    return _everywhere(isclose(input, other, rtol, atol, equal_nan))


@composite(method=True)
def equal(input: Tensor, other: Tensor) -> bool:
    """Return whether two tensors have the same shape and equal elements."""
    if not (isinstance(input, Tensor) and isinstance(other, Tensor)):
        raise TypeError("equal() expects two tensors")
    enforce(input.device == other.device, "equal() expects tensors on one device")
    return input.sizes() == other.sizes() and _everywhere(eq(input, other))
