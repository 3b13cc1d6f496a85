"""Turn a cell into plain Python of the same length, by masking what only IPython understands."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from codemods.model import Edit, SourceError
from codemods.python.parsing import parse

_PYTHON_BODIES = ("time", "timeit", "capture", "prun")
_CELL_MAGIC = re.compile(r"\s*?(?P<line>%%(?P<name>\w*)[^\r\n]*)(?:\r\n?|\n)?")
_BLANKS = re.compile(r"\s*")
_LINE = re.compile(r"(?:\\\r?\n|[^\r\n])*")
_TOKEN = re.compile(
    r"""(?P<quote>"{3}|'{3})(?:\\.|[^\\])*?(?P=quote)
    | (?P<short>["'])(?:\\\r\n|\\.|[^\\\r\n])*?(?P=short)
    | \#[^\r\n]* | \\\r?\n | (?P<opens>[(\[{]) | (?P<closes>[)\]}]) | (?P<ends>[\r\n])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"""[%!?,;/]|[\w.*%\[\]'"]+\?\??\s*$""")
_ASSIGNED = re.compile(r"""[\w.,*()\[\]'" \t]+=[ \t]*(?=!|%\w)""")
_AUTOMAGIC = re.compile(r"(?:pip|conda|cd|ls|cat|cp|mv|rm|mkdir|env|run|load_ext|matplotlib)[ \t]")
_TIMED = re.compile(
    r"%time[ \t]+|(?P<repeated>%%?timeit(?:[ \t]+-[tcqo]*(?:[nrpv][ \t]*\w+)?(?=\s))*[ \t]+)"
)
_COMPOUND = re.compile(r"(?:for|while|with|if)\b")


@dataclass
class Masking:
    """What to hide in one cell."""

    masks: list[Edit] = field(default_factory=list)
    """Each is as long as what it hides, and keeps its line breaks."""
    magic_lines: list[tuple[int, int]] = field(default_factory=list)
    """The ranges of the lines that hold a mask."""
    body: int = 0
    """Where the code starts, below any cell magics."""
    is_isolated: bool = False
    """The names that the cell binds do not outlast it."""


def masking(source: str) -> Masking | None:
    """How to read a cell as Python, or None if a cell magic makes it something else."""
    found = Masking()
    while magic := _CELL_MAGIC.match(source, found.body):
        if magic["name"] not in _PYTHON_BODIES:
            return None
        found.masks.append(_mask(source, *magic.span("line")))
        found.magic_lines.append(magic.span("line"))
        found.body = magic.end()
        found.is_isolated |= magic["name"] == "timeit"
    start = found.body
    while (start := _end(_BLANKS, source, start)) < len(source):
        end = _end(_LINE, source, start)
        if assigned := _ASSIGNED.match(source, start, end):
            found.masks.append(_mask(source, assigned.end(), end, is_value=True))
        elif _ESCAPE.match(source, start, end) or _is_automagic(source[start:end]):
            found.masks.append(_mask(source, start, end))
        else:
            start = _statement_end(source, start)
            continue
        found.magic_lines.append((start, end))
        start = end
    return found


def _end(pattern: re.Pattern[str], source: str, start: int) -> int:
    match = pattern.match(source, start)
    return match.end() if match else start


def _statement_end(source: str, start: int) -> int:
    """The end of a logical line. Within one, `%` and `!=` are operators."""
    depth = 0
    for token in _TOKEN.finditer(source, start):
        depth += bool(token["opens"]) - bool(token["closes"])
        if token["ends"] and depth <= 0:
            return token.end()
    return len(source)


def _is_automagic(line: str) -> bool:
    """Whether it is a common magic without its `%`, such as `pip install torch`."""
    return bool(_AUTOMAGIC.match(line)) and not re.match(r"\w+\s*\S?[=(,\[]", line)


def _mask(source: str, start: int, end: int, *, is_value: bool = False) -> Edit:
    """Hide a magic, but for the code that it times."""
    if timed := _TIMED.match(source, start, end):
        code, past = source[timed.end() : end], timed.end()
        if is_value:
            stand_in = "_();" if timed["repeated"] else ""
        elif keyword := _COMPOUND.match(code):
            stand_in, code, past = keyword[0], code[keyword.end() :], past + keyword.end()
        else:  # What `%timeit` assigns is lost, so the earlier value must count too.
            stand_in = "if _:" if timed["repeated"] else "0;"
        if _parses(f"{'_ = ' * is_value}{stand_in} {code}"):
            return Edit(start, past, stand_in.ljust(past - start))
    blank = re.sub(r"[^\r\n]", " ", source[start:end])
    stand_in = "_()" if blank.startswith("   ") else "_"
    return Edit(start, end, stand_in + blank[len(stand_in) :])


def _parses(code: str) -> bool:
    try:
        parse(Path(), code)
    except SourceError:
        return False
    return True
