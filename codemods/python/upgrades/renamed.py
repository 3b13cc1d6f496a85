"""Names that are replaced wherever they are used, or that have no replacement."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding, Safety
from codemods.python.table import Row, TableRule, table_rule
from codemods.python.upgrades.declaration import Declaration
from codemods.releases import Releases


@dataclass(frozen=True, kw_only=True)
class Renamed(Declaration):
    """A dotted name, and the expression that means the same."""

    old: str
    new: str | None
    """None if it has to be done by hand, as the summary says."""
    assumes: str | None = None
    """What makes the fix unsafe."""
    is_alias: bool = False
    """Whether the old name stood for the very object that replaces it."""

    @property
    def old_names(self) -> Sequence[str]:
        """The one old name."""
        return (self.old,)

    @property
    def triggers(self) -> tuple[str, ...]:
        """The last part of the old name."""
        return (self.old.rpartition(".")[2],)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterable[Finding]:
        """Locate the sites of one file."""
        safety = (
            Safety.MANUAL if self.new is None else Safety.UNSAFE if self.assumes else Safety.SAFE
        )
        target = releases.target(self.subject)
        row = Row(self.name, self.old, None, self.new, safety, self.summary, target, self.fate)
        rule = _rule(replace(row, is_alias=self.is_alias))
        summary = self.summary + (f" (assumes that {self.assumes})" if self.assumes else "")
        return (
            replace(each, message=each.message.replace(rule.summary, summary))
            for each in rule.find(path, codebase)
        )


@cache
def _rule(row: Row) -> TableRule:
    return table_rule(row)
