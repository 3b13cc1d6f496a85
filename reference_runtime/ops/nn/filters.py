"""Interpolation filters: the weight of a sample as a function of its signed distance."""

from reference_runtime.backends import Array, Namespace

_SHARPNESS = -0.75


def triangle(xp: Namespace, distance: Array) -> Array:
    """The filter of linear interpolation, which reaches one sample to each side."""
    return xp.maximum(1 - abs(distance), 0)


def cubic(xp: Namespace, distance: Array, a: float = _SHARPNESS) -> Array:
    """Keys's cubic filter, which reaches two samples. `a` is its slope at a distance of 1."""
    x = abs(distance)
    near = ((a + 2) * x - (a + 3)) * x * x + 1
    far = ((a * x - 5 * a) * x + 8 * a) * x - 4 * a
    return xp.where(x <= 1, near, xp.where(x < 2, far, 0))


def cubic_slope(xp: Namespace, distance: Array) -> Array:
    """The derivative of `cubic`, within its reach."""
    x, a = abs(distance), _SHARPNESS
    near = (3 * (a + 2) * x - 2 * (a + 3)) * x
    far = (3 * a * x - 10 * a) * x + 8 * a
    return xp.sign(distance) * xp.where(x <= 1, near, far)


def lanczos(xp: Namespace, distance: Array) -> Array:
    """Lanczos's filter, which reaches three samples."""
    return xp.where(abs(distance) < 3, xp.sinc(distance) * xp.sinc(distance / 3), 0)
