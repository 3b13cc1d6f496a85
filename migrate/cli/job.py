"""The steps that commands share: open the project, then verify, write, report and exit."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import typer
from rich.console import Console

from codemods.codebase import Codebase
from codemods.model import SourceError
from migrate.cli.options import Format
from migrate.config import load_settings
from migrate.errors import Status, UserError
from migrate.report import text
from migrate.report.json import to_json
from migrate.report.patch import make_patch
from migrate.report.paths import shown
from migrate.report.verdict import print_verdict
from migrate.results import Result
from migrate.sources import FileReader, discover
from migrate.transaction import write_all


class Job:
    """One command's view of the project."""

    def __init__(self, paths: Sequence[Path] | None, report_format: Format) -> None:
        given = paths or [Path()]
        found = discover(given)
        self.settings = load_settings(given)
        self.reader = FileReader()
        self.codebase = Codebase(self.settings.root, found.files, self.reader)
        self.unlisted = found.errors
        """Folders whose files could not be found."""
        self._format = report_format
        self._out, self._err = Console(highlight=False), Console(stderr=True, highlight=False)
        for link in found.outside:
            self._note(f"skipped {shown(link)}, a link that leads out of the given paths")

    def _note(self, message: str) -> None:
        self._err.print(f"note: {message}", markup=False, emoji=False, soft_wrap=True)

    def note_other_mentions(self, names: Sequence[str]) -> None:
        """Name the project's files that use these attributes but lie outside the given paths."""
        root, given = self.settings.root, self.codebase.paths
        if not any(path.is_relative_to(root) for path in given):
            return
        for path in discover([root]).files:
            with suppress(SourceError):
                if path not in given and self.codebase.mentions(path, *(f".{n}" for n in names)):
                    self._note(f"{shown(path)} may have uses too, but is outside the given paths")

    def verify(self, result: Result, command: str | None, caveat: str | None = None) -> None:
        """Run the command before and after the change. `caveat` goes with a failure."""
        if command is None or not result.changes:
            return
        from migrate.verify.change import verify_change  # Imports NumPy.

        if not command.strip():
            raise UserError("--verify needs a command")
        with self._err.status("Verifying"):
            verdict = verify_change(
                self.settings.root, result.changes, command, self.settings.verify
            )
        if caveat and not verdict.passed:
            verdict = replace(verdict, notes=(*verdict.notes, caveat))
        result.verdict = verdict

    def finish(self, result: Result, *, diff: bool = False) -> NoReturn:
        """Write the change or print its patch, report, and exit with the status."""
        result.errors[:0] = self.unlisted
        if result.changes and not diff and (result.verdict is None or result.verdict.passed):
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
            console, entries = self._err, [entry for entry in entries if not entry.chosen]
        text.print_entries(console, result, entries)
        if result.verdict:
            print_verdict(console, result.verdict)
        text.print_summary(console, result)


def _status(result: Result) -> Status:
    if result.errors:
        return Status.ERROR
    pending = result.refused or (result.changes and not result.written)
    remains = pending or not all(map(result.is_applied, result.entries))
    return Status.REMAINS if remains else Status.DONE
