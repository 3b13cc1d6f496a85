"""The strings that an expression may give, for lookups of attributes by name."""

from __future__ import annotations

import ast
import re

from codemods.python.module import Module

BY_NAME = ("getattr", "hasattr", "setattr", "delattr", "object", "spy", "getattr_static")
"""Functions that take an object and then the name of one of its attributes."""


def string_pattern(module: Module, node: ast.expr, depth: int = 0) -> str:
    """A regular expression for the strings that an expression may give."""
    match node:
        case ast.Constant(value=str(text)):
            return re.escape(text)
        case ast.JoinedStr(values=parts):
            return "".join(string_pattern(module, each, depth) for each in parts)
        case ast.BinOp(left, ast.Add(), right):
            return string_pattern(module, left, depth) + string_pattern(module, right, depth)
        case ast.BinOp(ast.Constant(value=str(text)), ast.Mod()):
            return ".*".join(map(re.escape, re.split(r"%\w", text)))
        case ast.Call(ast.Attribute(ast.Constant(value=str(text)), "format")):
            return ".*".join(map(re.escape, re.split(r"\{[^{}]*\}", text)))
        case ast.Call(ast.Attribute(value, "lower" | "upper"), []):
            inner = string_pattern(module, value, depth)
            return inner if inner == ".*" else f"(?i:{inner})"
        case ast.FormattedValue(value):
            return string_pattern(module, value, depth)
        case ast.Name() if depth < 3 and (sources := _sources(module, node)):
            patterns = [string_pattern(module, each, depth + 1) for each in sources]
            return ".*" if ".*" in patterns else f"(?:{'|'.join(patterns)})"
    return ".*"


def _sources(module: Module, use: ast.Name) -> list[ast.expr]:
    """The expressions that a variable gets, by assignment or from a loop over a literal."""
    sources = []
    for binding in module.scopes.reaching(use.id, use):
        looped = getattr(module.parent(binding.node), "iter", None)
        if isinstance(looped, ast.Name) and len(outer := _sources(module, looped)) == 1:
            looped = outer[0] if isinstance(outer[0], ast.Tuple) else None
        if value := module.assigned_value(binding.node):
            sources.append(value)
        elif isinstance(looped, ast.Tuple | ast.List | ast.Set):
            sources += looped.elts
        elif column := _parametrized(module, binding.node):
            sources += column
        else:
            return []
    return sources


def _parametrized(module: Module, parameter: ast.AST) -> list[ast.expr]:
    """The values that `pytest.mark.parametrize` lists for a parameter."""
    if not isinstance(parameter, ast.arg):
        return []
    for decorator in getattr(module.parent(module.parent(parameter)), "decorator_list", ()):
        match decorator:
            case ast.Call(
                ast.Attribute(attr="parametrize"),
                [ast.Constant(str(header)), ast.List(rows) | ast.Tuple(rows)],
            ) if parameter.arg in (names := re.findall(r"\w+", header)):
                table = [[row] if len(names) == 1 else getattr(row, "elts", []) for row in rows]
                if all(len(row) == len(names) for row in table):
                    return [row[names.index(parameter.arg)] for row in table]
    return []
