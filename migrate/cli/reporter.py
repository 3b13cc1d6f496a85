"""`--format` and `--output`: which report a command makes, and where it goes."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.text import Text

from migrate.errors import UserError
from migrate.report.escaping import fenced
from migrate.report.formats import Format, render
from migrate.report.paths import shown
from migrate.report.terminal import Terminal, harmless
from migrate.report.text import line_check_counts, plain
from migrate.results import Result
from migrate.sources import language_of


class Reporter:
    """Sends one command's report to stdout or to a file."""

    def __init__(self, report_format: Format = Format.TEXT, output: Path | None = None) -> None:
        """Raises `UserError` at once if the file cannot be written, so that no work is lost."""
        self.format = report_format
        self._output = None if output == Path("-") else output
        self._text = io.StringIO()
        if self._output:
            _prepare(self._output)

    def console(self, *, diff: bool = False) -> Console:
        """Where to print the text report. With `--diff` the patch takes its place."""
        if self.format is not Format.TEXT:
            return Terminal(quiet=True)
        if self._output and not diff:
            return Terminal(self._text)
        return Terminal(stderr=diff)

    def publish(
        self, result: Result, summary: str, to_json: Callable[[], str] | None = None
    ) -> None:
        """Finish the report. `to_json` is for a command whose JSON has a shape of its own."""
        is_text, patch = self.format is Format.TEXT, result.patch
        if is_text:
            report = _encoded(self._text.getvalue()) if patch is None else patch
        elif to_json and self.format is Format.JSON:
            report = _encoded(to_json() + "\n")
        else:
            document = render(self.format, result).removesuffix("\n")
            report = _encoded(document and document + "\n")
        if self._output is None:
            _print(fenced(report) if is_text else report)
            return
        with _blaming(self._output):
            self._output.write_bytes(report)
        if patch and not is_text:
            _print(fenced(patch))
        is_summed_up = is_text and patch is not None
        lines = [f"Wrote {shown(self._output)}."]
        for line in lines if is_summed_up else [*_evidence(result), summary, *lines]:
            Terminal(stderr=True).print(Text(plain(line)), soft_wrap=True)


def _evidence(result: Result) -> Iterator[str]:
    """What the terminal must say of line checks, or the exit status would have no visible cause."""
    if checks := result.line_checks:
        if checks.status:
            yield f"The command failed with status {checks.status}."
        yield from (f"Nothing proved: {each}" for each in checks.problems)
        yield line_check_counts(checks)


def _encoded(report: str) -> bytes:
    return report.encode(errors="backslashreplace")


def _print(data: bytes) -> None:
    """Bytes, since neither a patch nor a document depends on the locale."""
    if sys.stdout.isatty():  # A screen would act on the control codes in a file's text.
        sys.stdout.write(harmless(data.decode(errors="replace").replace("\r\n", "\n")))
        sys.stdout.flush()
        return
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _prepare(path: Path) -> None:
    """Make the folders, and see that the file may be written, without changing it."""
    for each in (path, Path(os.path.realpath(path))):
        if language_of(each) or each.suffix == ".toml":
            raise UserError(f"--output {path}: a report never replaces source code or settings")
    with _blaming(path):
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            path.resolve().unlink()
        elif not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
        raise UserError(f"--output {path}: cannot write: {cause}") from None
