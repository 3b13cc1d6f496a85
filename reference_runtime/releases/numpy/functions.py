"""Functions that NumPy still has, as they behaved before."""

from collections.abc import Callable
from types import GeneratorType
from typing import Any

import numpy as np

from reference_runtime.releases.history import before, predates
from reference_runtime.releases.numpy.promotion import common_type

_TRANSFORMS = "fft ifft rfft irfft hfft ihfft fft2 ifft2 rfft2 irfft2 fftn ifftn rfftn irfftn"
_LISTING = "meshgrid gradient broadcast_arrays atleast_1d atleast_2d atleast_3d"
_STACKING = "stack vstack hstack dstack column_stack"
_QUANTILES = "percentile quantile nanpercentile nanquantile"

Function = Callable[..., Any]


def _each(release: str, names: str, old: Callable[[Function], Function], module: Any = np) -> None:
    """Declare what several functions were, given what they are."""
    for name in names.split():
        before(release, f"{module.__name__}.{name}")(old(getattr(module, name)))


def _in_double_precision(transform: Function) -> Function:
    def old(a: Any, *args: Any, **kwargs: Any) -> Any:
        double = np.complex128 if np.iscomplexobj(a) else np.float64
        return transform(np.asarray(a, double), *args, **kwargs)

    return old


