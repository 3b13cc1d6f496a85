"""Where `cupy.linalg` departs from `numpy.linalg`."""

from collections.abc import Callable
from typing import Any

from reference_runtime.backends.interface import Array, Namespace

MAY_FAIL = (
    *("cholesky", "inv", "solve", "tensorinv", "tensorsolve", "matrix_power"),
    *("eig", "eigvals", "eigh", "eigvalsh", "svd", "pinv", "lstsq"),
)
"""These return garbage by default where NumPy raises. `det` of a singular matrix is no failure."""


def raising(cupy: Namespace, cupyx: Namespace, name: str) -> Callable[..., Any]:
    """Return the function `name` of `cupy.linalg`, made to raise `LinAlgError` when it fails."""
    function = getattr(cupy.linalg, name)

    def call(*args: object, **kwargs: object) -> Any:
        with cupyx.errstate(linalg="raise"):
            return function(*args, **kwargs)

    return call


def solve(cupy: Namespace, a: Array, b: Array) -> Array:
    """Broadcast the batch axes, which CuPy wants equal."""
    if b.ndim > 1:
        batch = cupy.broadcast_shapes(a.shape[:-2], b.shape[:-2])
        a, b = (cupy.broadcast_to(each, batch + each.shape[-2:]) for each in (a, b))
    return cupy.linalg.solve(a, b)


REPLACEMENTS: dict[str, Callable[..., Any]] = {"solve": solve}
