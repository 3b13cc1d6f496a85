"""The edits that turn a site into a call, leaving its arguments where they are."""

from __future__ import annotations

import re

from codemods.cpp import layout
from codemods.cpp.index import Index
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.model import Edit
from codemods.refactorings.cpp.make_tensor.allocations import Allocation
from codemods.refactorings.cpp.make_tensor.meanings import ObstacleError
from codemods.refactorings.cpp.make_tensor.sites import Site

_DIVIDED = "a directive divides it; write the whole construction in each branch"


def rewrite(index: Index, site: Site, callee: str) -> tuple[Edit, ...]:
    """Raises `ObstacleError`."""
    made, (start, end) = site.allocation, site.span
    source, impl = made.maker.source, _class_text(index, made)
    if source.conditions.around(start) != source.conditions.around(end - 1):
        raise ObstacleError(_DIVIDED)
    opening, closing = f"{callee}<{impl}>(", ")"
    if "," in impl and _is_in_macro_call(index, made.maker):
        opening, closing = f"({opening}", "))"
    is_glued = not site.prefix and re.match(r"\w", source.code[start - 1])
    opening = " " * bool(is_glued) + site.prefix + opening
    if made.arguments is None:
        return (_replace(source, start, end, opening + closing),)
    first, last = made.arguments.opening + 1, made.arguments.closing
    head = _replace(source, start, first, opening)
    rest = source.text[first : source.lines.end(first)].strip()
    loses_break = source.lines.start(first) > start and "\n" not in head.text
    if loses_break and rest not in ("", "\\") and made.arguments.items():
        line = layout.line_break(source, start) + layout.indentation(source, first)
        head = Edit(start, first, head.text + line)
    return head, _replace(source, last, end, closing)


def _replace(source: Source, start: int, end: int, text: str) -> Edit:
    if any(start < each.start < end for each in source.directives):
        raise ObstacleError(_DIVIDED)
    return layout.replace(source, start, end, text)


def _class_text(index: Index, made: Allocation) -> str:
    """The class as it is written, without comments, or else by its own name."""
    if made.impl is None:
        if made.impl_type is None or made.impl_type.arguments:
            raise ObstacleError("the alias of the pointer hides the class; spell that out")
        return index.spelling(made.impl_type.name, made.maker)
    source, copied = made.impl.source, made.impl.start
    is_dependent = re.search(r"\btypename\s*$", source.code[made.maker.start : copied])
    text = "typename " if is_dependent else ""
    for start, end in source.comments:
        if made.impl.start <= start < made.impl.end:
            text, copied = text + source.text[copied:start], end
    return text + source.text[copied : made.impl.end]


def _is_in_macro_call(index: Index, place: Node) -> bool:
    """Whether a comma outside parentheses might split the argument of a macro."""
    callees = (each.field("function") for each in place.ancestors())
    names = (each.text for each in callees if each and each.kind == "identifier")
    return any(name.isupper() or index.files.macros(name, place.source.path) for name in names)
