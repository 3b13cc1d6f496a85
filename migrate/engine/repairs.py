"""Split a change into parts that each work alone, for tools that apply one finding's fix.

The parts are cut from the finished change, so nested sites and imports are settled already, and
two parts never disagree on an edit that they share.
"""

import ast
import difflib
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, filterfalse, pairwise
from pathlib import Path
from typing import NamedTuple

from codemods.edits import Draft, Lines
from codemods.model import Edit, Finding, Fix, Language, Safety
from codemods.python.module import Module
from migrate.engine.batch import needed
from migrate.results import Result
from migrate.sources import is_notebook, language_of
from migrate.steps import FixId, Step

_MAX_SHARED = 50
"""A repair of more sites than this is given to the first alone, or reports would be quadratic."""
_WORD = re.compile(r"\w+")
_IMPORT = re.compile(r"\bimport\b|#\s*include\b.*")


class Replacement(NamedTuple):
    """An edit to a file, with the text that its offsets refer to."""

    path: Path
    edit: Edit
    original: str


Repair = list[Replacement]
"""In order, and without overlap."""


def repairs(result: Result) -> dict[FixId, Repair]:
    """For each finding with a fix that verification did not speak against, all that it needs."""
    found: dict[FixId, Repair] = {}
    wanted = {entry.id for entry in result.entries if entry.safety is not Safety.MANUAL}
    # Once files are written, the fixes that were left out no longer fit them.
    for each in chain([result], () if result.written else result.rehearsals()):
        if not each.is_held_back:
            found = dict(_by_site(each, wanted) if each.steps else _as_a_whole(each)) | found
            wanted -= {*found, *(entry.id for entry in each.entries if entry.chosen)}
        if not wanted:
            break
    # Offsets in a notebook's text are no positions in its file.
    return {site: r for site, r in found.items() if not any(is_notebook(e.path) for e in r)}


def _as_a_whole(result: Result) -> Iterator[tuple[FixId, Repair]]:
    """No part of a refactoring works without the rest."""
    repair = []
    for path in sorted(result.changes):
        old, new = result.texts(path)
        repair += [Replacement(path, edit, old) for edit in _line_edits(old, new)]
    sites = [entry.id for entry in result.entries if entry.chosen]
    return ((site, repair) for site in (sites if len(sites) <= _MAX_SHARED else sites[:1]))


def _line_edits(old: str, new: str) -> Iterator[Edit]:
    before, after = ([*Lines(text).starts, len(text)] for text in (old, new))
    matcher = difflib.SequenceMatcher(
        None, [old[a:b] for a, b in pairwise(before)], [new[a:b] for a, b in pairwise(after)]
    )
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield Edit(before[start], before[end], new[after[new_start] : after[new_end]])


def _by_site(result: Result, wanted: set[FixId]) -> Iterator[tuple[FixId, Repair]]:
    needs = _Needs()
    files = {path: _File(path, steps, needs) for path, steps in result.steps.items()}
    for file in files.values():
        file.link()
    is_chosen = {entry.id: entry.chosen for entry in result.entries}
    listed: set[FixId] = set()  # The sites of the repairs that are too large to repeat.
    for site in sorted(wanted):
        if site in listed or not is_chosen.get(site, site.path in files):
            continue
        # A site has another range by its turn if an earlier round rewrote the text around it.
        reached = needs.reached(site if site in is_chosen else files[site.path].around(site))
        sites = {each for each in reached if isinstance(each, FixId)}
        if len(sites) > _MAX_SHARED:
            is_repeat = not listed.isdisjoint(sites)
            listed |= sites
            if is_repeat:
                continue
        if any(each.rule == site.rule for each in sites):
            yield site, sorted(each for each in reached if isinstance(each, Replacement))


class _Needs:
    """A graph of what cannot go without what, over sites, edits and named sets of edits."""

    def __init__(self) -> None:
        self._edges: dict[Hashable, set[Hashable]] = defaultdict(set)

    def add(self, node: Hashable, others: Iterable[Hashable]) -> None:
        self._edges[node].update(others)

    def join(self, one: Hashable, other: Hashable) -> None:
        self.add(one, [other])
        self.add(other, [one])

    def reached(self, start: Hashable) -> set[Hashable]:
        seen, pending = {start}, [start]
        while pending:
            fresh = self._edges[pending.pop()] - seen
            seen |= fresh
            pending += fresh
        return seen


