"""The file that a dotted name stands for, and the files that have to be made for it."""

from __future__ import annotations

import keyword
import re
import sys
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from codemods.model import RequestError
from codemods.python import hints
from codemods.python.module import Module
from codemods.python.project import Project

_LICENCE = re.compile(r"copyright|licen[cs]e", re.IGNORECASE)


@dataclass(frozen=True)
class Target:
    """A destination module."""

    name: str
    """Dotted and absolute."""
    path: Path
    missing: dict[Path, str]
    """The files to create, with what they start from."""


def is_name(word: str) -> bool:
    """Whether a function or a module can be called that."""
    return word.isidentifier() and not keyword.iskeyword(word)


def locate(project: Project, source: Module, name: str) -> Target:
    """Find or plan a module, as seen from the one that has the class."""
    parts = name.split(".")
    if not all(map(is_name, parts)) or name.endswith(".py"):
        raise RequestError(f"`{name}` is neither a class nor a dotted module such as `pkg.module`")
    if parts[0] in sys.stdlib_module_names:
        raise RequestError(f"`{parts[0]}` is a module of the standard library; choose another name")
    found = project.finder.find(source.path, name)
    if found and found.suffix == ".py":
        return Target(name, found, {})
    if found:
        raise RequestError(f"{found}: `{name}` exists, but has no Python source to add to")
    top = project.finder.find(source.path, parts[0])
    top = top.parent if top and top.stem == "__init__" else top
    root = top.parent if top else project.finder.import_root(source.path.parent)
    path = root.joinpath(*parts).with_suffix(".py")
    folders = [root.joinpath(*parts[:end]) for end in range(1, len(parts))]
    for folder, child in zip(folders, parts[1:], strict=True):
        _check_package(project, folder, child)
    missing = {each / "__init__.py": "" for each in folders if not project.codebase.is_folder(each)}
    if not project.codebase.may_create(path):
        raise RequestError(f"{path} would lie outside the given folders; add its folder to them")
    return Target(name, path, {**missing, path: _preamble(source)})


def _check_package(project: Project, folder: Path, child: str) -> None:
    """Importing a new submodule overwrites the package's attribute of that name."""
    found = project.finder.module_at(folder)
    if found and project.codebase.is_file(found) and found.stem != "__init__":
        raise RequestError(f"{found} is a module, not a package, so it cannot hold `{child}`")
    package = project.readable(found) if found else None
    if package and not project.finder.module_at(folder / child) and child in package.globals:
        raise RequestError(f"{found} already has a `{child}`, which the new module would replace")


def _preamble(source: Module) -> str:
    """The licence and the treatment of annotations, which a new module inherits."""
    comments = takewhile(lambda line: line.startswith("#"), source.text.splitlines())
    licence = [line for line in comments if not re.match(r"#!|#.*coding[:=]", line)]
    blocks = ["\n".join(licence)] if _LICENCE.search(" ".join(licence)) else []
    blocks += ["from __future__ import annotations"] * hints.postpones_annotations(source)
    return "\n".join(f"{each}\n" for each in blocks).replace("\n", source.lines.newline(0))
