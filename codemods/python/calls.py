"""Restructure the text of one call with LibCST."""

from __future__ import annotations

from codemods.edits import LINE_BREAK
from codemods.python.precedence import as_primary


def as_method_call(text: str) -> str:
    """Turn `Class.method(receiver, ...)` into `receiver.method(...)`, keeping comments."""
    import libcst as cst  # Slow to import, and most runs rewrite no call.

    line_break = LINE_BREAK.search(text)
    call = cst.ensure_type(cst.parse_expression(LINE_BREAK.sub("\n", text)), cst.Call)
    code = cst.Module(body=[]).code_for_node
    first, *rest = call.args
    opening = code(call.whitespace_before_args)
    dropped = code(first.with_changes(value=cst.Name("_"))).removeprefix("_").replace(",", "", 1)
    if "#" in dropped:
        opening = opening + dropped.lstrip() if "#" in opening else dropped
    elif not rest and "#" not in opening:
        opening = ""
    method = cst.ensure_type(call.func, cst.Attribute).attr.value
    arguments = "".join(map(code, rest))
    result = f"{as_primary(code(first.value))}.{method}({opening}{arguments})"
    return result.replace("\n", line_break.group()) if line_break else result
