"""What a command found and wants to change, in terms of the files as they are on disk."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.edits import LINE_BREAK, Draft, Lines, apply, in_order
from codemods.model import Edit, Finding, Fix, Safety, SourceError
from codemods.releases import Version
from migrate.sources import FileReader
from migrate.steps import FixId, Guesses, Step
from migrate.verify.lines.verdict import Kind, LineChecks, LineVerdict

if TYPE_CHECKING:
    from migrate.sources.notebooks import Notebook
    from migrate.verify.verdict import Verdict


@dataclass(frozen=True, order=True, slots=True)
class Entry:
    """A finding at its place in the original file."""

    path: Path
    cell: int = field(default=0, kw_only=True)
    """In a notebook, the cell within which the lines count, from 1."""
    line: int
    column: int
    rule: str
    message: str
    safety: Safety
    source: tuple[str, ...]
    """The lines that hold the site."""
    width: int
    """How many characters of the first line belong to the site."""
    id: FixId
    proposal: tuple[str, tuple[Edit, ...]] = ("", ())
    """The text of those lines when the site was found, and the fix's edits to it."""
    chosen: bool = False
    """Its fix is part of the change."""
    blocks: bool = False
    """It is a reason why a refactoring was refused."""
    step: int = 0
    """The number of its step, in the overview of a plan."""
    end: tuple[int, int] = (1, 1)
    """The line and column just past the site."""

    @property
    def position(self) -> str:
        """`LINE:COLUMN`, after the cell if there is one."""
        return f"cell {self.cell}:" * bool(self.cell) + f"{self.line}:{self.column}"

    @property
    def preview(self) -> tuple[str, ...]:
        """The lines with the fix, if it changes them. Made late, as a line may be very long."""
        text, edits = self.proposal
        return _split(apply(text, edits)) if edits else ()


@dataclass(frozen=True)
class LibraryReport:
    """The releases of one library that the findings rest on."""

    name: str
    target: Version
    written_for: Version | None
    needs: Version | None
    """The first release on which all the fixes run."""
    notes: tuple[str, ...]


@dataclass
class Result:
    """The outcome of a command, before or after writing."""

    entries: list[Entry] = field(default_factory=list)
    errors: list[SourceError] = field(default_factory=list)
    changes: dict[Path, bytes] = field(default_factory=dict)
    """The new content of each file that changes."""
    steps: dict[Path, list[Step]] = field(default_factory=dict)
    """How rules arrived at each change."""
    guesses: dict[Path, Guesses] = field(default_factory=dict)
    libraries: list[LibraryReport] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    """What else follows from a refactoring, or what a baseline hides."""
    hidden: int = 0
    """How many findings a baseline took out of `entries`."""
    refused: bool = False
    is_held_back: bool = False
    """Verification forbids writing the change."""
    verdict: Verdict | None = None
    """On the change as a whole, from a comparison of two trees."""
    line_checks: LineChecks | None = None
    written: bool = False
    root: Path = field(default_factory=Path.cwd)
    """The project's root."""
    summaries: dict[str, str] = field(default_factory=dict)
    """One line about each selected rule. Refactorings have none."""
    reader: FileReader = field(default_factory=FileReader)
    """Knows the files as the command found them."""
    patch: bytes | None = None
    """What `--diff` prints."""
    rehearsals: Callable[[], Iterable[Result]] = tuple
    """Works out changes with the fixes that this one leaves out, the safest first."""
    plan: tuple[tuple[str, str], ...] = ()
    """The title and the state of each step, in the overview of a plan."""

    def texts(self, path: Path) -> tuple[str, str]:
        """A changed file's text before and after. A new file was empty before."""
        before = "" if self.reader.original(path) is None else self.reader.text(path)
        return before, FileReader({path: self.changes[path]}).text(path)

    def is_applied(self, entry: Entry) -> bool:
        """Whether the entry's fix is now on disk."""
        return entry.chosen and self.written

    def line_verdict(self, entry: Entry) -> LineVerdict | None:
        """What line checks say about the entry, if they looked at its rule."""
        if self.line_checks is None:
            return None
        if entry.safety is Safety.MANUAL:
            return LineVerdict(Kind.UNSUPPORTED, reason="there is no fix to check")
        return self.line_checks.verdicts.get(entry.id)


class Placer:
    """Turns findings about one draft of a file into entries about its original."""

    def __init__(self, draft: Draft, notebook: Notebook | None = None) -> None:
        self._notebook = notebook
        self._draft = Draft(notebook.unmasked, draft.edits) if notebook else draft
        self._original = Lines(draft.original)
        self._current = Lines(draft.text) if draft.edits else self._original
        self._texts: dict[tuple[Lines, int, int], str] = {}
        self._ordered: dict[int, tuple[Fix, list[Edit]]] = {}

    def entry(self, finding: Finding, *, chosen: bool = False) -> Entry:
        """The entry for a finding whose offsets refer to the draft's current text."""
        lines, draft = self._original, self._draft
        _, start, end, _ = name = FixId.of(finding, draft)
        (line, column), (end_line, end_column) = lines.position(start), lines.position(end)
        cell, own_line = self._notebook.place(line) if self._notebook else (0, line)
        return Entry(
            finding.path,
            own_line,
            column,
            finding.rule,
            finding.message,
            finding.safety,
            source=_split(self._whole_lines(draft.original, lines, start, end)),
            width=min(end, lines.end(start)) - start,
            id=name,
            proposal=self._proposal(finding),
            chosen=chosen,
            end=(own_line + end_line - line, end_column),
            cell=cell,
        )

    def _proposal(self, finding: Finding) -> tuple[str, tuple[Edit, ...]]:
        text = self._whole_lines(self._draft.text, self._current, finding.start, finding.end)
        start = self._current.start(finding.start)
        edits = self._edits_within(finding.fix, start, start + len(text)) if finding.fix else ()
        return text, edits

    def _edits_within(self, fix: Fix, start: int, end: int) -> tuple[Edit, ...]:
        """A fix's edits to a range, counted from its start. Thousands of sites may share a fix."""
        if id(fix) not in self._ordered:
            self._ordered[id(fix)] = fix, in_order(fix.edits)
        _, edits = self._ordered[id(fix)]
        first, past = (bisect_left(edits, Edit(x, x, "")) for x in (start, end + 1))
        inside = (each for each in edits[first:past] if each.end <= end)
        return tuple(Edit(each.start - start, each.end - start, each.text) for each in inside)

    def _whole_lines(self, text: str, lines: Lines, start: int, end: int) -> str:
        """The lines of a range, as one copy for all the sites on them."""
        _, start, end = key = lines, lines.start(start), lines.end(end)
        if key not in self._texts:
            self._texts[key] = text[start:end]
        return self._texts[key]


def _split(text: str) -> tuple[str, ...]:
    return tuple(LINE_BREAK.split(text)) if "\n" in text or "\r" in text else (text,)
