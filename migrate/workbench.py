"""Work out a change to a project, and verify it. Nothing here writes or reports a result."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.codebase import Codebase
from codemods.model import Rule, SourceError
from codemods.releases import Releases
from migrate import engine
from migrate.assumptions import Assumptions
from migrate.changed import changed_files
from migrate.config import Settings, load_settings
from migrate.engine.exemptions import Exemptions
from migrate.report.paths import shown
from migrate.report.progress import track
from migrate.report.terminal import Terminal
from migrate.results import Result
from migrate.selection import Selection, known_rules, with_rule_files
from migrate.sources import FileReader, discover, is_notebook
from migrate.sources.discovery import is_within
from migrate.sources.exclusion import Exclusion
from migrate.steps import FixId
from migrate.transaction import recover
from migrate.verify.system import check_system

if TYPE_CHECKING:
    from codemods.refactorings.requests import Request
    from migrate.cache import Cache
    from migrate.review import Review
    from migrate.verify.lines.verdict import LineChecks
    from migrate.verify.verdict import Verdict


class Workbench:
    """One view of the project: the files on disk, under any changes that are not yet written."""

    _is_quiet = False
    """Whether to keep notes and progress off stderr."""

    def __init__(
        self,
        paths: Sequence[Path] | None,
        settings: Settings | None = None,
        unwritten: Mapping[Path, bytes] | None = None,
        changed_since: str | None = None,
    ) -> None:
        given = paths or [Path()]
        self.settings = settings or load_settings(given)
        self._err = Terminal(stderr=True, quiet=self._is_quiet)
        for note in recover(self.settings.root):
            self._note(note)
        self._given = given
        self._unwritten = dict(unwritten or {})
        found = discover(given, Exclusion(self.settings.root, self.settings.files), self._unwritten)
        self.reader = FileReader(self._unwritten)
        self.codebase = Codebase(self.settings.root, found.files, self.reader, None, found.folders)
        only = None if changed_since is None else changed_files(given, changed_since)
        self._exemptions = Exemptions(self.reader, self.settings.per_file_ignores, only)
        self.unlisted = found.errors
        """Folders whose files could not be found."""
        self._track = partial(track, self._err)
        self._means = engine.Means()
        """For the rules that were selected last."""
        self.review: Review | None = None
        """If set, only the fixes of rules that it accepts are made."""
        for link in found.outside:
            self._note(f"skipped {shown(link)}, a link that leads out of the given paths")

    def _note(self, message: str, label: str = "note") -> None:
        self._err.print(f"{label}: {message}", soft_wrap=True)

    def add_rules(self, files: Sequence[Path]) -> None:
        """Count the rules of these files among the project's own."""
        self.settings = with_rule_files(self.settings, files)

    def has_examined(self, path: Path) -> bool:
        """Whether rules look at the file, or would if it had not been deleted."""
        only = self._exemptions.only
        is_deleted = is_within(path, self.codebase.folders) and not os.path.lexists(path)
        return (path in self.codebase.paths or is_deleted) and (only is None or path in only)

    def refactor(self, request: Request, command: str | None, *, unsafe: bool) -> Result:
        """Work out a refactoring. It is held back unless `command` runs alike before and after."""
        if self.unlisted:  # Uses that nobody can see would break.
            return Result()
        paths = [path for path in self.codebase.paths if not is_notebook(path)]
        codebase = Codebase(self.codebase.root, paths, self.reader, None, self.codebase.folders)
        try:
            with engine.blaming_depth(codebase):
                outcome = request.perform(codebase, unsafe=unsafe)
            result = engine.result_of(outcome, self.reader)
        except SourceError as error:
            return Result(errors=[error])
        if result.changes:
            self._note_other_uses(request.traces())
        if result.changes and command is not None:
            result.verdict = self._compare_trees(command, {}, result.changes, outcome.boundaries)
            result.is_held_back = not result.verdict.passed
        return result

    def _note_other_uses(self, traces: Sequence[str]) -> None:
        """Name the project's files that hold any of the traces but that this run may not change."""
        root, given = self.settings.root, self.codebase.paths
        if not any(path.is_relative_to(root) for path in given):
            return
        for path in discover([root]).files:
            with suppress(SourceError):
                if path not in given and self.codebase.mentions(path, *traces):
                    is_excluded = is_within(path, self.codebase.folders)
                    why = "excluded" if is_excluded else "outside the given paths"
                    self._note(f"{shown(path)} may have uses too, but is {why}")
                elif is_notebook(path) and self.codebase.mentions(path, *traces):
                    self._note(f"{shown(path)} may have uses too, but is a notebook")

    def check(self, selection: Selection) -> Result:
        """Find the sites of the selected rules, without working out the change."""
        assumptions, rules = self._rules(selection)
        result = engine.check(
            self.codebase, self.reader, rules, self._track, self._exemptions, self._means
        )
        self._warn_of_comments()
        result.rehearsals = partial(self._rehearsals, rules)
        result.libraries = assumptions.report(rules, result.entries)
        result.summaries = {rule.name: rule.summary for rule in rules}
        return result

    def migrate(
        self, selection: Selection, command: str | None, backend: str = "numpy", *, unsafe: bool
    ) -> Result:
        """Work out the fixes of the selected rules that `command` does not contradict."""
        assumptions, rules = self._rules(selection)
        if command is None:
            result = self._fixes(rules, unsafe=unsafe)
            if self.review is None:
                result.rehearsals = partial(self._rehearsals, rules)
        else:
            result = self._sifted(rules, assumptions.releases, command, backend, unsafe=unsafe)
        self._warn_of_comments()
        result.libraries = assumptions.report(rules, result.entries)
        result.summaries = {rule.name: rule.summary for rule in rules}
        return result

    def _warn_of_comments(self) -> None:
        known = cache(partial(known_rules, self.settings))
        for path, line, mistake in self._exemptions.mistakes(known):
            notebook = self.reader.notebook(path)
            place = "cell {}:{}".format(*notebook.place(line)) if notebook else line
            self._note(f"{shown(path)}:{place}: {mistake}", "warning")

    def _rules(self, selection: Selection) -> tuple[Assumptions, list[Rule]]:
        assumptions = Assumptions.of(self.settings, selection.target, selection.written_for)
        rules = selection.rules(self.settings, assumptions.releases)
        self._means = engine.Means(self.settings.jobs, self._cache(rules, assumptions.releases))
        return assumptions, rules

    def _cache(self, rules: Sequence[Rule], releases: Releases) -> Cache | None:
        if not self.settings.uses_cache or self._unwritten or not self.codebase.paths:
            return None
        from migrate.cache import Cache

        given = sorted(map(os.path.abspath, self._given))
        context = given, self.settings.make_tensor, releases
        return Cache.open(self.codebase, self.reader, rules, *context)

    def _fixes(
        self,
        rules: Sequence[Rule],
        withheld: Collection[FixId] = (),
        confirmed: Collection[FixId] | None = None,
        *,
        unsafe: bool,
    ) -> Result:
        def migrate(without: Collection[FixId]) -> Result:
            project = self.codebase, self.reader, rules, self._track, self._exemptions, self._means
            return engine.migrate(*project, unsafe=unsafe, withheld=without, confirmed=confirmed)

        return self.review.settle(migrate, withheld) if self.review else migrate(withheld)

    def _rehearsals(self, rules: Sequence[Rule]) -> Iterator[Result]:
        """The safe fixes go first and alone, so that none of them comes to need an unsafe one."""
        return (self._fixes(rules, unsafe=unsafe) for unsafe in (False, True))

    def _sifted(
        self, rules: Sequence[Rule], releases: Releases, command: str, backend: str, *, unsafe: bool
    ) -> Result:
        check_system()
        from migrate.verify.backend import check_backend
        from migrate.verify.lines.run import LineChecker  # This imports NumPy.
        from migrate.verify.sifting import Sifter

        check_backend(backend)
        named, timeout = {rule.name: rule for rule in rules}, self.settings.verify.timeout
        checker = LineChecker(self.codebase, named, releases.written_for, command, timeout, backend)

        def check_lines(result: Result) -> LineChecks:
            with self._err.working("Checking the rewritten lines"):
                return checker.check(result, self._unwritten)

        compare = partial(self._compare_trees, command)
        return Sifter(
            named, partial(self._fixes, rules, unsafe=True), check_lines, compare, unsafe
        ).sift()

    def _compare_trees(
        self,
        command: str,
        base: Mapping[Path, bytes],
        changes: Mapping[Path, bytes],
        boundaries: Collection[str] = (),
    ) -> Verdict:
        check_system()
        from migrate.verify.change import verify_change  # Imports NumPy.

        old, new = {**self._unwritten, **base}, {**self._unwritten, **changes}
        with self._err.working("Verifying"):
            return verify_change(
                self.settings.root, new, command, self.settings.verify, old, boundaries
            )
