"""Pieces of the regular expressions by which a rule says where its sites can be.

A clue is matched against masked code (see `lexical.masked`). It may match too often, but must
match in the statement of every site, or in one that assigns a global variable which the site uses.
It is quickest if it starts with fixed text.
"""

from collections.abc import Sequence

GAP = r"[\s\\]*+"
"""What may stand between two tokens."""
OPEN = r"[\s\\(]*+"
"""What may stand before an operand."""
CLOSE = r"[\s\\)]*+"
"""What may stand after an operand."""

STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_PLAIN = r"""[^][(){}'"]++"""


def _bracketed(depth: int) -> str:
    inner = f"|{_bracketed(depth - 1)}" if depth > 1 else ""
    return rf"[(\[{{](?:{_PLAIN}|{STRING}{inner})*+[)\]}}]"


BRACKETED = _bracketed(3)
ITEM = rf"""(?:[^][(){{}}'",]++|{STRING}|{BRACKETED})++"""
"""An argument or an item of a display. Deep brackets fail it, so use it to rule things out."""


def word(text: str) -> str:
    """A whole word."""
    return rf"{text}\b(?<!\w{text})"


def attribute(name: str) -> str:
    """An attribute with that name."""
    return rf"\.{GAP}{name}\b"


def unless_called(name: str, arguments: str, unless_of: Sequence[str] = ()) -> str:
    """The calls of a function whose arguments do not start as in a pattern, and its renamings.

    It does not count as an attribute of the modules `unless_of`.
    """
    others = "".join(rf"(?<!\b{module}\.{name})" for module in unless_of)
    return rf"{word(name)}{others}(?:{CLOSE}\((?!{arguments})|{GAP}as\b)"


def passing(
    name: str, *keywords: str, position: int | None = None, unless_of: Sequence[str] = ()
) -> str:
    """The calls of a function, but for those that clearly lack an argument, and its renamings.

    That argument has one of the keywords, or stands at `position`, counted from 0.
    """
    count = "*" if position is None else f"{{0,{position}}}"
    keyword = rf"\w++{GAP}=(?!=)"
    positional = rf"(?:(?!{GAP}{keyword}){ITEM},?+){count}+"
    wanted = rf"(?!(?:{'|'.join(keywords)})\b)" if keywords else ""
    others = rf"(?:{GAP}{wanted}{keyword}{ITEM},?+)*+"
    return unless_called(name, rf"{positional}{others}{GAP}\)", unless_of)
