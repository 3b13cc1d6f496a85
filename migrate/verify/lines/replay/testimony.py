"""What one witness of the old form says about one call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Number

from migrate.verify.lines.observed import Array, Behaviour, Call, Fields, Foreign, Raised
from migrate.verify.lines.replay.comparison import Comparison
from migrate.verify.lines.replay.numbers import Data, Numbers
from migrate.verify.lines.replay.pairing import Differs, items_of
from migrate.verify.lines.replay.rounding import Gap, is_borderline
from migrate.verify.lines.site import Site
from migrate.verify.lines.verdict import Mismatch

_FEW_OF_A_BATCH = 0.1
"""A call still counts if no more than this part of its matrices is beyond judging."""


@dataclass(frozen=True)
class Testimony:
    """With neither a mismatch nor a doubt, the two forms agree."""

    mismatch: Mismatch | None = None
    doubt: str = ""
    """Why the call does not count."""
    notes: tuple[str, ...] = ()
    """What an agreement leaves out."""
    old: Behaviour | None = None
    """With a mismatch, what the old form did."""

    @property
    def agrees(self) -> bool:
        """Whether the call counts as verified."""
        return not (self.mismatch or self.doubt)


def testify(
    site: Site,
    call: Call,
    old: Behaviour,
    compare: Callable[[], Comparison],
    weigh: Callable[[Comparison, int], tuple[Gap, Data]],
    normwise: bool,
) -> Testimony:
    """Compare, and have `weigh` judge each item of `numbers` that is beyond the tolerance."""
    if is_borderline(call, old.result):
        return Testimony(doubt="a matrix is so near to singular that rounding decides on an error")
    try:
        comparison = compare()
        doubts, notes = comparison.pairing.doubts, comparison.pairing.notes
        for index, numbers in enumerate(comparison.numbers):
            if not numbers.wrong(normwise=normwise).any():
                continue
            gap, wrong = weigh(comparison, index)
            if gap is Gap.REAL:
                return Testimony(numbers.mismatch(wrong), old=old)
            if gap is Gap.UNCLEAR:
                is_rare = wrong.ndim > 2 and wrong.any((-2, -1)).mean() < _FEW_OF_A_BATCH
                (notes if numbers.is_gradient or is_rare else doubts).append(_unclear(numbers))
        comparison.pairing.aliasing()
    except Differs as found:
        return Testimony(found.mismatch, old=old)
    if not _shows_something(site, call, old):
        doubts.append("it has no result that is used and no effect on its operands to compare")
    return Testimony(doubt=next(iter(doubts), ""), notes=tuple(notes))


def _unclear(numbers: Numbers) -> str:
    return f"rounding could hide a difference in the {numbers.aspect}"


def _shows_something(site: Site, call: Call, old: Behaviour) -> bool:
    """Whether the point of the form is among what was compared, and not some unseen effect."""
    if isinstance(old.result, Raised) or (old.result is not None and not site.is_discarded):
        return True
    if old.result is not None and all(isinstance(x, Array | Number) for x in items_of(old.result)):
        return True
    return any(_is_changed(call.operands.get(name), x) for name, x in old.operands.items())


def _is_changed(before: object, after: object) -> bool:
    match before, after:
        case Array() as first, Array() as second:
            states = [
                (x.data.shape, x.data.dtype, x.data.tobytes(), x.requires_grad)
                for x in (first, second)
            ]
            return states[0] != states[1]
        case Foreign(fields=first), Foreign(fields=second):
            return _is_changed(first, second)
        case Mapping() as first, Mapping() as second:
            return _is_changed(list(first.items()), list(second.items()))
        case (Fields() | tuple() | list(), Fields() | tuple() | list()):
            left, right = items_of(before), items_of(after)
            return len(left) != len(right) or any(map(_is_changed, left, right))
    return repr(before) != repr(after)