class _File:
    """Relates the net edits of one file to the findings that led to them."""

    def __init__(self, path: Path, steps: list[Step], needs: _Needs) -> None:
        self._path, self._steps, self._needs = path, steps, needs
        self._start = steps[0].before
        self._edits = [Replacement(path, e, self._start.original) for e in steps[-1].after.edits]
        self._imports = set(self._touched(_import_ranges(path, self._start.text), self._start))
        """The edits to imports that were there before."""
        self._helpers: set[Replacement] = set()
        self._owned: dict[Replacement, int] = {}
        """The edits at sites, each with the first round that had a part in it."""
        self._users: dict[str, list[FixId]] = defaultdict(list)
        """The sites that had each word in them, or let go of it."""

    def link(self) -> None:
        self._needs.add((self._path, "all"), self._edits)
        for number, step in enumerate(self._steps):
            for finding in step.findings:
                if finding.fix:
                    self._link_site(finding, finding.fix, step.before, number)
        for each in self._edits:
            is_setup = each in self._imports or each in self._helpers or each not in self._owned
            if is_setup or _IMPORT.search(each.edit.text):
                self._link_setup(each)

    def around(self, site: FixId) -> Replacement | None:
        """The edit that replaces all of a site."""
        near = self._touched([Edit(site.start, site.end, "")], self._start)
        return next(
            (e for e in near if e.edit.start <= site.start and site.end <= e.edit.end), None
        )

    def _link_site(self, finding: Finding, fix: Fix, draft: Draft, number: int) -> None:
        site, supports = FixId.of(finding, draft), list(needed(fix))
        local = [edit for path, each in supports if path == self._path for edit in each.edits]
        self._helpers.update(self._touched(filter(_is_helper, local), draft))
        edits = [*fix.edits, *filterfalse(_is_helper, local)]
        own = self._touched(edits, draft)
        for each in own:
            self._owned.setdefault(each, number)
            self._needs.join(site, each)
        if fix.imports or supports or number:  # A later round may use what an earlier one added.
            paths = {self._path, *(path for path, _ in supports)}
            self._needs.add(site, ((path, "setup") for path in paths))
        is_nested = self._imports.isdisjoint(own) and any(self._owned[e] < number for e in own)
        if number and not is_nested:  # Any of the earlier fixes may have made it possible.
            self._needs.add(site, [(self._path, "all")])
        ranges = [(finding.start, finding.end), *((each.start, each.end) for each in edits)]
        for word in set(fix.releases).union(*(_WORD.findall(draft.text, *each) for each in ranges)):
            self._users[word].append(site)

    def _link_setup(self, replacement: Replacement) -> None:
        """Imports and helpers come with any fix that may need them, and go only with all uses."""
        _, edit, original = replacement
        gone = set(_WORD.findall(original, edit.start, edit.end)) - set(_WORD.findall(edit.text))
        for site in chain.from_iterable(self._users[name] for name in gone):
            self._needs.join(site, replacement)
        if edit.text.strip():
            self._needs.add((self._path, "setup"), [replacement])

    def _touched(self, edits: Iterable[Edit], draft: Draft) -> list[Replacement]:
        """The net edits that hold these edits of the draft."""
        found = []
        for edit in edits:
            start, end = draft.original_offset(edit.start), draft.original_offset(edit.end)
            first = bisect_left(self._edits, start, key=lambda each: each.edit.end)
            past = bisect_right(self._edits, end, key=lambda each: each.edit.start)
            found += self._edits[first:past]
        return found


def _import_ranges(path: Path, text: str) -> list[Edit]:
    """Where the imports or includes are, as edits that would delete them."""
    if language_of(path) is not Language.PYTHON:
        return [Edit(*found.span(), "") for found in _IMPORT.finditer(text)]
    module = Module(path, text)
    statements = [*module.nodes(ast.Import), *module.nodes(ast.ImportFrom)]
    return [Edit(*module.span(each), "") for each in statements]


def _is_helper(edit: Edit) -> bool:
    """Whether a supporting edit only adds lines, which harm no site that stays as it is."""
    return edit.start == edit.end and edit.text.endswith(("\n", "\r"))
