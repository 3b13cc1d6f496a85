"""A user's rule, with where it came from and its examples."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from textwrap import dedent
from typing import TYPE_CHECKING

from codemods.codebase import Codebase
from codemods.edits import LINE_BREAK
from codemods.model import Finding, Rule
from migrate.errors import UserError

if TYPE_CHECKING:
    from codemods.api import Example


class OwnRule(Rule):
    """Stands for `rule` in a run."""

    def __init__(self, rule: Rule, source: Path | str, examples: Sequence[Example]) -> None:
        self.rule = rule
        self.source = source
        """Its file, or the words that name its plug-in."""
        self.examples = tuple(examples)
        self.name, self.summary = rule.name, rule.summary
        self.explanation = rule.explanation or rule.summary
        self.triggers, self.trigger_parts = rule.triggers, rule.trigger_parts
        self.shape, self.language = rule.shape, rule.language
        self.is_default, self.is_checked_by_line = rule.is_default, rule.is_checked_by_line

    def find(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        """Locate the sites of one file."""
        return self.rule.find(path, codebase)


def tidy(code: str) -> str:
    """An example's text without its indentation and the blank lines around it."""
    return dedent(LINE_BREAK.sub("\n", code)).strip() + "\n"


def check_name(name: object, where: str) -> None:
    """Reject a name that `--select` or a suppression comment could not spell."""
    if not isinstance(name, str) or not re.fullmatch(r"[^\s,\[\]]+", name):
        raise UserError(f"{where} needs a `name` without spaces, commas or brackets")


def merged(built_in: Iterable[Rule], *groups: Iterable[OwnRule]) -> list[OwnRule]:
    """The rules of all groups. A file that several of them hold counts once, but no name twice."""
    taken = {rule.name: "built in" for rule in built_in}
    found: list[OwnRule] = []
    for group in groups:
        files = {rule.source for rule in found if isinstance(rule.source, Path)}
        for rule in (each for each in group if each.source not in files):
            if first := taken.get(rule.name):
                raise UserError(f"{rule.source}: there is already a rule `{rule.name}` ({first})")
            taken[rule.name] = f"from {rule.source}"
            found.append(rule)
    return found
