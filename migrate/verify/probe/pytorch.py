"""Reads the tensors and modules of PyTorch 1.0 and newer, unnoticed by the program.

Every attribute is taken from the base class, with overrides switched off. Elements are copied from
their address, since `numpy()` would fix the size of the storage.
"""

from __future__ import annotations

import contextlib
import ctypes
import sys
from typing import Any

from .elements import Elements
from .raw import fields_of

_CODES = {
    "bool": "?",
    "uint8": "B",
    "int8": "b",
    "uint16": "H",
    "int16": "h",
    "uint32": "I",
    "int32": "i",
    "uint64": "Q",
    "int64": "q",
    "float32": "f",
    "float64": "d",
    "complex64": "f",
    "complex128": "d",
}
_MAX_DENSE = 1 << 24
"""The most elements that a sparse or broadcast tensor is unfolded to."""
_GUARDS = ("DisableTorchFunction", "_DisableTorchDispatch", "_DisableFuncTorch")
_REGISTRIES = ("_parameters", "_buffers", "_modules")
_BOOKKEEPING = ("_backend", "_non_persistent_buffers_set", "_compiled_call_impl", *_REGISTRIES)


def read_tensor(tensor: Any) -> dict[str, Any]:
    """The aspects of a tensor. `unread` says why some are missing."""
    torch = sys.modules["torch"]
    if torch._C._get_tracing_state():
        return {"unread": "tensors inside torch.jit.trace"}
    aspects: dict[str, Any] = {"library": "torch"}
    with _unobserved(torch):
        try:
            _read_description(tensor, aspects)
            _read_contents(torch, tensor, aspects)
        except (RuntimeError, TypeError):
            aspects["unread"] = "the elements of nested, batched, wrapped or huge sparse tensors"
    return aspects


def storage_address(tensor: Any) -> int | None:
    """Where the storage of a tensor starts; None if it has no elements."""
    with _unobserved(sys.modules["torch"]):
        return _storage_address(tensor)


def module_fields(module: object, own_class: bool) -> dict[str, Any]:
    """The parameters, buffers and children of a module, and the attributes of the user's own."""
    stored = fields_of(module)
    fields = {
        name: value
        for name, value in stored.items()
        if (own_class or name == "training")
        and name not in _BOOKKEEPING
        and not (name.startswith("_") and "_hook" in name)
    }
    for registry in _REGISTRIES:
        if isinstance(stored.get(registry), dict):
            fields.update(stored[registry])
    return fields


def _unobserved(torch: Any) -> contextlib.ExitStack:
    stack = contextlib.ExitStack()
    for name in _GUARDS:
        guard = vars(torch._C).get(name)
        if hasattr(guard, "__enter__"):
            stack.enter_context(guard())  # type: ignore[misc]
    return stack


def _own(tensor: Any, name: str) -> Any:
    """An attribute as the base class has it; None in a release without it."""
    attribute = getattr(sys.modules["torch"]._C._TensorBase, name, None)
    return None if attribute is None else attribute.__get__(tensor)


def _flag(tensor: Any, method: str) -> bool:
    bound = _own(tensor, method)
    return bound is not None and bool(bound())


def _read_description(tensor: Any, aspects: dict[str, Any]) -> None:
    aspects["dtype"] = str(_own(tensor, "dtype")).rpartition(".")[2]
    aspects["device"] = _own(tensor, "device").type
    aspects["layout"] = str(_own(tensor, "layout")).rpartition(".")[2]
    aspects["requires_grad"] = _own(tensor, "requires_grad")
    extra = {name: value for name, value in fields_of(tensor).items() if name[:1] != "_"}
    keeps_grad = _own(tensor, "is_leaf") or _own(tensor, "retains_grad")
    grad = _own(tensor, "grad") if keeps_grad or extra.pop("retains_grad", False) else None
    aspects["extra"] = {**extra, "grad": grad}
    aspects["sizes"] = list(_own(tensor, "size")())


def _read_contents(torch: Any, tensor: Any, aspects: dict[str, Any]) -> None:
    is_strided = aspects["layout"] == "strided"
    if is_strided:
        aspects["strides"] = list(_own(tensor, "stride")())
    if aspects["device"] == "meta":
        return
    dispatch = "__torch_dispatch__"
    if getattr(type(tensor), dispatch, None) is not getattr(torch.Tensor, dispatch, None):
        raise TypeError("its class decides what its elements are")
    if is_strided:
        aspects["storage"] = _storage_address(tensor)
    is_folded = not is_strided or 0 in aspects["strides"]
    if is_folded and _own(tensor, "numel")() > _MAX_DENSE:
        raise TypeError("it is too large to unfold")
    is_plain = (
        is_strided
        and aspects["device"] == "cpu"
        and aspects["dtype"] in _CODES
        and _flag(tensor, "is_contiguous")
        and not (_flag(tensor, "is_conj") or _flag(tensor, "is_neg"))
    )
    aspects["values"] = _elements(tensor if is_plain else _plain_copy(torch, tensor, aspects))


def _storage_address(tensor: Any) -> int | None:
    if not _own(tensor, "numel")():
        return None
    offset = _own(tensor, "storage_offset")() * _own(tensor, "element_size")()
    return int(_own(tensor, "data_ptr")() - offset)


def _plain_copy(torch: Any, tensor: Any, aspects: dict[str, Any]) -> Any:
    """The elements in a dense, contiguous tensor on the host, of a dtype in `_CODES`."""
    copy = _own(tensor, "detach")()
    if aspects["layout"] != "strided":
        copy = copy.to_dense()
    if _own(copy, "is_quantized"):
        copy = copy.dequantize()
    elif aspects["dtype"] not in _CODES:
        copy = copy.to(torch.complex64 if "complex" in aspects["dtype"] else torch.float32)
    if _flag(copy, "is_conj") or _flag(copy, "is_neg"):
        copy = copy.resolve_conj().resolve_neg()
    return copy.cpu().contiguous()


def _elements(tensor: Any) -> Elements:
    size = _own(tensor, "numel")() * _own(tensor, "element_size")()
    address = _own(tensor, "data_ptr")()
    if size and not address:
        raise TypeError("it has no memory")
    code = _CODES[str(_own(tensor, "dtype")).rpartition(".")[2]]
    return Elements(code, (ctypes.c_char * size).from_address(address).raw if size else b"")
