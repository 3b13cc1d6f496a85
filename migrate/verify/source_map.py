"""What changed between the Python sources of two trees."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from migrate.verify.alignment import Pair, align
from migrate.verify.outline import MODULE, Outline, Scope, Statement, outline
from migrate.verify.records import Code
from migrate.verify.verdict import Location

Reached = Mapping[str, set[int]]


class Sources:
    """The Python files of one tree, outlined on demand."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self._outlines: dict[str, Outline] = {}
        self._scopes: dict[Code, Scope] = {}

    def outline(self, path: str) -> Outline:
        """The outline of a file; empty if the tree lacks it."""
        if path not in self._outlines:
            self._outlines[path] = outline(self.files.get(path, b""))
        return self._outlines[path]

    def scope(self, code: Code) -> Scope:
        """The scope that holds `code`."""
        if code not in self._scopes:
            self._scopes[code] = self.outline(code.path).scope_of(code.name, code.line)
        return self._scopes[code]


@dataclass(frozen=True)
class _Edit:
    """A changed place, which is reached when one of `lines` runs."""

    location: Location
    lines: range
    in_before: bool
    """Whether it is code that was removed, which only the old tree can reach."""
    incidental: bool
    """Whether it was only added to or removed from a module or class, like a carried constant."""

    def reached(self, before: Reached, after: Reached) -> bool:
        ran = (before if self.in_before else after).get(self.location.path, set())
        return not ran.isdisjoint(self.lines)


class SourceMap:
    """Relates the files, scopes and statements of the old tree to those of the new."""

    def __init__(self, before: Sources, after: Sources, across_environments: bool = False) -> None:
        self.before = before
        self.after = after
        self.across_environments = across_environments
        """Whether the sides have other libraries, so that any statement may mean something else."""
        self.changed_files = sorted(
            path
            for path in {*before.files, *after.files}
            if before.files.get(path) != after.files.get(path)
        )
        self._changed = frozenset(self.changed_files)
        self._pairs: dict[tuple[Scope, Scope], list[Pair]] = {}
        self._edits = [edit for path in self.changed_files for edit in self._edits_in(path)]

    def pairs(self, before: Scope, after: Scope) -> list[Pair]:
        """The statements that two scopes have in common, rewritten or not."""
        if (before, after) not in self._pairs:
            self._pairs[before, after] = align(before, after)
        return self._pairs[before, after]

    def is_changed(self, path: str) -> bool:
        """Whether the bytes of a file differ."""
        return path in self._changed

    def is_rewritten(self, path: str, name: str) -> bool:
        """Whether a scope was added, removed or edited."""
        if path not in self._changed:
            return False
        old, new = (side.outline(path).scopes.get(name) for side in (self.before, self.after))
        return old is None or new is None or _meaning(old) != _meaning(new)

    def dropped_names(self) -> set[str]:
        """The words that some class or function of both trees no longer holds anywhere."""
        dropped: set[str] = set()
        for path in self.changed_files:
            old, new = (_words(side.outline(path)) for side in (self.before, self.after))
            dropped.update(*(old[name] - new[name] for name in old.keys() & new.keys()))
        return dropped

    def has_edits(self) -> bool:
        """Whether there is any changed code for a run to reach."""
        return bool(self._edits)

    def reaches_change(self, before: Reached, after: Reached) -> bool:
        """Whether the runs executed some of the change, beyond importing it."""
        essential = [edit for edit in self._edits if not edit.incidental]
        return any(edit.reached(before, after) for edit in essential or self._edits)

    def unreached(self, after: Reached) -> tuple[Location, ...]:
        """The changed statements of the new tree that did not run."""
        missed = (e for e in self._edits if not e.in_before and not e.reached({}, after))
        return tuple(sorted({edit.location for edit in missed}))

    def _edits_in(self, path: str) -> Iterator[_Edit]:
        old_scopes, new_scopes = self.before.outline(path).scopes, self.after.outline(path).scopes
        for name in {**old_scopes, **new_scopes}:
            if self.is_rewritten(path, name):
                absent = Scope(name, range(0))
                old, new = old_scopes.get(name, absent), new_scopes.get(name, absent)
                yield from self._edits_of(path, old, new)

    def _edits_of(self, path: str, old: Scope, new: Scope) -> Iterator[_Edit]:
        pairs = self.pairs(old, new)
        kept = {pair.after for pair in pairs if not pair.changed}
        paired = {pair.before for pair in pairs}, {pair.after for pair in pairs}
        added = [s for s in _active(new) if s not in kept]
        removed = [s for s in _active(old) if s not in paired[0]]
        for statement in added:
            incidental = _is_incidental(statement, new) and statement not in paired[1]
            yield _Edit(Location(path, statement.line), statement.lines, False, incidental)
        for statement in removed:
            incidental = _is_incidental(statement, old)
            yield _Edit(Location(path, statement.line), statement.lines, True, incidental)
        if new.is_function and old.header != new.header and not added and (body := _active(new)):
            yield _Edit(Location(path, new.lines.start), body[0].lines, False, False)


def _words(file: Outline) -> dict[str, set[str]]:
    """The words of each top-level class or function."""
    words: dict[str, set[str]] = {}
    for name, scope in file.scopes.items():
        found = re.findall(r"\w+", " ".join(each.text for each in scope.statements))
        words.setdefault(name.partition(".")[0], set()).update(found)
    return words


def _meaning(scope: Scope) -> list[str]:
    return [scope.header, *(statement.text for statement in scope.statements)]


def _active(scope: Scope) -> list[Statement]:
    return [statement for statement in scope.statements if not statement.inert]


def _is_incidental(statement: Statement, scope: Scope) -> bool:
    if scope.is_function:
        return False
    return scope.name != MODULE or bool(statement.binds) or not statement.computes
