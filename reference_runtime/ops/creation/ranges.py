"""Evenly spaced numbers, and patterns of matrix positions."""

from __future__ import annotations

import math
import operator

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.device import CPU
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.filled import filled, number_of
from reference_runtime.ops.creation.options import Request, factory
from reference_runtime.ops.framework.layout import require_sizes
from reference_runtime.ops.framework.promotion import (
    SCALAR_DTYPES,
    Number,
    as_number,
    get_default_dtype,
)
from reference_runtime.ops.framework.results import Spec, fresh, spec


def _real(value: Tensor | float) -> float:
    number = number_of(value)
    enforce(not number.imag, "a range cannot have complex bounds")
    return number.real


@factory()
def arange(
    request: Request,
    start: Tensor | float = 0,
    end: Tensor | float | None = None,
    step: Tensor | float = 1,
) -> Tensor:
    """Return the numbers from `start` up to, but without, `end`. `arange(n)` starts at 0."""
    start, end, step = map(_real, (0, start, step) if end is None else (start, end, step))
    integral = all(isinstance(bound, int) for bound in (start, end, step))
    dtype = request.dtype or (dtypes.int64 if integral else get_default_dtype())
    if dtype.kind not in (Kind.INTEGER, Kind.FLOATING):
        raise NotImplementedError(f"arange is not defined for {dtype}")
    enforce(math.isfinite(start) and math.isfinite(end), "a range must have finite bounds")
    enforce(step != 0 and (end - start) * step >= 0, "the step never leads to the end of the range")
    if dtype is dtypes.int64 and not integral:  # Only this dtype counts with truncated bounds.
        if int(step) == 0:
            raise ValueError(f"a step of {step} is zero as an integer")
        start, end, step, integral = int(start), int(end), int(step), True
    length = -((start - end) // step) if integral else (end - start) / step
    enforce(length < 2**63, "the range has too many elements")
    result = request.spec((math.ceil(length),), dtype)
    if dtype.kind is Kind.INTEGER:
        start, step = int(start), int(step)
    counted = result.backend.xp.arange(result.numel)
    return fresh(counted if (start, step) == (0, 1) else start + step * counted, result)


def _spaced(
    request: Request, start: Tensor | Number, end: Tensor | Number, steps: int
) -> tuple[Array, Spec]:
    """Return evenly spaced numbers in double precision, and what to make of them."""
    for bound in (start, end):
        enforce(not isinstance(bound, Tensor) or bound.ndim == 0, "a bound must be a single value")
    bounds = [number_of(start), number_of(end)]
    is_complex = any(isinstance(bound, complex) for bound in bounds)
    result = request.spec((operator.index(steps),), SCALAR_DTYPES[complex if is_complex else float])
    enforce(result.dtype.is_complex or not is_complex, "complex bounds need a complex dtype")
    if result.dtype.kind is Kind.BOOL and steps > 1:
        raise NotImplementedError("evenly spaced numbers cannot be booleans")
    first, last = (_as_element(each, result.dtype) if steps > 1 else each for each in bounds)
    return result.backend.run(_from_both_ends, result.backend.xp, first, last, steps), result


def _as_element(value: Number, dtype: DType) -> Number:
    """Round a bound as the result's dtype would."""
    return (
        value if dtype.kind is Kind.BOOL else as_number(filled(spec(dtype, CPU, ()), value).item())
    )


def _from_both_ends(xp: Namespace, first: Number, last: Number, steps: int) -> Array:
    """Count each half from its own end, so that both ends are exact."""
    step = (last - first) / max(steps - 1, 1)
    count = xp.arange(steps)
    half = max(steps // 2, 1)
    return xp.concatenate([first + step * count[:half], last - step * count[::-1][half:]])


@factory()
def linspace(request: Request, start: Tensor | Number, end: Tensor | Number, steps: int) -> Tensor:
    """Return `steps` evenly spaced numbers from `start` to `end`, both included."""
    return fresh(*_spaced(request, start, end, steps))


@factory()
def logspace(
    request: Request, start: Tensor | Number, end: Tensor | Number, steps: int, base: float = 10.0
) -> Tensor:
    """Return `base` to the powers `linspace(start, end, steps)`."""
    exponents, result = _spaced(request, start, end, steps)
    return fresh(result.backend.run(result.backend.xp.power, float(base), exponents), result)


@factory()
def eye(request: Request, n: int, m: int | None = None) -> Tensor:
    """Return a matrix with ones on the diagonal and zeros elsewhere."""
    result = request.spec(as_ints([n, n if m is None else m]))
    computed = dtypes.compute_dtype(result.dtype).numpy
    return fresh(result.backend.xp.eye(*result.sizes, dtype=computed), result)


def _triangle(request: Request, row: int, col: int, offset: int, *, lower: bool) -> Tensor:
    require_sizes(as_ints([row, col]))
    xp = request.spec(()).backend.xp
    diagonals = xp.arange(col) - xp.arange(row)[:, None]
    positions = xp.stack(xp.nonzero(diagonals <= offset if lower else diagonals >= offset))
    return fresh(positions, request.spec(positions.shape, dtypes.int64))


@factory(out=False)
def tril_indices(request: Request, row: int, col: int, offset: int = 0) -> Tensor:
    """Return the rows and the columns of the positions on and below a diagonal."""
    return _triangle(request, row, col, offset, lower=True)


@factory(out=False)
def triu_indices(request: Request, row: int, col: int, offset: int = 0) -> Tensor:
    """Return the rows and the columns of the positions on and above a diagonal."""
    return _triangle(request, row, col, offset, lower=False)
