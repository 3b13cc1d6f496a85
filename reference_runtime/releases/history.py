"""What each dotted name was before the release that changed it, and which release is selected.

Names are those of the real library: `torch.symeig`, `torch.Tensor.__truediv__`, `numpy.linalg.qr`.
"""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any, TypeVar

T = TypeVar("T")
Version = tuple[int, int]

selected: ContextVar[Mapping[str, Version] | None] = ContextVar("releases", default=None)
"""By library, the release that this thread or task asked for."""

HISTORY: dict[str, dict[Version, object]] = {}
"""By name, and by each release that changed it, what it was until then."""


class State(Enum):
    """What a name can be, other than an old value."""

    CURRENT = auto()
    ABSENT = auto()


def parse(library: str, text: str) -> Version:
    """Read a release such as "1.4" or "1.7.1". The patch number makes no difference."""
    match = re.fullmatch(r"(\d+)\.(\d+)(\.\w+)*(\+.+)?", text) if isinstance(text, str) else None
    if not match:
        raise ValueError(f"a release of {library} is a string such as '1.7', got {text!r}")
    return int(match[1]), int(match[2])


def before(release: str, *names: str) -> Callable[[T], T]:
    """Declare that in releases before this one, the names were the decorated function or value."""

    def declare(value: T) -> T:
        for name in names:
            changes, version = HISTORY.setdefault(name, {}), parse(name, release)
            if version in changes:
                raise ValueError(f"{name} before {release} is already declared")
            changes[version] = value
        return value

    return declare


def added_in(release: str, *names: str) -> None:
    """Declare that releases before this one did not have the names."""
    before(release, *names)(State.ABSENT)


def predates(library: str, release: str) -> bool:
    """Return whether a release of the library is selected that is older than this one."""
    version = (selected.get() or {}).get(library)
    return version is not None and version < parse(library, release)


def look_up(name: str) -> Any:
    """Return what the name was in the selected release, or `State.CURRENT` if it is unchanged."""
    library = name.partition(".")[0]
    version = (selected.get() or {}).get(library)
    changes = HISTORY.get(name, {})
    if version is None or not (later := [each for each in changes if version < each]):
        return State.CURRENT
    value = changes[min(later)]
    if value is State.ABSENT:
        raise AttributeError(f"{library} {version[0]}.{version[1]} has no {name}")
    return value
