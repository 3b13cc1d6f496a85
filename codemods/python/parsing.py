"""Python text as a syntax tree, whichever release of Python it was written for."""

from __future__ import annotations

import ast
import re
import warnings
from pathlib import Path

from codemods.edits import LINE_BREAK
from codemods.limits import check_size
from codemods.model import SourceError
from codemods.python import fstrings

_ASYNC_METHODS = ("cuda", "to", "copy_", "type")
_ASYNC_MASK = "aSyNc"
ASYNC_ARGUMENT = re.compile(r"\basync(?=\s*=(?!=))")


def parse(path: Path, text: str) -> ast.Module:
    """Parse a file without running it, or raise `SourceError`.

    `x.cuda(async=True)`, which Python took before 3.7, is let through so that it can be fixed.
    """
    try:
        return parse_strictly(path, text)
    except SourceError:
        tree = _parse_with_async(path, text)
        if tree is None:
            raise
        return tree


def parse_expression(text: str) -> ast.expr | None:
    """The tree of a piece of a file that `parse` took, or None if it is not one expression."""
    try:
        statements = parse(Path(), text).body
    except SourceError:
        return None
    match statements:
        case [ast.Expr(value)]:
            return value
    return None


def _parse_with_async(path: Path, text: str) -> ast.Module | None:
    """Mask the keyword with a name of equal length, so that every position stays."""
    pattern = f"{fstrings.STRING_OR_COMMENT.pattern} | (?P<word>{ASYNC_ARGUMENT.pattern})"
    masked = re.sub(
        pattern, lambda m: _ASYNC_MASK if m["word"] else m[0], text, flags=re.VERBOSE | re.DOTALL
    )
    left = masked.count(_ASYNC_MASK)
    if masked == text:
        return None
    tree = parse_strictly(path, masked)
    for call in (each for each in ast.walk(tree) if isinstance(each, ast.Call)):
        for keyword in call.keywords:
            if keyword.arg == _ASYNC_MASK and getattr(call.func, "attr", "") in _ASYNC_METHODS:
                keyword.arg, left = "async", left - 1
    return None if left else tree


def parse_strictly(path: Path, text: str) -> ast.Module:
    """Parse a file as the newest Python would, or raise `SourceError`."""
    check_size(path, text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _parse_any_version(LINE_BREAK.sub("\n", text) if "\r" in text else text)
    except SyntaxError as error:
        raise SourceError(path, f"cannot parse: {error.msg}", error.lineno) from None
    except ValueError as error:
        raise SourceError(path, f"cannot parse: {error}") from None
    except (RecursionError, MemoryError):
        raise SourceError(
            path, "cannot parse: an expression is too long or nested too deeply"
        ) from None


def _parse_any_version(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError as error:
        from codemods.python.newer import parse_newer  # Slow to import.

        try:
            return parse_newer(text)
        except SyntaxError as other:
            # The first error may only be newer syntax ahead of the real one.
            raise max(error, other, key=lambda each: each.lineno or 0) from None


def interpreter_parses(text: str) -> bool:
    """Whether the running interpreter itself knows all the syntax of a text."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
