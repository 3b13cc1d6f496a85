"""The sites that rules must leave alone, because of a comment or of the file they are in."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from codemods.edits import Draft
from codemods.model import Edit, Finding, Rule, Safety
from migrate.config import FileIgnore
from migrate.engine.batch import needed
from migrate.engine.directives import MARK, Directives, read_directives
from migrate.errors import UserError
from migrate.selection import matching
from migrate.sources import FileReader

_INCLUDE = re.compile(r"[ \t]*#[ \t]*include\b")
_NONE = Directives([])


@dataclass
class Exemptions:
    """What one run leaves alone."""

    reader: FileReader
    per_file: Sequence[FileIgnore] = ()
    only: Collection[Path] | None = None
    """If given, all other files are exempt."""
    _directives: dict[tuple[Path, str], Directives] = field(default_factory=dict)
    _ignored: dict[Path, list[str]] = field(default_factory=dict)
    _originals: dict[Path, Directives] = field(default_factory=dict)

    def spares(self, path: Path, rules: Sequence[Rule]) -> bool:
        """Whether the whole file is exempt from all the rules. Raises `SourceError`."""
        if self.only is not None and path not in self.only:
            return True
        return all(self._spares_from(path, rule.name) for rule in rules)

    def sift(self, findings: Sequence[Finding], draft: Callable[[Path], Draft]) -> list[Finding]:
        """Drop the exempt findings, and make those manual whose fix would affect exempt code."""
        kept: list[Finding] = []
        exempt: list[Finding] = []
        for each in findings:
            (exempt if self._covers(each.path, each.rule, each, draft) else kept).append(each)
        shared = {id(each.fix) for each in exempt}
        needs_headers = any(not _is_on_include(each, draft(each.path)) for each in exempt)

        sharers = {(id(each.fix), each.rule): each for each in kept}  # A fix may serve thousands.
        shared |= {id(each.fix) for each in sharers.values() if self._trespasses(each, draft)}

        def is_barred(finding: Finding) -> bool:
            if needs_headers and _is_on_include(finding, draft(finding.path)):
                return True
            return id(finding.fix) in shared

        return [_by_hand(each) if each.fix and is_barred(each) else each for each in kept]

    def mistakes(self, known: Callable[[], Sequence[Rule]]) -> Iterator[tuple[Path, int, str]]:
        """What is wrong with the comments read so far, given a way to list all the rules."""
        for (path, text), directives in self._directives.items():
            for each in directives.every if text == self.reader.text(path) else ():
                if each.names == ():
                    yield path, each.line, "this ignores nothing; write `ignore[RULE, ...]`"
                for name in each.names or ():
                    try:
                        matching(known(), [name])
                    except UserError as error:
                        yield path, each.line, str(error)

    def _trespasses(self, finding: Finding, draft: Callable[[Path], Draft]) -> bool:
        parts = [(finding.path, finding.fix), *needed(finding.fix)] if finding.fix else []
        return any(
            self._covers(path, finding.rule, edit, draft)
            for path, fix in parts
            for edit in (
                fix.edits if self._original(path).every else fix.edits[:1]
            )  # All fare alike.
        )

    def _covers(
        self, path: Path, rule: str, place: Finding | Edit, draft: Callable[[Path], Draft]
    ) -> bool:
        """A fix may move a comment or drop it, so the original text counts beside the current."""
        if self._spares_from(path, rule):
            return True
        if not self._original(path).every:
            return False
        now = draft(path)
        if isinstance(place, Edit) and place.start == place.end and place.text.endswith("\n"):
            return False  # New lines leave those around them as they are.
        before = now.original_offset(place.start), now.original_offset(place.end)
        views = (now.original, before), (now.text, (place.start, place.end))
        return any(
            _includes(each.names, rule)
            for text, span in views
            for each in self._read(path, text).on_lines_of(*span)
        )

    def _spares_from(self, path: Path, rule: str) -> bool:
        if self.only is not None and path not in self.only:
            return True
        if self.per_file and path not in self._ignored:
            entries = (e for e in self.per_file if e.patterns.covers(path) != e.is_negated)
            self._ignored[path] = [name for each in entries for name in each.names]
        return _includes(self._ignored.get(path, ()), rule) or any(
            _includes(each.names, rule) for each in self._original(path).on_file
        )

    def _original(self, path: Path) -> Directives:
        if path not in self._originals:
            is_marked = MARK.encode() in self.reader.data(path)
            self._originals[path] = self._read(path, self.reader.text(path)) if is_marked else _NONE
        return self._originals[path]

    def _read(self, path: Path, text: str) -> Directives:
        if (path, text) not in self._directives:
            self._directives[path, text] = Directives(read_directives(path, text))
        return self._directives[path, text]


def _includes(names: Iterable[str] | None, rule: str) -> bool:
    return names is None or any(name in (rule, rule.partition("/")[0]) for name in names)


def _is_on_include(finding: Finding, draft: Draft) -> bool:
    """Nothing tells which header declares a name, so exempt C++ keeps all those of its file."""
    start = draft.text.rfind("\n", 0, finding.start) + 1
    return bool(_INCLUDE.match(draft.text, start))


def _by_hand(finding: Finding) -> Finding:
    message = f"{finding.message} (the fix would affect code that this run leaves alone)"
    return replace(finding, message=message, safety=Safety.MANUAL, fix=None)
