"""Blank what the grammar cannot read, keeping every offset."""

import re
from collections.abc import Iterable

_ARGUMENTS = r"\s*\((?:[^()]|\([^()]*\))*\)"
_DECORATION = re.compile(
    rf"""\b(?:
        [A-Z][A-Z0-9_]*_(?:API|EXPORT|IMPORT|HIDDEN|INLINE|HOST_DEVICE|NOINLINE)\b(?!\s*\()
        |C10_(?:HOST|DEVICE|NODISCARD|UNUSED|RESTRICT|DEPRECATED|NORETURN)\b
        |(?:C10_DEPRECATED_MESSAGE|C10_LAUNCH_BOUNDS_\d|__launch_bounds__){_ARGUMENTS}
    )""",
    re.VERBOSE,
)
_BEFORE_CLASS_NAME = re.compile(
    r"\b(?:class|struct)\s+([A-Z][A-Z0-9_]+)\s+(?!final\b)\w+\s*(?:final\b|:(?!:)|\{)"
)


def blanked(code: str, ranges: Iterable[tuple[int, int]]) -> str:
    """The code with spaces in the ranges, which are in order."""
    parts, copied = [], 0
    for start, end in ranges:
        parts += code[copied:start], " " * (end - start)
        copied = end
    return "".join([*parts, code[copied:]])


def without_decorations(code: str) -> str:
    """Blank export and attribute macros, or `struct X_API Foo {}` would parse as a function."""
    code = blanked(code, (match.span() for match in _DECORATION.finditer(code)))
    return blanked(code, (match.span(1) for match in _BEFORE_CLASS_NAME.finditer(code)))


def as_plain_code(body: str) -> str:
    """A macro's body without continuations, stringising and pasting."""
    body = re.sub(r"(?<=\w)\s*##\s*(?=\w)", lambda match: "_" * len(match.group()), body)
    return re.sub(r"#|\\(?=\r?\n)", " ", body)
