"""Rules, findings and edits: the vocabulary that every language and every command shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from codemods.codebase import Codebase
    from codemods.edits import Draft


class Language(StrEnum):
    """The front end that reads a file."""

    PYTHON = "python"
    CPP = "c++"
    """CUDA too."""
    CMAKE = "cmake"


class Safety(StrEnum):
    """What a fix promises."""

    SAFE = "safe"
    """Results and side effects stay as they were."""
    UNSAFE = "unsafe"
    """The same, under an assumption that the finding's message names."""
    MANUAL = "manual"
    """No faithful rewrite is known; the message says what to do."""


@dataclass(frozen=True, order=True, slots=True)
class Edit:
    """Replace `text[start:end]` of a decoded file, whose line endings are untranslated."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Import:
    """Something a fix needs in scope: `import module`, or `from module import name`."""

    module: str
    name: str | None = None
    alias: str | None = None
    typing_only: bool = False
    """Needed by type checkers alone, so it goes under `if TYPE_CHECKING:`."""

    @property
    def bound_name(self) -> str:
        """The name that the import binds."""
        return self.alias or self.name or self.module.partition(".")[0]


@dataclass(frozen=True, slots=True)
class Fix:
    """Edits that are applied together or not at all. The engine settles the imports."""

    edits: tuple[Edit, ...]
    imports: tuple[Import, ...] = ()
    releases: tuple[str, ...] = ()
    """Imported names that go if the edits leave them unused."""
    support: tuple[tuple[Path, Fix], ...] = ()
    """Changes that several fixes may share, such as a new helper. Equal ones are made once."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One site in one file. It has a fix unless it is manual."""

    rule: str
    path: Path
    start: int
    end: int
    message: str
    safety: Safety = Safety.MANUAL
    fix: Fix | None = None


class Rule(ABC):
    """A change that `run` applies and `check` reports wherever it finds a site."""

    name: str
    """Unique; the part before `/`, if any, is the pack."""
    summary: str
    """One line."""
    explanation: str
    """What `rules NAME` prints."""
    triggers: tuple[str, ...]
    """Whole words. A file that holds none of them has no site and is not parsed."""
    trigger_parts: tuple[str, ...] = ()
    """Further triggers in ASCII that count inside a word too, for open families of names."""
    sightings: tuple[str, ...] = ()
    """For Python, a sharper screen than the triggers: the code of a file with a site has one of
    these as a `word` or an `.attribute`, or refers to it as a `dotted.name` through its imports."""
    shape: str | None = None
    """For C++, a regular expression that a site matches around its trigger. Where the code cannot
    be parsed, its matches are reported; by default, every trigger is, and if it is empty, none."""
    clues: tuple[str, ...] = ()
    """Patterns, one of which is in each file that has a site. A literal start is quickest.

    For Python see `python.clues`. For C++ each is a run of tokens, which are regular expressions
    with spaces between them, and a match of `shape` counts as a site."""
    language: Language = Language.PYTHON
    is_default: bool = True
    """If not, only its own name selects it."""
    is_checked_by_line: bool = True
    """Whether `--verify` holds each fix to the old expression. If not, it compares whole runs."""
    is_foreign: bool = False
    """Whether it is a plug-in's code, which may do anything."""

    @abstractmethod
    def find(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        """Locate the sites of one file."""

    def guess(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        """The method calls that are sites only if a run shows the receiver to be an array."""
        return ()


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a refactoring: the files it changes, or the sites that block it."""

    findings: tuple[Finding, ...]
    """The rewritten sites or, after a refusal, the blocking ones."""
    drafts: Mapping[Path, Draft] = field(default_factory=dict)
    refused: bool = False
    created: Mapping[Path, str] = field(default_factory=dict)
    """The text of each new file."""
    notes: tuple[str, ...] = ()
    """Consequences of the change that the user should know, as sentences."""
    boundaries: tuple[str, ...] = ()
    """Functions, as `Class.method`, that are meant to hold and pass on other values than before."""


class SourceError(Exception):
    """A file that matters cannot be read or parsed."""

    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = path
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.cause}"


class PartError(Exception):
    """A part of a file does not parse by itself. Only a parse of the whole can tell why."""


class RequestError(Exception):
    """A refactoring or rule was asked for with names that do not fit the code."""
