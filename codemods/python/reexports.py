"""Whether other files get a name from a module that only imported it."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import SourceError
from codemods.python.module import READABLE_SUFFIXES, Module, dotted_name
from codemods.python.project import Project, from_module

_ANY = "*"
"""Stands for what a file that cannot be parsed may take."""
_GAP = r"(?:[\s\\]|#.*+)*+"

_Surroundings = tuple[Path, Path | None]
"""A module's import root, and its outermost package if it has one."""


def is_reexported(project: Project, module: Module, name: str) -> bool:
    """Whether removing a module-level name could break another file. In doubt, it could."""
    return name in (module.exported or ()) or may_be_taken(project, module.path, name)


def may_be_taken(project: Project, path: Path, name: str) -> bool:
    """`is_reexported` apart from `__all__`, for which the file itself need not be parsed."""
    if path.stem == "__init__" and not name.startswith("_"):
        return True
    root = project.finder.import_root(path.parent)
    package = None if root == path.parent else root / path.relative_to(root).parts[0]
    module = dotted_name(path, root)
    takers = project.codebase.shared(_takers, (root, package), module.rpartition(".")[2], name)
    return any(x != path for each in (f"{module}.{name}", _ANY) for x in takers.get(each, ()))


def _takers(codebase: Codebase, near: _Surroundings, stem: str, name: str) -> dict[str, list[Path]]:
    """By dotted name, the files that may take `name` from a module that is called `stem`."""
    extra = codebase.shared(_unlisted, near)
    if not codebase.shared(_possible_takers, extra, name):
        return {}
    # A star import passes the name on to files that never name the module.
    is_relayed = stem in codebase.shared(_starred_stems, extra)
    return codebase.shared(_takers_among, extra, None if is_relayed else stem, name)


def _starred_stems(codebase: Codebase, extra: frozenset[Path]) -> set[str]:
    """The last word of each module that some file imports with a star."""
    texts = map(codebase.text, _holders(codebase, extra, "import *"))
    return {stem for text in texts for stem in re.findall(r"\b(\w+) import \*", text)}


def _unlisted(codebase: Codebase, near: _Surroundings) -> frozenset[Path]:
    """The files beside a module that the run was not given."""
    root, package = near
    beside = codebase.files(root, ".py", is_deep=False)
    inside = codebase.files(package, ".py", is_deep=True) if package else []
    return frozenset(path for path in (*beside, *inside) if path not in codebase.paths)


def _holders(
    codebase: Codebase, extra: frozenset[Path], word: str, pattern: str = ""
) -> frozenset[Path]:
    """The Python files, of the run or `extra`, that hold the word and match the pattern."""
    found = [path for path in codebase.holding(word, pattern) if path.suffix in READABLE_SUFFIXES]
    for path in extra:
        with suppress(SourceError):
            if codebase.mentions(path, word) and re.search(pattern, codebase.text(path)):
                found.append(path)
    return frozenset(found)


def _possible_takers(codebase: Codebase, extra: frozenset[Path], name: str) -> frozenset[Path]:
    """The files that may have the name as an attribute, in a `from` import or by a star import."""
    word = re.escape(name)
    pattern = rf"import{_GAP}\*|\.{_GAP}{word}\b|(?:import|[,(]){_GAP}{word}\b(?![.(\[])"
    return _holders(codebase, extra, name, pattern)


def _possible_takers_by_word(
    codebase: Codebase, extra: frozenset[Path], name: str
) -> dict[str, list[Path]]:
    """One index for all modules that bind the name, since a search for each would be quadratic."""
    index = defaultdict(list)
    for path in codebase.shared(_possible_takers, extra, name):
        for word in set(re.findall(r"\w+", codebase.text(path))):
            index[word].append(path)
    return dict(index)


def _takers_among(
    codebase: Codebase, extra: frozenset[Path], stem: str | None, name: str
) -> dict[str, list[Path]]:
    suspects: Iterable[Path] = codebase.shared(_possible_takers, extra, name)
    if stem is not None:
        suspects = codebase.shared(_possible_takers_by_word, extra, name).get(stem, ())
    takers = defaultdict(list)
    for path in sorted(suspects):
        for dotted in codebase.shared(_taken, path, name):
            takers[dotted].append(path)
    return dict(takers)


def _taken(codebase: Codebase, path: Path, name: str) -> set[str]:
    """The dotted names that a file reaches where it says `name`."""
    project = codebase.analysis(Project)
    client = project.readable(path)
    if client is None:
        return {_ANY}
    uses: list[ast.expr] = [*client.names.get(name, ()), *client.attributes.get(name, ())]
    symbols = [symbol for use in uses for symbol in project.candidates(client, use)]
    for statement in client.nodes(ast.ImportFrom):
        if any(alias.name == name for alias in statement.names):
            symbols += project.member(project.imported(client, from_module(statement)), name)
    return {each for symbol in symbols for each in symbol.names}
