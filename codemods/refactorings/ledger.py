"""What every refactoring collects, whatever the language: edits, sites and reasons to refuse."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from codemods import edits
from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Edit, Finding, Fix, Outcome, Safety


class _File(Protocol):
    @property
    def path(self) -> Path: ...

    @property
    def text(self) -> str: ...


File = TypeVar("File", bound=_File)
Site = TypeVar("Site")


class Ledger(ABC, Generic[File, Site]):
    """One blocking site is enough for nothing to be changed."""

    how_to_prove: str
    """What lets inference know a type, as the start of a sentence."""

    def __init__(self, codebase: Codebase, rule: str, *, unsafe: bool) -> None:
        self._codebase = codebase
        self._rule = rule
        self._unsafe = unsafe
        self._edits: dict[File, list[Edit]] = defaultdict(list)
        self._done: list[Finding] = []
        self._blockers: list[Finding] = []
        self._new: list[File] = []
        self._notes: list[str] = []

    @abstractmethod
    def _span(self, file: File, site: Site | None) -> tuple[int, int]:
        """The range that a report shows for a site, or for the file as a whole."""

    @abstractmethod
    def _settled(self, file: File, draft: Draft) -> Draft:
        """The edited file with the imports or includes that it needs."""

    @property
    def blocked(self) -> bool:
        """Whether the refactoring is going to be refused."""
        return bool(self._blockers)

    def edit(self, file: File, *new: Edit) -> None:
        """Add edits to a file."""
        self._edits[file] += new

    def create(self, file: File) -> None:
        """Make a file that is not on disk yet, from its text and any edits to that."""
        self._new.append(file)

    def is_edited(self, file: File, offset: int) -> bool:
        """Whether an edit replaces the character at an offset."""
        return any(each.start <= offset < each.end for each in self._edits[file])

    def take(self, file: File, start: int, end: int) -> str:
        """A range of the text with its edits so far, which are withdrawn from the file."""
        inside = [each for each in self._edits[file] if start <= each.start <= each.end <= end]
        self._edits[file] = [each for each in self._edits[file] if each not in inside]
        return edits.apply(file.text, inside, start, end)

    def report(self, file: File, site: Site, message: str, fix: Iterable[Edit] = ()) -> None:
        """List a site among those that were changed."""
        self._done.append(self._finding(file, site, message, Safety.SAFE, Fix(tuple(fix))))

    def note(self, sentence: str) -> None:
        """Tell the user of a consequence that blocks nothing."""
        self._notes.append(sentence)

    def block(self, file: File, site: Site | None, reason: str, way_forward: str) -> None:
        """Refuse because of a site."""
        self._blockers.append(self._finding(file, site, f"{reason}. {way_forward}."))

    def assume(self, file: File, site: Site, doubt: str, assumption: str, way: str = "") -> None:
        """Refuse for a doubt, by default about a type, unless unsafe fixes are wanted."""
        if self._unsafe:
            message = f"{doubt}; assumed that {assumption}"
            self._done.append(self._finding(file, site, message, Safety.UNSAFE, Fix(())))
        else:
            way = f"{way or self.how_to_prove}, or pass --unsafe-fixes to assume that {assumption}"
            self.block(file, site, doubt, way)

    def outcome(self) -> Outcome:
        """Apply the edits, or refuse."""
        changed = [file for file, found in self._edits.items() if found]
        for file in changed:
            if file.path not in self._codebase.paths and file not in self._new:
                reason = "This file has to change too, but lies outside the given paths"
                self.block(file, None, reason, "Add it to the command")
        if self._blockers:
            return Outcome(_in_order(self._blockers), refused=True)
        drafts = {
            file.path: self._settled(file, Draft(file.text).edited(self._edits[file]))
            for file in changed
        }
        created = {file.path: drafts.pop(file.path, Draft(file.text)).text for file in self._new}
        return Outcome(
            _in_order(self._done), drafts, created=created, notes=tuple(dict.fromkeys(self._notes))
        )

    def _finding(
        self,
        file: File,
        site: Site | None,
        message: str,
        safety: Safety = Safety.MANUAL,
        fix: Fix | None = None,
    ) -> Finding:
        return Finding(self._rule, file.path, *self._span(file, site), message, safety, fix)


def _in_order(findings: list[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(dict.fromkeys(findings), key=lambda each: (each.path, each.start)))
