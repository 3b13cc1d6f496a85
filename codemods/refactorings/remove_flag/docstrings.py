"""Remove a parameter's entry from a docstring in the Google, NumPy, Sphinx or Epydoc style."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection

from codemods.model import Edit
from codemods.python import layout
from codemods.python.module import Module
from codemods.python.source import Function

_HEADING = re.compile(
    r"(?:(?:Keyword |Other )?(?:Arg(?:ument)?s|Param(?:eter)?s)|Attributes):?", re.IGNORECASE
)
_RULE = re.compile(r"-{3,}")


def remove_entries(
    module: Module, owner: Function | ast.ClassDef, names: Collection[str]
) -> list[Edit]:
    """Remove the entries for these names, and a heading that is left with none."""
    docstring = layout.docstring(owner)
    if docstring is None:
        return []
    start, code = module.start(docstring), module.code(docstring)
    quotes = 3 if code.endswith(('"""', "'''")) else 1
    lines = code[:-quotes].splitlines(keepends=True)
    doomed = {index for name in names for index in _entry_lines(lines, name)}
    if not doomed:
        return []
    doomed |= _emptied_headings(lines, doomed)
    text = "".join(line for index, line in enumerate(lines) if index not in doomed)
    if not any(
        lines[index].strip() for index in range(max(doomed), len(lines)) if index not in doomed
    ):
        is_short = "\n" not in text.rstrip()
        closing = module.lines.newline(start) + layout.indent_at(module, start)
        is_plain = is_short and not text.rstrip().endswith(("'", '"', "\\"))
        text = text.rstrip() + ("" if is_plain else closing)
    return [Edit(start, module.end(docstring) - quotes, text)]


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _entry_lines(lines: list[str], name: str) -> list[int]:
    field = re.compile(
        rf"[:@](?:param|parameter|arg|keyword|key|type|ivar)\s+(?:[^:]*\s)?{name}\s*:"
    )
    item = re.compile(rf"(?:[-*] +)?[`*]*{name}[`*]*\s*(?:\(.*\)\s*)?(?::|--? |$)")
    found: list[int] = []
    for index, line in enumerate(lines[1:], 1):
        if field.match(line.strip()) or (item.match(line.strip()) and _is_listed(lines, index)):
            end = index + 1
            for following in range(end, len(lines)):
                if lines[following].strip():
                    if _depth(lines[following]) <= _depth(line):
                        break
                    end = following + 1
            is_spaced = end < len(lines) and not lines[index - 1].strip() and lines[end].isspace()
            found += range(index - is_spaced, end)
    return found


def _is_listed(lines: list[str], index: int) -> bool:
    """Whether a line stands directly under a heading for parameters."""
    for above in range(index - 1, -1, -1):
        text = lines[above].strip()
        if _RULE.fullmatch(text):
            return bool(_HEADING.fullmatch(lines[above - 1].strip()))
        if _HEADING.fullmatch(text):
            return True
        if text and _depth(lines[above]) < _depth(lines[index]):
            return False
    return False


def _emptied_headings(lines: list[str], doomed: set[int]) -> set[int]:
    """The lines of each heading whose entries all go, with the blank line above it."""
    found: set[int] = set()
    for index, line in enumerate(lines[:-1]):
        is_ruled = bool(_RULE.fullmatch(lines[index + 1].strip()))
        first = index + 1 + is_ruled
        if not (_HEADING.fullmatch(line.strip()) and first in doomed):
            continue
        rest = [lines[i] for i in range(first, len(lines)) if i not in doomed and lines[i].strip()]
        is_next_ruled = len(rest) > 1 and _RULE.fullmatch(rest[1].strip())
        if not rest or is_next_ruled or _depth(rest[0]) < _depth(lines[first]):
            found.update(range(index - (not lines[index - 1].strip()), first))
    return found
