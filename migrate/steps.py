"""How rules changed a file, round by round."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from codemods.edits import Draft
from codemods.model import Finding


class FixId(NamedTuple):
    """Names a finding by its range in the original file, whichever other fixes are made."""

    path: Path
    start: int
    end: int
    rule: str

    @classmethod
    def of(cls, finding: Finding, draft: Draft) -> "FixId":
        """The name of a finding whose offsets refer to the draft's current text."""
        start = draft.original_offset(finding.start)
        end = max(start, draft.original_offset(finding.end))
        return cls(finding.path, start, end, finding.rule)


@dataclass(frozen=True)
class Step:
    """One round of fixes to one file."""

    before: Draft
    findings: tuple[Finding, ...]
    """Their offsets and edits refer to `before.text`."""
    after: Draft
    """With the fixes, their helpers and their imports."""


@dataclass(frozen=True)
class Guesses:
    """The guessed findings of one file that no run has confirmed."""

    draft: Draft
    findings: tuple[Finding, ...]
    """Their offsets refer to `draft.text`, the file as the change leaves it."""
