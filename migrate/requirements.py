"""Which releases of its libraries a project asks for. Nothing is imported or run."""

from __future__ import annotations

import ast
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codemods.model import SourceError
from codemods.python.parsing import parse
from codemods.releases import DEFAULT_TARGETS, Version, library_named, version

if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet

_EXACT = ("==", "===")
_AT_LEAST = (*_EXACT, ">=", ">", "~=")
_SETUP_KEYS = ("install_requires", "extras_require", "tests_require")
_MAX_HOPS = 3
_MENTION = re.compile("|".join(DEFAULT_TARGETS), re.IGNORECASE)


@dataclass(frozen=True, order=True)
class Stated:
    """A release, and the file that names it."""

    release: Version
    file: Path


@dataclass(frozen=True)
class Declared:
    """What a project says about one library."""

    pin: Stated | None = None
    """None unless the exact pins agree on their first two numbers."""
    lower_bound: Stated | None = None


def declared(folders: Iterable[Path]) -> dict[str, Declared]:
    """By library, what the first of the folders that mentions it declares."""
    found: dict[str, Declared] = {}
    for folder in folders:
        by_library: dict[str, list[tuple[SpecifierSet, Path]]] = {}
        for line, file in _requirements(folder):
            for library, specifiers in _parsed(line) if _MENTION.search(line) else ():
                by_library.setdefault(library, []).append((specifiers, file))
        found = {name: _summarise(each) for name, each in by_library.items()} | found
    return found


def _summarise(requirements: list[tuple[SpecifierSet, Path]]) -> Declared:
    pins, bounds = [], []
    for specifiers, file in requirements:
        exact = _releases(specifiers, _EXACT, wildcard_from=2)
        pins += [Stated(each, file) for each in exact]
        if at_least := _releases(specifiers, _AT_LEAST, wildcard_from=1):
            bounds.append(Stated(max(at_least), file))
    agree = len({(*each.release, 0)[:2] for each in pins}) == 1
    return Declared(min(pins) if agree else None, min(bounds, default=None))


def _releases(
    specifiers: SpecifierSet, operators: tuple[str, ...], wildcard_from: int
) -> list[Version]:
    """The releases after these operators. `1.*` counts only if it has enough numbers."""
    found = []
    for each in specifiers:
        if each.operator in operators and (
            numbers := re.match(r"\d{1,9}(\.\d{1,9})*", each.version)
        ):
            release = version(numbers.group())
            if not each.version.endswith("*") or len(release) >= wildcard_from:
                found.append(release)
    return found


def _requirements(folder: Path) -> Iterator[tuple[str, Path]]:
    """These files only supply defaults, so whatever cannot be read is passed over."""
    for pattern, read in _READERS.items():
        for file in sorted(filter(Path.is_file, folder.glob(pattern))):
            with suppress(OSError, ValueError, SourceError, RecursionError):
                texts = list(read(file.read_text(encoding="utf-8-sig", errors="replace")))
                for line in "\n".join(texts).replace("\\\n", " ").splitlines():
                    yield re.split(r"#|\s--", line)[0].strip(), file


def _parsed(line: str) -> Iterator[tuple[str, SpecifierSet]]:
    """The library that a requirement names and its releases, if it is one that has rules."""
    from packaging.requirements import Requirement  # Slow to import.
    from packaging.utils import canonicalize_name

    with suppress(ValueError, RecursionError):
        requirement = Requirement(line)
        if library := library_named(canonicalize_name(requirement.name)):
            yield library, requirement.specifier


def _from_pyproject(text: str) -> Iterator[str]:
    document = tomllib.loads(text)
    project = _at(document, "project")
    yield from _strings([project.get("dependencies"), project.get("optional-dependencies")])
    yield from _strings(document.get("dependency-groups"))
    for name, value in _at(document, "tool", "poetry", "dependencies").items():
        wanted = str(value.get("version") if isinstance(value, dict) else value)
        yield name + (f"=={wanted}" if wanted[:1].isdigit() else re.sub(r"^[\^~]=?", ">=", wanted))


def _at(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    for key in keys:
        table = value if isinstance(value := table.get(key), dict) else {}
    return table


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _from_setup_cfg(text: str) -> Iterator[str]:
    import configparser  # Slow to import.

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        return
    yield from (parser.get("options", key, fallback="") for key in _SETUP_KEYS)
    if parser.has_section("options.extras_require"):
        yield from parser["options.extras_require"].values()


def _from_setup_py(text: str) -> Iterator[str]:
    """The strings that reach the requirement arguments, directly or through variables."""
    nodes = list(ast.walk(parse(Path("setup.py"), text)))
    values: dict[object, list[ast.expr]] = {}
    for node in nodes:
        match node:
            case (
                ast.Assign(targets=[ast.Name(name) | ast.Subscript(slice=ast.Constant(name))])
                | ast.AugAssign(target=ast.Name(name))
                | ast.AnnAssign(target=ast.Name(name))
                | ast.keyword(arg=name)
            ) if node.value:
                values.setdefault(name, []).append(node.value)
            case ast.Dict():
                for key, value in zip(node.keys, node.values, strict=True):
                    values.setdefault(getattr(key, "value", None), []).append(value)
    names = list(_SETUP_KEYS)
    for _ in range(_MAX_HOPS):
        parts = [part for each in names for tree in values.pop(each, ()) for part in ast.walk(tree)]
        yield from _strings([part.value for part in parts if isinstance(part, ast.Constant)])
        names = [part.id for part in parts if isinstance(part, ast.Name)]


_READERS: dict[str, Callable[[str], Iterable[str]]] = {
    "requirements*.txt": str.splitlines,
    "requirements/*.txt": str.splitlines,
    "pyproject.toml": _from_pyproject,
    "setup.cfg": _from_setup_cfg,
    "setup.py": _from_setup_py,
}
