"""What changes when a constructor is reached through the helper, and no longer directly."""

from __future__ import annotations

import re
from collections.abc import Iterator

from codemods.cpp.index import Declaration, Function, Index, Variable
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp.make_tensor import brackets
from codemods.refactorings.cpp.make_tensor.allocations import Allocation, Form
from codemods.refactorings.cpp.make_tensor.definition import factories
from codemods.refactorings.cpp.make_tensor.handles import Handle, Handles, converts
from codemods.refactorings.cpp.make_tensor.meanings import (
    ObstacleError,
    code_of,
    constructors,
    inherits_constructors,
    statements,
)

_ZERO = re.compile(r"(?:0[xXbB])?0+[uUlL]*")
_EFFECT = re.compile(r"\+\+|--|(?<![=!<>])=(?!=)|(?<!\bmove)\(")
_ONLY_WRAPS = re.compile(r"\b(?:new|return)\b|(?:ref|weak)_?count", re.IGNORECASE)
_NULLABLE = re.compile(r"(?:_ptr|nullptr_t|function)$")
_NAMED = re.compile(r"&?\s*[\w:.>-]*?([A-Za-z_]\w*)")


def assumptions(handles: Handles, handle: Handle, made: Allocation) -> Iterator[str]:
    """What has to hold for the rewrite to be faithful. Raises `ObstacleError`."""
    if made.form is Form.FACTORY:
        return
    index = handles.index
    for factory in factories(handles, handle, made.maker):
        if not all(map(_ONLY_WRAPS.search, statements(factory))):
            yield f"`{factory.name}` does no more than wrap a new object in a pointer"
    if made.pointer_arguments[:1] != (made.impl_type,) and not converts(index, handle.pointer):
        raise ObstacleError("a pointer to a subclass does not convert to the handle's")
    items = made.arguments.items() if made.arguments else []
    candidates = _candidates(index, made, len(items))
    if any(each.access != "public" for each in candidates or ()):
        raise ObstacleError("a constructor that is not public is out of its reach")
    if made.form is Form.NEW:
        for position, span in enumerate(items):
            yield from _argument(index, made.maker, span, position, candidates)
        if made.arguments and made.arguments.is_braces:
            yield from _braces(index, made, [made.maker.source.code[a:b] for a, b in items])


def _candidates(index: Index, made: Allocation, count: int) -> list[Function] | None:
    """The constructors that may be meant. None if the project does not show them all."""
    declared = _constructors(index, made)
    if declared is None:
        return None
    return [each for each in declared if each.accepts(count)] or declared


def _constructors(index: Index, made: Allocation) -> list[Function] | None:
    cls = made.impl_type.definition if made.impl_type else None
    if cls is None or cls.body is None:
        return None
    if inherits_constructors(cls) and not all(x and x.definition for x in index.bases(cls)):
        return None
    return constructors(index, cls)


def _argument(
    index: Index, place: Node, span: brackets.Span, position: int, candidates: list[Function] | None
) -> Iterator[str]:
    source = place.source
    text = source.code[span[0] : span[1]]
    if text.startswith("{"):
        raise ObstacleError("a braced argument cannot be forwarded; name its type")
    if text == "NULL" or (_ZERO.fullmatch(text) and _takes_pointer(index, candidates, position)):
        raise ObstacleError(f"`{text}` is no null pointer once it is forwarded; write `nullptr`")
    if _ZERO.fullmatch(text) and candidates is None:
        yield f"`{text}` does not stand for a null pointer"
    elif named := _NAMED.fullmatch(text):
        word = source.node_at(span[0] + named.start(1), span[1])
        if word and (kind := _unforwardable(_referents(index, word))):
            raise ObstacleError(f"`{text}` is {kind}, which cannot be forwarded; cast it")


def _takes_pointer(index: Index, candidates: list[Function] | None, position: int) -> bool:
    parameters = (x for each in candidates or () for x in each.parameters[position : position + 1])
    types = ((each, index.declared_type(each.node)) for each in parameters)
    return any(
        "*" in code_of(each.node) or (found and (found.pointers or _NULLABLE.search(found.name)))
        for each, found in types
    )


def _referents(index: Index, word: Node) -> list[Declaration]:
    use = index.codebase.analysis(Types).member_use(word)
    if use and use.members:
        return list(use.members)
    name = brackets.name_ending_in(word)
    return index.lookup(code_of(name), word) if name and name.kind != "field_identifier" else []


def _unforwardable(found: list[Declaration]) -> str | None:
    """What kind of thing a name is, if no reference can be deduced for it or bound to it."""
    functions = [each for each in found if isinstance(each, Function)]
    signatures = {
        tuple(code_of(x.node).removesuffix(x.name or "").strip() for x in each.parameters)
        for each in functions
    }
    if len(signatures) > 1 or any(each.is_template for each in functions):
        return "an overloaded name"
    for field in (each for each in found if isinstance(each, Variable) and each.owner):
        if any(each.kind == "bitfield_clause" for each in field.node.children):
            return "a bit-field"
        is_defined = field.has("constexpr") or field.has("inline")
        if field.has("static") and field.node.field("default_value") and not is_defined:
            return "a constant that may have no definition"
    return None


def _braces(index: Index, made: Allocation, arguments: list[str]) -> Iterator[str]:
    """`new Impl{...}` prefers a list constructor, and evaluates from left to right."""
    declared = _constructors(index, made)
    if declared is None:
        yield "the class has no constructor from an initializer list"
    elif any("initializer_list" in code_of(each.declarator) for each in declared):
        raise ObstacleError("the braces may choose the constructor from an initializer list")
    variable = [each for each in arguments if not each[0].isdigit()]
    if len(variable) > 1 and any(map(_EFFECT.search, variable)):
        yield "the order in which the arguments are evaluated does not matter"
