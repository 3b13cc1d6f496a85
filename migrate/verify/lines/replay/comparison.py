"""Compares what the old form did in one call with what the new one did."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from migrate.verify.lines.observed import Array, Behaviour, Call, Raised, arrays
from migrate.verify.lines.replay.forms import Reading, Unreplayable
from migrate.verify.lines.replay.freedoms import Choice, freedom_of, takes_symmetric
from migrate.verify.lines.replay.numbers import Data, Numbers, widened
from migrate.verify.lines.replay.pairing import Pair, Pairing, items_of, mask_of
from migrate.verify.lines.site import Site

Gradients = Callable[[Array, Data], Sequence[Data | None]]
"""Takes a tensor of the old result and a cotangent. It may raise `Unreplayable`."""

_EMPTY = re.compile(r"(new_)?empty(_like|_strided)?|ndarray")
_RESIZE = re.compile(r"resize(_as)?_")


def is_size(value: object) -> bool:
    """Whether an operand is a length, or may be a `torch.Size`, which is recorded as a tuple."""
    return all(
        isinstance(x, int | np.integer) for x in (value if type(value) is tuple else [value])
    )


class Comparison:
    """Making one raises `Differs` for any mismatch but in values. Those are left in `numbers`."""

    def __init__(
        self,
        site: Site,
        form: Reading,
        call: Call,
        old: Behaviour,
        *,
        whole: object,
        gradients: Gradients,
        pairing: Pairing,
        towards: Mapping[Array, Data] | None = None,
    ) -> None:
        """`whole` is the result of the old form's call, before a field of it was selected.

        What is open in it is chosen nearest to the new arrays, or to what `towards` has for them.
        """
        self._site, self._form, self._call = site, form, call
        self._nearest: dict[Array, Data] = {}
        self._signs: dict[Array, Data] = {}
        self._is_differentiable = True
        self.pairing = pairing
        self.pairing.behaviours(site, old, call.new)
        self._use_freedom(items_of(whole), towards or {})
        self._made = arrays(whole)
        pairs = [pair for pair in self.pairing.pairs if pair.old.data.dtype != object]
        self.numbers = [*map(self._values, pairs), *self._gradients(gradients)]

    def chosen(self) -> dict[Array, Data]:
        """For each new array, the old one with the choices that were made in it."""
        return {x.new: self._nearest[x.old] for x in self.pairing.pairs if x.old in self._nearest}

    def _use_freedom(self, fields: Sequence[object], towards: Mapping[Array, Data]) -> None:
        freedom = freedom_of(self._form)
        olds = [each if isinstance(each, Array) else None for each in fields]
        if freedom is None or not any(olds):
            return
        news = {x.old: towards.get(x.new, x.new.data) for x in self.pairing.pairs}
        choice = Choice(
            [each.data if each else None for each in olds],
            [news.get(each) if each else None for each in olds],
            self._input(),
        )
        # A method may have the name of a table's entry and another kind of result.
        with suppress(ValueError, IndexError, TypeError):
            freedom(choice)
            for index, (array, data) in enumerate(zip(olds, choice.old, strict=True)):
                if array is not None and data is not None:
                    self._nearest[array] = data
                    self._signs[array] = choice.signs.get(index, np.ones(()))
            self._is_differentiable = choice.is_differentiable

    def _input(self) -> Data | None:
        """The receiver or the first argument of the old call."""
        call = self._form.call
        assert call is not None
        first = [getattr(call.func, "value", None), *call.args[:1]]
        values = [self._call.operands.get(x.id) for x in first if isinstance(x, ast.Name)]
        return next((each.data for each in values if isinstance(each, Array)), None)

    def _values(self, pair: Pair) -> Numbers:
        old, new = self._nearest.get(pair.old, pair.old.data), pair.new.data
        ignored = mask_of(pair.old) | (pair.old in self._made and self._uninitialised(old))
        old = np.where(ignored, new, old) if ignored.any() else old
        return Numbers(f"values of {pair.place}", old, new)

    def _uninitialised(self, data: Data) -> Any:
        """Which elements of the old call's result hold whatever was in memory."""
        name = self._form.function.rpartition(".")[2]
        if _RESIZE.fullmatch(name) and (before := self._input()) is not None:
            return np.arange(data.size).reshape(data.shape) >= before.size
        arguments = self._form.legacy_arguments
        return bool(_EMPTY.fullmatch(name) or (arguments and all(map(self._is_size, arguments))))

    def _is_size(self, argument: ast.expr) -> bool:
        if isinstance(argument, ast.Name):
            return is_size(self._call.operands.get(argument.id))
        return not isinstance(argument, ast.List | ast.Tuple | ast.ListComp)

    def _gradients(self, gradients: Gradients) -> Iterator[Numbers]:
        new = self._call.new
        outputs = [] if isinstance(new.result, Raised) else arrays(new.result)
        pairs = {pair.new: pair for pair in reversed(self.pairing.pairs)}
        if not any(each.requires_grad and each in pairs for each in outputs):
            return
        if new.gradients is None or not self._is_differentiable:
            why = "were not recorded" if new.gradients is None else "are not defined"
            self.pairing.notes.append(f"some gradients {why}")
            return
        for gradient in new.gradients:
            if (pair := pairs.get(outputs[gradient.output])) is None:
                continue
            try:
                olds = gradients(pair.old, gradient.cotangent * self._signs.get(pair.old, 1))
            except Unreplayable as error:
                self.pairing.notes.append(f"some gradients were left out, since {error}")
                continue
            operands = arrays(self._call.operands)
            for operand, *sides in zip(operands, olds, gradient.inputs, strict=True):
                if any(side is not None for side in sides):
                    yield self._gradient(pair, operand, *sides)

    def _gradient(self, pair: Pair, operand: Array, old: Data | None, new: Data | None) -> Numbers:
        old, new = (np.zeros_like(operand.data) if x is None else x for x in (old, new))
        old = np.where(np.isfinite(widened(old)), old, new)
        if takes_symmetric(self._form) and old.ndim > 1 and old.shape[-1] == old.shape[-2]:
            old, new = ((x + np.swapaxes(x, -1, -2).conj()) / 2 for x in (old, new))
        source = next(
            each.source
            for each in self._site.operands
            if operand in arrays(self._call.operands.get(each.name))
        )
        aspect = f"gradient of {pair.place} for `{source}`"
        return Numbers(aspect, old, new, is_gradient=True)
