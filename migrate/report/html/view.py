"""A result arranged as the page shows it: a headline, totals, and findings by file."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from codemods.edits import LINE_BREAK
from codemods.model import Safety
from migrate.report.html.diffs import Row, other_rows, site_rows
from migrate.report.text import counted
from migrate.results import Entry, Result
from migrate.sources import is_notebook
from migrate.verify.lines.verdict import Kind, LineVerdict

_MAX_SCRIPT = 20_000
_MAX_ALL_SCRIPTS = 1_000_000


class State(Enum):
    """What became of a finding, with its label, its tone on the page and the way forward."""

    FIXED = "fixed", "good", "written to the files"
    UNWRITTEN = "not written", "info", "in the change, which was not written"
    SAFE = "safe fix", "info", "fixable with `run`"
    UNSAFE = "unsafe fix", "warn", "fixable with `run --unsafe-fixes`"
    MANUAL = "manual", "bad", "to do by hand"
    DROPPED = "dropped", "bad", "the run contradicted the fix"
    BLOCKS = "blocks", "bad", "stops the refactoring"

    def __init__(self, label: str, tone: str, advice: str) -> None:
        self.label, self.tone, self.advice = label, tone, advice


@dataclass(frozen=True)
class Site:
    """A finding with its diff and its evidence."""

    entry: Entry
    state: State
    rows: list[Row]
    verdict: LineVerdict | None
    shows_script: bool


@dataclass(frozen=True)
class File:
    """A file that has findings or changes."""

    path: Path
    sites: list[Site]
    states: Counter[State]
    other_rows: list[Row]
    """Changes that the sites do not show, such as imports and helpers."""


class View:
    """What the template needs beyond the result itself."""

    def __init__(self, result: Result) -> None:
        self._result = result
        self._script_room = _MAX_ALL_SCRIPTS
        sites = [self._site(entry) for entry in sorted(result.entries)]
        by_path: defaultdict[Path, list[Site]] = defaultdict(list)
        by_rule: defaultdict[str, Counter[State]] = defaultdict(Counter)
        for site in sites:
            by_path[site.entry.path].append(site)
            by_rule[site.entry.rule][site.state] += 1
        self.files = [self._file(p, by_path[p]) for p in sorted({*by_path, *result.changes})]
        self.rules = dict(sorted(by_rule.items(), key=lambda item: (-item[1].total(), item[0])))
        self.states = Counter(site.state for site in sites)
        kinds = Counter(site.verdict.kind for site in sites if site.verdict)
        self.verdicts = {kind: kinds[kind] for kind in Kind if kinds[kind]}

    @property
    def headline(self) -> str:
        """What is done and what is left, and whether something went wrong."""
        result, progress = self._result, self._progress()
        if any(each and not each.passed for each in (result.verdict, result.line_checks)):
            return f"{progress or 'No findings'}; verification failed"
        if result.errors:
            return f"{progress or 'No findings'}; {counted(len(result.errors), 'error')}"
        return progress or "Nothing to migrate"

    def _progress(self) -> str:
        result, total, fixed = self._result, self.states.total(), self.states[State.FIXED]
        if self.states[State.BLOCKS]:
            return f"Refused: {counted(self.states[State.BLOCKS], 'blocking site')}"
        if fixed:
            return f"{fixed:,} fixed, {f'{total - fixed:,}' if fixed < total else 'none'} left"
        if total:
            return f"{total:,} finding{'s' * (total != 1)} left"
        if result.changes:
            files = counted(len(result.changes), "file")
            return f"{files} {'changed' if result.written else 'to change'}"
        return ""

    def _site(self, entry: Entry) -> Site:
        verdict = self._result.line_verdict(entry)
        size = len(verdict.script) if verdict else 0
        shows_script = 0 < size <= min(_MAX_SCRIPT, self._script_room)
        self._script_room -= size * shows_script
        return Site(entry, self._state(entry, verdict), site_rows(entry), verdict, shows_script)

    def _state(self, entry: Entry, verdict: LineVerdict | None) -> State:
        if entry.blocks:
            return State.BLOCKS
        if entry.chosen:
            return State.FIXED if self._result.written else State.UNWRITTEN
        if verdict and verdict.forbids_fix:
            return State.DROPPED
        return _BY_SAFETY[entry.safety]

    def _file(self, path: Path, sites: list[Site]) -> File:
        rows: list[Row] = []
        if path in self._result.changes and is_notebook(path):  # Show the lines of the file itself.
            versions = self._result.reader.data(path), self._result.changes[path]
            old, new = (_lines(each.decode()) for each in versions)
            rows += other_rows(old, new, [])
        elif path in self._result.changes:
            old, new = map(_lines, self._result.texts(path))
            rows += other_rows(old, new, [site.entry for site in sites if site.entry.chosen])
        return File(path, sites, Counter(site.state for site in sites), rows)


_BY_SAFETY = {Safety.SAFE: State.SAFE, Safety.UNSAFE: State.UNSAFE, Safety.MANUAL: State.MANUAL}


def _lines(text: str) -> list[str]:
    lines = LINE_BREAK.split(text)
    return lines if lines[-1] else lines[:-1]
