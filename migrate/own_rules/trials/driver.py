"""`python driver.py EXAMPLE RECORD` runs an example, and records its lines and its last value."""

import ast
import inspect
import json
import sys
from collections.abc import Mapping
from pathlib import Path
from types import FrameType
from typing import Any

Described = tuple[str, Any]
"""A value's type, and its data: a scalar, or a list or dict of further descriptions."""


def describe(value: Any) -> Described:
    """The value as plain data. Raises `TypeError` if it does not show its state."""
    kind = type(value).__qualname__
    if inspect.isclass(value) or inspect.isroutine(value):
        return kind, f"{value.__module__}.{value.__qualname__}"
    if hasattr(value, "tolist"):
        traits = (str(getattr(value, name)) for name in ("dtype", "shape") if hasattr(value, name))
        return " ".join([kind, *traits]), describe(value.tolist())[1]
    if value is None or isinstance(value, int | float | str):
        return kind, value
    if isinstance(value, list | tuple):
        return kind, [describe(each) for each in value]
    if isinstance(value, Mapping):
        return kind, {str(key): describe(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return kind, sorted(map(describe, value), key=repr)
    if isinstance(value, complex):
        return kind, [describe(value.real), describe(value.imag)]
    if fields := getattr(value, "__dict__", None):
        return kind, describe(fields)[1]
    if " at 0x" in repr(value):
        raise TypeError(f"a `{kind}` cannot be compared")
    return kind, repr(value)


def _run(file: str, lines: set[int]) -> object:
    """The value of the last statement if it is an expression. Adds the lines that ran."""

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != file:
            return None
        if event == "line":
            lines.add(frame.f_lineno)
        return trace

    tree = ast.parse(Path(file).read_bytes(), file)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    names = {"__name__": "__main__", "__file__": file}
    sys.settrace(trace)
    try:
        exec(compile(tree, file, "exec", optimize=0), names)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), file, "eval"), names)
        return None
    finally:
        sys.settrace(None)


def _main(file: str, output: str) -> None:
    lines: set[int] = set()
    record: dict[str, object] = {}
    try:
        value = _run(file, lines)
    except (Exception, SystemExit) as error:
        record["error"] = f"{type(error).__name__}: {error}".removesuffix(": ")
    else:
        try:
            record["value"] = None if value is None else describe(value)
        except (TypeError, RecursionError):
            record["value"] = None
    Path(output).write_text(json.dumps({**record, "lines": sorted(lines)}), encoding="utf-8")


if __name__ == "__main__":
    _main(*sys.argv[1:])
