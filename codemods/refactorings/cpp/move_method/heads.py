"""Write the signature of a moved method, in the handle's class or outside it."""

from __future__ import annotations

import re

from codemods import edits
from codemods.cpp import layout
from codemods.cpp.index import Function
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.refactorings.cpp import declarations, syntax
from codemods.refactorings.cpp.move_method import names
from codemods.refactorings.cpp.move_method.body import refuse_closed
from codemods.refactorings.cpp.move_method.move import Method, Move
from codemods.refactorings.cpp.move_method.names import Speller


def parts_of(function: Function) -> list[Node]:
    """The nodes of its signature, without its name."""
    outer, declarator = function.outer, function.declarator
    before = [
        outer.field("parameters") if function.is_template else None,
        function.node.field("type"),
    ]
    after = (each for each in declarator.children if each != declarator.field("declarator"))
    return [*filter(None, before), *after]


def in_class(move: Move, method: Method, inside: Speller, *, with_body: bool) -> str:
    """The old declaration. With a body, it has the parameter names of the definition."""
    declared, defined = method.declaration, method.definition
    found = [
        each for part in parts_of(declared) for each in _respelled(move, declared, part, inside)
    ]
    if with_body and defined is not declared:
        if declarations.template_names(declared) != declarations.template_names(defined):
            reason = "The declaration has other names for the template parameters"
            move.changes.refuse(defined.name_node, reason, "Give them the same names")
        for old, new in zip(declared.parameters, defined.parameters, strict=True):
            start, end = declarations.without_default(old)
            text = _applied(new.node, _respelled(move, defined, new.node, inside))
            found = [each for each in found if not start <= each.start < end]
            found.append(Edit(start, end, text))
    start = declarations.start_of(declared)
    found += _const(method, declared)
    text = edits.apply(declared.node.source.text, found, start, declarations.head_end(declared))
    return declarations.reindented(text, layout.indentation(declared.node.source, start), "")


def out_of_class(move: Move, method: Method, inside: Speller, outside: Speller) -> str:
    """The head of an out-of-line definition, from the forwarder or else the old definition."""
    model = method.forwarder.definition if method.forwarder else method.definition
    source, returned = model.node.source, model.node.field("type")
    found = _const(method, model)
    for part in parts_of(model):
        if part.kind == "virtual_specifier":
            found.append(Edit(len(source.code[: part.start].rstrip()), part.end, ""))
        elif part == returned or not method.forwarder:
            found += _respelled(move, model, part, outside if part == returned else inside)
    for each in (each for each in model.parameters if each.default):
        cut = Edit(declarations.without_default(each)[1], each.node.end, "")
        found = [*(edit for edit in found if not cut.start <= edit.start < cut.end), cut]
    name = model.declarator.field("declarator") or model.name_node
    found.append(Edit(name.start, name.end, f"{outside.of_class(move.handle)}::{model.name}"))
    start = declarations.start_of(model)
    if method.forwarder:
        const = (each.start for each in model.node.children if each.text == "const")
        start = min([(returned or name).start, *const])
    text = edits.apply(source.text, found, start, declarations.head_end(model))
    text = re.sub(r"^[^(]*", lambda head: re.sub(r"\b(?:static|inline) ", "", head[0]), text)
    return declarations.reindented(text, layout.indentation(source, start), "")


def _const(method: Method, function: Function) -> list[Edit]:
    listed = function.declarator.field("parameters")
    is_missing = method.is_const and not function.is_const
    return [Edit(listed.end, listed.end, " const")] if listed and is_missing else []


def _applied(node: Node, found: list[Edit]) -> str:
    return edits.apply(node.source.text, found, node.start, node.end)


def _respelled(move: Move, function: Function, part: Node, speller: Speller) -> list[Edit]:
    """The edits that keep the meaning of the names in a part of a signature."""
    found = []
    for word in names.first_names(part):
        meant = move.index.resolve(word)
        if any(syntax.holds(function.outer, each.name_node) for each in meant):
            continue
        for each in move.index.resolve(whole_name(word))[:1]:
            if each.owner in move.lineage and not declarations.is_static(each):
                reason = f"The signature names the member `{each.name}`"
                move.changes.refuse(word, reason, "Write the type out")
            elif not move.is_open(each):
                refuse_closed(move, word, each)
        text = speller.spell(word)
        is_unqualified = text == whole_name(word).text or word.kind == "type_identifier"
        used = speller.lost_namespaces(word) if not meant and is_unqualified else []
        if text == word.text and len(used) == 1 and not word.text.isupper():
            text = f"{used[0]}::{text}"
        found.append(Edit(word.start, word.end, text))
    return found
