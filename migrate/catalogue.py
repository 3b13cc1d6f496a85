"""`python -m migrate.catalogue` writes `codemods/catalogue.json` from the declarations."""

import json
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pkgutil import walk_packages

from codemods.catalogue import ATTRIBUTES, FILE, Listing
from codemods.cpp import upgrade as cpp
from codemods.model import Rule
from codemods.packs.aten.standard.cmake import CMakeStandard
from codemods.packs.aten.standard.scripts import StdFlag
from codemods.python.upgrades.declaration import PackRule, declared_in
from codemods.refactorings.cpp.make_tensor import CppMakeTensor
from codemods.refactorings.make_tensor import MakeTensorNames
from codemods.refactorings.make_tensor.rule import MakeTensor
from codemods.registry import PACKS, cpp_upgrades, declarations
from codemods.releases import DEFAULT_TARGETS, Releases

_OLDEST = Releases(written_for=dict.fromkeys(DEFAULT_TARGETS, (0,)))
"""Every rule applies to such code."""


def document() -> str:
    """The catalogue, with one rule a line so that changes merge."""
    rows = ",\n".join(map(json.dumps, _listings()))
    return f'{{"version": 1, "rules": [\n{rows}\n]}}\n'


def _listings() -> Iterator[Listing]:
    for rule in MakeTensor(MakeTensorNames()), CppMakeTensor(MakeTensorNames()):
        yield _listing(rule, type(rule).__module__)
    homes = _homes(PACKS, declared_in)
    for each in declarations():
        yield _listing(
            PackRule(each, _OLDEST),
            homes[each.name],
            library=each.subject,
            needs=each.needs,
            changed_in=each.changed_in,
            signs=each.evidence and each.evidence.patterns,
            old_names=sorted(each.old_names),
        )
    homes = _homes(["aten"], cpp.declared_in)
    for upgrade in cpp_upgrades():
        home = homes[upgrade.name]
        yield _listing(
            cpp.UpgradeRule(upgrade, _OLDEST), home, library="torch", needs=upgrade.needs
        )
    for build_rule in StdFlag(_OLDEST), CMakeStandard(_OLDEST):
        yield _listing(build_rule, type(build_rule).__module__)


def _homes(packs: Iterable[str], names_in: Callable[[str], Iterable[str]]) -> dict[str, str]:
    """For each rule of the packs, a module of its own pack that holds it."""
    return {
        name: entry.name
        for pack in packs
        for package in [import_module(f"codemods.packs.{pack}")]
        for entry in walk_packages(package.__path__, f"{package.__name__}.")
        for name in names_in(entry.name)
        if name.startswith(pack)
    }


def _listing(rule: Rule, module: str, **facts: object) -> Listing:
    defaults = {**vars(Rule), "explanation": rule.summary}
    values = {name: getattr(rule, name) for name in ATTRIBUTES}
    return {
        **{name: each for name, each in values.items() if (name, each) not in defaults.items()},
        "module": module,
        "kind": type(rule).__name__,
        **{name: each for name, each in facts.items() if each},
    }


if __name__ == "__main__":
    FILE.write_bytes(document().encode())
