"""Rewrite the examples of a declaration as `run` would."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.packs.inputs import program
from codemods.python.upgrades import Declaration, Example
from codemods.python.upgrades.declaration import PackRule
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
    with tempfile.TemporaryDirectory() as folder:
        file, reader = Path(folder).resolve() / "example.py", FileReader()
        file.write_bytes(before.encode())
        codebase = Codebase(file.parent, [file], reader)
        result = migrate(codebase, reader, rules, lambda paths, label: paths, unsafe=True)
    return result.changes[file].decode() if result.changes else before, result
