"""What mathematics leaves open in a result.

Among the results that are as right as the old one, each function here finds the one nearest to
the new result. That is then compared like any other, so nothing else is excused.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from migrate.verify.lines.replay.forms import Reading
from migrate.verify.lines.replay.numbers import epsilon, widened

Data = NDArray[Any]
_REPEATED = 256
"""Values count as one if they are within this many rounding errors of the largest."""


@dataclass
class Choice:
    """The fields of one call's result, which an entry of the table moves towards the new ones."""

    old: list[Data | None]
    new: Sequence[Data | None]
    """None for a field that the code does not use."""
    input: Data | None
    signs: dict[int, Data] = field(default_factory=dict)
    """By field, the factors that its elements were multiplied with."""
    is_differentiable: bool = True


def _adjoint(matrices: Data) -> Data:
    return np.swapaxes(matrices, -1, -2).conj()


class _Basis:
    """A field whose columns, or rows, are vectors that may be turned."""

    def __init__(self, choice: Choice, index: int, *, rows: bool = False) -> None:
        self._choice, self._index = choice, index
        self._facing: Callable[[Data], Data] = _adjoint if rows else np.asarray
        old, new = (side[index] if index < len(side) else None for side in (choice.old, choice.new))
        self.old = np.empty((0, 0)) if old is None or old.ndim < 2 else self._facing(widened(old))
        self.new = None if new is None or not self.old.size else self._facing(widened(new))
        self._signs = np.ones_like(self.old[..., :1, :].real)

    def nearest(self, batch: tuple[int, ...], group: Data) -> Data:
        """The unitary matrix that takes these vectors nearest to the new ones."""
        assert self.new is not None
        overlap = _adjoint(self.old[batch][:, group]) @ self.new[batch][:, group]
        left, _, right = np.linalg.svd(np.nan_to_num(overlap, posinf=0, neginf=0))
        return np.asarray(left @ right)

    def turn(self, batch: tuple[int, ...], group: Data, unitary: Data) -> None:
        self.old[batch][:, group] = self.old[batch][:, group] @ unitary
        self._signs[batch][:, group] = np.sign(unitary[0, 0].real)

    def phases(self, count: int) -> Data:
        """For each of the first vectors alone, the factor that takes it nearest to the new one."""
        assert self.new is not None
        products = self.old[..., :count].conj() * self.new[..., :count]
        overlaps = np.nan_to_num(products.sum(-2, keepdims=True), posinf=0, neginf=0)
        return np.where(overlaps == 0, 1, overlaps / np.abs(overlaps))

    def flip(self, phases: Data) -> None:
        self.old[..., : phases.shape[-1]] *= phases
        self._signs[..., : phases.shape[-1]] = np.sign(phases.real)

    def store(self) -> None:
        self._choice.old[self._index] = self._facing(self.old)
        self._choice.signs[self._index] = self._facing(self._signs)


def _turn(choice: Choice, bases: list[_Basis], values: Data | None, *, has_null: bool) -> None:
    """Turn the vectors of each repeated value together in all bases, and a null space in each."""
    if values is not None and _has_close_values(values).any():
        choice.is_differentiable = False
    if not (bases := [each for each in bases if each.new is not None]):
        return
    count = min(min(each.old.shape[-2:]) for each in bases)
    count = count if values is None else min(count, values.shape[-1])
    is_open = np.full(bases[0].old.shape[:-2], any(each.old.shape[-1] > count for each in bases))
    if values is not None:
        is_open |= _has_close_values(values) | (has_null & (values[..., -1] <= _resolution(values)))
    phases = np.where(is_open[..., None, None], 1, bases[0].phases(count))
    choice.is_differentiable &= bool(np.abs(phases.imag).max(initial=0) < 1e-4)
    for each in bases:
        each.flip(phases)
    for batch in map(tuple, np.argwhere(is_open)):
        groups = list(np.arange(count)[:, None]) if values is None else _repeats(values[batch])
        if has_null and values is not None and values[batch][-1] <= _resolution(values[batch]):
            groups.pop()
            choice.is_differentiable = False
        for group in groups:
            unitary = bases[0].nearest(batch, group)
            choice.is_differentiable &= bool(np.abs(unitary.imag).max() < 1e-4)
            for each in bases:
                each.turn(batch, group, unitary)
        for each in bases:
            if (rest := np.arange(sum(map(len, groups)), each.old.shape[-1])).size:
                each.turn(batch, rest, each.nearest(batch, rest))
                choice.is_differentiable &= len(rest) == 1
    for each in bases:
        each.store()