def _giving_a_list(function: Function) -> Function:
    def old(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        return list(result) if isinstance(result, tuple) else result

    return old


def _taking_an_iterator(function: Function) -> Function:
    def old(*args: Any, **kwargs: Any) -> Any:
        return function(*map(list, args[:1]), *args[1:], **kwargs)

    return old


def _old_quantile(function: Function) -> Function:
    """The method was called `interpolation`. Before 2.0, a Python `q` made the result double."""

    def old(a: Any, q: Any, *args: Any, **kwargs: Any) -> Any:
        if "interpolation" in kwargs:
            kwargs["method"] = kwargs.pop("interpolation")
        return function(a, np.asanyarray(q) if predates("numpy", "2.0") else q, *args, **kwargs)

    return old


def _with_strong_ends(function: Function) -> Function:
    """The ends were promoted by value, with each other and with a float."""

    def old(start: Any, stop: Any, *args: Any, **kwargs: Any) -> Any:
        ends = [np.asanyarray(each) for each in (start, stop)]
        floats = [each.astype(common_type(each, 1.0)) for each in ends]
        working = common_type(*floats, 1.0)
        return function(*(each.astype(working) for each in floats), *args, **kwargs)

    return old


def _keeping_objects(ufunc: np.ufunc, function: Function) -> Function:
    """Over objects, `all` and `any` gave the deciding element."""

    def old(a: Any, axis: Any = None, out: Any = None, *args: Any, **kwargs: Any) -> Any:
        if np.asanyarray(a).dtype.kind != "O":
            return function(a, axis, out, *args, **kwargs)
        return ufunc.reduce(np.asanyarray(a), axis, None, out, *args, **kwargs)

    return old


def _with_normed(function: Function) -> Function:
    """`normed` was another name for `density`."""

    def old(*args: Any, normed: Any = None, density: Any = None, **kwargs: Any) -> Any:
        return function(*args, density=normed if density is None else density, **kwargs)

    return old


_each("2.0", _TRANSFORMS, _in_double_precision, np.fft)
_each("2.0", _LISTING, _giving_a_list)
_each("1.25", _STACKING, _taking_an_iterator)
_each("2.4", _QUANTILES, _old_quantile)
_each("2.0", "linspace logspace", _with_strong_ends)
_each("1.24", "histogram2d histogramdd", _with_normed)
before("1.25", "numpy.row_stack")(_taking_an_iterator(np.vstack))
before("2.0", "numpy.row_stack")(np.vstack)
before("2.0", "numpy.all", "numpy.alltrue", "numpy.ndarray.all")(
    _keeping_objects(np.logical_and, np.all)
)
before("2.0", "numpy.any", "numpy.sometrue", "numpy.ndarray.any")(
    _keeping_objects(np.logical_or, np.any)
)


@before("1.20", "numpy.linspace")
def linspace(
    start: Any,
    stop: Any,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: Any = None,
    axis: int = 0,
) -> Any:
    """Integer points were truncated, not floored."""
    points, step = _with_strong_ends(np.linspace)(start, stop, num, endpoint, True, axis=axis)
    points = points if dtype is None else points.astype(dtype)
    return (points, step) if retstep else points


@before("1.24", "numpy.histogram")
def histogram(
    a: Any,
    bins: Any = 10,
    range: Any = None,
    normed: Any = None,
    weights: Any = None,
    density: Any = None,
) -> Any:
    """`normed` divided by the total area, which is a density only for bins of equal width."""
    counts, edges = np.histogram(a, bins, range, density=bool(density), weights=weights)
    if normed and density is None:
        return counts / (counts * np.diff(edges).astype(float)).sum(), edges
    return counts, edges


@before("2.4", "numpy.reshape")
def reshape(a: Any, newshape: Any = None, order: Any = "C", **options: Any) -> Any:
    """The shape was called `newshape`."""
    return np.reshape(a, options.pop("shape", newshape), order, **options)


@before("2.4", "numpy.sum")
def sum_(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, *rest: Any, **more: Any
) -> Any:
    """A generator went to the builtin, and the other arguments but `out` were ignored."""
    if not isinstance(a, GeneratorType):
        return np.sum(a, axis, dtype, out, *rest, **more)
    if out is None:
        return sum(a)
    out[...] = sum(a)
    return out


@before("2.0", "numpy.unique")
def unique(ar: Any, *args: Any, **kwargs: Any) -> Any:
    """The inverse was flat. Until 1.21, each NaN was a value of its own."""
    if predates("numpy", "1.21"):
        kwargs["equal_nan"] = False
    axis = args[3] if args[3:] else kwargs.get("axis")
    return np.unique(np.asanyarray(ar).flatten() if axis is None else ar, *args, **kwargs)


@before("2.0", "numpy.sign.__call__")
def sign(x: Any, **options: Any) -> Any:
    """Complex numbers were ordered by their real part first, and compared with zero."""
    if not np.iscomplexobj(x):
        return np.sign(x, **options)
    z = np.asanyarray(x)
    with np.errstate(invalid="ignore"):
        signs = np.select([z > 0, z < 0, z == 0], [1.0, -1.0, 0.0], np.nan)
    return np.positive(signs.astype(z.dtype), **options)


@before("2.1", "numpy.fix")
def fix(x: Any, out: Any = None) -> Any:
    """Integers came back as floats."""
    values = np.asanyarray(x)
    return np.trunc(values.astype(np.promote_types(values.dtype, np.float16)), out=out)


@before("2.3", "numpy.count_nonzero")
def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    """The count of a whole array was a Python integer."""
    count = np.count_nonzero(a, axis, keepdims=keepdims)
    return int(count) if axis is None and not keepdims else count


@before("2.0", "numpy.cross")
def cross(
    a: Any, b: Any, axisa: int = -1, axisb: int = -1, axisc: int = -1, axis: Any = None
) -> Any:
    """A vector of two lay in the plane. For two such, only the third component was returned."""
    if axis is not None:
        axisa = axisb = axisc = axis
    vectors = [np.moveaxis(np.asarray(x), at, -1) for x, at in ((a, axisa), (b, axisb))]
    flat = [each.shape[-1] == 2 for each in vectors]
    left, right = (
        np.insert(each, 2, 0, axis=-1) if is_flat else each
        for each, is_flat in zip(vectors, flat, strict=True)
    )
    return np.cross(left, right)[..., 2] if all(flat) else np.cross(left, right, axisc=axisc)


@before("2.0", "numpy.linalg.solve")
def solve(a: Any, b: Any) -> Any:
    """`b` was a stack of vectors exactly if it had one dimension fewer than `a`."""
    if np.ndim(b) == np.ndim(a) - 1:
        return np.linalg.solve(a, np.expand_dims(b, -1)).squeeze(-1)
    if np.ndim(b) < 2:
        raise ValueError("solve: Input operand 1 does not have enough dimensions")
    return np.linalg.solve(a, b)


@before("2.0", "numpy.linalg.lstsq")
def lstsq(a: Any, b: Any, rcond: float | None = -1) -> Any:
    """By default, singular values were cut off at machine precision, whatever the size."""
    return np.linalg.lstsq(a, b, rcond)


@before("2.4", "numpy.random.random_integers")
def random_integers(low: Any, high: Any = None, size: Any = None) -> Any:
    """Both ends are included, and a lone one is the upper end of a range from 1."""
    low, high = (1, low) if high is None else (low, high)
    return np.random.randint(low, int(high) + 1, size, "l")
