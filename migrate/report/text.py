"""The report for people. Every finding starts with `path:line:column`, for editors and grep."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from codemods.model import Safety, SourceError
from migrate.report.paths import shown
from migrate.report.terminal import Row, harmless, print_rows
from migrate.results import Entry, Result
from migrate.verify.lines.verdict import Kind, LineChecks, LineVerdict

_LABELS = {
    Safety.SAFE: ("safe fix", "green"),
    Safety.UNSAFE: ("unsafe fix", "yellow"),
    Safety.MANUAL: ("manual", "red"),
}
_WAYS = {
    Safety.SAFE: "fixable with `run`",
    Safety.UNSAFE: "with `run --unsafe-fixes`",
    Safety.MANUAL: "by hand",
    None: "whose fix the run contradicted",
}
_VERDICT_STYLES = {
    Kind.VERIFIED: "green",
    Kind.DIFFERS: "bold red",
    Kind.NOT_RUN: "yellow",
    Kind.UNSUPPORTED: "yellow",
}
_MAX_SCRIPT = 4000
_MAX_LINES = 6
_MAX_WIDTH = 200


def plain(text: str) -> str:
    """Users' text without anything that a terminal would act on."""
    return harmless(text.replace("\t", "    ").replace("\n", "?"))


def print_entries(console: Console, result: Result, entries: Sequence[Entry]) -> None:
    """Print each finding with its source and its fix."""
    rows: list[Row] = []
    for entry in entries:
        title = _heading(entry, is_applied=result.is_applied(entry))
        rows += title, *_excerpt(entry), *_evidence(result.line_verdict(entry)), []
    print_rows(console, rows)


def heading(entry: Entry) -> Text:
    """A finding's place, rule, state and message."""
    return Text.assemble(*_heading(entry, is_applied=False))


def _heading(entry: Entry, *, is_applied: bool) -> Row:
    label, colour = ("fixed", "green") if is_applied else _LABELS[entry.safety]
    return [
        (plain(f"{shown(entry.path)}:{entry.position}:"), "bold"),
        (f" {plain(entry.rule)}", "cyan"),
        (f" [{'blocks' if entry.blocks else label}] ", colour),
        (plain(entry.message), ""),
    ]


def _excerpt(entry: Entry) -> Iterator[Row]:
    gutter = len(str(entry.line + _MAX_LINES)) + 2
    skipped = entry.column - _MAX_WIDTH // 2 if entry.column > _MAX_WIDTH else 0

    def row(mark: object, line: str, style: str = "") -> Row:
        cut = plain(line[skipped : skipped + _MAX_WIDTH]) + "..." * (
            len(line) > skipped + _MAX_WIDTH
        )
        return [(f"{mark:>{gutter}} | ", "dim"), (cut, style)]

    for number, line in enumerate(entry.source[:_MAX_LINES], entry.line):
        yield row(number, line)
        if number == entry.line:
            start = entry.column - 1
            lead = cell_len(plain(line[skipped:start]))
            width = cell_len(plain(line[start : start + entry.width]))
            yield row("", " " * (skipped + lead) + "^" * max(width, 1), "bold red")
    for line in entry.preview[:_MAX_LINES]:
        yield row("+", line, "green")


def _evidence(verdict: LineVerdict | None) -> Iterator[Row]:
    if verdict is None:
        return
    mismatch, style = verdict.mismatch, _VERDICT_STYLES[verdict.kind]
    if mismatch is None:
        yield [(plain(f"  {verdict.summary}"), style)]
        return
    yield [(plain(f"  {verdict.kind}: {mismatch.aspect}"), style)]
    yield [(plain(f"    old: {mismatch.old}"), "")]
    yield [(plain(f"    new: {mismatch.new}"), "")]
    if len(verdict.script) > _MAX_SCRIPT:
        yield [("  `--format json` has a script that shows it.", "")]
    elif verdict.script:
        yield [("  This script shows it:", "")]
        yield from ([(plain(f"    {line}"), "dim")] for line in verdict.script.splitlines())


def print_line_checks(console: Console, checks: LineChecks) -> None:
    """Print how the command went, and how many fixes have each verdict."""
    rows = []
    if checks.status:
        rows.append(Text(f"The command failed with status {checks.status}:", "bold red"))
        rows += [Text(plain(f"  {line}"), "dim") for line in checks.output.splitlines()]
    rows += [Text(plain(f"Note: {note}"), "yellow") for note in checks.notes]
    rows += [Text(plain(f"Nothing proved: {each}"), "bold yellow") for each in checks.problems]
    rows.append(Text(line_check_counts(checks), "bold"))
    console.print(Text("\n").join(rows), soft_wrap=True)


def line_check_counts(checks: LineChecks) -> str:
    """How many fixes have each verdict."""
    counts = ", ".join(f"{count} {kind}" for kind in Kind if (count := checks.count(kind)))
    again = f" The command ran {checks.runs} times." * (checks.runs > 1)
    return f"Line checks: {counts or 'no fix to check'}.{again}"


def print_errors(console: Console, errors: Sequence[SourceError]) -> None:
    """Print one line for each file that could not be processed."""
    for error in errors:
        place = shown(error.path) + (f":{error.line}" if error.line else "")
        text = Text.assemble(("error: ", "bold red"), plain(f"{place}: {error.cause}"))
        console.print(text, soft_wrap=True)


def print_summary(console: Console, result: Result) -> None:
    """Print the notes and the summary."""
    for note in result.notes:
        console.print(Text(plain(f"Note: {note}"), "yellow"), soft_wrap=True)
    console.print(Text(summary(result), "bold"), soft_wrap=True)


def summary(result: Result) -> str:
    """What was done, what is left and how to go on."""
    chosen = sum(entry.chosen for entry in result.entries)
    left = [_way_forward(result, entry) for entry in result.entries if not entry.chosen]
    change = f"{counted(chosen, 'site')} in {counted(len(result.changes), 'file')}"
    sentences = []
    if result.refused:
        sentences.append(f"Refused: {counted(len(left), 'blocking site')}. Nothing was written.")
    elif result.written:
        sentences.append(f"Fixed {change}.")
    elif result.changes:
        sentences.append(f"Would fix {change}. Nothing was written.")
    if left and not result.refused:
        parts = (f"{left.count(way)} {way}" for way in _WAYS.values() if way in left)
        sentences.append(f"{counted(len(left), 'finding')} left: {', '.join(parts)}.")
    if result.errors:
        sentences.append(f"{counted(len(result.errors), 'file')} could not be processed.")
    return " ".join(sentences) or f"Nothing {'new ' * bool(result.hidden)}to migrate."


def _way_forward(result: Result, entry: Entry) -> str:
    verdict = result.line_verdict(entry)
    return _WAYS[None if verdict and verdict.forbids_fix else entry.safety]


def counted(number: int, noun: str) -> str:
    """A number with its noun."""
    return f"{number} {noun}{'s' * (number != 1)}"
