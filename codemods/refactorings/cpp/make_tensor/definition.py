"""Add the helper to a library that has none."""

from __future__ import annotations

from pathlib import Path

from codemods.cpp import layout
from codemods.cpp.index import Class, Function, Index
from codemods.cpp.index.syntax import join
from codemods.cpp.nodes import Node
from codemods.cpp.source import Sources
from codemods.model import Edit, Fix, Import
from codemods.refactorings.cpp.make_tensor.access import includes_for
from codemods.refactorings.cpp.make_tensor.brackets import previous
from codemods.refactorings.cpp.make_tensor.handles import Handle, Handles, converts
from codemods.refactorings.cpp.make_tensor.meanings import (
    ObstacleError,
    fits,
    is_within,
    last,
    scope_of,
)
from codemods.refactorings.make_tensor.names import plain

_DETAIL = "detail"
_HELPER = """\
/// Builds a `{handle}` that owns a new `T`.
template <typename T, typename... Args>
{handle} {name}(Args&&... args) {{
  return {handle}({allocation});
}}"""
_ARGUMENTS = "(std::forward<Args>(args)...)"


def new_name(handles: Handles, cls: Class) -> str:
    """A new helper's qualified name: in `detail` beside the handle, or as the settings say."""
    home, setting = handles.index.namespace_at(cls.node), handles.names.helper.replace(".", "::")
    if fits(beside := join(home, last(setting)), setting) and scope_of(setting):
        return beside
    if scope_of(setting):
        return setting if is_within(setting, home) else join(home, setting)
    return beside if _would_capture(handles.index, cls, home) else join(home, _DETAIL, setting)


def _would_capture(index: Index, cls: Class, home: str) -> bool:
    """Whether a new `detail` in `home` would hide another one, or make it ambiguous."""
    if any(each.scope == home for each in index.lookup(f"::{join(home, _DETAIL)}", cls.node)):
        return False
    for source in index.codebase.analysis(Sources).mentioning(_DETAIL):
        if cls.node.source.path not in index.files.seen_from(source.path):
            continue
        is_open = any(source.search(rf"using\s+namespace\s+[\w:]*\b{last(home)}\s*;"))
        for match in source.search(rf"\b{_DETAIL}(?=\s*::)"):
            place = source.node_at(*match.span())
            if place is None or source.code[previous(source, match.start())] == ":":
                continue
            here = index.namespace_at(place)
            scopes = {each.scope for each in index.lookup(_DETAIL, place)}
            is_nearer = any(is_within(x, home) and is_within(here, x) for x in scopes)
            if (is_open or is_within(here, home)) and not is_nearer:
                return True
    return False


def define(
    handles: Handles, handle: Handle, anchor: Class, name: str
) -> tuple[tuple[Path, Fix], ...]:
    """The change that puts the helper after a class. Raises `ObstacleError`."""
    index, source = handles.index, anchor.node.source
    if sum(each.node.source is source for each in index.classes(anchor.qualified_name)) > 1:
        raise ObstacleError(f"it is missing, and `{anchor.name}` has several definitions")
    home = index.namespace_at(anchor.node)
    allocation, imports = _allocation(handles, handle, anchor.node)
    written = handle.name.removeprefix(home).removeprefix("::")
    text = _HELPER.format(handle=written, name=last(name), allocation=allocation)
    for namespace in filter(None, reversed(scope_of(name).removeprefix(home).split("::"))):
        text = f"namespace {namespace} {{\n\n{text}\n\n}} // namespace {namespace}"
    at = source.code.find(";", anchor.node.end) + 1
    line_end = source.lines.end(at)
    is_last_on_line = not source.code[at:line_end].strip()
    if is_last_on_line and not any(start < line_end < end for start, end in source.comments):
        at = line_end
    indent = layout.indentation(source, anchor.outer.start)
    lines = ["", "", *(line and indent + line for line in text.split("\n"))]
    edit = Edit(at, at, source.lines.newline(at).join(lines if at == line_end else [*lines, ""]))
    return ((source.path, Fix((edit,), (Import("<utility>"), *imports))),)


def factories(handles: Handles, handle: Handle, place: Node) -> list[Function]:
    """The project's declarations of the factory that belongs to a handle's pointer."""
    name = _factory_name(handles, handle)
    found = handles.index.lookup(f"::{name}", place) or handles.index.functions(name)
    return [each for each in found if isinstance(each, Function)]


def _factory_name(handles: Handles, handle: Handle) -> str:
    return join(scope_of(handle.pointer.name), plain(handles.names.factory))


def _allocation(handles: Handles, handle: Handle, place: Node) -> tuple[str, tuple[Import, ...]]:
    """How the helper makes its pointer, and the includes for that."""
    index, target = handles.index, "T"
    if handle.null and not converts(index, handle.pointer):
        target += f", {index.spelling(handle.null.name, place)}"
    declared = factories(handles, handle, place)
    if handle.pointer.definition and not declared:
        return f"{index.spelling(handle.pointer.name, place)}<{target}>(new T{_ARGUMENTS})", ()
    name = _factory_name(handles, handle)
    imports = includes_for(index, name, declared[0].outer, place) if declared else ()
    return f"{name if scope_of(name) else f'::{name}'}<{target}>{_ARGUMENTS}", imports
