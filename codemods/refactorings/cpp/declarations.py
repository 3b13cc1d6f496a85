"""The text of declarations: where they start and end, their comments, and their parts."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping

from codemods.cpp import layout
from codemods.cpp.index import Class, Declaration, Function, Parameter, Variable
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.edits import LINE_BREAK
from codemods.model import Edit
from codemods.refactorings.cpp.syntax import NAMES, code, tokens

_SPECIFIERS = {"static", "inline", "virtual", "explicit", "constexpr", "friend", "extern"}
_RAW_STRING = re.compile(r'R"([^\s()\\]*)\(.*?\)\1"', re.DOTALL)


def start_of(declaration: Declaration) -> int:
    """Where it starts, with the export and attribute macros that the parser does not see."""
    node, source = declaration.outer, declaration.node.source
    previous = node.raw.prev_sibling
    floor = previous.end_byte + node.fragment.shift if previous else 0
    floor = max([floor, *(each.end for each in source.directives if each.end <= node.start)])
    return node.start - len(source.code[floor : node.start].lstrip())


def head_end(function: Function) -> int:
    """Where its signature ends, before the body or the semicolon."""
    end = function.body.start if function.body else function.node.end - 1
    return len(function.node.source.code[:end].rstrip())


def comment_start(source: Source, start: int) -> int:
    """Where the comments directly above or before an offset start, if they have their lines."""
    for first, last in reversed(source.comments[: bisect_left(source.comments, (start, 0))]):
        gap = source.text[last:start]
        if gap.strip() or len(LINE_BREAK.findall(gap)) > 1:
            break
        if source.text[source.lines.start(first) : first].strip():
            break
        start = first
    return start


def end_of(declaration: Declaration) -> int:
    """Where it ends, with a spare semicolon and a comment on its last line."""
    source, end = declaration.node.source, declaration.node.end
    if spare := re.compile(r"[ \t]*;").match(source.code, end):
        end = spare.end()
    line_end = source.lines.end(end)
    rest = source.text[end:line_end].strip()
    is_comment = rest.startswith("//") or rest.endswith("*/")
    return line_end if is_comment and not source.code[end:line_end].strip() else end


def comments_of(declaration: Declaration) -> list[str]:
    """The comments above it and beside its end, without their indentation."""
    source, start = declaration.node.source, start_of(declaration)
    above = source.text[comment_start(source, start) : start].rstrip()
    beside = source.text[declaration.node.end : end_of(declaration)].lstrip("; \t")
    indent = layout.indentation(source, start)
    return [reindented(each, indent, "") for each in (above, beside) if each]


def removals(source: Source, removed: Iterable[Declaration]) -> list[Edit]:
    """Delete declarations with their comments, and the blank lines that would be too many."""
    runs: list[tuple[int, int]] = []
    for start, end in sorted((comment_start(source, start_of(e)), end_of(e)) for e in removed):
        is_next = runs and not source.text[runs[-1][1] : start].strip()
        runs.append((runs.pop()[0] if is_next else start, end))
    return [_with_blank_line(source, layout.remove(source, *run)) for run in runs]


def _with_blank_line(source: Source, edit: Edit) -> Edit:
    lines, text = source.lines, source.text
    if edit.start != lines.start(edit.start) or not edit.start:
        return edit
    above = text[lines.start(edit.start - 1) : edit.start]
    below = text[edit.end : lines.next(edit.end)]
    if below and not below.strip() and (not above.strip() or above.rstrip()[-1] in "{:"):
        return Edit(edit.start, edit.end + len(below), "")
    if not above.strip() and below.strip() in ("};", ""):
        return Edit(edit.start - len(above), edit.end, "")
    return edit


def reindented(text: str, old: str, new: str, newline: str = "\n") -> str:
    """Shift all lines but the first. Directives and the insides of literals stay as they are."""
    literals = [match.span() for match in _RAW_STRING.finditer(text)]

    def shift(match: re.Match[str]) -> str:
        at, indent, following = match.start(), match[2], text[match.end() : match.end() + 1]
        if any(start < at < end for start, end in literals):
            return match[0]
        if following in ("#", "\r", "\n") or text[at - 1 : at] == "\\":
            return newline + indent
        return newline + new + indent.removeprefix(old)

    return re.sub(rf"({LINE_BREAK.pattern})([ \t]*)", shift, text)


def is_static(member: Declaration) -> bool:
    """Whether it is reached without an object: a static member, an enumerator or a type."""
    is_data = isinstance(member, Function | Variable) and member.node.kind != "enumerator"
    return not is_data or member.owner is None or member.has("static")


def qualifiers(function: Function) -> list[str]:
    """The words and signs after its parameters."""
    listed = function.declarator.field("parameters") or function.declarator
    return tokens(function.node.source.code[listed.end : function.declarator.end])


def ref_qualifier(function: Function) -> str:
    """`&`, `&&` or nothing."""
    children = function.declarator.children
    return next((code(each) for each in children if each.kind == "ref_qualifier"), "")


def return_type(function: Function) -> list[str]:
    """The tokens of its return type as it is written."""
    node, declarator = function.node, function.declarator
    for each in declarator.children:
        if each.kind == "trailing_return_type":
            return tokens(code(each))[2:]
    parts = [
        code(each)
        for each in node.children
        if each.kind == "type_qualifier" or each == node.field("type")
    ]
    outer = node.field("declarator") or declarator
    written = tokens(" ".join([*parts, node.source.code[outer.start : declarator.start]]))
    return [each for each in written if each not in _SPECIFIERS]


def is_deduced(function: Function) -> bool:
    """Whether its body decides its return type."""
    return "auto" in return_type(function)


def name_of(parameter: Parameter) -> Node | None:
    """The node of a parameter's name."""
    declarator = parameter.node.field("declarator")
    inside = declarator.descendants() if declarator else ()
    return next(
        (each for each in inside if each.kind in NAMES and each.text == parameter.name), None
    )


