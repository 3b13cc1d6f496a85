"""The report for people. Every finding starts with `path:line:column`, for editors and grep."""

import re
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from codemods.model import Safety, SourceError
from migrate.report.paths import shown
from migrate.results import Entry, Result

_LABELS = {
    Safety.SAFE: ("safe fix", "green"),
    Safety.UNSAFE: ("unsafe fix", "yellow"),
    Safety.MANUAL: ("manual", "red"),
}
_MAX_LINES = 6
_MAX_WIDTH = 200
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def _plain(text: str) -> str:
    """Users' text without anything that a terminal would act on."""
    return _UNPRINTABLE.sub("?", text.replace("\t", "    "))


def print_entries(console: Console, result: Result, entries: Sequence[Entry]) -> None:
    """Print each finding with its source and its fix."""
    for entry in entries:
        label, colour = ("fixed", "green") if result.is_applied(entry) else _LABELS[entry.safety]
        heading = Text.assemble(
            (_plain(f"{shown(entry.path)}:{entry.line}:{entry.column}:"), "bold"),
            (f" {_plain(entry.rule)}", "cyan"),
            (f" [{'blocks' if result.refused else label}] ", colour),
            _plain(entry.message),
        )
        console.print(Text("\n").join([heading, *_excerpt(entry), Text()]), soft_wrap=True)


def _excerpt(entry: Entry) -> Iterator[Text]:
    gutter = len(str(entry.line + _MAX_LINES)) + 2
    skipped = entry.column - _MAX_WIDTH // 2 if entry.column > _MAX_WIDTH else 0

    def row(mark: object, line: str, style: str = "") -> Text:
        cut = _plain(line[skipped : skipped + _MAX_WIDTH]) + "..." * (
            len(line) > skipped + _MAX_WIDTH
        )
        return Text.assemble((f"{mark:>{gutter}} | ", "dim"), (cut, style))

    for number, line in enumerate(entry.source[:_MAX_LINES], entry.line):
        yield row(number, line)
        if number == entry.line:
            start = entry.column - 1
            lead = cell_len(_plain(line[skipped:start]))
            width = cell_len(_plain(line[start : start + entry.width]))
            yield row("", " " * (skipped + lead) + "^" * max(width, 1), "bold red")
    for line in entry.preview[:_MAX_LINES]:
        yield row("+", line, "green")


def print_errors(console: Console, errors: Sequence[SourceError]) -> None:
    """Print one line for each file that could not be processed."""
    for error in errors:
        place = shown(error.path) + (f":{error.line}" if error.line else "")
        text = Text.assemble(("error: ", "bold red"), _plain(f"{place}: {error.cause}"))
        console.print(text, soft_wrap=True)


def print_summary(console: Console, result: Result) -> None:
    """Print what was done, what is left and how to go on."""
    chosen = sum(entry.chosen for entry in result.entries)
    left = [entry.safety for entry in result.entries if not entry.chosen]
    change = f"{_count(chosen, 'site')} in {_count(len(result.changes), 'file')}"
    sentences = []
    if result.refused:
        sentences.append(f"Refused: {_count(len(left), 'blocking site')}. Nothing was written.")
    elif result.written:
        sentences.append(f"Fixed {change}.")
    elif result.changes:
        sentences.append(f"Would fix {change}. Nothing was written.")
    if left and not result.refused:
        ways = {
            Safety.SAFE: "fixable with `run`",
            Safety.UNSAFE: "with `run --unsafe-fixes`",
            Safety.MANUAL: "by hand",
        }
        parts = (f"{left.count(kind)} {way}" for kind, way in ways.items() if kind in left)
        sentences.append(f"{_count(len(left), 'finding')} left: {', '.join(parts)}.")
    if result.errors:
        sentences.append(f"{_count(len(result.errors), 'file')} could not be processed.")
    console.print(Text(" ".join(sentences) or "Nothing to migrate.", "bold"), soft_wrap=True)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
