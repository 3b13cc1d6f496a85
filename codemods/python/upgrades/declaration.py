"""What every upgrade declares, and how a declaration becomes a rule."""

from __future__ import annotations

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import ClassVar

from codemods.catalogue import by_old_name
from codemods.codebase import Codebase
from codemods.model import Finding, Rule, Safety
from codemods.python.evidence import Evidence
from codemods.python.excerpts import Excerpt
from codemods.python.lexical import masked
from codemods.python.project import Project
from codemods.python.table.guards import Change, is_old_branch
from codemods.releases import Fate, Releases, dotted

_LAST_WORD_OF_STRING = re.compile(r"""['"](?:\w++\.)*+(\w++)['"]""")


@dataclass(frozen=True)
class Example:
    """Old code whose value, that of its last expression, the rewrite must keep."""

    code: str
    """It may use the names of `codemods.packs.inputs`."""
    written_for: str
    """A release of the pack's library on which it runs, such as "1.7"."""


@dataclass(frozen=True, kw_only=True)
class Declaration(ABC):
    """One change in a library."""

    name: str
    """The rule's name, such as `torch/symeig`."""
    summary: str
    """One sentence: what changed, and what to write."""
    fate: Fate = Fate.REMOVED
    needs: str | None = None
    """The first release on which the fix runs."""
    changed_in: str | None = None
    """If given, only code written for an earlier release has findings."""
    examples: Sequence[Example] = ()
    library: str = ""
    """Whose releases are meant. By default, the pack's own."""
    clues: Sequence[str] = ()
    """Where sites can be, for names that are common: see `codemods.python.clues`."""
    evidence: Evidence | None = None
    """For sites that look like any other code: what one must show, unless the code is old."""
    can_be_guarded: ClassVar[bool] = True
    """False if the old form does harm even in a branch that is never taken."""

    @property
    def pack(self) -> str:
        """The first part of the name."""
        return self.name.partition("/")[0]

    @property
    def subject(self) -> str:
        """The library that changed."""
        return self.library or self.pack

    @property
    def old_names(self) -> Sequence[str]:
        """The dotted names that have the fate, if the change is one to names."""
        return ()

    def applies(self, releases: Releases) -> bool:
        """Whether code of the release written for can have sites."""
        return self.changed_in is None or releases.predates(self.subject, self.changed_in)

    def nearby(self, path: Path, codebase: Codebase, releases: Releases) -> Excerpt | None:
        """The part of a file in which to look for sites, if there is any."""
        project = codebase.analysis(Project)
        if self.evidence and releases.is_old(self.subject):
            return project.module(path)
        if not (self.evidence and self.evidence.signs):
            return project.module(path).near(*self.clues)
        statements = self.evidence.statements(masked(codebase.text(path)))
        return project.module(path).at(statements) if statements else None

    def shows_a_site(self, path: Path, codebase: Codebase, releases: Releases) -> bool:
        """Whether the file has a finding without what other files say about its values."""
        if self.nearby(path, codebase, releases) is None:
            return False
        if self.subject not in codebase.text(path):  # It gets the library through another file.
            return True
        alone = codebase.alone(path, codebase.analysis(Project).module(path))
        return any(self.find(path, alone, releases))

    def quotes_an_old_name(self, text: str) -> bool:
        """Whether a file names the library, and a string in it ends like an old name."""
        quoted = _LAST_WORD_OF_STRING.findall(masked(text)) if self.subject in text else ()
        return not _last_words(self.pack).isdisjoint(quoted)

    def change(self, releases: Releases, old: str = "", new: Sequence[str] = ()) -> Change:
        """What `Sites` and `is_old_branch` need to recognise guards for these dotted names.

        Checks of the version need no names, and are applied to every declaration's findings.
        """
        return Change(old or self.subject, tuple(new), releases.target(self.subject), self.fate)

    @property
    @abstractmethod
    def triggers(self) -> tuple[str, ...]:
        """Whole words, one of which every site has in its file."""

    @property
    def sightings(self) -> tuple[str, ...]:
        """What the code of a file with a site mentions: see `Rule.sightings`."""
        return tuple(self.old_names) or self.triggers

    @abstractmethod
    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterable[Finding]:
        """Locate the sites of one file."""

    def guess(self, path: Path, codebase: Codebase, releases: Releases) -> Iterable[Finding]:
        """The method calls that are sites only if a run shows the receiver to be an array."""
        return ()


