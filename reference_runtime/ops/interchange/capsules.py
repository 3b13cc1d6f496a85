"""Reading and relabelling the header of a DLPack capsule.

NumPy cannot exchange bfloat16, so those elements cross it labelled as uint16.
"""

import ctypes
from typing import Any

UINT16, BFLOAT16 = (1, 16), (4, 16)
"""DLPack's type codes, each with its width in bits."""

_HEADER_OFFSETS = {b"dltensor": 0, b"dltensor_versioned": 32}
"""By the name of a capsule that is still unused, where in its memory the header lies."""

_is_named = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_IsValid", ctypes.pythonapi)
)
_address_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class _Header(ctypes.Structure):
    """The leading fields of DLPack's `DLTensor`."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
    )


def header_of(capsule: object) -> _Header:
    """Return the header in the capsule's own memory."""
    for name, offset in _HEADER_OFFSETS.items():
        if _is_named(capsule, name):
            return _Header.from_address(_address_in(capsule, name) + offset)
    raise RuntimeError("expected an object with __dlpack__, or a DLPack capsule not yet used")


def relabel(capsule: object, old: tuple[int, int], new: tuple[int, int]) -> bool:
    """Change the element type from `old` to `new`, and return whether it was `old`."""
    header = header_of(capsule)
    if (header.code, header.bits) != old:
        return False
    header.code, header.bits = new
    return True


class Producer:
    """Presents a producer or a bare capsule to NumPy or CuPy, with bfloat16 as uint16."""

    def __init__(self, source: Any) -> None:
        self._source = source
        self._is_capsule = not hasattr(source, "__dlpack__")
        self.is_bfloat16 = False
        """Known once the capsule has been asked for."""

    def __dlpack_device__(self) -> tuple[int, int]:
        if self._is_capsule:
            header = header_of(self._source)
            return header.device_type, header.device_id
        kind, index = self._source.__dlpack_device__()
        return int(kind), index

    def __dlpack__(self, **options: object) -> object:
        capsule = self._source if self._is_capsule else self._source.__dlpack__(**options)
        self.is_bfloat16 = relabel(capsule, BFLOAT16, UINT16)
        return capsule
