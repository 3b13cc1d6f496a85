"""Checks that a run loaded the probe, and took the changed modules from the copy."""

import filecmp
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from migrate.verify.damage import MALFORMED, damaged
from migrate.verify.probe.notes import LOADED, MAX_BYTES, NOTES, VERSION
from migrate.verify.workspace import Workspace

NOT_LOADED = (
    "the probe saw nothing: the command ran no Python 3.7+, ran it with -E, -I or -S, "
    "or dropped PYTHONPATH (a script that sets it must keep its old value in front)"
)


class Provenance:
    """Tells the probe what to look out for, and reads the notes that it leaves in `folder`."""

    def __init__(self, workspace: Workspace, changed: Iterable[Path], folder: Path) -> None:
        self._workspace = workspace
        self._folder = folder
        self._changed = sorted(path for path in changed if path.suffix == ".py")
        self._modules: dict[str, list[tuple[Path, Path]]] = {}
        """By module name: each changed file that might bear it, and the folder it is found from."""
        for file in self._changed:
            for name, base in self._names(file):
                self._modules.setdefault(name, []).append((file, base))

    def plan(self) -> dict[str, object]:
        """The part of the probe's plan that `probe.imports` follows."""
        return {
            "folder": str(self._folder),
            "scratch": str(self._workspace.scratch),
            "modules": list(self._modules),
            "files": [str(self._workspace.copy_of(file)) for file in self._changed],
        }

    def problems(self) -> list[str]:
        """What was wrong with the run that has ended."""
        try:
            found = [self._problem(note) for note in self._notes()]
        except MALFORMED as error:
            return [damaged(error)]
        problems = list(dict.fromkeys(filter(None, found)))
        return problems or ([] if os.path.exists(self._folder / LOADED) else [NOT_LOADED])

    def _names(self, file: Path) -> Iterator[tuple[str, Path]]:
        """The names that may import a file: any folder that is no package may be on the path."""
        module = file.parent if file.stem == "__init__" else file.with_suffix("")
        for base in module.parents:
            parts = module.relative_to(base).parts
            if not all(map(str.isidentifier, parts)) or parts == ("__main__",):
                return
            if not (self._workspace.copy_of(base) / "__init__.py").exists():
                yield ".".join(parts), base

    def _notes(self) -> list[object]:
        path = self._folder / NOTES
        if not path.is_file():
            return []
        with path.open("rb") as file:
            return [json.loads(line) for line in file.read(2 * MAX_BYTES).splitlines()]

    def _problem(self, note: object) -> str | None:
        match note:
            case [version, "failed", str(error)] if version == VERSION:
                return f"the probe could not start: {error}"
            case [version, "original", str(name), str(origin)] if version == VERSION:
                return (
                    f"{name} was loaded from {origin}, not from the copy under test; "
                    "import it by name, or give its path relative to the project"
                )
            case [version, "elsewhere", str(name), str(origin)] if version == VERSION:
                return self._installed_copy(name, origin)
        raise ValueError("unknown note or version")

    def _installed_copy(self, name: str, origin: str) -> str | None:
        """The problem with a module from outside, unless it only shares a changed file's name."""
        for file, base in self._modules.get(name, ()):
            usual = base in self._workspace.trees or base.name == "src"
            package = self._workspace.copy_of(base / name.partition(".")[0] / "__init__.py")
            twin = os.path.isfile(origin) and file.is_file() and filecmp.cmp(file, origin, False)
            if usual or package.exists() or twin:
                return (
                    f"{name} was imported from {origin}, not from the copy under test; "
                    f"install the project with `pip install -e`, or put {base} on PYTHONPATH"
                )
        return None
