"""Names followed by brackets, read from the text.

The grammar takes `Tensor t(Ptr(new Impl(a)));` for the declaration of a function. It gets the
extent of each name right, though, so the names are nodes and the brackets are matched here.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from codemods.cpp.index.syntax import segments
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source

Span = tuple[int, int]

_BLANK = " \t\r\n\f\\"
_BLANKS = re.compile(r"[\s\\]*")
_PUNCTUATION = re.compile(r"[(){}\[\],]")
_PAIRS = {"(": ")", "{": "}"}
_NAME = re.compile(r"identifier$|^template_(?:function|type|argument_list)$|^dependent_name$")


@dataclass(frozen=True, slots=True)
class Brackets:
    """A pair of parentheses or braces."""

    source: Source
    opening: int
    closing: int

    @property
    def is_braces(self) -> bool:
        """Whether they are `{}`."""
        return self.source.code[self.opening] == "{"

    @property
    def span(self) -> Span:
        """Their range, with both brackets."""
        return self.opening, self.closing + 1

    @property
    def head(self) -> Node | None:
        """The name directly before them."""
        end = previous(self.source, self.opening) + 1
        name = name_ending_in(self.source.node_at(end - 1, end))
        return name if name and name.end == end else None

    def items(self) -> list[Span]:
        """The ranges between their own commas. Commas of template arguments count too."""
        code, depth, cuts = self.source.code, 0, [self.opening]
        for match in _PUNCTUATION.finditer(code, self.opening + 1, self.closing):
            depth += (match[0] in "({[") - (match[0] in ")}]")
            if match[0] == "," and not depth:
                cuts.append(match.start())
        pairs = zip(cuts, [*cuts[1:], self.closing], strict=True)
        spans = [(following(self.source, a + 1), previous(self.source, b) + 1) for a, b in pairs]
        return [(start, end) for start, end in spans if start < end]


def previous(source: Source, offset: int) -> int:
    """The last character of code before an offset."""
    offset -= 1
    while offset > 0 and source.code[offset] in _BLANK:
        offset -= 1
    return offset


def following(source: Source, offset: int) -> int:
    """The first character of code from an offset on."""
    blanks = _BLANKS.match(source.code, offset)
    return blanks.end() if blanks else offset


def name_ending_in(node: Node | None) -> Node | None:
    """The name, with its qualifiers and template arguments, that ends in a node."""
    if node is None or not _NAME.search(node.kind):
        return None
    while (parent := node.parent) and _NAME.search(parent.kind):
        if parent.end != node.end and not parent.kind.startswith("template_"):
            break
        node = parent
    return node


def template_arguments(name: Node) -> list[Node]:
    """Those of the last part of a name."""
    parts = segments(name)
    return list(parts[-1].arguments or ()) if parts else []


def after(source: Source, offset: int) -> Brackets | None:
    """The brackets that open at the next character of code."""
    opening, depth = following(source, offset), 0
    if source.code[opening : opening + 1] not in _PAIRS:
        return None
    for match in _PUNCTUATION.finditer(source.code, opening):
        depth += (match[0] in "({[") - (match[0] in ")}]")
        if not depth:
            return Brackets(source, opening, match.start())
    return None


def with_alternatives(source: Source, span: Span) -> Span:
    """An argument's range, with the `#if` chains of which it starts or ends a branch."""
    start, end = span
    for branch in reversed(source.conditions.around(start)):
        if following(source, branch.start) == start:
            start = following(source, branch.chain[0].directive.start)
    for branch in reversed(source.conditions.around(end - 1)):
        closing = source.directive_at(following(source, branch.chain[-1].end))
        if closing and not source.code[end : branch.end].strip():
            end = closing.end
    return (start, end) if around(source, (start, end)) else span


def around(source: Source, span: Span) -> Brackets | None:
    """The brackets that hold a range and nothing else."""
    opening, closing = previous(source, span[0]), following(source, span[1])
    is_pair = _PAIRS.get(source.code[opening]) == source.code[closing : closing + 1]
    return Brackets(source, opening, closing) if is_pair else None
