"""The rules that come with the tool. A rule's code is imported when it first looks at a file."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.catalogue import Listing, listings
from codemods.model import Finding, Language, Rule
from codemods.refactorings.make_tensor import MakeTensorNames
from codemods.releases import Releases

if TYPE_CHECKING:
    from codemods.codebase import Codebase
    from codemods.cpp.upgrade import Upgrade
    from codemods.python.upgrades import Declaration

PACKS = ("numpy", "torch", "cupy")


class ListedRule(Rule):
    """A built-in rule as the catalogue describes it, for the releases of one run."""

    module: str
    """The one that declares it."""
    kind: str
    """The name of its class."""
    library: str | None = None
    """The one that changed, if the rule is an upgrade."""
    needs: str | None = None
    """The first release on which the fix runs."""
    changed_in: str | None = None
    """If given, only code written for an earlier release has findings."""
    signs: tuple[str, ...] = ()
    """Those of its evidence. They are the sharper clues, where evidence is asked for."""

    def __init__(self, listing: Listing, releases: Releases) -> None:
        self._releases = releases
        self.explanation = listing["summary"]
        vars(self).update({name: _frozen(value) for name, value in listing.items()})
        self.language = Language(self.language)
        if self.changed_in and not self.is_turned_on:
            self.triggers = ()
        if self.signs and self.library and not releases.is_old(self.library):
            self.clues = self.signs

    @property
    def is_turned_on(self) -> bool:
        """Whether it has sites only because of the release that the code was written for."""
        library, release = self.library, self.changed_in
        return bool(library and release and self._releases.predates(library, release))

    @cached_property
    def rule(self) -> Rule:
        """The rule itself."""
        return load(self.module, self.kind, self.name, self._releases)

    def find(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        """Locate the sites of one file."""
        return self.rule.find(path, codebase)

    def guess(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        """The method calls that are sites only if a run shows the receiver to be an array."""
        return self.rule.guess(path, codebase)


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def builtin_rules(
    make_tensor: MakeTensorNames | None = None, releases: Releases | None = None
) -> list[Rule]:
    """Every built-in rule, in the order in which they are listed."""
    releases = releases or Releases()
    rules: list[Rule] = [ListedRule(each, releases) for each in listings()]
    if make_tensor and make_tensor != MakeTensorNames():  # The catalogue has the default names.
        for index, each in enumerate(listings()):
            if each["name"] == "make-tensor":
                rules[index] = getattr(import_module(each["module"]), each["kind"])(make_tensor)
    return rules


def load(module: str, kind: str, name: str, releases: Releases) -> Rule:
    """Import one built-in rule. `kind` is the name of its class."""
    if kind == "PackRule":
        from codemods.python.upgrades.declaration import PackRule, declared_in

        return PackRule(declared_in(module)[name], releases)
    if kind == "UpgradeRule":
        from codemods.cpp import upgrade as cpp

        return cpp.UpgradeRule(cpp.declared_in(module)[name], releases)
    build = getattr(import_module(module), kind)
    rule: Rule = build(MakeTensorNames() if name == "make-tensor" else releases)
    return rule


def loaded(rule: Rule) -> Rule:
    """The rule itself, if this one only stands for it."""
    return rule.rule if isinstance(rule, ListedRule) else rule


@cache
def declarations() -> tuple[Declaration, ...]:
    """The upgrades of every pack. This imports them all."""
    from codemods.python.upgrades import collect

    return tuple(each for pack in PACKS for each in collect(f"codemods.packs.{pack}"))


@cache
def cpp_upgrades() -> tuple[Upgrade, ...]:
    """The upgrades of the `aten` pack. This imports them all."""
    from codemods.cpp.upgrade import collect

    return tuple(collect("codemods.packs.aten"))
