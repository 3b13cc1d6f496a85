"""What the `aten` pack is written with."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from textwrap import dedent

from codemods.codebase import Codebase
from codemods.cpp.source import Source, Sources
from codemods.model import Finding, Fix, Language, Rule, Safety
from codemods.releases import Releases, dotted

PRELUDE = "#include <torch/extension.h>\n"


class Status(Enum):
    """What compiling the old form against the default target does."""

    ERROR = "does not build"
    UNLINKED = "does not link"
    WARNING = "deprecated"
    FINE = "still fine"
    """Such a rule runs only when it is selected by its own name."""


@dataclass(frozen=True)
class Example:
    """Old code whose rewritten form must compile with deprecations as errors.

    It is a whole file but for `#include <torch/extension.h>`, which is put before it.
    """

    code: str
    is_cuda: bool = False

    @property
    def file(self) -> str:
        """The whole file."""
        return PRELUDE + dedent(self.code).strip("\n") + "\n"


@dataclass(frozen=True)
class Site:
    """What a rule found. Without a fix it is manual."""

    start: int
    end: int
    fix: Fix | None = None
    """Its imports are headers, written as `<a/b.h>`."""
    assumes: str | None = None
    """What the source does not prove, which makes the fix unsafe. It follows "assumes that"."""
    advice: str | None = None
    """What to do by hand, beyond the rule's summary."""
    needs: str | None = None
    """The release that this fix needs, if it is later than its rule's."""


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """One change in PyTorch's C++ interface."""

    name: str
    """The rule's name, such as `aten/AT_CHECK`."""
    summary: str
    """One sentence: what changed, and what to write."""
    status: Status = Status.ERROR
    triggers: tuple[str, ...]
    """Whole words, one of which every site has in its file."""
    trigger_parts: tuple[str, ...] = ()
    """Further triggers that count inside a word too, for open families of names."""
    shape: str | None = None
    """See `Rule.shape`. A rule needs one if a trigger is a common word."""
    clues: tuple[str, ...] = ()
    """See `Rule.clues`. They too are for triggers that are common words."""
    find: Callable[[Source, Codebase], Iterable[Site]]
    needs: str | None = None
    """The first release of PyTorch on which the fix compiles."""
    examples: Sequence[Example] = ()


class UpgradeRule(Rule):
    """An upgrade, for the releases of one run."""

    language = Language.CPP
    is_checked_by_line = False

    def __init__(self, upgrade: Upgrade, releases: Releases) -> None:
        self.upgrade = upgrade
        self._releases = releases
        self.name = upgrade.name
        self.summary = self.explanation = upgrade.summary
        self.triggers = upgrade.triggers
        self.trigger_parts = upgrade.trigger_parts
        self.shape = upgrade.shape
        self.clues = upgrade.clues
        self.is_default = upgrade.status is not Status.FINE

    def find(self, path: Path, codebase: Codebase) -> Iterator[Finding]:
        """Locate the sites of one file. A fix that the target cannot compile is only described."""
        target = dotted(self._releases.target("torch"))
        for site in self.upgrade.find(codebase.analysis(Sources)[path], codebase):
            safety, fix, note = Safety.SAFE, site.fix, site.advice
            needs = site.needs or self.upgrade.needs
            if fix and needs and not self._releases.has("torch", needs):
                fix, note = None, f"needs torch {needs}; the target is {target}"
            if fix is None:
                safety = Safety.MANUAL
            elif site.assumes:
                safety, note = Safety.UNSAFE, f"assumes that {site.assumes}"
            message = f"{self.summary} ({note})" if note else self.summary
            yield Finding(self.name, path, site.start, site.end, message, safety, fix)


def declared_in(module: str) -> dict[str, Upgrade]:
    """The upgrades in a module's `RULES` list, by name."""
    return {each.name: each for each in vars(import_module(module)).get("RULES", ())}


def collect(package: str) -> list[Upgrade]:
    """The upgrades in a package's modules."""
    entries = walk_packages(import_module(package).__path__, f"{package}.")
    found = (rule for each in entries for rule in declared_in(each.name).values())
    return sorted(found, key=lambda each: each.name)
