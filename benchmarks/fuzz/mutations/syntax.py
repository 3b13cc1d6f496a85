"""Mutations of code that follow its syntax, so that the result often still parses."""

import ast
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from benchmarks.fuzz.grammar import cpp_nodes
from benchmarks.fuzz.mutations import FRAGMENTS
from benchmarks.fuzz.mutations.text import damaged, spaced

_HOLE = "§".encode()
_DEPTHS = (3, 3, 10, 10, 40, 95, 190, 400, 1200, 4000)
_IMPORT_LAYOUTS = (
    (rb"import (\w+) as (\w+)", rb"import os, \1 as \2, sys"),
    (rb"import (\w+) as (\w+)", rb"import \\\n\1 \\\n  as \2"),
    (rb"import (\w+) as (\w+)", rb"import \1; \2 = \1"),
    (rb"import (\w+) as (\w+)", rb"\2 = __import__('\1')"),
    (rb"import (\w+)\.(\S+) as (\w+)", rb"import \1 . \2 as \3"),
    (rb"import (\S+)\.(\w+) as (\w+)", rb"from \1 import(\2 as \3)"),
    (rb"from (\S+) import (\w.*)", rb"from \1 import (  # import *\n\2,\n)"),
    (rb"from (\S+) import (\w.*)", rb"from\t\1\\\nimport \2"),
    (rb"from (\S+) import (\w.*)", rb"from \1 import*"),
)


@dataclass(frozen=True)
class Outline:
    """Where the parts of some code stand."""

    expressions: list[slice]
    statements: list[slice]
    arguments: list[slice]


