"""Writes through indices that may repeat."""

from reference_runtime.backends.interface import Array, Namespace


def scatter_add(
    xp: Namespace, target: Array, index: Array | tuple[Array, ...], values: Array
) -> None:
    """Do `target[index] += values`, counting every repeat. The indices must be in range."""
    if target.dtype.kind == "c":  # CuPy has no atomic addition of complex numbers.
        xp.add.at(target.real, index, values.real)
        xp.add.at(target.imag, index, values.imag)
    else:
        xp.add.at(target, index, values)
