"""Choose the fixes that can be applied together in one round."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from codemods.model import Edit, Finding, Fix


class Batch:
    """Fixes whose edits do not overlap. Of nested sites the innermost goes first."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.fixes: dict[Path, list[Fix]] = defaultdict(list)
        self.findings: list[Finding] = []
        self._edits: dict[Path, list[Edit]] = defaultdict(list)
        self._supports: set[tuple[Path, Fix]] = set()
        taken: dict[int, bool] = {}
        for finding in sorted(findings, key=lambda each: each.end - each.start):
            if fix := finding.fix:
                if id(fix) not in taken:  # Several findings may share one fix.
                    taken[id(fix)] = self._add(finding.path, fix)
                if taken[id(fix)]:
                    self.findings.append(finding)

    def _add(self, path: Path, fix: Fix) -> bool:
        supports = [each for each in dict.fromkeys(needed(fix)) if each not in self._supports]
        parts = [(path, fix), *supports]
        edits = [(file, edit) for file, part in parts for edit in part.edits]
        if any(_collides(self._edits[file], edit) for file, edit in edits):
            return False
        for file, edit in edits:
            insort(self._edits[file], edit)
        for file, part in parts:
            self.fixes[file].append(part)
        self._supports.update(supports)
        return True


def needed(fix: Fix) -> Iterator[tuple[Path, Fix]]:
    """The supporting changes of a fix, and theirs."""
    for path, support in fix.support:
        yield path, support
        yield from needed(support)


def _collides(ordered: list[Edit], edit: Edit) -> bool:
    """Whether the edit overlaps one of the others. An equal edit is the same edit."""
    index = bisect_left(ordered, edit)
    return any(
        other != edit and other.start < edit.end and edit.start < other.end
        for other in ordered[max(index - 1, 0) : index + 1]
    )
