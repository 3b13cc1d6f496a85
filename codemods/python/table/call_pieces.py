"""Take the text of one call apart."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass

from codemods.python.module import Module
from codemods.python.table.signature import arguments
from codemods.python.table.template import NoFix

_LAST_LINE = re.compile(r"[^\r\n]*\Z")
_SPACE = r"(?:[ \t\r\n]|#[^\r\n]*+)*+"
_OPENING = re.compile(rf"\(({_SPACE})")
_SEPARATOR = re.compile(rf"([ \t]*+)(,?)({_SPACE})")
_COMMA = re.compile(r"\A((?:#[^\r\n]*|[\s\\])*+),")
_PREFIX = re.compile(r"(?:\w+ *= *|\*{1,2})?")


@dataclass(frozen=True, slots=True)
class Gap:
    """What follows the opening parenthesis or an argument, without the comma."""

    breaks: str = ""
    """Comments and line breaks, up to and including the last break."""
    blank: str = ""
    """The blanks after those."""

    @classmethod
    def of(cls, text: str) -> Gap:
        """Split the text between two tokens."""
        breaks = _LAST_LINE.sub("", text)
        return cls(breaks, text[len(breaks) :])


@dataclass(frozen=True, slots=True)
class Argument:
    """One argument as it is written."""

    prefix: str
    """A keyword with its `=`, stars, or nothing."""
    value: str
    """The expression, with its own parentheses."""
    gap: Gap


@dataclass(frozen=True, slots=True)
class Pieces:
    """A call as it is written."""

    callee_width: int
    head: Gap
    written: list[Argument]
    has_trailing_comma: bool
    receiver: str
    """What stands before the callee's last dot, if it has one."""
    before_dot: str
    """The blanks, comments and line breaks between those two."""


def take_apart(module: Module, call: ast.Call) -> Pieces:
    """The pieces of any call. Raises `NoFix`."""
    return _by_position(module, call) or _by_libcst(module, call)


def _by_position(module: Module, call: ast.Call) -> Pieces | None:
    """The pieces of an ordinary call: no part has parentheses of its own, or a backslash after it.

    The syntax tree tells where all of these are, at a small share of LibCST's cost.
    """
    text, callee, receiver = module.text, module.code(call.func), ""
    if isinstance(call.func, ast.Attribute):
        receiver = module.code(call.func.value)
        if callee != f"{receiver}.{call.func.attr}":
            return None
    nodes = sorted(arguments(call), key=module.start)
    ends = [*map(module.start, nodes), module.end(call) - 1]
    opening = _OPENING.fullmatch(text, module.end(call.func), ends[0])
    if not opening:
        return None
    written, comma = [], ""
    for node, following in zip(nodes, ends[1:], strict=True):
        value = node.value if isinstance(node, ast.keyword | ast.Starred) else node
        prefix = _PREFIX.fullmatch(text, module.start(node), module.start(value))
        separator = _SEPARATOR.fullmatch(text, module.end(node), following)
        if not (prefix and separator):
            return None
        before, comma, after = separator.groups()
        written.append(Argument(prefix[0], module.code(value), Gap.of(before + after)))
    return Pieces(len(callee), Gap.of(opening[1]), written, bool(comma), receiver, "")


def _by_libcst(module: Module, call: ast.Call) -> Pieces:
    import libcst as cst  # Slow to import, and most runs need none of it.

    text = module.code(call)
    try:
        config = cst.PartialParserConfig(default_newline=module.lines.newline(module.start(call)))
        parsed = cst.parse_module(f"({text})", config)
        statement = cst.ensure_type(parsed.body[0], cst.SimpleStatementLine).body[0]
        node = cst.ensure_type(cst.ensure_type(statement, cst.Expr).value, cst.Call)
        code = parsed.code_for_node
        written = []
        for each in node.args:
            bare = each.with_changes(
                comma=cst.MaybeSentinel.DEFAULT, whitespace_after_arg=cst.SimpleWhitespace("")
            )
            whole, value = code(bare), code(each.value)
            if value not in text:
                raise NoFix("LibCST does not keep the text of this call")
            gap = _COMMA.sub(r"\1", code(each)[len(whole) :])
            if isinstance(each.value, cst.GeneratorExp) and not each.value.lpar:
                whole = value = f"({value})"
            written.append(Argument(whole.removesuffix(value), value, Gap.of(gap)))
        method = node.func if isinstance(node.func, cst.Attribute) else None
        return Pieces(
            len(code(node.func)),
            Gap.of(code(node.whitespace_before_args)),
            written,
            bool(node.args) and isinstance(node.args[-1].comma, cst.Comma),
            code(method.value) if method else "",
            code(method.dot.whitespace_before) if method else "",
        )
    except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError):
        raise NoFix("LibCST cannot parse this call") from None
