"""New files in the style of the project, and the place for a function in a file."""

from __future__ import annotations

import re
from pathlib import Path

from codemods.cpp import layout
from codemods.cpp.index import Class, Index
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.model import Edit
from codemods.refactorings.cpp import declarations

_GUARD = re.compile(r"\s*#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b")


def licence(model: Source) -> str:
    """The comments that a file starts with, if they are a licence, and a blank line."""
    start = len(model.code) - len(model.code.lstrip())
    text = model.text[:start].strip()
    is_licence = re.search(r"copyright|licen[cs]e", text, re.IGNORECASE)
    return text + model.lines.newline(0) * 2 if is_licence else ""


def new_header(model: Source, path: Path) -> str:
    """An empty header, guarded as the model is."""
    lines = ["#pragma once"]
    if guard := _GUARD.match(model.code):
        name = _guard_name(guard[1], model.path, path)
        is_labelled = guard[1] in model.text.rpartition("#endif")[2]
        lines = [f"#ifndef {name}", f"#define {name}", "", "#endif" + f"  // {name}" * is_labelled]
    return licence(model) + "".join(each + model.lines.newline(0) for each in lines)


def _guard_name(old: str, model: Path, path: Path) -> str:
    """Put the new path where the old guard spells the old one."""

    def spelled(file: Path, depth: int) -> str:
        return re.sub(r"\W", "_", "/".join(file.with_suffix("").parts[-depth:])).upper()

    for depth in range(min(len(model.parts), len(path.parts)) - 1, 0, -1):
        before, found, after = old.upper().rpartition(spelled(model, depth))
        if found and spelled(path, depth) != found:
            return before + spelled(path, depth) + after
    return f"{spelled(path, 2)}_{path.suffix[1:].upper()}_"


def namespace_body(index: Index, source: Source, namespace: str) -> Node | None:
    """The braces of the file's last unconditional opening of a namespace."""
    found, pending = None, source.main.root.children
    for node in pending:
        body = node.field("body") if node.kind == "namespace_definition" else None
        if body and node.field("name") and not source.conditions.around(node.start):
            pending += body.children
            if index.namespace_at(body) == namespace and (not found or body.end > found.end):
                found = body
    return found


def place_in(index: Index, source: Source, cls: Class) -> Node:
    """Where names are looked up for code that `insertion` puts into a file."""
    return namespace_body(index, source, index.namespace_at(cls.node)) or source.main.root


def insertion(index: Index, source: Source, cls: Class, text: str, before: Node | None) -> Edit:
    """Add code in the namespace of a class: at its end, or ahead of what holds `before`."""
    body = namespace_body(index, source, index.namespace_at(cls.node))
    newline = (source if source.text else cls.node.source).lines.newline(0)
    users = [e for e in (body or source.main.root).children if before and e.end > before.start]
    if users:
        limit = declarations.comment_start(source, users[0].start)
    elif body:
        limit = body.end - 1
    else:
        is_guarded = source.conditions.guard is not None
        limit = source.directives[-1].start if is_guarded else len(source.text)
    like = body.children[-1] if body and body.children else None
    indent = layout.indentation(source, like.start) if like else ""
    at = len(source.text[:limit].rstrip())
    text = "\n\n" * bool(at) + (text if body else _in_namespace(cls, text))
    if "\n" not in source.text[at:limit]:
        return Edit(at, at, declarations.reindented(text, "", indent, newline) + newline)
    gap = newline if users and source.text.count("\n", at, limit) < 2 else ""
    return Edit(at, at, declarations.reindented(text, "", indent, newline) + gap)


def _in_namespace(cls: Class, text: str) -> str:
    """Open and close the namespaces around a class the way its file does."""
    source, openings, closings = cls.node.source, [], []
    for node in cls.node.ancestors():
        body = node.field("body")
        if node.kind == "namespace_definition" and body and node.field("name"):
            opening = source.code[node.start : body.start + 1]
            openings.append(" ".join(opening.replace("\\", " ").split()))
            rest = source.text[node.end : source.lines.end(node.end)]
            closings.append("}" + (rest.rstrip() if rest.lstrip().startswith("//") else ""))
    return "\n\n".join(filter(None, ["\n".join(openings[::-1]), text, "\n".join(closings)]))
