"""Running results along an axis."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import excluding, int_to_long, promote
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.ops.reductions.common import reject
from reference_runtime.ops.reductions.selection import positions, select

_OUT = Write.OUT_SAME_DTYPE
_ACCUMULATORS = {"f": "float64", "c": "complex128"}
"""By kind of dtype. PyTorch runs its totals in double precision, and rounds each result."""


def _scan(ufunc: Array, array: Array, dim: int) -> Array:
    axis = axis_of(dim, array.ndim)
    if array.ndim == 0 or array.size == 0:
        return array
    return ufunc.accumulate(array, axis, _ACCUMULATORS.get(array.dtype.kind, array.dtype))


def _scan_backwards(xp: Namespace, ufunc: Array, array: Array, dim: int) -> Array:
    return xp.flip(_scan(ufunc, xp.flip(array, dim), dim), dim) if array.ndim else array


@kernel(dtype=int_to_long, dtype_option=True, method=True, inplace=True, out=Write.OUT)
def cumsum(xp: Namespace, input: Array, dim: int) -> Array:
    """Return the running sum along `dim`."""
    return _scan(xp.add, input, dim)


derivative(cumsum, input=lambda xp, grad, dim: _scan_backwards(xp, xp.add, grad, dim))


@kernel(dtype=int_to_long, dtype_option=True, method=True, inplace=True, out=Write.OUT)
def cumprod(xp: Namespace, input: Array, dim: int) -> Array:
    """Return the running product along `dim`."""
    return _scan(xp.multiply, input, dim)


def _cumprod_gradient(xp: Namespace, grad: Array, input: Array, result: Array, dim: int) -> Array:
    """Divide each element out of the products that hold it. Of zeros, only the first matters."""
    divided = _scan_backwards(xp, xp.add, grad * result.conj(), dim) / input.conj()
    is_zero = input == 0
    if not is_zero.any():
        return divided
    zeros = _scan(xp.add, is_zero.astype("int64"), dim)
    is_first = is_zero & (zeros == 1)
    without = _scan(xp.multiply, xp.where(is_first, 1, input), dim)
    at_first = _scan_backwards(xp, xp.add, grad * without.conj(), dim)
    return xp.where(zeros == 0, divided, xp.where(is_first, at_first, 0))


derivative(cumprod, input=_cumprod_gradient)


@kernel(dtype=excluding(Kind.COMPLEX, promote), method=True, out=_OUT)
def logcumsumexp(xp: Namespace, input: Array, dim: int) -> Array:
    """Return log(cumsum(exp(input))) along `dim`, without overflow."""
    if input.dtype.kind != "f":
        raise NotImplementedError(f"logcumsumexp() is not defined for {input.dtype}")
    return _scan(xp.logaddexp, input, dim)


def _logcumsumexp_gradient(
    xp: Namespace, grad: Array, input: Array, result: Array, dim: int
) -> Array:
    """Sum grad * exp(input - result) over the later results, in logarithms, one sign at a time."""

    def part(weights: Array) -> Array:
        terms = xp.where(weights > 0, xp.log(weights) - result, -xp.inf)
        return xp.exp(_scan_backwards(xp, xp.logaddexp, terms, dim) + input)

    return part(grad) - part(-grad)


derivative(logcumsumexp, input=_logcumsumexp_gradient)


def _running_extreme(title: str, ufunc: str, input: Tensor, dim: int) -> Results:
    def choose(xp: Namespace, array: Array, axis: int) -> Array:
        is_record = (array == getattr(xp, ufunc).accumulate(array, axis)) | xp.isnan(array)
        return xp.maximum.accumulate(xp.where(is_record, positions(xp, array, axis), 0), axis)

    reject(input.dtype, [Kind.COMPLEX], NotImplementedError)
    return select(title, input, dim, choose)


@composite(method=True, out=_OUT)
def cummax(input: Tensor, dim: int) -> Results:
    """Return the running maximum along `dim`, and the last index at which it occurred."""
    return _running_extreme("cummax", "maximum", input, dim)


@composite(method=True, out=_OUT)
def cummin(input: Tensor, dim: int) -> Results:
    """Return the running minimum along `dim`, and the last index at which it occurred."""
    return _running_extreme("cummin", "minimum", input, dim)