def _python_tree(data: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(data)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _python_outline(data: bytes) -> Outline:
    if not (tree := _python_tree(data)):
        return _plain_outline(data)
    nodes = list(ast.walk(tree))
    starts = [0, 0, *accumulate(map(len, data.splitlines(keepends=True)))]

    def span(node: ast.expr | ast.stmt | ast.keyword) -> slice:
        end = starts[node.end_lineno or 0] + (node.end_col_offset or 0)
        return slice(starts[node.lineno] + node.col_offset, end)

    # The numbers of the examples' matrices would draw most mutations away from the sites.
    dull = {each for node in nodes if isinstance(node, ast.List) for each in ast.walk(node)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return Outline(
        [span(node) for node in nodes if isinstance(node, ast.expr) and node not in dull],
        [span(node) for node in nodes if isinstance(node, ast.stmt)],
        [span(each) for call in calls for each in (*call.args, *call.keywords)],
    )


def _cpp_outline(data: bytes) -> Outline:
    nodes = [node for node in cpp_nodes(data) if node.is_named]

    def spans(kinds: str) -> list[slice]:
        return [slice(*node.byte_range) for node in nodes if re.search(kinds, node.type)]

    lists = [node for node in nodes if node.type == "argument_list"]
    return Outline(
        spans("_expression$|_literal$|^(qualified_)?identifier$"),
        spans("_statement$|^(field_)?declaration$|_definition$|^preproc_(include|def)"),
        [slice(*each.byte_range) for node in lists for each in node.named_children],
    )


def _plain_outline(data: bytes) -> Outline:
    words, lines = (
        [slice(*match.span()) for match in re.finditer(pattern, data)]
        for pattern in (rb"[^\s(),]+", rb"\S.*")
    )
    return Outline(words, lines, words)


_OUTLINES: dict[str, Callable[[bytes], Outline]] = {
    "python": _python_outline,
    "cpp": _cpp_outline,
    "cmake": _plain_outline,
}


def mutated(rng: Random, language: str, data: bytes, donor: bytes) -> bytes:
    """The code after a few mutations. The donor is other code in the same language.

    Most of those that break Python's syntax are dropped, since no rule would see the result.
    """
    wanted, must_parse = rng.choice([1, 1, 2, 3, 4, 6]), language == "python" and rng.random() < 0.8
    for _ in range(4 * wanted):
        result = _mutated_once(rng, language, data, donor)
        if not must_parse or _python_tree(result):
            data, wanted = result, wanted - 1
        if not wanted:
            break
    return data


def _mutated_once(rng: Random, language: str, data: bytes, donor: bytes) -> bytes:
    chance = rng.random()
    if chance < 0.15:
        return damaged(rng, data, donor)
    if chance < 0.2:
        return spaced(rng, data)
    if chance < 0.3 and language == "python":
        return rng.choice([_relaid_import, _aliased, _imported_by_name])(rng, data)
    return _restructured(rng, language, data, donor)


def _restructured(rng: Random, language: str, data: bytes, donor: bytes) -> bytes:
    outline, fragments = _OUTLINES[language](data), FRAGMENTS[language]
    expression, statement, argument = (
        rng.choice(spans or [slice(0, 0)])
        for spans in (outline.expressions, outline.statements, outline.arguments)
    )

    def fragment(kind: str) -> bytes:
        return rng.choice(fragments[kind]).encode()

    def donated(kind: str) -> bytes:
        return donor[rng.choice(getattr(_OUTLINES[language](donor), kind) or [slice(0, 0)])]

    def chain() -> bytes:
        (opening, closing), depth = rng.choice(fragments["chains"]), rng.choice(_DEPTHS)
        return f"{opening * depth}§{closing * depth}".encode()

    whole = slice(rng.choice([0, statement.start]), len(data.rstrip()))
    choices: list[tuple[int, slice, Callable[[], bytes]]] = [
        (12, expression, lambda: fragment("expressions")),
        (3, expression, lambda: fragment("atoms")),
        (2, expression, lambda: donated("expressions")),
        (1, expression, chain),
        (4, argument, lambda: fragment("arguments")),
        (8, argument, lambda: fragment("atoms")),
        (3, argument, lambda: rng.choice([b"", _HOLE + b", "]) + donated("arguments")),
        (10, statement, lambda: fragment("blocks")),
        (8, statement, lambda: fragment("statements") + b"\n" + _HOLE),
        (2, statement, lambda: donated("statements") + b"\n" + _HOLE),
        (4, whole, lambda: fragment("blocks")),
        (2, whole, lambda: _HOLE + b"\n" + donor),
    ]
    ((_, span, wrapper),) = rng.choices(choices, [weight for weight, _, _ in choices])
    return wrapped(data, span, wrapper())


def wrapped(data: bytes, span: slice, wrapper: bytes) -> bytes:
    """With a wrapper around a span, or in its place if it has no hole. Indentation follows."""
    inner = data[span].replace(b"\n", b"\n" + _indentation(wrapper.partition(_HOLE)[0]))
    outer = wrapper.replace(b"\n", b"\n" + _indentation(data[: span.start]))
    return data[: span.start] + outer.replace(_HOLE, inner) + data[span.stop :]


def _indentation(before: bytes) -> bytes:
    line = before.rpartition(b"\n")[2]
    return line[: len(line) - len(line.lstrip(b" \t"))]


def _relaid_import(rng: Random, data: bytes) -> bytes:
    fitting = [each for each in _IMPORT_LAYOUTS if re.search(each[0], data)]
    return re.sub(*rng.choice(fitting), data, count=1) if fitting else data


def _aliased(rng: Random, data: bytes) -> bytes:
    """With another name for an imported module, even one that only normalises to its uses'."""
    modules = re.findall(rb"(?m)^import (\w+)(?: as (\w+))?$", data)
    if not modules:
        return data
    module, old = rng.choice(modules)
    alias = rng.choice(["xp", "_", "é", "match", "ﬁ", "torch", "numpy", "math"]).encode()
    used = b"fi" if alias == "ﬁ".encode() else alias
    data = re.sub(rb"(?<!import )(?<!from )\b%b(?=\.)" % (old or module), used, data)
    return re.sub(
        rb"(?m)^import %b( as \w+)?$" % module, b"import %b as %b" % (module, alias), data
    )


def _imported_by_name(rng: Random, data: bytes) -> bytes:
    """With one member of a library imported on its own."""
    libraries = {b"np": b"numpy", b"cp": b"cupy", b"torch": b"torch", b"F": b"torch.nn.functional"}
    uses = re.findall(rb"(?<!import )(?<!from )\b(%b)\.(\w+)" % b"|".join(libraries), data)
    if not uses:
        return data
    module, name = rng.choice(uses[-3:])
    imported, bound = rng.choice([(name, name), (name + b" as old", b"old"), (b"*", name)])
    data = re.sub(rb"(?<!import )(?<!from )\b%b\.%b\b" % (module, name), bound, data)
    return b"from %b import %b\n%b" % (libraries[module], imported, data)
