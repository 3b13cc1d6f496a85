"""How a place reaches a function: by which name, and with which include."""

from __future__ import annotations

from codemods.cpp.index import Declaration, Function, Index, Namespace
from codemods.cpp.index.syntax import join
from codemods.cpp.nodes import Node
from codemods.cpp.suffixes import HEADER_SUFFIXES
from codemods.model import Import
from codemods.refactorings.cpp.make_tensor.meanings import (
    ObstacleError,
    is_within,
)


def includes_for(index: Index, name: str, declared: Node, place: Node) -> tuple[Import, ...]:
    """What a place must include to come after a declaration. Raises `ObstacleError`."""
    header, path = declared.source.path, place.source.path
    if header == path:
        is_late = place.start < declared.end
    else:
        is_seen = header in index.files.seen_from(path)
        is_late = path in index.files.seen_from(header) and not is_seen
    if is_late:
        raise ObstacleError(f"`{name}` is declared too late for it; declare that function first")
    if header in index.files.seen_from(path):
        return ()
    return (Import(index.files.spelling(header, path)),)


def spelling(index: Index, name: str, place: Node, *, is_in_project: bool) -> str:
    """The shortest name for a function, which need not exist yet, that nothing can hide.

    Code that is not in sight may add a `detail` to a nested namespace: PyTorch's headers, or
    whatever is included before a header. A macro may be used anywhere.
    """
    if place.fragment.macro:
        return f"::{name}"
    parts, here = name.split("::"), index.namespace_at(place)
    sees_all = is_in_project and place.source.path.suffix not in HEADER_SUFFIXES
    for cut in reversed(range(len(parts))):
        scope = join(*parts[:cut])
        is_near = here == scope or not scope or (sees_all and is_within(here, scope))
        if is_near and not any(_hides(each, scope) for each in index.lookup(parts[cut], place)):
            return join(*parts[cut:])
    return f"::{name}"


def _hides(found: Declaration, scope: str) -> bool:
    """Whether a declaration would be found instead of its namesake in a namespace."""
    is_shared = isinstance(found, Namespace | Function) and not found.owner
    return not (is_shared and is_within(scope, found.scope))
