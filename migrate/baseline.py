"""Baselines: the findings that a project has accepted for now."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from codemods.codebase import Codebase
from migrate.config import Settings
from migrate.errors import UserError
from migrate.fingerprint import project_path, site_code
from migrate.report.text import counted
from migrate.results import Entry, Result
from migrate.sources import FileReader
from migrate.tables import check_version
from migrate.transaction import write_all

_VERSION = 1

Examined = Callable[[Path, str], bool]
"""Whether a run would have found a site of that rule in that file."""


class _Site(NamedTuple):
    path: str
    rule: str
    code: str


@dataclass
class Baseline:
    """A baseline file, with how often each site occurs."""

    file: Path
    root: Path
    """Where its paths start."""
    sites: Counter[_Site]
    project: Path
    """The root that keeps the journal of a write."""

    @classmethod
    def read(cls, file: Path, settings: Settings, *, may_be_new: bool = False) -> "Baseline":
        """Load the file. Anything but a baseline is an error, also if it is to be replaced."""
        try:
            data = file.read_bytes()
        except FileNotFoundError:
            if not may_be_new:
                hint = "record one with `check --write-baseline`"
                raise UserError(f"{file}: there is no such baseline; {hint}") from None
            data = b""
        except OSError as error:
            raise UserError(f"{file}: cannot read: {error.strerror}") from None
        sites = Counter[_Site]() if may_be_new and not data else _parse(data, file)
        return cls(file, _root(file, settings), sites, settings.root)

    def hide(self, result: Result, examined: Examined) -> None:
        """Take the known findings out of a result, except those that it fixes, and say so."""
        unseen, shown = self.sites.copy(), []
        for entry in sorted(result.entries, key=lambda each: each.chosen):
            site = self._site(entry)
            if entry.chosen or unseen[site] <= 0:
                shown.append(entry)
            unseen[site] -= 1
        gone = sum(count for site, count in (+unseen).items() if self._is_in(site, examined))
        result.hidden = len(result.entries) - len(shown)
        result.entries = sorted(shown)
        if result.hidden:
            result.notes += (f"The baseline hides {counted(result.hidden, 'finding')}.",)
        if gone:
            what = f"{counted(gone, 'finding')} of the baseline {'is' if gone == 1 else 'are'} gone"
            result.notes += (f"{what}: update it with `check --write-baseline`.",)

    def record(self, entries: Iterable[Entry], examined: Examined) -> None:
        """Replace what the run examined by what it found, and write the file."""
        kept = {site: n for site, n in self.sites.items() if not self._is_in(site, examined)}
        self.sites = Counter(kept) | Counter(map(self._site, entries))
        rows = ",".join(
            "\n    " + json.dumps({**site._asdict(), "count": count})
            for site, count in sorted(self.sites.items())
        )
        text = f'{{\n  "version": {_VERSION},\n  "findings": [{rows}\n  ]\n}}\n'
        file, reader = self.file.resolve(), FileReader()
        if not file.exists():
            reader.expect_new(file)
        place = Codebase(self.project, [file], reader, None, [file.parent])
        write_all({file: text.encode()}, place, reader)

    def _site(self, entry: Entry) -> _Site:
        return _Site(project_path(entry.path, self.root), entry.rule, site_code(entry))

    def _is_in(self, site: _Site, examined: Examined) -> bool:
        return examined((self.root / site.path).resolve(), site.rule)


def _root(file: Path, settings: Settings) -> Path:
    """Where nothing marks the project's root, a baseline above the code does."""
    folder = file.resolve().parent
    is_marked = settings.file or (settings.root / ".git").exists()
    is_above = all(each.is_relative_to(folder) for each in settings.folders[:1])
    return folder if is_above and not is_marked else settings.root


def _parse(data: bytes, file: Path) -> Counter[_Site]:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file}: not a baseline, since it is not valid JSON: {error}") from None
    if not isinstance(document, dict) or "version" not in document:
        raise UserError(f"{file}: not a baseline, since it has no `version`")
    check_version(document["version"], _VERSION, file, "the baseline")
    if not isinstance(document.get("findings"), list):
        raise UserError(f"{file}: not a baseline, since it has no list of `findings`")
    sites: Counter[_Site] = Counter()
    for number, row in enumerate(document["findings"], 1):
        match row:
            case {"path": str(path), "rule": str(rule), "code": str(code), "count": int(count)} if (
                count > 0 and _is_path(path)
            ):
                sites[_Site(path, rule, code)] += count
            case _:
                needs = "`path`, `rule`, `code` and a positive `count`"
                raise UserError(f"{file}: finding {number} of the baseline needs {needs}")
    return sites


def _is_path(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        return False
