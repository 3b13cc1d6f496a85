"""Rules that installed packages offer under the entry point group `tensor_migrate.rules`."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.codebase import Codebase
from codemods.model import Finding, Rule, Safety, SourceError
from migrate.errors import UserError
from migrate.own_rules.entry_points import entry_points
from migrate.own_rules.model import OwnRule, check_name
from migrate.own_rules.reading import read_rules

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "tensor_migrate.rules"


def installed_rules() -> Iterator[list[OwnRule]]:
    """The rules of each plug-in."""
    for entry in entry_points(GROUP):
        owner = f" of {entry.dist.name}" if entry.dist else ""
        source = f"plug-in `{entry.name} = {entry.value}`{owner}"
        try:
            with redirect_stdout(sys.stderr):  # What it prints must not end up in a report.
                rules = list(_rules(_load(entry), source))
        except UserError as error:
            raise UserError(f"{source}: {error}") from None
        except (Exception, SystemExit) as error:
            raise UserError(f"{source} failed to load: {_described(error)}") from None
        yield rules


def _load(entry: EntryPoint) -> object:
    """`package:name.toml` is a file in the package, which is found without importing it."""
    if not (entry.attr or "").endswith(".toml"):
        return entry.load()
    package, *folders = entry.module.split(".")
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise UserError(f"there is no package `{package}`")
    files = [Path(each, *folders, entry.attr) for each in spec.submodule_search_locations]
    return next(filter(Path.exists, files), files[0])


def _rules(offer: object, source: str) -> Iterator[OwnRule]:
    for each in offer if isinstance(offer, list | tuple) else [offer]:
        if isinstance(each, str | os.PathLike):
            yield from read_rules(Path(each))
        elif isinstance(each, type) and issubclass(each, Rule):
            yield _PluginRule(each(), source)
        elif isinstance(each, Rule):
            yield _PluginRule(each, source)
        else:
            wanted = "a rule, the path of a rule file, or a list of those"
            raise UserError(f"it must give {wanted}, not a `{type(each).__name__}`")


def _described(error: BaseException) -> str:
    """The exception in one line, with the place that raised it."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    is_placed = frames and os.path.isfile(frames[-1].filename)
    place = f" ({frames[-1].filename}:{frames[-1].lineno})" if is_placed else ""
    return f"{type(error).__name__}: {error}{place}"


class _PluginRule(OwnRule):
    """A rule in foreign code, whose mistakes become errors that name it."""

    is_foreign = True

    def __init__(self, rule: Rule, source: str) -> None:
        from codemods import api  # Slow to import.

        check_name(getattr(rule, "name", None), "each rule")
        super().__init__(rule, source, rule.examples if isinstance(rule, api.Rule) else ())
        words = [*self.triggers, *self.trigger_parts]
        if isinstance(self.triggers, str) or not words or not all(map(str.isidentifier, words)):
            raise UserError(f"`triggers` of `{self.name}` must be a tuple of whole words")
        if not all(isinstance(each, api.Example) for each in self.examples):
            raise UserError(f"`examples` of `{self.name}` must be a list of `Example`")

    def find(self, path: Path, codebase: Codebase) -> list[Finding]:
        return self._asked(self.rule.find, path, codebase)

    def guess(self, path: Path, codebase: Codebase) -> list[Finding]:
        return self._asked(self.rule.guess, path, codebase)

    def _asked(
        self, ask: Callable[[Path, Codebase], Iterable[Finding]], path: Path, codebase: Codebase
    ) -> list[Finding]:
        codebase.log_unknown()
        try:
            with redirect_stdout(sys.stderr):
                findings = list(ask(path, codebase))
            size = len(codebase.text(path))
            problem = next(filter(None, (self._flaw(each, path, size) for each in findings)), None)
        except SourceError:
            raise
        except (Exception, SystemExit) as error:
            problem = _described(error)
        if problem:
            raise SourceError(path, f"rule `{self.name}` from {self.source} failed: {problem}")
        return findings

    def _flaw(self, finding: Finding, path: Path, size: int) -> str | None:
        """Why the engine could not use a finding."""
        if not isinstance(finding, Finding) or (finding.rule, finding.path) != (self.name, path):
            return "it must give `Finding`s with its own name and the path that it was given"
        if (finding.fix is None) != (finding.safety is Safety.MANUAL):
            return "a finding must have a fix unless it is manual, and none if it is"
        edits = sorted(finding.fix.edits) if finding.fix else []
        if not all(isinstance(each.text, str) for each in edits):
            return "the text of an edit must be a string"
        for offsets in (
            [0, finding.start, finding.end, size],
            [0, *(offset for each in edits for offset in (each.start, each.end)), size],
        ):
            if offsets != sorted(offsets):
                return "its offsets must lie within the file, and its edits must not overlap"
        return None
