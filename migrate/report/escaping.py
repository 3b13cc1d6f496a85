"""Keep users' text from being taken for anything else by a parser or by a CI log."""

import os
import re

_ILLEGIBLE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]"
)
_LEADING_COLONS = re.compile(r"(^|[\r\n])([^\S\r\n]*)::")
"""GitHub Actions obeys a line that starts with `::`, and `##[` anywhere in a line."""


def legible(text: str) -> str:
    """Spell out what XML or UTF-8 cannot hold, and controls other than tabs and line breaks."""
    return _ILLEGIBLE.sub(lambda found: ascii(found[0])[1:-1], text)


def defused(text: str) -> str:
    """The text with a backslash in whatever GitHub Actions would take for a command."""
    return _LEADING_COLONS.sub(r"\1\2\\::", text).replace("##[", "##\\[")


def fenced(output: bytes) -> bytes:
    """In GitHub Actions, turn commands off around output that must stay as it is.

    `git apply` skips the two added lines.
    """
    text = output.decode(errors="replace")
    if os.environ.get("GITHUB_ACTIONS") != "true" or defused(text) == text:
        return output
    token = os.urandom(16).hex().encode()
    return b"::stop-commands::%s\n%s::%s::\n" % (token, output, token)
