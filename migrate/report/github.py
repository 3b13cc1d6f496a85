"""`--format github`: workflow commands, which GitHub Actions turns into annotations."""

from pathlib import Path

from migrate.fingerprint import project_path
from migrate.report.escaping import defused, legible
from migrate.report.notices import TOOL, Level, Notice, notices
from migrate.report.paths import repository_root
from migrate.results import Result

_COMMANDS = {
    Level.SETTLED: "notice",
    Level.FIXABLE: "warning",
    Level.MANUAL: "error",
    Level.ERROR: "error",
}
_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(result: Result) -> str:
    """One command a line."""
    base = repository_root(result.root)
    return "\n".join(_command(notice, base) for notice in notices(result))


def _command(notice: Notice, base: Path) -> str:
    path = notice.path and project_path(notice.path, base)
    properties = {"title": f"{TOOL} ({notice.rule})", "file": path, "line": notice.line}
    if notice.line and (entry := notice.entry):
        end_line, end_column = entry.end
        properties["endLine"] = end_line
        if end_line == entry.line:  # GitHub takes columns only within one line.
            properties |= {"col": entry.column, "endColumn": end_column}
    listed = ",".join(
        f"{name}={legible(str(value)).translate(_PROPERTY)}"
        for name, value in properties.items()
        if value
    )
    # The log shows nothing but the message, so that names the place too.
    place = ":".join(str(each) for each in (path, notice.line) if each)
    message = legible(f"{place}: " * bool(place) + notice.message)
    return f"::{_COMMANDS[notice.level]} {listed}::{defused(message).translate(_MESSAGE)}"
