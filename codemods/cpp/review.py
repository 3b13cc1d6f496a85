"""What holds for the findings and fixes of every C++ rule."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.model import Finding, Rule
from codemods.releases import DEFAULT_TARGETS

_RELEASES = (DEFAULT_TARGETS["torch"], (99, 99))
_UNIT = re.compile(r"_statement$|_definition$|declaration$|^condition_clause$")


def reviewed(source: Source, rules: Sequence[Rule], findings: Sequence[Finding]) -> list[Finding]:
    """Add a finding for each possible site that cannot be parsed, and drop those in dead code."""
    found = list(findings)
    for rule in rules:
        for start, end in _unreadable(source, rule):
            if not any(each.start < end and start < each.end for each in found):
                message = f"This code cannot be parsed, so check it by hand. {rule.summary}"
                found.append(Finding(rule.name, source.path, start, end, message))
    return [each for each in found if not is_obsolete(source, each.start)]


def is_obsolete(source: Source, offset: int) -> bool:
    """Whether an offset is under `#if 0`, or in a branch for older releases of PyTorch only."""
    return all(source.conditions.is_dead(offset, each) for each in _RELEASES)


def _unreadable(source: Source, rule: Rule) -> Iterator[tuple[int, int]]:
    """The triggers that have the shape of a site and that the parser did not understand."""
    if rule.shape == "":
        return
    words = *map(re.escape, rule.triggers), *(rf"\w*{each}\w*" for each in rule.trigger_parts)
    trigger = re.compile(rf"(?<![\w#])(?:{'|'.join(words)})\b(?!\s*##)")
    for shape in source.search(rule.shape or trigger.pattern):
        word = trigger.search(source.code, shape.start(), shape.end())
        node = word and source.node_at(*word.span())
        if word and node and ((node.start, node.end) != word.span() or _is_misread(node)):
            yield word.span()


def _is_misread(node: Node) -> bool:
    """Whether the statement around a node has an error, other than in a block of its own."""
    for each in (node, *node.ancestors()):
        if each.kind == "ERROR":
            return True
        if _UNIT.search(each.kind):
            return next(each.errors(skipping=("compound_statement",)), None) is not None
    return False


def breaks(before: Source, after: Source) -> bool:
    """Whether a change leaves more that cannot be parsed than there was."""
    if _unpaired(after) > _unpaired(before):  # The parser may merge a new error with an old one.
        return True
    return (errors := _errors(after, before)) > 0 and errors > _errors(before, after)


def _unpaired(source: Source) -> int:
    return sum(abs(source.code.count(one) - source.code.count(two)) for one, two in ("()", "{}"))


def _errors(source: Source, other: Source) -> int:
    """The parse errors of a file, without those of the macros that `other` has too."""
    same = {other.code[each.start : each.end] for each in other.macros}
    bodies = [
        source.body(macro)
        for each, macro in source.macros.items()
        if source.code[each.start : each.end] not in same
    ]
    return sum(1 for each in (*source.views, *bodies) for _ in each.root.errors())
