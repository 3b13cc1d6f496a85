"""Turn the rows of a table of names into rules. The first part of each name is its pack."""

from collections.abc import Iterator, Mapping
from typing import Any

from codemods.python.upgrades import Fate, Renamed


def rule_name(old: str) -> str:
    """`numpy/lib.pad` for `numpy.lib.pad`, and `cupy/cupyx.time` for `cupyx.time`."""
    package, _, rest = old.partition(".")
    return f"cupy/{old}" if package == "cupyx" else f"{package}/{rest}"


def renamed(home: str, table: Mapping[str, str], **options: Any) -> Iterator[Renamed]:
    """Rules for names of the module `home`, each with the expression that replaces it."""
    for name, new in table.items():
        old = f"{home}.{name}"
        summary = f"Replace `{old}` with `{new}`"
        yield Renamed(name=rule_name(old), summary=summary, old=old, new=new, **options)


def by_hand(home: str, table: Mapping[str, str], fate: Fate = Fate.REMOVED) -> Iterator[Renamed]:
    """Rules without a fix. The table has advice under the space-separated names that it is for."""
    state = "is deprecated" if fate is Fate.DEPRECATED else "is gone"
    for names, advice in table.items():
        for old in (f"{home}.{name}" for name in names.split()):
            summary = f"`{old}` {state}: {advice}"
            yield Renamed(name=rule_name(old), summary=summary, fate=fate, old=old, new=None)
