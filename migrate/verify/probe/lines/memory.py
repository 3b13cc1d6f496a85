"""Reads the layout and the bytes of tensors and arrays, and finds those that share memory."""

from __future__ import annotations

import ctypes
import sys
from typing import Any, Callable, Sequence

from ..pytorch import tensor_bytes, tensor_field
from .ambient import Skip, library, lookup, without_overrides

MAX_BYTES = 64 << 20
MAX_SPAN = 1 << 30
_ALIGNMENT = 16
_TOO_LARGE = f"its values take more than {MAX_BYTES >> 20} MiB"


class View:
    """Where the elements of one array lie. `header` is what the record says about it."""

    def __init__(
        self, header: dict[str, Any], address: int, itemsize: int, gather: Callable[[], Any]
    ) -> None:
        self.header = header
        self.address = address
        self.itemsize = itemsize
        self.gather = gather
        """Gives the bytes of the elements in row-major order."""
        self.is_shared = False
        """Whether another process would see a write to it."""
        self.size = itemsize
        self.start = self.stop = address
        for length, stride in zip(header["shape"], header["strides"]):
            self.size *= length
            self.start += min(0, (length - 1) * stride)
            self.stop += max(0, (length - 1) * stride)
        self.start, self.stop = (self.start, self.stop + itemsize) if self.size else (address,) * 2


def array_class(value: object) -> tuple[str, Any] | None:
    """The library of an array, and that library's own class."""
    for name, attribute in (("torch", "Tensor"), ("numpy", "ndarray"), ("cupy", "ndarray")):
        base = name in sys.modules and lookup(f"{name}.{attribute}")
        if isinstance(base, type) and type.__subclasscheck__(base, type(value)):
            return None if is_sparse(value) else (name, base)
    return None


def is_sparse(value: Any) -> bool:
    """Whether `value` is a plain COO tensor, which is recorded as an object with fields."""
    if type(value) is not lookup("torch.Tensor"):
        return False
    with without_overrides():
        return bool(value.is_sparse)


def plain_tensor(tensor: Any) -> Any:
    """A detached `torch.Tensor` with the same values, if it has any that can be read."""
    torch = library("torch")
    if "__torch_dispatch__" in {name for kind in _own_classes(tensor) for name in vars(kind)}:
        raise Skip(f"a {type(tensor).__name__} has no values of its own")
    plain = torch.Tensor.detach(tensor)
    for flag in ("is_meta", "is_nested", "is_quantized"):
        if getattr(plain, flag, False):
            raise Skip(f"it got a {flag[3:]} tensor")
    if plain.layout != torch.strided:
        raise Skip("it got a sparse tensor")
    for flag in ("conj", "neg"):
        plain = getattr(plain, f"resolve_{flag}")() if hasattr(plain, f"resolve_{flag}") else plain
    if plain.numel() and not plain.data_ptr():
        raise Skip("it got a tensor without memory")
    return plain


def _own_classes(tensor: Any) -> Sequence[type]:
    classes = type(tensor).__mro__
    return classes[: classes.index(library("torch").Tensor)]


def torch_view(tensor: Any) -> View:
    """Describe a tensor."""
    plain = plain_tensor(tensor)
    header = {
        "dtype": {"name": str(plain.dtype).rpartition(".")[2]},
        "shape": list(plain.shape),
        "strides": [stride * plain.element_size() for stride in plain.stride()],
        "device": str(plain.device),
        "requires_grad": tensor_field(tensor, "requires_grad"),
        "is_leaf": tensor_field(tensor, "is_leaf"),
    }
    view = View(header, plain.data_ptr(), plain.element_size(), lambda: tensor_bytes(plain))
    view.is_shared = plain.is_shared()
    return view


def numpy_view(array: Any) -> View:
    """Describe a NumPy array. Gathering one that holds references gives a list."""
    ndarray = library("numpy").ndarray
    plain = owner = ndarray.view(array, ndarray)
    address, is_read_only = plain.__array_interface__["data"]
    header = {**_layout(plain), "device": "cpu", "is_read_only": is_read_only}
    gather = (lambda: plain.reshape(-1).tolist()) if plain.dtype.hasobject else plain.tobytes
    view = View(header, address, plain.itemsize, gather)
    while issubclass(type(owner), ndarray):
        owner = ndarray.base.__get__(owner)
    if array_class(owner):
        view.is_shared = torch_view(owner).is_shared
    else:
        view.is_shared = type(owner).__name__ in ("mmap", "memoryview") and not is_read_only
    return view


def cupy_view(array: Any) -> View:
    """Describe a CuPy array."""
    header = {**_layout(array), "device": f"cuda:{array.device.id}"}
    get = library("cupy").ndarray.get
    return View(header, array.data.ptr, array.dtype.itemsize, lambda: get(array).tobytes())


VIEWS = {"torch": torch_view, "numpy": numpy_view, "cupy": cupy_view}


def _layout(array: Any) -> dict[str, Any]:
    dtype = describe_dtype(array.dtype)
    return {"dtype": dtype, "shape": list(array.shape), "strides": list(array.strides)}


def describe_dtype(dtype: Any) -> dict[str, Any]:
    """A NumPy dtype as JSON."""
    if dtype.names is not None:
        if dtype.hasobject:
            raise Skip("it got a structured array that holds objects")
        fields = [(n, describe_dtype(dtype.fields[n][0]), dtype.fields[n][1]) for n in dtype.names]
        return {"fields": fields, "itemsize": dtype.itemsize}
    if dtype.subdtype:
        return {"base": describe_dtype(dtype.base), "shape": dtype.shape}
    if dtype.isbuiltin == 2:
        return {"name": dtype.name}
    return {"code": "T" if dtype.kind == "T" else dtype.str}


def overlapping(views: Sequence[View]) -> list[list[View]]:
    """Group the views whose spans overlap. Each group starts with its lowest view."""
    groups: list[list[View]] = []
    stop = 0
    for view in sorted(views, key=lambda view: (view.header["device"], not view.size, view.start)):
        is_same_device = groups and groups[-1][0].header["device"] == view.header["device"]
        if is_same_device and view.size and view.start < stop:
            groups[-1].append(view)
            stop = max(stop, view.stop)
        else:
            groups.append([view])
            stop = view.stop
    return groups


def capture(views: Sequence[View], store: Callable[[bytes], int]) -> list[dict[str, int]]:
    """Copy the memory under `views` into `store`, note in each where it lies, and list the blocks.

    A block that its views fill is copied whole. Otherwise each view brings its own elements.
    """
    blocks: list[dict[str, int]] = []
    total = 0
    for group in overlapping(views):
        start, stop = group[0].start, max(view.stop for view in group)
        padding, used = start % _ALIGNMENT, sum(view.size for view in group)
        is_raw = all(v.header["device"] == "cpu" and "items" not in v.header for v in group)
        is_whole = is_raw and stop - start <= 2 * used
        total += stop - start if is_whole else used
        if total > MAX_BYTES or stop - start > MAX_SPAN:
            raise Skip(_TOO_LARGE)
        block = {"size": padding + stop - start}
        if is_whole:
            block["bytes"] = store(ctypes.string_at(start, stop - start))
        for view in group:
            view.header.update(block=len(blocks), offset=padding + view.address - start)
            if not is_whole and "items" not in view.header:
                view.header["bytes"] = store(view.gather())
        blocks.append(block)
    return blocks
