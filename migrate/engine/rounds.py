"""Apply rules in rounds, until another pass changes nothing."""

from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Finding, Fix, Language, Rule, Safety, SourceError
from migrate.engine.batch import Batch, needed
from migrate.engine.exemptions import Exemptions
from migrate.engine.frontends import apply_fixes, check_final
from migrate.engine.locate import Locator, Progress
from migrate.results import Entry, Placer, Result
from migrate.sources import FileReader, is_notebook, language_of
from migrate.steps import FixId, Guesses, Step

_MAX_ROUNDS = 40
"""Each round settles one level of nested sites."""
_MAX_GROWTH = 50
"""Stops a rule that feeds on its own output long before the rounds run out."""


def check(
    codebase: Codebase,
    reader: FileReader,
    rules: Sequence[Rule],
    progress: Progress,
    exemptions: Exemptions | None = None,
) -> Result:
    """Report the sites without fixing any."""
    exemptions = exemptions or Exemptions(reader)
    return _Attempt(codebase, reader, Locator(rules), progress, exemptions, ()).run(())


def migrate(
    codebase: Codebase,
    reader: FileReader,
    rules: Sequence[Rule],
    progress: Progress,
    exemptions: Exemptions | None = None,
    *,
    unsafe: bool = False,
    withheld: Collection[FixId] = (),
    confirmed: Collection[FixId] | None = None,
) -> Result:
    """Work out every new content, without the `withheld` fixes.

    With `confirmed`, rules guess too: those guesses count as findings, and the rest are listed.
    A file that goes wrong is an error and stays as it is.
    """
    allowed = (Safety.SAFE, Safety.UNSAFE) if unsafe else (Safety.SAFE,)
    locator, exemptions = Locator(rules), exemptions or Exemptions(reader)
    failures: dict[Path, SourceError] = {}
    while True:
        # Other files may rest on the change to a file that failed, so start again without it.
        attempt = _Attempt(codebase, reader, locator, progress, exemptions, {*failures}, confirmed)
        result = attempt.run(allowed, withheld)
        if not attempt.failures:
            result.errors += failures.values()
            return result
        failures |= attempt.failures


def _sparing_imports(finding: Finding, names: Set[str]) -> Finding:
    """The finding with a fix that removes no import of these names, or else without a fix."""
    fix = finding.fix
    if fix is None or names.isdisjoint(fix.releases):
        return finding
    if not fix.edits:
        message = f"{finding.message} (a magic or a shell line mentions the name)"
        return replace(finding, message=message, safety=Safety.MANUAL, fix=None)
    releases = tuple(each for each in fix.releases if each not in names)
    return replace(finding, fix=replace(fix, releases=releases))


