"""The function that a handle's sites call: the library's own, ATen's, or a new one."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from codemods.cpp.index import Class, Function, Index
from codemods.cpp.index.syntax import join
from codemods.cpp.nodes import Node
from codemods.cpp.suffixes import HEADER_SUFFIXES
from codemods.model import Fix
from codemods.refactorings.cpp.make_tensor.definition import define, new_name
from codemods.refactorings.cpp.make_tensor.handles import ATEN, Handle, Handles
from codemods.refactorings.cpp.make_tensor.meanings import (
    ObstacleError,
    code_of,
    fits,
    scope_of,
    statements,
)
from codemods.refactorings.make_tensor.names import plain

_ATEN_HELPER = "at::detail::make_tensor"
_TEMPLATE = re.compile(r"template\s*<\s*(?:class|typename)\s+(\w+)\s*,\s*\w+\s*\.\.\.")
_FORWARDED = r"\((?:std::)?forward<[\w()]+>\(\w+\)\.\.\.\)"
_ALLOCATION = (
    r"(?:[\w:]*{factory}<{T}(?:,[\w:]+)?>{forwarded}"
    r"|[\w:]+(?:<[\w:,]+>)?(?:::make{forwarded}|[({{]new{T}{forwarded}[)}}]))"
)
_BODIES = (
    r"return[\w:]*[({{]?{allocation}[)}}]?;",
    r"[\w:<>,]+={allocation};return[\w:]*[({{]?(?:std::move\(\w+\)|\w+)[)}}]?;",
)
"""What a helper may consist of, without white space."""


@dataclass(frozen=True, slots=True)
class Helper:
    """A function that does nothing but build one handle."""

    name: str
    """Qualified."""
    after: Node | None = None
    """The declaration from which on it can be called. None for ATen's outside the project."""
    support: tuple[tuple[Path, Fix], ...] = ()
    """What adds it."""


def helper_for(handles: Handles, handle: Handle, place: Node) -> Helper | None:
    """None if the library's helper is, or would be, another class's. Raises `ObstacleError`."""
    if handle.definition is None:
        return Helper(_ATEN_HELPER) if fits(_ATEN_HELPER, handles.names.helper) else None
    if own := _existing(handles, handle, place):
        if own.after and not any(
            _is_compiled_with(own.after, x) for x in (handle.definition.node, place)
        ):
            raise ObstacleError(f"`{own.name}` is declared only under an `#if`")
        return own
    rivals = handles.rivals(handle)
    if any(_existing(handles, each, place) or _rank(each) > _rank(handle) for each in rivals):
        return None
    name = new_name(handles, handle.definition)
    if any(each.qualified_name == name for each in _namesakes(handles, handle, place)):
        raise ObstacleError(f"`{name}` is taken by a function that does something else")
    anchor = _outermost(handle.definition)
    return Helper(name, anchor.node, define(handles, handle, anchor, name))


def _is_compiled_with(node: Node, other: Node) -> bool:
    conditions = node.source.conditions
    if node.source is other.source:
        return conditions.covers(node.start, other.start)
    return not conditions.around(node.start)


def _rank(handle: Handle) -> tuple[bool, bool]:
    """Of several handles, the helper goes to ATen's, or else to that beside the implementation."""
    beside = (each and scope_of(each.name) for each in handle.pointer.arguments[:1])
    return handle.name == ATEN, scope_of(handle.name) in beside


def _outermost(cls: Class) -> Class:
    return _outermost(cls.owner) if cls.owner else cls


def _namesakes(handles: Handles, handle: Handle, place: Node) -> list[Function]:
    """The functions with the helper's name, those that the place sees first."""
    index, word, home = handles.index, plain(handles.names.helper), scope_of(handle.name)
    scopes = (join(home, "detail"), home)
    seen = (each for scope in scopes for each in index.lookup(f"::{join(scope, word)}", place))
    found = dict.fromkeys([*seen, *index.functions(word)])
    return [each for each in found if isinstance(each, Function) and not each.owner]


def _existing(handles: Handles, handle: Handle, place: Node) -> Helper | None:
    index, namesakes = handles.index, _namesakes(handles, handle, place)
    for function in namesakes:
        name = function.qualified_name
        is_named = fits(name, handles.names.helper) and _is_shared(index, function, place)
        returns_handle = is_named and handle.is_type(index.declared_type(function))
        if returns_handle and _only_forwards(function, plain(handles.names.factory)):
            same = (each for each in namesakes if each.qualified_name == name)
            nodes = [each.outer for each in same if each.node.source is function.node.source]
            return Helper(name, min(nodes, key=lambda each: each.start))
    return None


def _is_shared(index: Index, function: Function, place: Node) -> bool:
    """Whether it is the library's, and not the private tool of another file, such as a test."""
    source = function.node.source
    if source.path in index.files.seen_from(place.source.path):
        return True
    is_test = re.search(r"(?:^|_)tests?(?:_|$)", f"{source.path.parent.name}_{source.path.stem}")
    return source.path.suffix in HEADER_SUFFIXES and not is_test


def _only_forwards(function: Function, factory: str) -> bool:
    template = _TEMPLATE.match(code_of(function.outer))
    if template is None or [x for x in function.parameters if "&&" not in code_of(x.node)]:
        return False
    allocation = _ALLOCATION.format(factory=factory, T=template[1], forwarded=_FORWARDED)
    body = "".join("".join(statements(function)).split())
    return any(re.fullmatch(each.format(allocation=allocation), body) for each in _BODIES)