class PackRule(Rule):
    """A declaration, for the releases of one run."""

    def __init__(self, declaration: Declaration, releases: Releases) -> None:
        self.declaration = declaration
        self._releases = releases
        self.name = declaration.name
        self.summary = self.explanation = declaration.summary
        self.triggers = declaration.triggers if declaration.applies(releases) else ()
        self._evidence = declaration.evidence
        if self._evidence and releases.is_old(declaration.subject):
            self._evidence = None
        self.sightings = declaration.sightings
        self.clues = tuple((self._evidence and self._evidence.patterns) or declaration.clues)

    def find(self, path: Path, codebase: Codebase) -> Iterator[Finding]:
        """Locate the sites of one file. A fix that the target cannot run is only described."""
        declaration, releases = self.declaration, self._releases
        if self._evidence and not declaration.shows_a_site(path, codebase, releases):
            return iter(())
        return self._for_target(declaration.find(path, codebase, releases), codebase)

    def guess(self, path: Path, codebase: Codebase) -> Iterator[Finding]:
        """The method calls that are sites only if a run shows the receiver to be an array."""
        return self._for_target(self.declaration.guess(path, codebase, self._releases), codebase)

    def _for_target(self, findings: Iterable[Finding], codebase: Codebase) -> Iterator[Finding]:
        library, needs = self.declaration.subject, self.declaration.needs
        for finding in findings:
            if self._is_guarded(finding, codebase.analysis(Project)):
                continue
            if finding.fix and needs and not self._releases.has(library, needs):
                target = dotted(self._releases.target(library))
                message = f"{finding.message} (needs {library} {needs}; the target is {target})"
                finding = replace(finding, message=message, safety=Safety.MANUAL, fix=None)
            yield finding

    def _is_guarded(self, finding: Finding, project: Project) -> bool:
        if not self.declaration.can_be_guarded:
            return False
        module = project.module(finding.path)
        node = module.node_at(finding.start, finding.end)
        return not isinstance(node, ast.Module) and is_old_branch(
            project, module, node, self.declaration.change(self._releases)
        )


@cache
def declared_in(module: str) -> dict[str, Declaration]:
    """The declarations of a module by name: each global, and each item of a `RULES` list."""
    names = vars(import_module(module))
    values = (*names.values(), *names.get("RULES", ()))
    return {each.name: each for each in values if isinstance(each, Declaration)}


def collect(package: str) -> list[Declaration]:
    """The declarations in a package's modules."""
    found: dict[int, Declaration] = {}
    for entry in walk_packages(import_module(package).__path__, f"{package}."):
        for value in declared_in(entry.name).values():
            if value.name.startswith(package.split(".")[-1]):
                found[id(value)] = value
    return sorted(found.values(), key=lambda each: each.name)


@cache
def _last_words(pack: str) -> frozenset[str]:
    names = (
        old for old, rules in by_old_name().items() for x in rules if x["name"].startswith(pack)
    )
    return frozenset(each.rpartition(".")[2] for each in names)


def retiring(pack: str, old: str, fates: Container[Fate]) -> Declaration | None:
    """The declaration that gives a dotted name one of the fates. No other is imported."""
    listed = (each for each in by_old_name().get(old, ())[::-1] if each["name"].startswith(pack))
    found = (declared_in(each["module"])[each["name"]] for each in listed)
    return next((each for each in found if each.fate in fates), None)