def _resolution(values: Data) -> Data:
    """For each row of values, the least gap that rounding does not explain."""
    return np.asarray(_REPEATED * epsilon(values.dtype) * np.abs(values).max(-1, initial=0))


def _has_close_values(values: Data) -> Data:
    return np.asarray((~(np.abs(np.diff(values)) > _resolution(values)[..., None])).any(-1))


def _repeats(values: Data) -> list[Data]:
    """The positions of each run of values that rounding cannot tell apart."""
    breaks = np.flatnonzero(np.abs(np.diff(values)) > _resolution(values)) + 1
    return np.split(np.arange(len(values)), breaks)


def _symmetric(choice: Choice) -> None:
    _turn(choice, [_Basis(choice, 1)], choice.old[0], has_null=False)


def _singular(choice: Choice, *, rows: bool) -> None:
    if len(choice.old) == 3:
        bases = [_Basis(choice, 0), _Basis(choice, 2, rows=rows)]
        _turn(choice, bases, choice.old[1], has_null=True)


def _qr(choice: Choice) -> None:
    triangle = _Basis(choice, len(choice.old) - 1, rows=True)
    bases = [_Basis(choice, 0), triangle] if len(choice.old) == 2 else [triangle]
    _turn(choice, bases, None, has_null=False)


def _matching(distances: Data) -> list[int]:
    """For each column, the nearest row that an earlier column has not taken."""
    order: list[int] = []
    for column in distances.T:
        order.append(next(int(row) for row in np.argsort(column) if row not in order))
    return order


def _general(choice: Choice) -> None:
    """Eigenvalues come in any order, and take their vectors with them."""
    values, vectors = (*(x if x is None else x.copy() for x in choice.old), None)[:2]
    new_values, new_vectors = (*choice.new, None)[:2]
    if values is None:
        return _symmetric(choice)
    for batch in np.ndindex(values.shape[:-1]):
        if new_values is not None:
            order = _matching(np.abs(values[batch][:, None] - new_values[batch]))
        elif vectors is not None and new_vectors is not None:
            order = _matching(-np.abs(_adjoint(vectors[batch]) @ new_vectors[batch]))
        else:
            return None
        choice.is_differentiable &= order == sorted(order)
        values[batch] = values[batch][order]
        if vectors is not None:
            vectors[batch] = vectors[batch][:, order]
    choice.old[:] = [values, vectors][: len(choice.old)]
    return _symmetric(choice)


def _unpacked(values: Data | None, vectors: Data | None, layout: Data) -> list[Data | None]:
    """The complex form of what `torch.eig` gave, where a conjugate pair shared two columns."""
    if vectors is not None and vectors.size:
        first = vectors + 1j * np.roll(vectors, -1, 1)
        second = np.roll(first, 1, 1).conj()
        vectors = np.select([layout[:, 1] > 0, layout[:, 1] < 0], [first, second], vectors)
    else:
        vectors = None
    return [None if values is None else values[:, 0] + 1j * values[:, 1], vectors]


