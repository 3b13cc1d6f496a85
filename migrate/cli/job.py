"""The steps that commands share: write the change, report and exit."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import typer
from rich.console import Console

from codemods.model import SourceError
from migrate.cli.options import Format
from migrate.errors import Status
from migrate.report import text
from migrate.report.json import to_json
from migrate.report.patch import make_patch
from migrate.report.verdict import print_verdict
from migrate.results import Result
from migrate.transaction import write_all
from migrate.workbench import Workbench


class Job(Workbench):
    """One command's view of the project."""

    def __init__(self, paths: Sequence[Path] | None, report_format: Format) -> None:
        super().__init__(paths)
        self._format = report_format
        self._out = Console(highlight=False)

    def finish(self, result: Result, *, diff: bool = False) -> NoReturn:
        """Write the change or print its patch, report, and exit with the status."""
        result.errors[:0] = self.unlisted
        if result.changes and not diff and not result.is_held_back:
            try:
                write_all(result.changes, self.codebase, self.reader)
                result.written = True
            except SourceError as error:
                result.errors.append(error)
        patch = make_patch(result.changes, self.reader, self.settings.root) if diff else None
        text.print_errors(self._err, result.errors)
        if self._format is Format.JSON:
            print(to_json(result, patch))
        else:
            self._print_text(result, patch)
        for note in (note for library in result.libraries for note in library.notes):
            self._note(note)
        raise typer.Exit(_status(result))

    def _print_text(self, result: Result, patch: bytes | None) -> None:
        console, entries = self._out, result.entries
        if patch is not None:
            sys.stdout.buffer.write(patch)
            sys.stdout.buffer.flush()
            console, entries = self._err, [e for e in entries if result.line_checks or not e.chosen]
        text.print_entries(console, result, entries)
        if result.line_checks:
            text.print_line_checks(console, result.line_checks)
        if result.verdict:
            print_verdict(console, result.verdict)
        text.print_summary(console, result)


def _status(result: Result) -> Status:
    if result.errors:
        return Status.ERROR
    pending = result.refused or (result.changes and not result.written)
    remains = pending or not all(map(result.is_applied, result.entries))
    failed = any(each and not each.passed for each in (result.verdict, result.line_checks))
    return Status.REMAINS if remains or failed else Status.DONE
