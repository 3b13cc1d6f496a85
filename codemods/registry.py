"""The rules that come with the tool."""

from functools import cache

from codemods.cpp import upgrade as cpp
from codemods.model import Rule
from codemods.packs.aten.standard.cmake import CMakeStandard
from codemods.packs.aten.standard.scripts import StdFlag
from codemods.python.upgrades import Declaration, collect
from codemods.python.upgrades.declaration import PackRule
from codemods.refactorings.cpp.make_tensor import CppMakeTensor
from codemods.refactorings.make_tensor import MakeTensor, MakeTensorNames
from codemods.releases import Releases

PACKS = ("numpy", "torch", "cupy")


@cache
def declarations() -> tuple[Declaration, ...]:
    """The upgrades of every pack."""
    return tuple(each for pack in PACKS for each in collect(f"codemods.packs.{pack}"))


@cache
def cpp_upgrades() -> tuple[cpp.Upgrade, ...]:
    """The upgrades of the `aten` pack."""
    return tuple(cpp.collect("codemods.packs.aten"))


def builtin_rules(
    make_tensor: MakeTensorNames | None = None, releases: Releases | None = None
) -> list[Rule]:
    """Every built-in rule, in the order in which they are listed."""
    names, releases = make_tensor or MakeTensorNames(), releases or Releases()
    return [
        MakeTensor(names),
        CppMakeTensor(names),
        *(PackRule(each, releases) for each in declarations()),
        *(cpp.UpgradeRule(each, releases) for each in cpp_upgrades()),
        StdFlag(releases),
        CMakeStandard(releases),
    ]