def _packed_general(choice: Choice) -> None:
    (values, vectors), (new_values, new_vectors) = choice.old, choice.new
    if values is None:
        return
    layout = values if new_values is None else new_values
    old, new = _unpacked(values, vectors, values), _unpacked(new_values, new_vectors, layout)
    _general(unpacked := Choice(old, new, None))
    values, vectors = unpacked.old
    assert values is not None
    choice.old[0] = np.stack([values.real, values.imag], 1)
    if vectors is not None:
        choice.old[1] = np.where(values.imag < 0, np.roll(vectors.imag, 1, 1), vectors.real)
    choice.signs = unpacked.signs
    choice.is_differentiable = unpacked.is_differentiable and not values.imag.any()


def _ties(choice: Choice) -> None:
    """Any distinct indices will do that pick the same elements."""
    source, old, new = choice.input, choice.old[-1], choice.new[-1]
    if source is None or old is None or old.dtype.kind != "i":
        return
    for axis in range(source.ndim):
        picked = _picked(source, old, axis)
        if picked is None or not _is_result(picked, choice, axis):
            continue
        choice.is_differentiable = not _has_repeats(source, axis)
        other = None if new is None else _picked(source, new, axis)
        if other is not None and np.array_equal(picked, other, equal_nan=True):
            choice.old[-1] = new
            return


def _picked(source: Data, indices: Data, axis: int) -> Data | None:
    """The elements at the indices, if those are valid and distinct along the axis."""
    indices = indices if indices.ndim == source.ndim else np.expand_dims(indices, axis)
    if (indices < 0).any() or _has_repeats(indices, axis):
        return None
    try:
        return np.take_along_axis(source, indices, axis)
    except (IndexError, ValueError):
        return None


def _has_repeats(data: Data, axis: int) -> bool:
    ordered = np.moveaxis(np.sort(data, axis), axis, 0)
    return bool((ordered[1:] == ordered[:-1]).any())


def _is_result(picked: Data, choice: Choice, axis: int) -> bool:
    """Whether the call worked along this axis."""
    if len(choice.old) == 2 and (values := choice.old[0]) is not None:
        return np.array_equal(picked.ravel(), values.ravel(), equal_nan=True)
    ordered = np.sort(picked, axis)
    return any(np.array_equal(picked, x, equal_nan=True) for x in (ordered, np.flip(ordered, axis)))


_FACTORISATIONS: dict[str, Callable[[Choice], None]] = {
    "symeig": _symmetric,
    "linalg.eigh": _symmetric,
    "svd": lambda choice: _singular(choice, rows=False),
    "linalg.svd": lambda choice: _singular(choice, rows=True),
    "qr": _qr,
    "linalg.qr": _qr,
    "eig": _packed_general,
    "linalg.eig": _general,
    "linalg.eigvals": _general,
}
_UNSTABLE = ("sort", "argsort", "topk", "kthvalue", "mode", "median")
_OF_SYMMETRIC = {"cholesky", "cholesky_ex", "potrf", "symeig", "eigh", "eigvalsh"}


def freedom_of(form: Reading) -> Callable[[Choice], None] | None:
    """The table's entry for the function that the form calls."""
    keywords = {each.arg for each in form.call.keywords} if form.call else set()
    if _name(form) in _UNSTABLE and not keywords & {"stable", "kind"}:
        return _ties
    return _FACTORISATIONS.get(_name(form))


def is_factorisation(form: Reading) -> bool:
    """Whether the form's algorithm treats even the zeros of its input as inexact."""
    return _name(form) in _FACTORISATIONS


def takes_symmetric(form: Reading) -> bool:
    """Whether only the symmetric part of a gradient has a meaning.

    PyTorch 1.0 put all of it in the triangle that it read, and later releases spread it over both.
    """
    return not _OF_SYMMETRIC.isdisjoint(form.words)


def _name(form: Reading) -> str:
    library, _, name = form.function.partition(".")
    if library in ("numpy", "cupy") and name.startswith("dual."):
        return name.replace("dual", "linalg")
    return (name if library in ("torch", "numpy", "cupy") else "") if name else library
