"""`--format gitlab`: a code quality report."""

from pathlib import Path

from migrate.fingerprint import project_path
from migrate.report.escaping import legible
from migrate.report.json import Data, dumps
from migrate.report.notices import Level, Notice, notices
from migrate.report.paths import repository_root
from migrate.results import Result

_SEVERITIES = {
    Level.SETTLED: "info",
    Level.FIXABLE: "minor",
    Level.MANUAL: "major",
    Level.ERROR: "critical",
}


def render(result: Result) -> str:
    """The format knows no closed issues, so a fixed site is listed only for its verdict."""
    base = repository_root(result.root)
    listed = [each for each in notices(result) if each.level is not Level.SETTLED or each.verdict]
    return dumps([_issue(notice, base) for notice in listed])


def _issue(notice: Notice, base: Path) -> Data:
    begin = notice.line or 1
    end = notice.entry.end[0] if notice.line and notice.entry else begin
    return {
        "check_name": legible(notice.rule),
        "description": legible(notice.message),
        "severity": _SEVERITIES[notice.level],
        "fingerprint": notice.fingerprint,
        "location": {
            "path": legible(project_path(notice.path or base, base)),
            "lines": {"begin": begin, "end": end},
        },
    }
