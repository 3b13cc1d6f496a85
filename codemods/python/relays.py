"""Whether a module of the project passes a library's name on."""

from __future__ import annotations

from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import PartError
from codemods.python.array_modules import LIBRARIES, libraries
from codemods.python.mentions import Reference
from codemods.python.module import Module
from codemods.python.project import Project


def denoted(
    codebase: Codebase, folder: Path, reference: Reference, names: tuple[str, ...]
) -> tuple[str, ...]:
    """Those of the dotted names that a reference may stand for, in the files of a folder."""
    project, importer = codebase.analysis(Project), Module(folder / "importer.py", "")
    symbols = [project.imported(importer, reference.module)]
    try:
        for attribute in reference.attributes:
            if libraries(project, symbols) == LIBRARIES:
                return names
            symbols = [each for owner in symbols for each in project.member(owner, attribute)]
        return tuple(x for x in names if any(project.is_named(importer, s, x) for s in symbols))
    except (PartError, RecursionError):
        return names
