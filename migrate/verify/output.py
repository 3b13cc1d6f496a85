"""Compares what two runs printed, leaving out what any two runs differ in."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

ADDRESS = re.compile(r"(?<=at )0x[0-9a-fA-F]+|\b0x[0-9a-f]{12}\b")
_NOISE = (
    (ADDRESS, "0x..."),
    (re.compile(r"^=* ?(.*\b(?:passed|failed|skipped|errors?|ran)\b.*) in [\d.]+ ?s.*"), r"\1"),
    (re.compile(r"^(Ran \d+ tests?) in [\d.]+s"), r"\1"),
    (re.compile(r"^[\d.]+s (?:call|setup|teardown) .*"), "a test's duration"),
    (re.compile(r"^\s*\S.*\.py:\d+: (\w*Warning: )"), r"\1"),
    (re.compile(r"(?<=\.py):\d+"), ":..."),
    (re.compile(r"(?<=/scratch-tmp/tmp)\w{8}"), "..."),
)
_QUOTES_SOURCE = re.compile(r'^( *)(?:(?P<frame>File ".*", line \d+)|\S.*\.py:\d+: \w*Warning: )')
_MAX_SHOWN = 300


class Divergence(NamedTuple):
    """The first line of output that differs."""

    before: str
    after: str
    offset: int
    """Where that line starts in the new run's output."""


def first_divergence(before: Path, after: Path) -> Divergence | None:
    """Compare two files of output line by line."""
    end = (None, after.stat().st_size)
    for (old, _), (new, offset) in zip_longest(_lines(before), _lines(after), fillvalue=end):
        if old != new:
            return Divergence(_shown(old), _shown(new), offset)
    return None


def _lines(path: Path) -> Iterator[tuple[str | None, int]]:
    """Normalised lines with their offsets, without traceback frames and quoted source."""
    position, quote_indent = 0, None
    with path.open("rb") as file:
        for raw in file:
            offset, position = position, position + len(raw)
            line = raw.decode(errors="backslashreplace")
            if quote_indent is not None and line.startswith(quote_indent + "  "):
                continue
            quoting = _QUOTES_SOURCE.match(line)
            quote_indent = quoting[1] if quoting else None
            if not (quoting and quoting["frame"]):
                for pattern, replacement in _NOISE:
                    line = pattern.sub(replacement, line)
                yield line, offset


def _shown(line: str | None) -> str:
    return "nothing more" if line is None else repr(line.removesuffix("\n")[:_MAX_SHOWN])
