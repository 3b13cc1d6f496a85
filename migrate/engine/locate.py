"""Find the rules that a file may concern, and ask only those for sites."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding, Language, PartError, Rule, SourceError
from codemods.python.screening import Screen
from migrate.engine.triggers import Triggers
from migrate.sources import language_of

Progress = Callable[[Sequence[Path], str], Iterable[Path]]
"""Wraps the files of one labelled step while they are worked through."""

_SHORT = 20_000
"""Up to this many characters, it pays to parse a file with a likely site at once."""


class Locator:
    """The selected rules, indexed so that more of them do not slow screening."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._ranks = {id(rule): rank for rank, rule in enumerate(rules)}
        self._sharp = [rule for rule in rules if rule.sightings and rule.triggers]
        self._screen = Screen(self._sharp)
        self._triggers = Triggers([rule for rule in rules if not rule.sightings])

    def locate(
        self, path: Path, data: bytes, codebase: Codebase, *, guesses: bool = False
    ) -> list[Finding]:
        """The findings or guesses of a file whose content is `data`. Raises `SourceError`."""
        try:
            rules = self._triggers.rules_for(path, data, codebase)
            if self._sharp and language_of(path) is Language.PYTHON:
                rules += self._sighted(path, data, codebase)
            rules.sort(key=lambda rule: self._ranks[id(rule)])
            return _search(path, rules, codebase, guesses=guesses) if rules else []
        except RecursionError:
            raise SourceError(path, "cannot analyse: the code is nested too deeply") from None

    def _sighted(self, path: Path, data: bytes, codebase: Codebase) -> list[Rule]:
        """A file that cannot be decoded is an error only if its bytes hold a trigger."""
        try:
            return self._screen.rules_for(path, codebase)
        except SourceError:
            if Triggers(self._sharp).rules_for(path, data, codebase):
                raise
            return []


def _search(
    path: Path, rules: Sequence[Rule], codebase: Codebase, *, guesses: bool
) -> list[Finding]:
    """Search with as little parsing as it takes. A file with findings must parse as a whole."""
    from codemods.python.parsing import parse  # A run without candidates needs no front end.
    from codemods.python.project import Project
    from migrate.engine.frontends import find_guesses, find_sites

    search = partial(find_guesses if guesses else find_sites, path, rules)
    if all(rule.sightings for rule in rules):
        view = codebase.lazy()
        with suppress(PartError):
            if len(view.text(path)) < _SHORT and any(map(_is_about_a_rare_name, rules)):
                view.analysis(Project).module(path, is_whole=True)
                return search(view)
            if findings := search(view):
                parse(path, view.text(path))
            return findings
    return search(codebase)


def _is_about_a_rare_name(rule: Rule) -> bool:
    """Whether a file that passes the rule's screen is likely to have a site."""
    return not rule.clues and all("." in each[1:] for each in rule.sightings)
