"""Devices, named as in PyTorch."""

from __future__ import annotations

import re
from typing import TypeAlias

_SPELLING = re.compile(r"(cpu|cuda)(?::(\d+))?")


class Device:
    """A device type, "cpu" or "cuda", with an optional index."""

    __slots__ = ("index", "type")
    type: str
    index: int | None

    def __init__(self, type: DeviceLike, index: int | None = None) -> None:
        spelling = str(type) if index is None else f"{type}:{index}"
        match = _SPELLING.fullmatch(spelling)
        if match is None:
            raise RuntimeError(f"invalid device {spelling!r}: expected cpu, cuda or cuda:N")
        self.type = match[1]
        self.index = None if match[2] is None else int(match[2])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device) and (self.type, self.index) == (other.type, other.index)

    def __hash__(self) -> int:
        return hash((self.type, self.index))

    def __str__(self) -> str:
        return self.type if self.index is None else f"{self.type}:{self.index}"

    def __repr__(self) -> str:
        index = "" if self.index is None else f", index={self.index}"
        return f"device(type={self.type!r}{index})"


DeviceLike: TypeAlias = Device | str

CPU = Device("cpu")


def as_device(device: DeviceLike | None) -> Device:
    """Return the device that tensors report when placed on `device`. The default is the CPU."""
    if device is None:
        return CPU
    parsed = Device(device)
    return CPU if parsed.type == "cpu" else parsed
