"""The entry points of installed packages. Most runs find none, and those must be quick."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING

from migrate.errors import UserError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_METADATA_FOLDERS = (".dist-info", "egg-info")


def entry_points(group: str) -> list[EntryPoint]:
    """Those of one group, by name."""
    finders = (each for each in sys.meta_path if each is not PathFinder)
    has_other_sources = any(hasattr(each, "find_distributions") for each in finders)
    if not has_other_sources and not any(_may_offer(each, group) for each in sys.path):
        return []
    from importlib import metadata  # Slow to import.

    try:
        entries = metadata.entry_points(group=group)
    except (TypeError, ValueError) as error:
        raise UserError(f"an installed package has a broken entry_points.txt: {error}") from None
    return sorted(entries, key=lambda each: (each.name, each.value))


def _may_offer(place: str, group: str) -> bool:
    """False only if no package at this entry of `sys.path` mentions the group."""
    try:
        names = os.listdir(place or ".")
    except OSError:
        return os.path.isfile(place)  # An archive.
    for name in names:
        if name.lower().endswith(_METADATA_FOLDERS):
            file = os.path.join(place, name, "entry_points.txt")
            with suppress(OSError), open(file, "rb") as listing:
                if group.encode() in listing.read():
                    return True
    return False
