"""Devices, named as in PyTorch."""

from __future__ import annotations

import re
from typing import ClassVar, TypeAlias

_SPELLING = re.compile(r"(cpu|cuda)(?::(0|[1-9]\d*))?")


class Device:
    """A device type, "cpu" or "cuda", with an optional index. Equal devices are one object."""

    __slots__ = ("index", "type")
    _known: ClassVar[dict[str, Device]] = {}
    type: str
    index: int | None

    def __new__(cls, type: DeviceLike, index: int | None = None) -> Device:
        spelling = str(type) if index is None else f"{type}:{index}"
        match = _SPELLING.fullmatch(spelling)
        if match is None:
            raise RuntimeError(f"invalid device {spelling!r}: expected cpu, cuda or cuda:N")
        device = super().__new__(cls)
        device.type, device.index = match[1], None if match[2] is None else int(match[2])
        return cls._known.setdefault(spelling, device)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Device, (str(self),)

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
    parsed = device if isinstance(device, Device) else Device(device)
    return CPU if parsed.type == "cpu" else parsed
