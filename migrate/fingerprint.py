"""Name a finding in a way that survives lines moving, reindenting and other line endings."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from migrate.results import Entry


def project_path(path: Path, root: Path) -> str:
    """The path from the project's root, spelled alike on every system."""
    return Path(os.path.relpath(path, root)).as_posix()


def site_code(entry: Entry) -> str:
    """The first line of the site, with each run of white space as one space."""
    return " ".join(entry.source[0].split())


def fingerprints(entries: Sequence[Entry], root: Path) -> list[str]:
    """A different hash for each entry. Sites that read alike are numbered from the top."""
    seen: Counter[tuple[str, str, str]] = Counter()
    found = [""] * len(entries)
    for index, entry in sorted(enumerate(entries), key=lambda pair: pair[1]):
        site = project_path(entry.path, root), entry.rule, site_code(entry)
        seen[site] += 1
        found[index] = hashlib.sha256(json.dumps([*site, seen[site]]).encode()).hexdigest()[:32]
    return found
