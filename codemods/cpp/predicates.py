"""The value of an `#if`'s condition, as far as literals and the release of PyTorch decide it."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Mapping

_PRESENT = re.compile(
    r"TORCH_(?:CHECK|WARN|INTERNAL_ASSERT|CHECK_INDEX|VERSION_(?:MAJOR|MINOR|PATCH))"
)
"""Macros that every supported release has, and that shims test for."""
_ABSENT = re.compile(
    r"AT_(?:CHECK|WARN|INDEX_ERROR)|THCudaCheck|THArgCheck|THAssert|THC_GENERAL_INC"
)
_ABSENT_HEADER = re.compile(
    r"THC?/(?!THCAtomics\.cuh|THCDeviceUtils\.cuh).*|THCUNN/.*|ATen/(?:Type|CUDAGenerator(?:Impl)?|CPUGenerator)\.h"
)
_PRESENT_HEADER = re.compile(
    r"torch/(?:extension|version|library)\.h|ATen/(?:ATen|ceil_div)\.h"
    r"|ATen/cuda/(?:Atomic\.cuh|CUDAContext\.h|CUDAGeneratorImpl\.h)|c10/cuda/CUDA(?:Guard|Stream)\.h"
)
_VERSION_PART = re.compile(r"_*(?:PY)?TORCH_(?:VERSION_)?(?:(MAJOR)|MINOR)(?:_VERSION)?_*")
_AT_LEAST = re.compile(r"(?:TORCH_)?VERSION_GE_(\d+)_(\d+)")
"""What many `setup.py` files define when PyTorch is recent enough."""
_TOKEN = re.compile(
    r"""defined\s*(?:\(\s*(?P<tested>\w+)\s*\)|\s(?P<bare>\w+))
    |__has_include\s*\(\s*[<"](?P<header>[^>"]*)[>"]\s*\)
    |(?P<number>\d\w*)|(?P<name>\w+)|&&|\|\||!(?!=)|/|[\\\r\n]""",
    re.VERBOSE,
)
_SPELLING = {"&&": " and ", "||": " or ", "!": "~", "/": "//", "true": "1", "false": "0"}
_OPERATORS: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def evaluate(condition: str, torch: tuple[int, ...] | None, own: Mapping[str, str]) -> bool | None:
    """None if it depends on the build. `own` has the bodies of the file's macros so far."""
    try:
        value = _value(ast.parse(_as_python(condition, torch, own).strip(), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return None if value is None else bool(value)


def _as_python(condition: str, torch: tuple[int, ...] | None, own: Mapping[str, str]) -> str:
    """The condition with a number or `None` for each operand, and `~` for `!`."""

    def translate(token: re.Match[str]) -> str:
        if token["number"]:
            return token[0].rstrip("uUlL")
        if token[0] in _SPELLING or not token.lastgroup:
            return _SPELLING.get(token[0], " ")
        word = token[token.lastgroup]
        if torch is None:
            return "None"
        if word in own:
            is_derived = token["name"] and _VERSION_PART.search(own[word])
            return f"({_as_python(own[word], torch, {})})" if is_derived else "None"
        return str(_fact(token.lastgroup, word, torch))

    return _TOKEN.sub(translate, condition)


def _fact(role: str, word: str, torch: tuple[int, ...]) -> int | None:
    if role == "header":
        return (
            0 if _ABSENT_HEADER.fullmatch(word) else 1 if _PRESENT_HEADER.fullmatch(word) else None
        )
    if least := _AT_LEAST.fullmatch(word):
        return int(torch >= (int(least[1]), int(least[2])))
    if part := _VERSION_PART.fullmatch(word):
        return (*torch, 0)[0 if part[1] else 1] if role == "name" else 1
    if role == "name":
        return None
    return 1 if _PRESENT.fullmatch(word) else 0 if _ABSENT.fullmatch(word) else None


def _value(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.UnaryOp(ast.Invert(), operand):
            return None if (value := _value(operand)) is None else not value
        case ast.BoolOp(kind, operands):
            decisive = isinstance(kind, ast.Or)
            values = [None if (value := _value(each)) is None else bool(value) for each in operands]
            return decisive if decisive in values else None if None in values else not decisive
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            one, two, apply = _value(left), _value(right), _OPERATORS.get(type(sign))
            return None if one is None or two is None or apply is None else apply(one, two)
    return None
