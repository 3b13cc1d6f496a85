"""Tells what compilers and build tools print from what the built program prints."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

_FILE = r"\S[^:]*?\.(?:c|cc|cpp|cxx|c\+\+|cu|cuh|h|hh|hpp|hxx|inl|ipp|tpp|tcc)"
_PLACE = rf"(?:{_FILE}|/\S+|<[\w -]+>)(?::\d+:\d+|\(\d+\))"
_DRIVER = r"(?:\S*[/-])?(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+|nvcc|hipcc|cc1plus|ld)(?:-[\d.]+)?"
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_ERROR = re.compile(
    rf"^(?:E? +|ERROR: )?(?:(?:{_PLACE}|{_FILE}:\d+|{_DRIVER}): (?:fatal |catastrophic )?error\b"
    r'(?!: in ")'  # That is how Boost.Test reports a failed check.
    r"|CMake Error\b|nvcc fatal\b|collect2: error|.*: undefined (?:reference to|symbol:) )"
)
_DIAGNOSTIC = re.compile(
    rf" *(?:(?:{_PLACE}|{_DRIVER}): +(?:warning|note|remark|(?:recursively )?required|in )"
    rf"|{_FILE}:\d+: (?:warning: .*(?:\[-W|redefined)|note: )"
    rf"|(?:{_FILE}|/\S+): (?:In |At )|In file included from |In (?:\w+ )*function .*,$"
    r"|CMake (?:Deprecation )?Warning|Remark: The warnings can be suppressed)"
)
_QUOTATION = re.compile(r"\s*[\d+]* \|(?: |$)| +(?:inlined )?from \S|\s*[~^]*\^[~^ ]*$")
_INDENTS_ITS_DETAILS = re.compile(rf" *(?:{_FILE}\(\d+\): |CMake |Remark: )")
_PROGRESS = re.compile(
    rf" *(?:\[\d+/\d+\] )?(?:ccache )?{_DRIVER} .*(?<!\S)-\w"
    r"|\[ *(?:\d+%|\d+/\d+)\] (?:Building|Linking|Built|Generating|Re-running) "
    r"|(?:g?make(?:\[\d+\])?|ninja): |\d+ warnings? generated\.|-- \w+ing done"
    r"|(?:Consolidate compiler generated|Scanning) dependencies of target "
    r"| *(?:Created wheel for|Stored in directory:) "
)
_VARYING = (
    (re.compile(r"(\.(?:cc?|cpp|cxx|cuh?|hh?|hpp|hxx)\"?(?::|\(|, line ))\d+(?::\d+)?"), r"\1..."),
    (re.compile(r"(?<=\()\d+ ms(?=(?: total)?\))"), "..."),
    (re.compile(r"(Passed|Total Test time \(real\) =) +[\d.]+ sec"), r"\1"),
    (re.compile(r"(?<=/scratch-tmp/)[\w.-]+"), "..."),
)


def first_error(outputs: Iterable[Path]) -> str | None:
    """The first line in which a compiler, a linker or CMake gives up."""
    for path in outputs:
        with path.open(errors="replace") as file:
            for line in file:
                if _ERROR.match(plain := _COLOUR.sub("", line[:1000])):
                    return plain.strip()
    return None


def without_chatter(lines: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """The lines, with their offsets, that are no warning, echoed command or progress report."""
    diagnostic = ""
    for line, offset in lines:
        plain = _COLOUR.sub("", line[:1000])
        is_detail = plain[:1].isspace() and _INDENTS_ITS_DETAILS.match(diagnostic)
        if _DIAGNOSTIC.match(plain):
            diagnostic = plain
        elif not (diagnostic and (is_detail or _QUOTATION.match(plain))):
            diagnostic = ""
            if not _PROGRESS.match(plain):
                for pattern, replacement in _VARYING:
                    line = pattern.sub(replacement, line)
                yield line, offset
