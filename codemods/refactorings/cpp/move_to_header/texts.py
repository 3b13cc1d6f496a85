"""Write a method as a free function: without indentation, and with LF."""

from __future__ import annotations

import re

from codemods.cpp import layout
from codemods.cpp.index import Function
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.refactorings.cpp import declarations, syntax
from codemods.refactorings.cpp.move_method import heads, names
from codemods.refactorings.cpp.move_method.move import Method
from codemods.refactorings.cpp.move_method.names import Speller
from codemods.refactorings.cpp.move_to_header.extraction import Extraction


def declaration(move: Extraction, method: Method, place: Node) -> str:
    """The declaration for the header, exported as the method was."""
    text = _head(move, method.declaration, place, inline=False)
    macro = export_macro(move)
    return f"{macro} {text};" if macro and macro not in syntax.tokens(text) else f"{text};"


def export_macro(move: Extraction) -> str | None:
    """The macro between `class` and the name, which exports all members."""
    cls = move.impl
    words = syntax.tokens(cls.node.source.code[cls.node.start : cls.name_node.start])[1:]
    return words[0] if len(words) == 1 else None


def definition(move: Extraction, method: Method, place: Node, *, inline: bool) -> str:
    """The definition. For a header it has the default arguments of the declaration."""
    declared, defined = method.declaration, method.definition
    defaults = []
    if inline and defined is not declared:
        for old, new in zip(declared.parameters, defined.parameters, strict=True):
            if old.default:
                found = _respelled(move, declared, old.default, place)
                value = _with_pending(move, old.default, found)
                defaults.append(Edit(new.node.end, new.node.end, f" = {value}"))
    head = _head(move, defined, place, inline=inline, more=defaults)
    if inline and defined is not declared:
        head = _attributes(declared, head)
    return head + _body(move, defined, place)


def _attributes(declared: Function, head: str) -> str:
    """Keep the `[[...]]` that only the declaration had."""
    before = declared.node.source.text[declarations.start_of(declared) : declared.name_node.start]
    lost = "".join(f"{each} " for each in re.findall(r"\[\[.*?\]\]", before) if each not in head)
    return re.sub(r"\binline ", lambda match: lost + match[0], head, count=1)


def _head(
    move: Extraction,
    function: Function,
    place: Node,
    *,
    inline: bool,
    more: list[Edit] | None = None,
) -> str:
    source, start = function.node.source, declarations.start_of(function)
    name = function.declarator.field("declarator") or function.name_node
    found = [Edit(name.start, function.name_node.end, move.renamed[function.name]), *(more or ())]
    for part in heads.parts_of(function):
        found += _respelled(move, function, part, place, in_head=True)
    needs_inline = inline and not (function.is_template or function.has("constexpr"))
    keywords = list(re.compile(r"\b(?:static|inline)\s+").finditer(source.code, start, name.start))
    found += (Edit(*each.span(), "") for each in keywords[1:])
    first = (e.start for e in function.node.children if not e.kind.startswith("attribute"))
    span = keywords[0].span() if keywords else (at := next(first), at)
    found.append(Edit(*span, "inline " * needs_inline))
    end = declarations.head_end(function)
    move.changes.edit(source, *found)
    text = move.changes.take(source, start, end)
    return declarations.reindented(text, layout.indentation(source, start), "")


def _body(move: Extraction, function: Function, place: Node) -> str:
    """With the `using namespace` directives of the old file that it may rely on."""
    source, body = function.node.source, function.body or function.node
    speller = Speller(move, [place], move.namespace)
    lost = {
        namespace: None
        for word in names.first_names(body)
        if names.is_unqualified(word) and not move.index.resolve(word) and word.text != "std"
        for namespace in speller.lost_namespaces(word)
    }
    found = _respelled(move, function, body, place)
    if lost and body.children:
        at = body.children[0].start
        is_own_line = source.lines.start(at) > body.start
        gap = "\n" + layout.indentation(source, at) if is_own_line else " "
        directives = "".join(f"{gap}using namespace {each};" for each in lost)
        found.append(Edit(body.start + 1, body.start + 1, directives))
    text = source.text[declarations.head_end(function) : body.start]
    text += _with_pending(move, body, found)
    indent = layout.indentation(source, declarations.start_of(function))
    return declarations.reindented(text, indent, "")


def _with_pending(move: Extraction, node: Node, found: list[Edit]) -> str:
    """A node's text with some edits, and with those that redirect its calls."""
    move.changes.edit(node.source, *found)
    return move.changes.take_node(node)


def _respelled(
    move: Extraction, function: Function, part: Node, place: Node, *, in_head: bool = False
) -> list[Edit]:
    """The edits that keep the meaning of the names in a part of a function."""
    speller, found = Speller(move, [place], move.namespace), []
    for word in names.first_names(part):
        meant = move.index.resolve(word)
        if move.changes.is_edited(word.source, word.start) or any(
            syntax.holds(function.outer, each.name_node) for each in meant
        ):
            continue
        text = speller.spell(word)
        used = speller.lost_namespaces(word) if in_head and not meant else []
        if text == word.text and len(used) == 1 and word.kind == "type_identifier":
            text = f"{used[0]}::{text}"
        if text != word.text:
            found.append(Edit(word.start, word.end, text))
    return found
