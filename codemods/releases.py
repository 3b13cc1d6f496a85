"""Which releases the code comes from, and which it must run on."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

Version = tuple[int, ...]

DEFAULT_TARGETS: Mapping[str, Version] = {
    "numpy": (2, 4),
    "torch": (2, 13),
    "torchvision": (0, 28),
    "cupy": (14, 0),
}


class Fate(Enum):
    """What the default target release does with the old form."""

    REMOVED = "removed"
    """The name is gone."""
    STUB = "raises an error"
    """The name is still there, but calling it raises `RuntimeError`."""
    DEPRECATED = "deprecated"
    """It still works, with a warning."""
    REJECTED = "rejects the old arguments"
    """The name stays, but some of its old arguments are an error or a warning."""
    CHANGED = "means something else"
    """It runs, with another result."""


def library_named(name: str) -> str | None:
    """The library that a name such as `PyTorch` or `cupy-cuda12x` stands for."""
    name = re.sub(r"^pytorch$", "torch", re.sub(r"^cupy-(cuda|rocm).*", "cupy", name.lower()))
    return name if name in DEFAULT_TARGETS else None


def version(text: str) -> Version:
    """Read a release such as "1.7"."""
    return tuple(map(int, text.split(".")))


def dotted(release: Version) -> str:
    """Write a release such as "1.7"."""
    return ".".join(map(str, release))


def precedes(release: Version, other: Version) -> bool:
    """Whether the release is earlier than the other. Missing numbers are zeros."""
    return (*release, 0, 0, 0)[: len(other)] < other


@dataclass(frozen=True)
class Releases:
    """By library, the oldest release that results must run on, and the one written for."""

    targets: Mapping[str, Version] = field(default_factory=dict)
    written_for: Mapping[str, Version] = field(default_factory=dict)

    def target(self, library: str) -> Version:
        """The oldest release that results must run on."""
        return self.targets.get(library) or DEFAULT_TARGETS[library]

    def has(self, library: str, release: str) -> bool:
        """Whether the target is that release or a later one."""
        return not precedes(self.target(library), version(release))

    def is_old(self, library: str) -> bool:
        """Whether the code is known to be for a release before the default target."""
        return self.predates(library, dotted(DEFAULT_TARGETS[library]))

    def predates(self, library: str, release: str) -> bool:
        """Whether the code is known to have been written for an earlier release."""
        written = self.written_for.get(library)
        return written is not None and precedes(written, version(release))
