"""Tells a real difference from one that rounding explains.

The old form is evaluated again on slightly disturbed operands. How far its result moves shows how
far two correct implementations may be apart.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

import numpy as np

from migrate.verify.lines.observed import Call, Raised, arrays
from migrate.verify.lines.replay.forms import Reading
from migrate.verify.lines.replay.freedoms import is_factorisation
from migrate.verify.lines.replay.numbers import (
    Data,
    Numbers,
    distance,
    epsilon,
    is_inexact,
    largest,
    widened,
)
from migrate.verify.lines.replay.pairing import class_names
from migrate.verify.lines.replay.rebuilding import Disturbance

_TRIALS = 4
_NORMWISE = 4, 8.0
"""By how many rounding errors the operands move, and which multiple of the effect is allowed."""
_ELEMENTWISE = 256, 1 / 8
"""A long step of which a fraction is allowed: that covers a slope, but never a jump."""
_CLOSE = 0.02
"""Beyond this part of the largest element, agreement within the spread shows nothing."""
_CHAOTIC = 0.5
"""Beyond this part of the largest element, disagreement with the spread shows nothing."""


class Gap(Enum):
    """What a difference in values amounts to."""

    ROUNDING = auto()
    UNCLEAR = auto()
    REAL = auto()


def disturbances(form: Reading) -> Iterator[Disturbance]:
    """A few repeatable ways to move floating-point operands by some rounding errors."""
    steps, _ = _NORMWISE if form.rounds_normwise else _ELEMENTWISE
    random = np.random.default_rng(0)

    def disturb(data: Data) -> Data:
        if not is_inexact(data.dtype):
            return data
        wide = widened(data)
        sizes = np.nan_to_num(np.abs(wide), posinf=0)
        if is_factorisation(form):
            sizes = sizes + largest(wide) / steps
        step = min(steps * epsilon(data.dtype), 0.1)
        return np.asarray(wide + sizes * step * random.uniform(-1, 1, data.shape), data.dtype)

    return (disturb for _ in range(_TRIALS))


def weigh(numbers: Numbers, others: Sequence[Data | None], form: Reading) -> tuple[Gap, Data]:
    """Judge a difference by the old form's other results, and say which elements stay wrong.

    Another result is None where the disturbance led to an exception or another shape.
    """
    normwise = form.rounds_normwise
    wrong = numbers.wrong(normwise=normwise)
    results = [each for each in others if each is not None]
    if not is_inexact(numbers.new.dtype):
        wavers = any(each is None or (each != numbers.old).any() for each in others)
        return Gap.UNCLEAR if normwise and wavers else Gap.REAL, wrong
    if not results:
        return Gap.UNCLEAR if normwise else Gap.REAL, wrong
    spread = np.max([distance(numbers.old, each) for each in results], axis=0)
    if not normwise:
        slack = np.where(np.isfinite(spread), spread, 0) * _ELEMENTWISE[1]
        wrong = numbers.wrong(normwise=False, slack=slack)
        return Gap.REAL if wrong.any() else Gap.ROUNDING, wrong
    scale = largest(widened(numbers.old))
    slack = largest(np.nan_to_num(spread, posinf=1e300)) * _NORMWISE[1]
    is_stable = (slack <= _CHAOTIC * scale) & (len(results) == len(others))
    if (beyond := numbers.wrong(normwise=True, slack=slack) & is_stable).any():
        return Gap.REAL, beyond
    far = numbers.wrong(normwise=True, slack=np.minimum(slack, _CLOSE * scale))
    return Gap.UNCLEAR if far.any() else Gap.ROUNDING, wrong


def weigh_blindly(numbers: Numbers) -> tuple[Gap, Data]:
    """Judge a difference from an old form that cannot be evaluated again."""
    wrong = numbers.wrong(normwise=False)
    if not is_inexact(numbers.new.dtype):
        return Gap.REAL, wrong
    sizes = np.nan_to_num(np.abs(widened(numbers.old)), posinf=0)
    eps = epsilon(numbers.new.dtype)
    # Cancellation leaves an error in proportion to the typical element, not to an outlier.
    typical = float(np.median(sizes[sizes > 0])) if sizes.any() else 0.0
    if not numbers.wrong(normwise=False, slack=16 * eps * typical).any():
        return Gap.ROUNDING, wrong
    beyond = numbers.wrong(normwise=False, slack=min(1024 * eps, _CLOSE) * (sizes + typical))
    return (Gap.REAL, beyond) if beyond.any() else (Gap.UNCLEAR, wrong)


def is_borderline(call: Call, old: object) -> bool:
    """Whether one side alone rejected a matrix that is singular as far as its dtype can tell."""
    raised = [each for each in (old, call.new.result) if isinstance(each, Raised)]
    if len(raised) != 1 or "LinAlgError" not in class_names(raised[0]):
        return False
    return any(_is_nearly_singular(each.data) for each in arrays(call.operands))


def _is_nearly_singular(data: Data) -> bool:
    is_square = data.ndim >= 2 and data.shape[-1] == data.shape[-2] > 0
    if not (is_square and is_inexact(data.dtype) and np.isfinite(wide := widened(data)).all()):
        return False
    limit = data.shape[-1] * epsilon(data.dtype)
    spectra = [np.abs(np.linalg.eigvalsh(wide, "L")), np.abs(np.linalg.eigvalsh(wide, "U"))]
    spectra.append(np.linalg.svdvals(wide))
    return any((each.min(-1) < limit * each.max(-1)).any() for each in spectra)
