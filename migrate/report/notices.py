"""Everything that a result has to say, as the one flat list that the formats for CI share."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from codemods.model import Safety, SourceError
from migrate.fingerprint import fingerprints
from migrate.report.verdict import conclusion
from migrate.results import Entry, Result
from migrate.steps import FixId
from migrate.verify.lines.verdict import LineVerdict

TOOL = "tensor-migrate"
VERIFY_RULE = "verify"
_ERROR_RULE = "error"
_FIXES = {
    Safety.SAFE: "safe fix",
    Safety.UNSAFE: "unsafe fix",
    Safety.MANUAL: "manual",
}


class Level(Enum):
    """What a notice asks of its reader."""

    SETTLED = auto()
    """Nothing: a fix was written, or a verification passed."""
    FIXABLE = auto()
    MANUAL = auto()
    """It has no fix, blocks a refactoring, or is a verification that failed."""
    ERROR = auto()
    """Something could not be processed."""


@dataclass(frozen=True)
class Notice:
    """A finding, a difference, the outcome of a verification, or an error."""

    rule: str
    level: Level
    message: str
    """With the kind of fix and the verdict of a line check."""
    path: Path | None = None
    """None if it is about the whole run."""
    line: int | None = None
    entry: Entry | None = None
    """The site, if it is one."""
    verdict: LineVerdict | None = None
    fingerprint: str = ""


def notices(result: Result) -> list[Notice]:
    """The findings first, then what verification says, then the errors."""
    found = [
        *(_finding(result, entry) for entry in result.entries),
        *_tree_comparison(result),
        *_checked_command(result),
        *map(_error, result.errors),
    ]
    sites = [each.entry or _stand_in(each, result.root) for each in found]
    return [
        replace(notice, fingerprint=fingerprint)
        for notice, fingerprint in zip(found, fingerprints(sites, result.root), strict=True)
    ]


def _finding(result: Result, entry: Entry) -> Notice:
    verdict = result.line_verdict(entry)
    if result.is_applied(entry):
        level, label = Level.SETTLED, "fixed"
    elif entry.blocks:
        level, label = Level.MANUAL, "blocks"
    else:
        is_manual = entry.safety is Safety.MANUAL or (verdict and verdict.forbids_fix)
        level, label = Level.MANUAL if is_manual else Level.FIXABLE, _FIXES[entry.safety]
    message = f"Step {entry.step}: " * bool(entry.step) + f"{entry.message} [{label}]"
    if verdict:
        message += f"\nLine check: {verdict.summary}"
    site = entry if entry.source else None  # A step of a plan may be open without having one.
    if entry.cell:  # These formats count the lines of the file, which are not those of a cell.
        message = f"{entry.position}: {message}"
        return Notice(entry.rule, level, message, entry.path, None, site, verdict)
    return Notice(entry.rule, level, message, entry.path, entry.line, site, verdict)


def _tree_comparison(result: Result) -> Iterator[Notice]:
    verdict = result.verdict
    if verdict is None:
        return
    for difference in verdict.differences:
        notice = Notice(VERIFY_RULE, Level.MANUAL, difference.message)
        if place := difference.location:
            notice = replace(notice, path=result.root / place.path, line=place.line)
        yield notice
    if verdict.passed or not verdict.differences:
        level = Level.SETTLED if verdict.passed else Level.MANUAL
        yield Notice(VERIFY_RULE, level, f"{conclusion(verdict).plain}\n{verdict.stderr}".strip())


def _checked_command(result: Result) -> Iterator[Notice]:
    checks = result.line_checks
    if checks is None:
        return
    if checks.status:
        message = f"The command failed with status {checks.status}.\n{checks.output}"
        yield Notice(VERIFY_RULE, Level.MANUAL, message.strip())
    for problem in checks.problems:
        yield Notice(VERIFY_RULE, Level.MANUAL, f"Nothing proved: {problem}")


def _error(error: SourceError) -> Notice:
    return Notice(_ERROR_RULE, Level.ERROR, error.cause, error.path, error.line)


def _stand_in(notice: Notice, root: Path) -> Entry:
    """What to take the fingerprint of. Not the message, which may hold lines and values."""
    path, rule = notice.path or root, notice.rule
    name = FixId(path, 0, 0, rule)
    return Entry(path, notice.line or 1, 1, rule, notice.message, Safety.MANUAL, ("",), 0, name)
