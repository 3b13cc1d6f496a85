"""Remove entries from a call, a signature or a display."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from codemods.model import Edit
from codemods.python import functions, layout
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings.remove_flag.blocks import without_comments


class _Entry(NamedTuple):
    start: int
    end: int
    past_comma: int
    """The same as `end` if no comma follows."""


def remove_arguments(module: Module, call: ast.Call, values: Collection[ast.expr]) -> list[Edit]:
    """Remove the arguments that have these values."""
    parts = [*call.args, *(each.value for each in call.keywords)]
    inside, entries = _entries(module, module.end(call.func), module.end(call), parts)
    return list(_remove(module, inside, entries, _holding(module, entries, values)))


def remove_parameters(module: Module, function: Function, gone: Collection[ast.arg]) -> list[Edit]:
    """Remove parameters, and a `/` or `*` that is left with nothing to mark."""
    parts = [each.annotation for each in functions.parameters(function) if each.annotation]
    parts += functions.defaults(function).values()
    end = layout.header_end(module, function)
    inside, entries = _entries(module, module.start(function), end, parts)
    doomed = _holding(module, entries, gone)
    for sign, marked in (("/", function.args.posonlyargs), ("*", function.args.kwonlyargs)):
        if all(each in gone for each in marked):
            doomed += [each for each in entries if module.text[each.start : each.end] == sign]
    return list(_remove(module, inside, entries, doomed))


def remove_element(module: Module, display: ast.Tuple | ast.List, element: ast.expr) -> list[Edit]:
    """Remove one element. A tuple stays a tuple."""
    kept = [module.code(each) for each in display.elts if each is not element]
    if isinstance(display, ast.Tuple) and len(kept) < 2:
        return [module.replace(display, f"({''.join(f'{each},' for each in kept)})")]
    entries = []
    for start, end in map(module.span, display.elts):
        comma = re.compile(r"[ \t]*,").match(module.text, end)
        entries.append(_Entry(start, end, comma.end() if comma else end))
    inside = module.start(display) + 1, module.end(display) - 1
    return list(_remove(module, inside, entries, _holding(module, entries, [element])))


def _holding(module: Module, entries: list[_Entry], nodes: Iterable[ast.AST]) -> list[_Entry]:
    starts = [module.start(each) for each in nodes]
    return [each for each in entries if any(each.start <= at < each.end for at in starts)]


def _entries(
    module: Module, start: int, end: int, parts: Iterable[ast.expr]
) -> tuple[tuple[int, int], list[_Entry]]:
    """The inside of the first parentheses in a range, split at the commas outside the parts."""
    text = module.text[start:end]
    for first, last in map(module.span, parts):
        text = text[: first - start] + "x" * (last - first) + text[last - start :]
    text = without_comments(text).replace("\\", " ")
    opening = position = text.index("(") + 1
    entries, depth = [], 0
    for sign in re.compile(r"[(),]").finditer(text, opening):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if depth < 0 or (depth == 0 and sign[0] == ","):
            piece = text[position : sign.start()]
            first, last = sign.start() - len(piece.lstrip()), position + len(piece.rstrip())
            if first < last:
                past = sign.end() if depth == 0 else last
                entries.append(_Entry(start + first, start + last, start + past))
            position = sign.end()
        if depth < 0:
            break
    return (start + opening, start + position - 1), entries


def _remove(
    module: Module, inside: tuple[int, int], entries: list[_Entry], doomed: list[_Entry]
) -> Iterator[Edit]:
    if all(each in doomed for each in entries):
        yield Edit(*inside, "")
        return
    for is_doomed, group in groupby(range(len(entries)), lambda index: entries[index] in doomed):
        if is_doomed:
            run = list(group)
            whole = _Entry(entries[run[0]].start, *entries[run[-1]][1:])
            before = entries[run[0] - 1] if run[0] else None
            after = next(iter(entries[run[-1] + 1 :]), None)
            yield from _remove_run(module, before, whole, after)


def _remove_run(
    module: Module, before: _Entry | None, run: _Entry, after: _Entry | None
) -> Iterator[Edit]:
    text, lines = module.text, module.lines
    rest = text[run.past_comma : lines.end(run.past_comma)].strip()
    ends_line = not rest or rest.startswith("#")
    if layout.starts_line(module, run.start) and ends_line:
        if before and run.past_comma == run.end:
            yield Edit(before.past_comma - 1, before.past_comma, "")
        yield Edit(lines.start(run.start), lines.next(run.past_comma), "")
    elif after and not (ends_line and (before or rest)):
        yield Edit(
            run.start, after.start if "#" not in text[run.end : after.start] else run.past_comma, ""
        )
    elif before and "#" not in text[before.end : run.start]:
        yield Edit(before.end, run.end, "")
    else:
        yield Edit(run.start, run.past_comma, "")
