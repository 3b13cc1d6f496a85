"""Decide whether a destination is a header, and find what a request for one names."""

from __future__ import annotations

import os
import re
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.index import Class, Function, Index
from codemods.cpp.inference import Types
from codemods.cpp.suffixes import SUFFIXES
from codemods.model import RequestError
from codemods.refactorings import lookup
from codemods.refactorings.cpp import overloads
from codemods.refactorings.cpp.changes import Changes, is_header
from codemods.refactorings.cpp.declarations import is_static, label
from codemods.refactorings.cpp.move_method.move import Method
from codemods.refactorings.cpp.move_method.request import RULE
from codemods.refactorings.cpp.move_to_header import layout
from codemods.refactorings.cpp.move_to_header.extraction import Extraction


def is_meant(codebase: Codebase, owner: str, destination: str) -> bool:
    """Whether the destination is named like a C++ file, and is no Python module such as `lib.h`."""
    if Path(destination).suffix not in SUFFIXES:
        return False
    return "/" in destination or bool(codebase.analysis(Index).classes(owner.replace(".", "::")))


def resolve_request(
    codebase: Codebase, argument: str, destination: str, name: str | None, *, unsafe: bool
) -> Extraction:
    """The move to make, in a view of the project that has the header."""
    owner, selectors = lookup.split_selectors(argument)
    if name is not None and not re.fullmatch(r"[A-Za-z_]\w*", name):
        raise RequestError(f"--as `{name}` is not a name that a function can have")
    if not is_header(Path(destination)):
        raise RequestError(f"`{destination}` is a source file; name the header that goes with it")
    impl = _only_class(codebase.analysis(Index), owner, selectors)
    path = _locate(codebase, impl.node.source.path, destination)
    is_new = not os.path.exists(path) and path not in codebase.paths
    if is_new:
        codebase = codebase.with_texts({path: layout.new_header(impl.node.source, path)})
    types = codebase.analysis(Types)
    index = types.index
    impl, header = _only_class(index, owner, selectors), index.files.source(path)
    renamed = {each.name: name or each.name for each in selectors}
    move = Extraction(types, impl, [], Changes(index, RULE, unsafe=unsafe), header, renamed)
    if is_new:
        move.changes.create(header)
    for each in dict.fromkeys(f for selector in selectors for f in _selected(move, selector)):
        move.methods.append(Method(each, [each] if each.body else index.definitions(each)))
    move.methods.sort(key=lambda each: each.declaration.node.start)
    return move


def _only_class(index: Index, owner: str, selectors: list[lookup.Selector]) -> Class:
    found, names = lookup.find_cpp_classes(index, owner), {each.name for each in selectors}
    found = [each for each in found if any(m.name in names for m in each.methods)] or found
    if len(found) > 1:
        raise lookup.cpp_ambiguity(found)
    return found[0]


def _locate(codebase: Codebase, home: Path, destination: str) -> Path:
    """Try the current folder, the project's root, and the folders above the class's header."""
    above = (each for each in home.parents if each.is_relative_to(codebase.root))
    bases = [Path.cwd(), *(() if destination.startswith(".") else (codebase.root, *above))]
    paths = [Path(os.path.normpath(each / destination)) for each in bases]
    allowed = [each for each in paths if codebase.may_create(each)]
    existing = [each for each in paths if codebase.is_file(each)]
    found = existing or [each for each in allowed if os.path.isdir(each.parent)] or allowed
    if not found:
        raise RequestError(f"{paths[0]} would lie outside the given folders; add its folder")
    return found[0]


def _selected(move: Extraction, selector: lookup.Selector) -> list[Function]:
    """The overloads that are yet to move."""
    impl, (name, types) = move.impl, selector
    where = f"{impl.node.source.path}: `{impl.name}`"

    def is_selected(function: Function) -> bool:
        return types is None or overloads.is_selected(function, types)

    named = [each for each in impl.methods if each.name == name]
    if found := [each for each in named if is_selected(each)]:
        for each in (each for each in found if not is_static(each)):
            raise RequestError(
                f"there is no class `{move.header.path.name}` in the given paths, and "
                f"`{label(each)}` is not static, so it cannot move to a header"
            )
        return found
    members = move.index.members(impl, name)
    if members and (owner := members[0].owner) and owner is not impl:
        raise RequestError(f"{where} inherits `{name}`; name its class, `{owner.name}`")
    arrived = move.index.functions(move.renamed[name])
    if any(each.node.source is move.header and is_selected(each) for each in arrived):
        return []
    if named:
        known = ", ".join(f"`{label(each)}`" for each in named)
        raise RequestError(f"{where} has no `{name}({types})`, only {known}")
    hint = lookup.did_you_mean(name, (each.name for each in impl.methods))
    raise RequestError(f"{where} has no method `{name}`.{hint}")
