"""What `run` and `check` share: options over settings, standard input and the baseline."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

import typer

from migrate.baseline import Baseline
from migrate.cli.job import Effort, Job, recover_aloud
from migrate.cli.reporter import Reporter
from migrate.config import Settings, load_settings
from migrate.errors import Status, UserError
from migrate.report import text
from migrate.report.paths import shown
from migrate.results import Result
from migrate.sources import language_of
from migrate.sources.patterns import Patterns

_STDIN = Path("-")
_COMMA_OUTSIDE_BRACES = re.compile(r",(?![^{]*\})")


@dataclass(frozen=True, kw_only=True)
class Scope:
    """The options that say what to look at, as they were given. None leaves it to the settings."""

    config: Path | None = None
    exclude: Sequence[str] | None = None
    extend_exclude: Sequence[str] | None = None
    force_exclude: bool | None = None
    respect_gitignore: bool | None = None
    stdin_filename: Path | None = None
    changed_since: str | None = None
    baseline: Path | None = None
    no_baseline: bool = False
    write_baseline: Path | None = None

    def settings(self, paths: Sequence[Path]) -> Settings:
        """The project's settings, under these options."""
        settings = load_settings(paths, self.config)
        files = settings.files
        if self.exclude is not None:
            files = replace(files, exclude=(_patterns(self.exclude, "--exclude"),))
        if self.extend_exclude is not None:
            more = _patterns(self.extend_exclude, "--extend-exclude")
            files = replace(files, extend_exclude=(*files.extend_exclude, more))
        if self.force_exclude is not None:
            files = replace(files, force_exclude=self.force_exclude)
        if self.respect_gitignore is not None:
            files = replace(files, respect_gitignore=self.respect_gitignore)
        baseline = None if self.no_baseline else self.baseline or settings.baseline
        return replace(settings, files=files, baseline=self.write_baseline or baseline)

    def piped_file(self, paths: Sequence[Path]) -> Path | None:
        """The real path that standard input stands for, if it is to be read."""
        if _STDIN not in paths and self.stdin_filename is None:
            return None
        if set(paths) - {_STDIN}:
            raise UserError("standard input cannot be combined with other paths")
        if self.changed_since is not None:
            raise UserError("standard input cannot be combined with --changed-since")
        path = Path(os.path.realpath(self.stdin_filename or "<stdin>.py"))
        if not language_of(path) or os.path.isdir(path):
            raise UserError(f"--stdin-filename {self.stdin_filename}: not a source file's name")
        return path


def _patterns(options: Sequence[str], where: str) -> Patterns:
    globs = [glob.strip() for option in options for glob in _COMMA_OUTSIDE_BRACES.split(option)]
    return Patterns.of_setting(Path.cwd(), filter(None, globs), where)


class RuleJob(Job):
    """A command that applies rules."""

    def __init__(
        self, paths: Sequence[Path] | None, reporter: Reporter, scope: Scope, effort: Effort
    ) -> None:
        self.piped = scope.piped_file(paths or ())
        given = [self.piped] if self.piped else paths or [Path()]
        settings = effort.over(scope.settings(given))
        recover_aloud(settings.root)  # The baseline may be among the files.
        self._is_recording = scope.write_baseline is not None
        self._baseline = settings.baseline and Baseline.read(
            settings.baseline, settings, may_be_new=self._is_recording
        )
        unwritten = {self.piped: sys.stdin.buffer.read()} if self.piped else None
        super().__init__(given, reporter, settings, unwritten, scope.changed_since)

    def allows_unsafe(self, option: bool | None) -> bool:
        """Whether unsafe fixes are on, by the option or else by the settings."""
        return self.settings.unsafe_fixes if option is None else option

    def finish(self, result: Result, *, diff: bool = False) -> NoReturn:
        """Report what the baseline does not know, or else record it all there."""
        failed = {error.path for error in result.errors}

        def examined(path: Path, rule: str) -> bool:
            return rule in result.summaries and path not in failed and self.has_examined(path)

        if self._baseline and self._is_recording:
            self._baseline.record(result.entries, examined)
            self._finish_recording(result, self._baseline.file)
        if self._baseline:
            self._baseline.hide(result, examined)
        super().finish(result, diff=diff)

    def finish_fixing(self, result: Result, *, diff: bool) -> NoReturn:
        """Like `finish`, but source from standard input goes to stdout, and the report does not."""
        if diff or not self.piped:
            self.finish(result, diff=diff)
        sys.stdout.buffer.write(result.changes.get(self.piped, self.reader.data(self.piped)))
        sys.stdout.buffer.flush()
        with redirect_stdout(sys.stderr):
            self.finish(result)

    def _write(self, result: Result) -> None:
        if not self.piped:
            super()._write(result)

    def _finish_recording(self, result: Result, file: Path) -> NoReturn:
        errors = [*self.unlisted, *result.errors]
        text.print_errors(self._err, errors)
        print(f"Recorded {text.counted(len(result.entries), 'finding')} in {shown(file)}.")
        raise typer.Exit(Status.ERROR if errors else Status.DONE)
