"""Compares what two runs printed, leaving out what any two runs differ in."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from migrate.verify.chatter import without_chatter

_ADDRESS = re.compile(r"(?<=at )0x[0-9a-fA-F]+|\b0x[0-9a-f]{12}\b")
_NOISE = (
    (_ADDRESS, "0x..."),
    (re.compile(r"^=* ?(.*\b(?:passed|failed|skipped|errors?|ran)\b.*) in [\d.]+ ?s.*"), r"\1"),
    (re.compile(r"^(Ran \d+ tests?) in [\d.]+s"), r"\1"),
    (re.compile(r"^[\d.]+s (?:call|setup|teardown) .*"), "a test's duration"),
    (re.compile(r"^\s*\S.*\.py:\d+: (\w*Warning: )"), r"\1"),
    (re.compile(r"(?<=\.py):\d+"), ":..."),
    (re.compile(r"(?<=/scratch-tmp/tmp)\w{8}"), "..."),
)
_QUOTES_SOURCE = re.compile(r'^( *)(?:(?P<frame>File ".*", line \d+)|\S.*\.py:\d+: \w*Warning: )')
_MAX_SHOWN = 300
_SPELLINGS = (
    (re.compile(r"\bnp\.(?:u?int|float|longdouble|str_|bytes_)\d*\(([^()]*)\)"), r"\1"),
    (re.compile(r"\bnp\.complex\d+(?=\()"), ""),
    (re.compile(r"\bnp\.(True|False)_"), r"\1"),
    (re.compile(r"(?<=grad_fn=<)\w+"), ""),
    (re.compile(r"(?:shape=\([\d, ]+\), (?=dtype)|, shape=\([\d, ]+\)(?=\)))"), ""),
)
"""How releases of NumPy and PyTorch differ in printing one value."""
_FLOAT = re.compile(r"(-?\d+\.\d*(?:e[-+]?\d+)?|-?\d+e[-+]?\d+)")
_ROUNDING = 1e-5
_FEWEST_DECIMALS = 3


class Printed(NamedTuple):
    """A file of output."""

    path: Path
    muted: Sequence[range] = ()
    """The bytes that are left out, in order."""
    is_from_build: bool = False
    """Whether compilers and build tools wrote to it too."""


class Divergence(NamedTuple):
    """The first line of output that differs."""

    before: str
    after: str
    offset: int
    """Where that line starts in the new run's output."""


def first_divergence(before: Printed, after: Printed, *, loosely: bool) -> Divergence | None:
    """Compare line by line; `loosely`, floats may differ by rounding."""
    end = (None, after.path.stat().st_size)
    for (old, _), (new, offset) in zip_longest(_lines(before), _lines(after), fillvalue=end):
        if old != new and not (old and new and _agree(old, new, loosely)):
            return Divergence(_shown(old), _shown(new), offset)
    return None


def plain_text(text: str) -> str:
    """Text without addresses, and with values spelt as every release does."""
    for pattern, replacement in ((_ADDRESS, ""), *_SPELLINGS):
        text = pattern.sub(replacement, text)
    return text


def _agree(old: str, new: str, loosely: bool) -> bool:
    old, new = plain_text(old), plain_text(new)
    left, right = (_FLOAT.split(line) for line in (old, new))
    if not loosely or len(left) != len(right):
        return old == new
    words = zip(left[::2], right[::2], strict=True)
    numbers = map(_round_alike, left[1::2], right[1::2])
    return all(was.split() == now.split() for was, now in words) and all(numbers)


def _round_alike(old: str, new: str) -> bool:
    """Whether two printed floats differ by rounding, which may tip the last of several digits."""
    decimals = max(len(text.partition(".")[2]) for text in (old, new))
    is_fixed = "e" not in old + new and decimals >= _FEWEST_DECIMALS
    last_digit = 1.5 * 10.0**-decimals if is_fixed else 0
    return math.isclose(float(old), float(new), rel_tol=_ROUNDING, abs_tol=last_digit)


def _audible(printed: Printed) -> Iterator[tuple[bytes, int]]:
    """The lines outside the muted ranges, with their offsets."""
    size = printed.path.stat().st_size
    with printed.path.open("rb") as file:
        for muted in (*printed.muted, range(size, size)):
            while (offset := file.tell()) < min(muted.start, size):
                yield file.readline(muted.start - offset), offset
            file.seek(max(offset, muted.stop))


def _lines(printed: Printed) -> Iterator[tuple[str | None, int]]:
    """Normalised lines with their offsets, without traceback frames and quoted source."""
    quote_indent = None
    lines = ((raw.decode(errors="backslashreplace"), offset) for raw, offset in _audible(printed))
    for line, offset in without_chatter(lines) if printed.is_from_build else lines:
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
