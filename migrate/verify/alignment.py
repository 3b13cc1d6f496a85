"""Pairs the statements of a scope before and after a change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from migrate.verify.outline import Scope, Statement

_MIN_LIKENESS = 0.6
_MAX_CANDIDATES = 2500


@dataclass(frozen=True)
class Pair:
    """A statement and what it became."""

    before: Statement
    after: Statement
    certain: bool = True
    """False if only their likeness speaks for it, among added or removed statements."""

    @property
    def changed(self) -> bool:
        """Whether the statement was rewritten."""
        return self.before.text != self.after.text


def align(before: Scope, after: Scope) -> list[Pair]:
    """Pair what can be paired. Added and removed statements are in no pair."""
    old = [statement for statement in before.statements if not statement.inert]
    new = [statement for statement in after.statements if not statement.inert]
    matcher = SequenceMatcher(None, [s.text for s in old], [s.text for s in new], autojunk=False)
    pairs: list[Pair] = []
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        left, right = old[old_start:old_end], new[new_start:new_end]
        pairs += map(Pair, left, right) if len(left) == len(right) else _most_alike(left, right)
    return pairs


def _most_alike(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Pair]:
    """Pair the two most alike statements, then those before them and those after them."""
    if not 0 < len(old) * len(new) <= _MAX_CANDIDATES:
        return
    likeness, i, j = max(
        (SequenceMatcher(None, left.text, right.text).ratio(), i, j)
        for i, left in enumerate(old)
        for j, right in enumerate(new)
    )
    if likeness >= _MIN_LIKENESS:
        yield from _most_alike(old[:i], new[:j])
        yield Pair(old[i], new[j], certain=bool(old[i].binds) and old[i].binds == new[j].binds)
        yield from _most_alike(old[i + 1 :], new[j + 1 :])
