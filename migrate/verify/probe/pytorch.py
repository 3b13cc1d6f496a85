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


def tensor_field(tensor: Any, name: str) -> Any:
    """An attribute, whatever a subclass has made of it. None in a release without it."""
    attribute = getattr(sys.modules["torch"]._C._TensorBase, name, None)
    return None if attribute is None else attribute.__get__(tensor)


def tensor_bytes(tensor: Any) -> bytes:
    """The elements of a dense tensor, in row-major order."""
    if tensor_field(tensor, "device").type != "cpu" or not _flag(tensor, "is_contiguous"):
        tensor = tensor_field(tensor, "detach")().cpu().contiguous()
    size = tensor_field(tensor, "numel")() * tensor_field(tensor, "element_size")()
    address = tensor_field(tensor, "data_ptr")()
    if size and not address:
        raise TypeError("it has no memory")
    return (ctypes.c_char * size).from_address(address).raw if size else b""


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
        guard: Any = vars(torch._C).get(name)
        if hasattr(guard, "__enter__"):
            stack.enter_context(guard())
    return stack


def _flag(tensor: Any, method: str) -> bool:
    bound = tensor_field(tensor, method)
    return bound is not None and bool(bound())


def _read_description(tensor: Any, aspects: dict[str, Any]) -> None:
    aspects["dtype"] = _name(tensor, "dtype")
    aspects["device"] = tensor_field(tensor, "device").type
    aspects["layout"] = _name(tensor, "layout")
    aspects["requires_grad"] = tensor_field(tensor, "requires_grad")
    extra = {name: value for name, value in fields_of(tensor).items() if name[:1] != "_"}
    keeps_grad = tensor_field(tensor, "is_leaf") or tensor_field(tensor, "retains_grad")
    grad = tensor_field(tensor, "grad") if keeps_grad or extra.pop("retains_grad", False) else None
    aspects["extra"] = {**extra, "grad": grad}
    aspects["sizes"] = list(tensor_field(tensor, "size")())


def _read_contents(torch: Any, tensor: Any, aspects: dict[str, Any]) -> None:
    is_strided = aspects["layout"] == "strided"
    if is_strided:
        aspects["strides"] = list(tensor_field(tensor, "stride")())
    if aspects["device"] == "meta":
        return
    dispatch = "__torch_dispatch__"
    if getattr(type(tensor), dispatch, None) is not getattr(torch.Tensor, dispatch, None):
        raise TypeError("its class decides what its elements are")
    if is_strided:
        aspects["storage"] = _storage_address(tensor)
    is_folded = not is_strided or 0 in aspects["strides"]
    if is_folded and tensor_field(tensor, "numel")() > _MAX_DENSE:
        raise TypeError("it is too large to unfold")
    is_plain = is_strided and aspects["dtype"] in _CODES and not _has_lazy_sign(tensor)
    plain = tensor if is_plain else _plain_copy(torch, tensor, aspects)
    aspects["values"] = Elements(_CODES[_name(plain, "dtype")], tensor_bytes(plain))


def _name(tensor: Any, field: str) -> str:
    return str(tensor_field(tensor, field)).rpartition(".")[2]


def _has_lazy_sign(tensor: Any) -> bool:
    return _flag(tensor, "is_conj") or _flag(tensor, "is_neg")


def _storage_address(tensor: Any) -> int | None:
    if not tensor_field(tensor, "numel")():
        return None
    offset = tensor_field(tensor, "storage_offset")() * tensor_field(tensor, "element_size")()
    return int(tensor_field(tensor, "data_ptr")() - offset)


def _plain_copy(torch: Any, tensor: Any, aspects: dict[str, Any]) -> Any:
    """The elements in a dense tensor, of a dtype in `_CODES`."""
    copy = tensor_field(tensor, "detach")()
    if aspects["layout"] != "strided":
        copy = copy.to_dense()
    if tensor_field(copy, "is_quantized"):
        copy = copy.dequantize()
    elif aspects["dtype"] not in _CODES:
        copy = copy.to(torch.complex64 if "complex" in aspects["dtype"] else torch.float32)
    return copy.resolve_conj().resolve_neg() if _has_lazy_sign(copy) else copy
