"""Reasons to refuse that lie in the method itself, or in its new name."""

from __future__ import annotations

from collections.abc import Iterator

from codemods.cpp.index import Class, Declaration, Function
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.limits import MAX_MOVED_DEPTH
from codemods.refactorings.cpp import macros, syntax
from codemods.refactorings.cpp.move_method.move import Method
from codemods.refactorings.cpp.move_to_header import layout
from codemods.refactorings.cpp.move_to_header.extraction import Extraction, nodes_of

Obstacle = tuple[Node, str, str]
"""Where it is, why it blocks, and a way forward."""

_OWN_NAME = ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__")
_OPEN_IT = "Make it public, or keep that part in a public method"


def check(move: Extraction) -> None:
    """Block the move for everything that would not compile, or would differ, outside the class."""
    for method in move.methods:
        if any(
            each.outer.is_deeper_than(MAX_MOVED_DEPTH)
            for each in (method.declaration, *method.definitions)
        ):
            reason = f"`{method.name}` is nested too deeply"
            move.changes.refuse(method.declaration.name_node, reason, "Move it by hand")
            continue
        found = [*_in_declarations(move, method), *_in_name(move, method)]
        for node in nodes_of(method):
            if node.kind in syntax.NAMES:
                found += _in_word(move, method, node)
        for obstacle in found:
            move.changes.refuse(*obstacle)


def _in_declarations(move: Extraction, method: Method) -> Iterator[Obstacle]:
    site, name = method.declaration.name_node, method.name
    if site.enclosing("template_declaration") and move.impl.node.enclosing("template_declaration"):
        reason = f"`{move.impl.name}` is a template, so each instance has its own `{name}`"
        yield site, reason, "Make it a function template by hand"
    if len(method.definitions) != 1:
        count = len(method.definitions) or "no"
        reason = f"The given paths have {count} definitions of `{name}`"
        yield site, reason, "Give the paths that hold exactly one"
    for each in dict.fromkeys((method.declaration, *method.definitions)):
        if each.node.source.conditions.around(each.node.start):
            reason = f"`{name}` stands under an `#if`, so only some builds have it"
            yield each.name_node, reason, "Put the `#if` inside its body"
        if each.outer.is_broken:
            yield each.name_node, f"`{name}` cannot be parsed", "Simplify its macros first"
    if name.startswith("operator") and not name.isidentifier():
        yield site, f"`{name}` is called implicitly", "Keep it in the class"


def _in_name(move: Extraction, method: Method) -> Iterator[Obstacle]:
    index, name = move.index, move.renamed[method.name]
    places = [layout.place_in(index, move.header, move.impl), move.impl.node]
    known: list[Declaration] = [*index.functions(name), *index.classes(name)]
    known += (each for place in places for each in index.lookup(name, place))
    for each in known:
        if each.scope == move.namespace:
            reason = f"`{each.qualified_name}` exists already"
            yield each.name_node, reason, "Choose another name with --as"


def _in_word(move: Extraction, method: Method, word: Node) -> Iterator[Obstacle]:
    index = move.index
    use = move.types.member_use(word)
    found = use.members if use else index.resolve(word)
    if use and use.receiver is None and not found:
        found = index.members(move.impl, word.text)
    closed = [each for each in found if each.access != "public" and not move.moved(each)]
    if closed:
        yield word, f"`{closed[0].qualified_name}` is {closed[0].access}", _OPEN_IT
    for each in found:
        if isinstance(each, Class) and _has_closed_constructor(each) and _may_construct(word):
            yield word, f"This may need a constructor of `{each.name}` that is not public", _OPEN_IT
    if word.text in _OWN_NAME and (move.renamed[method.name] != method.name or "PRET" in word.text):
        yield word, f"`{word.text}` would give another text", "Write the name out"
    if word.kind == "identifier" and not found:
        for name in sorted(macros.hidden_names(index, word)):
            if index.members(move.impl, name):
                reason = f"The macro `{word.text}` names the member `{name}`"
                yield word, reason, f"Write `{move.impl.name}::{name}` in the macro"


def _has_closed_constructor(cls: Class) -> bool:
    return any(
        isinstance(each, Function)
        and each.name.lstrip("~") == cls.name
        and each.access != "public"
        and "delete" not in syntax.tokens(syntax.code(each.node))
        for each in cls.members
    )


def _may_construct(word: Node) -> bool:
    """Whether a class is named for more than a scope, a pointer or a reference."""
    following = word.source.code[word.end : whole_name(word).end + 40].lstrip()
    return not following.startswith(("::", "*", "&"))
