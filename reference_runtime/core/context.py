"""The settings and the execution context of Caffe2's memory operations."""

from dataclasses import dataclass

from reference_runtime.core.device import DeviceLike, as_device


@dataclass(slots=True)
class Flags:
    """Whether a resize to fewer elements keeps the buffer, and how many spare bytes it may keep."""

    keep_on_shrink: bool = True
    max_keep_on_shrink_memory: int = 2**63 - 1


flags = Flags()


class Context:
    """Names the device on which a copy runs."""

    def __init__(self, device: DeviceLike = "cpu") -> None:
        self.device = as_device(device)
