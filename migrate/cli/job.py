"""The steps that commands share: write the change, report and exit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, NoReturn

import typer
from rich.console import Console

from codemods.model import SourceError
from migrate.cli.reporter import Reporter
from migrate.config import Settings
from migrate.engine.workers import usable_cores
from migrate.errors import Status
from migrate.report import text
from migrate.report.formats import Format
from migrate.report.patch import make_patch
from migrate.report.terminal import Terminal
from migrate.results import Result
from migrate.transaction import recover, write_all
from migrate.workbench import Workbench


class Effort(NamedTuple):
    """`--jobs` and `--no-cache`, as they were given."""

    jobs: int | None
    no_cache: bool

    def over(self, settings: Settings) -> Settings:
        """The settings, under these options."""
        return replace(settings, jobs=self.jobs or usable_cores(), uses_cache=not self.no_cache)


class Job(Workbench):
    """One command's view of the project."""

    def __init__(
        self,
        paths: Sequence[Path] | None,
        reporter: Reporter,
        settings: Settings | None = None,
        unwritten: Mapping[Path, bytes] | None = None,
        changed_since: str | None = None,
    ) -> None:
        super().__init__(paths, settings, unwritten, changed_since)
        self._reporter = reporter

    def finish(self, result: Result, *, diff: bool = False) -> NoReturn:
        """Write the change or print its patch, report, and exit with the status."""
        result.errors[:0] = self.unlisted
        if result.changes and not diff and not result.is_held_back:
            try:
                self._write(result)
                result.written = True
            except SourceError as error:
                result.errors.append(error)
        result.root = self.settings.root
        result.patch = make_patch(result.changes, self.reader, result.root) if diff else None
        text.print_errors(self._err, result.errors)
        if self._reporter.format is Format.TEXT:
            _print_text(self._reporter.console(diff=diff), result)
        self._reporter.publish(result, text.summary(result))
        for note in (note for library in result.libraries for note in library.notes):
            self._note(note)
        raise typer.Exit(_status(result))

    def _write(self, result: Result) -> None:
        write_all(result.changes, self.codebase, self.reader)


def recover_aloud(root: Path) -> None:
    """Roll back an interrupted write, for a command that looks at files without a `Workbench`."""
    for note in recover(root):
        Terminal(stderr=True).print(f"note: {note}", soft_wrap=True)


def _print_text(console: Console, result: Result) -> None:
    shows_fixes = result.patch is None or result.line_checks
    text.print_entries(console, result, [e for e in result.entries if shows_fixes or not e.chosen])
    if result.line_checks:
        text.print_line_checks(console, result.line_checks)
    if result.verdict:
        from migrate.report.verdict import print_verdict  # Slow to import.

        print_verdict(console, result.verdict)
    text.print_summary(console, result)


def _status(result: Result) -> Status:
    if result.errors:
        return Status.ERROR
    pending = result.refused or (result.changes and not result.written)
    remains = pending or not all(map(result.is_applied, result.entries))
    failed = any(each and not each.passed for each in (result.verdict, result.line_checks))
    return Status.REMAINS if remains or failed else Status.DONE
