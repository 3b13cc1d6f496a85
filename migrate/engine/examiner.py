"""The work on single files. It gives the same results in any order, and in any process."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Finding, Fix, Language
from migrate.engine.batch import needed
from migrate.engine.directives import MARK
from migrate.engine.exemptions import Exemptions
from migrate.engine.frontends import apply_fixes, check_final
from migrate.engine.locate import Locator
from migrate.sources import FileReader, is_notebook, language_of

if TYPE_CHECKING:
    from migrate.cache.facts import Evidence, Witness


class Sites(NamedTuple):
    """What the rules find in one file, before any exemption."""

    findings: Sequence[Finding] = ()
    guesses: Sequence[Finding] = ()
    is_marked: bool = False
    """Whether the file may have suppression comments."""
    seen: tuple[tuple[Path, str], ...] = ()
    """The files that the findings would change, each with the digest of the bytes behind them."""
    evidence: Evidence | None = None
    """What the findings rest on, if they may be cached."""


class Rewritten(NamedTuple):
    """One file after a round of fixes."""

    draft: Draft
    data: bytes | None
    """Its new content, unless the edits come to nothing."""
    seen: str
    """The digest of the bytes that were edited."""


@dataclass
class Examiner:
    """The project as the rounds so far have left it."""

    codebase: Codebase
    reader: FileReader
    locator: Locator
    exemptions: Exemptions
    guesses: bool = False
    """Whether the rules guess too."""
    witness: Witness | None = None
    """Gathers the evidence for the cache, until the first change."""
    drafts: dict[Path, Draft] = field(default_factory=dict)
    changes: dict[Path, bytes] = field(default_factory=dict)

    def draft(self, path: Path) -> Draft:
        """The file with the edits so far."""
        return self.drafts.get(path) or Draft(self.reader.text(path))

    def advance(self, files: Mapping[Path, Rewritten]) -> None:
        """Take over the results of a round."""
        for path, (draft, data, _) in files.items():
            self.drafts[path] = draft
            if data is not None:
                self.changes[path] = data
        self.codebase = self.codebase.with_texts({path: self.drafts[path].text for path in files})
        self.witness = None

    def examine(self, path: Path, _: None) -> Sites:
        """Ask the rules about a file. Raises `SourceError`."""
        original = self.reader.data(path)
        is_marked = MARK.encode() in original
        if self.exemptions.spares(path, self.locator.rules):
            return Sites(is_marked=is_marked)
        data, view = self.changes.get(path, original), self._view(path)
        findings = self.locator.locate(path, data, view)
        may_guess = self.guesses and not is_notebook(path)
        guesses = self.locator.locate(path, data, view, guesses=True) if may_guess else []
        seen = tuple((each, self.reader.digest(each)) for each in touched([*findings, *guesses]))
        evidence = self.witness.evidence(path, view.log()) if self.witness else None
        return Sites(findings, guesses, is_marked, seen, evidence)

    def rewrite(self, path: Path, fixes: Sequence[Fix]) -> Rewritten:
        """Apply a round of fixes to a file. Raises `SourceError`."""
        draft = apply_fixes(path, self.draft(path), fixes, self._view(path))
        data = self.reader.encode(path, draft) if draft.edits else None
        return Rewritten(draft, data, self.reader.digest(path))

    def approve(self, path: Path, _: None) -> None:
        """Raise `SourceError` unless a changed file may stay as it now is."""
        check_final(path, self.drafts[path])

    def _view(self, path: Path) -> Codebase:
        """A Python file gets a view of its own. The others share one, for its index of headers."""
        return self.codebase.view(path) if language_of(path) is Language.PYTHON else self.codebase


def touched(findings: Sequence[Finding]) -> list[Path]:
    """The files that the findings lie in, or that their fixes change."""
    supported = (path for each in findings if each.fix for path, _ in needed(each.fix))
    return list(dict.fromkeys([*(each.path for each in findings), *supported]))