class _Attempt:
    """One pass from the original files to a fixed point, leaving the `frozen` files unchanged."""

    def __init__(
        self,
        codebase: Codebase,
        reader: FileReader,
        locator: Locator,
        progress: Progress,
        exemptions: Exemptions,
        frozen: Collection[Path],
        confirmed: Collection[FixId] | None = None,
    ) -> None:
        self._codebase = codebase
        self._reader = reader
        self._locator = locator
        self._progress = progress
        self._exemptions = exemptions
        self._frozen = frozen
        self._confirmed = confirmed
        self._drafts: dict[Path, Draft] = {}
        self._result = Result(reader=reader)
        self.failures: dict[Path, SourceError] = {}

    def run(self, allowed: Collection[Safety], withheld: Collection[FixId] = ()) -> Result:
        """Apply the fixes of the allowed kinds. The result counts only if there are no failures."""
        paths: Iterable[Path] = self._codebase.paths
        for number in range(1, _MAX_ROUNDS + 2):
            findings = self._locate(paths, "Checking" if number == 1 else "Checking the result")
            batch = Batch(
                each
                for each in self._without(findings, withheld)
                if each.safety in allowed and each.path not in self._frozen
            )
            if not batch.findings:
                self._record(findings, chosen=False)
                self._check_results()
                break
            self._record(batch.findings, chosen=True)
            self._apply(batch, is_last=number > _MAX_ROUNDS)
            if self.failures:
                break
            paths = sorted({*(each.path for each in findings), *batch.fixes})
        self._result.entries = sorted(set(self._result.entries))
        return self._result

    def _without(self, findings: list[Finding], withheld: Collection[FixId]) -> list[Finding]:
        """The findings whose fix, which several may share, is not withheld."""
        paths = {name.path for name in withheld}
        barred = {
            id(each.fix)
            for each in findings
            if each.path in paths and FixId.of(each, self._draft(each.path)) in withheld
        }
        return [each for each in findings if id(each.fix) not in barred]

    def _check_results(self) -> None:
        for path, draft in self._drafts.items():
            try:
                check_final(path, draft)
            except SourceError as error:
                self.failures[path] = error

    def _locate(self, paths: Iterable[Path], label: str) -> list[Finding]:
        findings: list[Finding] = []
        for path in self._progress(list(paths), label):
            try:
                if not self._exemptions.spares(path, self._locator.rules):
                    data = self._result.changes.get(path) or self._reader.data(path)
                    findings += map(self._feasible, self._sites(path, data))
                    findings += map(self._feasible, self._confirmed_guesses(path, data))
            except SourceError as error:
                if path in self._drafts:
                    self.failures[path] = SourceError(path, f"not changed: {error.cause}")
                elif str(placed := self._placed(error)) not in map(str, self._result.errors):
                    self._result.errors.append(placed)
        return findings

    def _placed(self, error: SourceError) -> SourceError:
        """A line of a notebook's text is no line of the file, so name the cell instead."""
        if error.line and (notebook := self._reader.notebook(error.path)):
            cell, line = notebook.place(error.line)
            return SourceError(error.path, f"cell {cell}, line {line}: {error.cause}")
        return error

    def _sites(self, path: Path, data: bytes, *, guesses: bool = False) -> list[Finding]:
        found = self._locator.locate(path, data, self._view(path), guesses=guesses)
        return self._exemptions.sift(found, self._draft)

    def _view(self, path: Path) -> Codebase:
        """A Python file gets a view of its own. The others share one, with its index of headers."""
        return self._codebase.view() if language_of(path) is Language.PYTHON else self._codebase

    def _confirmed_guesses(self, path: Path, data: bytes) -> list[Finding]:
        """Note the file's open guesses, and return the others."""
        if self._confirmed is None or is_notebook(path):
            return []
        self._result.guesses.pop(path, None)
        found: dict[bool, list[Finding]] = {True: [], False: []}
        for guess in self._sites(path, data, guesses=True):
            found[FixId.of(guess, self._draft(path)) in self._confirmed].append(guess)
        if found[False]:
            self._result.guesses[path] = Guesses(self._draft(path), tuple(found[False]))
        return found[True]

    def _feasible(self, finding: Finding) -> Finding:
        """The finding, made manual if its fix needs a change to a file that must not change."""
        for path, _ in needed(finding.fix) if finding.fix else ():
            if path not in self._codebase.paths or path in self._frozen:
                message = (
                    f"{finding.message} (needs a change to {path}, which this run cannot make)"
                )
                return replace(finding, message=message, safety=Safety.MANUAL, fix=None)
        notebook = self._reader.notebook(finding.path)
        return _sparing_imports(finding, notebook.masked_words) if notebook else finding

    def _draft(self, path: Path) -> Draft:
        return self._drafts.get(path) or Draft(self._reader.text(path))

    def _record(self, findings: Sequence[Finding], *, chosen: bool) -> None:
        paths = {each.path for each in findings}
        placers = {path: Placer(self._draft(path), self._reader.notebook(path)) for path in paths}
        entries: list[Entry] = [placers[each.path].entry(each, chosen=chosen) for each in findings]
        self._result.entries += entries

    def _apply(self, batch: Batch, *, is_last: bool) -> None:
        findings: dict[Path, list[Finding]] = {path: [] for path in batch.fixes}
        for finding in batch.findings:
            findings[finding.path].append(finding)
        for path in self._progress(list(batch.fixes), "Rewriting"):
            try:
                if is_last or not self._advance(path, findings[path], batch.fixes[path]):
                    rules = sorted({each.rule for each in findings[path]})
                    cause = f"not changed, since the fixes never settle: {', '.join(rules)}"
                    raise SourceError(path, cause)
            except SourceError as error:
                self.failures[path] = error
        texts = {path: draft.text for path, draft in self._drafts.items()}
        self._codebase = self._codebase.with_texts(texts)

    def _advance(self, path: Path, findings: Sequence[Finding], fixes: Sequence[Fix]) -> bool:
        """Apply a round to one file. False if the file is not heading for a fixed point."""
        before = self._draft(path)
        draft = self._drafts[path] = apply_fixes(path, before, fixes, self._view(path))
        if draft.edits:
            self._result.changes[path] = self._reader.encode(path, draft)
        self._result.steps.setdefault(path, []).append(Step(before, tuple(findings), draft))
        has_effect = draft.text != before.text or any(fix.support for fix in fixes)
        return has_effect and len(draft.text) < _MAX_GROWTH * (len(draft.original) + 100)
