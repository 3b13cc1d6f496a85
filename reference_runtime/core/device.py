"""Devices, named as in PyTorch."""

from __future__ import annotations

import os
import re
from contextvars import ContextVar
from typing import ClassVar, TypeAlias

_SPELLING = re.compile(r"(cpu|cuda)(?::(0|[1-9]\d*))?")


class Device:
    """A device type, "cpu" or "cuda", with an optional index. Equal devices are one object."""

    __slots__ = ("index", "type")
    _known: ClassVar[dict[str, Device]] = {}
    type: str
    index: int | None

    def __new__(cls, type: DeviceLike, index: int | None = None) -> Device:
        if isinstance(type, int):
            type = f"cuda:{type}"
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


DeviceLike: TypeAlias = Device | str | int
"""A device, its spelling, or the index of a GPU."""

CPU = Device("cpu")
CUDA = Device("cuda:0")

_INITIAL = CUDA if os.environ.get("REFERENCE_RUNTIME_DEVICE") == "cuda" else CPU
_default = ContextVar("default_device", default=_INITIAL)


def as_device(device: DeviceLike | None) -> Device:
    """Return the device that tensors report when placed on `device`, or on the default one."""
    if device is None:
        return _default.get()
    parsed = device if isinstance(device, Device) else Device(device)
    if parsed.type == "cpu":
        return CPU
    if parsed.index:
        raise RuntimeError(
            f"cannot use {parsed}: the reference runtime computes on one GPU, cuda:0. "
            "Choose which with CUDA_VISIBLE_DEVICES"
        )
    return CUDA


def get_default_device() -> Device:
    """Return where factories place a tensor when they are given no device."""
    return _default.get()


def set_default_device(device: DeviceLike | None) -> None:
    """Set the default device of this thread. None stands for the CPU."""
    _default.set(CPU if device is None else as_device(device))
