"""The steps that commands share: open the project, then verify, write, report and exit."""

import sys
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

import typer
from rich.console import Console

from codemods.codebase import Codebase
from codemods.model import Rule, SourceError
from codemods.refactorings.requests import Request
from codemods.releases import Releases
from migrate import engine
from migrate.cli.options import Format
from migrate.config import load_settings
from migrate.errors import Status
from migrate.report import text
from migrate.report.json import to_json
from migrate.report.patch import make_patch
from migrate.report.paths import shown
from migrate.report.progress import track
from migrate.report.verdict import print_verdict
from migrate.results import Result
from migrate.sources import FileReader, discover
from migrate.steps import FixId
from migrate.transaction import write_all
from migrate.verify.lines.verdict import LineChecks
from migrate.verify.verdict import Verdict


class Job:
    """One command's view of the project."""

    def __init__(self, paths: Sequence[Path] | None, report_format: Format) -> None:
        given = paths or [Path()]
        found = discover(given)
        self.settings = load_settings(given)
        self.reader = FileReader()
        self.codebase = Codebase(self.settings.root, found.files, self.reader, None, found.folders)
        self.unlisted = found.errors
        """Folders whose files could not be found."""
        self._format = report_format
        self._out, self._err = Console(highlight=False), Console(stderr=True, highlight=False)
        for link in found.outside:
            self._note(f"skipped {shown(link)}, a link that leads out of the given paths")

    def _note(self, message: str) -> None:
        self._err.print(f"note: {message}", markup=False, emoji=False, soft_wrap=True)

    def refactor(self, request: Request, command: str | None, *, unsafe: bool) -> Result:
        """Work out a refactoring. It is held back unless `command` runs alike before and after."""
        if self.unlisted:  # Uses that nobody can see would break.
            return Result()
        try:
            result = engine.result_of(request.perform(self.codebase, unsafe=unsafe), self.reader)
        except SourceError as error:
            return Result(errors=[error])
        if result.changes:
            self._note_other_uses(request.traces())
        if result.changes and command is not None:
            result.verdict = self._compare_trees(command, {}, result.changes)
            result.is_held_back = not result.verdict.passed
        return result

    def _note_other_uses(self, traces: Sequence[str]) -> None:
        """Name the project's files that hold any of the traces but lie outside the given paths."""
        root, given = self.settings.root, self.codebase.paths
        if not any(path.is_relative_to(root) for path in given):
            return
        for path in discover([root]).files:
            with suppress(SourceError):
                if path not in given and self.codebase.mentions(path, *traces):
                    self._note(f"{shown(path)} may have uses too, but is outside the given paths")

    def migrate_verified(
        self, rules: Sequence[Rule], releases: Releases, command: str, backend: str, *, unsafe: bool
    ) -> Result:
        """Work out the fixes that running the command does not contradict."""
        from migrate.verify.backend import check_backend
        from migrate.verify.lines.run import LineChecker  # This imports NumPy.
        from migrate.verify.sifting import Sifter

        check_backend(backend)
        named, timeout = {rule.name: rule for rule in rules}, self.settings.verify.timeout
        checker = LineChecker(self.codebase, named, releases.written_for, command, timeout, backend)

        def migrate(withheld: Collection[FixId], confirmed: Collection[FixId]) -> Result:
            project = self.codebase, self.reader, rules, track
            return engine.migrate(*project, unsafe=True, withheld=withheld, confirmed=confirmed)

        def check_lines(result: Result) -> LineChecks:
            with self._err.status("Checking the rewritten lines"):
                return checker.check(result)

        compare = partial(self._compare_trees, command)
        return Sifter(named, migrate, check_lines, compare, unsafe).sift()

    def _compare_trees(
        self, command: str, base: Mapping[Path, bytes], changes: Mapping[Path, bytes]
    ) -> Verdict:
        from migrate.verify.change import verify_change  # Imports NumPy.

        with self._err.status("Verifying"):
            return verify_change(self.settings.root, changes, command, self.settings.verify, base)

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
