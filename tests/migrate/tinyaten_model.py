"""The scripts of `fixtures/tinyaten`, run on `reference_runtime.caffe2`."""

import random

import numpy as np

from reference_runtime import Storage, TensorImpl, caffe2, make_tensor, torch
from reference_runtime.core.context import Context
from reference_runtime.core.errors import enforce

DTYPES = {"float": torch.float32, "double": torch.float64, "int": torch.int32}
NAMES = "abc"


def zeros(dtype, *sizes):
    count = int(np.prod(sizes))
    return caffe2.Tensor(make_tensor(TensorImpl, Storage(dtype, count), sizes))


def scalar(value):
    tensor = zeros(torch.float64)
    fill(tensor, torch.float64, value)
    return tensor


def view(source, step):
    enforce(source.storage().has_buffer(), "a view needs data")
    geometry = source.sizes()[::step], source.strides()[::step], source.storage_offset()
    return caffe2.Tensor(make_tensor(TensorImpl, source.storage(), *geometry))


def empty_like(model):
    tensor = caffe2.Tensor("cpu")
    tensor.resize_like(model)
    return tensor


def fill(tensor, dtype, first):
    tensor.mutable_data(dtype)[:] = first + np.arange(tensor.size())


def flatten(tensor, axis):
    split = tensor.canonical_axis_index(axis)
    tensor.reshape([tensor.size_to_dim(split), tensor.size_from_dim(split)])


def drop_last(tensor):
    tensor.shrink_to(tensor.dim32(0) - 1)


def trim(tensor, limit):
    while tensor.nbytes() > limit:
        drop_last(tensor)


# An operation has a function and a letter for each further argument: see `ARGUMENTS`.
CREATORS = {
    "new": (lambda *sizes: caffe2.Tensor(sizes), "S"),
    "blank": (lambda: caffe2.Tensor("cpu"), ""),
    "scalar": (scalar, "n"),
    "zeros": (zeros, "dS"),
    "handle": (caffe2.Tensor, "t"),
    "clone": (caffe2.Tensor.clone, "t"),
    "empty_like": (empty_like, "t"),
    "alias": (lambda source: view(source, 1), "t"),
    "transpose": (lambda source: view(source, -1), "t"),
}
METHODS = {
    "resize": (lambda t, *sizes: t.resize(sizes), "S"),
    "reshape": (lambda t, *sizes: t.reshape(sizes), "S"),
    "resize_like": (caffe2.Tensor.resize_like, "t"),
    "extend": (lambda t, rows, growth: t.extend(rows, growth, Context()), "np"),
    "extend_to": (lambda t, rows, growth: t.extend_to(rows, growth, Context()), "np"),
    "extend_without_context": (lambda t, rows: t.extend_to(rows, 40), "n"),
    "shrink_to": (caffe2.Tensor.shrink_to, "n"),
    "reserve": (caffe2.Tensor.reserve_space, "n"),
    "free": (caffe2.Tensor.free_memory, ""),
    "share": (caffe2.Tensor.share_data, "t"),
    "copy": (caffe2.Tensor.copy_from, "t"),
    "fill": (fill, "dn"),
    "flatten": (flatten, "a"),
    "trim": (trim, "p"),
    "grow": (lambda t, rows: t.extend_to(t.dim32(0) + rows, 50, Context()), "n"),
    "drop_last": (drop_last, ""),
    "debug": (caffe2.Tensor.debug_string, ""),
    "device": (caffe2.Tensor.get_device_type, ""),
    "is_float": (lambda t: int(t.is_type(torch.float32)), ""),
    "nbytes": (caffe2.Tensor.nbytes, ""),
    "nbytes_of_rows": (lambda t, rows: rows * t.size_from_dim(1) * t.itemsize(), "n"),
    "dim32": (caffe2.Tensor.dim32, "a"),
    "size_from_dim": (caffe2.Tensor.size_from_dim, "a"),
    "size_to_dim": (caffe2.Tensor.size_to_dim, "a"),
    "size_between_dim": (caffe2.Tensor.size_between_dim, "aa"),
    "canonical_axis_index": (caffe2.Tensor.canonical_axis_index, "a"),
}
ARGUMENTS = {
    "S": lambda rng: " ".join(rng.choices("0122334", k=rng.randint(0, 3))),
    "a": lambda rng: rng.randint(-2, 3),
    "d": lambda rng: rng.choice(list(DTYPES)),
    "n": lambda rng: rng.randint(-1, 6),
    "p": lambda rng: rng.choice([-10, 0, 30, 50, 100]),
    "t": lambda rng: rng.choice(NAMES),
}


def random_script(seed, length=60):
    """Lines that start afresh. `fill` is frequent, so that most tensors have data."""
    rng, operations = random.Random(seed), CREATORS | METHODS
    yield "reset"
    for name in NAMES:
        yield f"new {name} {ARGUMENTS['S'](rng)}".strip()
    for op in rng.choices([*operations, *["fill"] * 5], k=length):
        arguments = (str(ARGUMENTS[letter](rng)) for letter in "t" + operations[op][1])
        yield " ".join((op, *arguments)).strip()


def run(lines):
    """What the driver prints, but for the wording of errors."""
    tensors = {}
    _step(tensors, "reset")
    for line in lines:
        yield f"{line} -> {_step(tensors, *line.split())}"
        yield from (f"  {name}: {_state(tensors[name])}" for name in NAMES)


def _step(tensors, op, *words):
    if op == "reset":
        tensors.update({name: caffe2.Tensor("cpu") for name in NAMES})
        return "ok"
    known = tensors | DTYPES
    tensor, *arguments = [known[word] if word in known else int(word) for word in words]
    try:
        if op in CREATORS:
            tensors[words[0]] = CREATORS[op][0](*arguments)
            return "ok"
        result = METHODS[op][0](tensor, *arguments)
    except (RuntimeError, IndexError):
        return "error"
    return "ok" if result is None else result


def _state(tensor):
    storage = tensor.storage()
    parts = (
        *("sizes", *tensor.sizes(), "strides", *tensor.strides(), "numel", tensor.size()),
        *("contiguous", int(tensor.is_contiguous()), "capacity", tensor.capacity_nbytes()),
        *("counts", tensor.use_count(), storage.use_count(), "values"),
        *(f"{value:g}" for value in (tensor.raw_data() if storage.has_buffer() else ())),
    )
    return " ".join(map(str, parts))
