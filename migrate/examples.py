"""Rewrite the examples of a declaration as `run` would."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp import upgrade as cpp
from codemods.model import Rule
from codemods.packs.inputs import program
from codemods.python.upgrades import Declaration, Example
from codemods.python.upgrades.declaration import PackRule
from codemods.registry import cpp_upgrades
from codemods.releases import Releases, version
from migrate.engine import migrate
from migrate.results import Result
from migrate.sources import FileReader


def migrate_example(
    declaration: Declaration, example: Example, others: Sequence[Declaration]
) -> tuple[str, Result]:
    """The example's whole program after all fixes, unsafe ones too, and the run's result."""
    before = program(declaration.pack, example.code)
    releases = Releases(written_for={declaration.pack: version(example.written_for)})
    rest = (each for each in others if each.name != declaration.name)
    rules = [PackRule(each, releases) for each in (declaration, *rest)]
    return migrate_text(before, "example.py", rules)


def migrate_cpp_example(upgrade: cpp.Upgrade, example: cpp.Example) -> tuple[str, Result]:
    """The example's whole file after its own rule and the default ones, and the run's result."""
    others = (cpp.UpgradeRule(each, Releases()) for each in cpp_upgrades())
    rest = (each for each in others if each.is_default and each.name != upgrade.name)
    rules = [cpp.UpgradeRule(upgrade, Releases()), *rest]
    return migrate_text(example.file, "example.cu" if example.is_cuda else "example.cpp", rules)


def migrate_text(before: str, name: str, rules: Sequence[Rule]) -> tuple[str, Result]:
    """The text of a file of that name after all fixes, and the run's result."""
    with tempfile.TemporaryDirectory() as folder:
        file, reader = Path(folder).resolve() / name, FileReader()
        file.write_bytes(before.encode())
        codebase = Codebase(file.parent, [file], reader)
        result = migrate(codebase, reader, rules, lambda paths, label: paths, unsafe=True)
    return result.changes[file].decode() if result.changes else before, result
