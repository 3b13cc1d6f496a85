"""The front end for C++ and CUDA, which a run on Python alone never imports."""

from collections.abc import Callable, Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.clues import plausible
from codemods.cpp.includes import settle_includes
from codemods.cpp.index.sharing import start_afresh
from codemods.cpp.review import breaks, reviewed
from codemods.cpp.source import Source, Sources
from codemods.edits import Draft
from codemods.model import Finding, Fix, Import, Rule, SourceError


def settle(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    """Make the edits, and add and remove includes."""
    edits = [edit for fix in fixes for edit in fix.edits]
    step = Draft(draft.text).edited(edits)
    uses: dict[Import, list[int]] = {}
    for fix in fixes:
        for need in fix.imports:
            uses.setdefault(need, []).extend(step.current_offset(each.start) for each in fix.edits)
    settled = settle_includes(path, draft.edited(edits), uses, codebase, uses)
    check_parses(path, draft.text, settled.text)
    return settled


def check_parses(path: Path, before: str, after: str) -> None:
    """Raise `SourceError` if a change makes a file parse worse."""
    if breaks(Source(path, before), Source(path, after)):
        raise SourceError(path, "it has more parse errors than before")


def sites(
    path: Path, rules: Sequence[Rule], find: Callable[[Rule], list[Finding]], codebase: Codebase
) -> list[Finding]:
    """What the rules with a clue in the file `find`, allowing for code that cannot be parsed."""
    start_afresh(codebase)
    rules = plausible(rules, codebase.text(path))
    findings = [finding for rule in rules for finding in find(rule)]
    return reviewed(codebase.analysis(Sources)[path], rules, findings) if rules else []