def without_default(parameter: Parameter) -> tuple[int, int]:
    """The range of a parameter's type and name."""
    node = parameter.node
    if parameter.default is None:
        return node.start, node.end
    before = node.source.code[node.start : parameter.default.start].replace("\\", " ")
    return node.start, node.start + len(before.rstrip().removesuffix("=").rstrip())


def parameter_type(parameter: Parameter, renamed: Mapping[str, str] | None = None) -> list[str]:
    """The tokens of a parameter's type as it is written."""
    text, (start, end) = parameter.node.source.code, without_default(parameter)
    name = name_of(parameter)
    written = text[start : name.start] + " " + text[name.end : end] if name else text[start:end]
    return [(renamed or {}).get(each, each) for each in tokens(written)]


def template_names(declaration: Declaration) -> list[str]:
    """The names of its own template parameters."""
    parent = declaration.node.parent
    listed = parent.field("parameters") if parent and declaration.is_template else None
    heads = (code(each).partition("=")[0] for each in (listed.children if listed else ()))
    return [re.findall(r"\w+", each)[-1] for each in heads]


def label(function: Function) -> str:
    """Its name and parameter types, as a user would select it."""
    types = (" ".join(parameter_type(each)) for each in function.parameters)
    listed = re.sub(r" (?=\W)|(?<=[:<(]) ", "", ",".join(types)).replace(",", ", ")
    return f"{function.name}({' '.join(listed.split())})"


def befriends(owner: Class, other: Class) -> bool:
    """Whether one class declares another its friend."""
    pattern = rf"friend\s+(?:class\s+|struct\s+)?(?:\w+\s+)?(?:::)?((?:\w+::)*{other.name})\s*;"
    found = (re.search(pattern, code(each)) for each in owner.friends)
    return any(f"::{other.qualified_name}".endswith(f"::{each[1]}") for each in found if each)


def sole_expression(function: Function) -> Node | None:
    """The expression that is all that its body evaluates or returns."""
    body = function.body
    statements = body.children if body and "#" not in code(body) else []
    if len(statements) != 1 or statements[0].kind not in (
        "return_statement",
        "expression_statement",
    ):
        return None
    return next(iter(statements[0].children), None)
