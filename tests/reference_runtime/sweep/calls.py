"""How each name and form of `op_db` is called, the same way on either library."""

import operator
import traceback
import warnings
from functools import partial

import numpy as np

from tests.reference_runtime.sweep.cases import (
    Raised,
    Returned,
    TensorData,
    Untranslatable,
    leaves,
    numpy_dtype,
    tensors_in,
)
from tests.reference_runtime.sweep.gauges import GAUGE_FREE
from tests.reference_runtime.sweep.library import UntranslatableError

_METHODS = [
    *("item", "contiguous", "sum_to_size", "expand", "expand_as", "to", "to_sparse"),
    *("reshape_as", "view", "view_as", "unfold", "repeat", "resize_", "resize_as_", "zero_"),
    *("bfloat16", "bool", "byte", "char", "double", "float", "half", "int", "long", "short"),
    *("cdouble", "cfloat", "chalf", "T", "H", "mT", "mH"),
    *("new_zeros", "new_ones", "new_empty", "new_empty_strided", "new_full"),
    *("__radd__", "__rdiv__", "__rmul__", "__rand__", "__ror__", "__rxor__", "__rmatmul__"),
    *("__rmod__", "__rpow__", "__rsub__", "__getitem__"),
]
_FILLS = ["cauchy", "exponential", "geometric", "log_normal", "uniform"]
_ATEN = [
    *("_softmax_backward_data", "_batch_norm_with_update", "_upsample_bilinear2d_aa"),
    "native_dropout_backward",
]

# Where a name is not its own path from `torch`.
_PATHS = {
    **{name: f"Tensor.{name}" for name in _METHODS},
    **{name: f"Tensor.{name}_" for name in _FILLS},
    **{name: f"ops.aten.{name}" for name in _ATEN},
    "slice": "ops.aten.slice.Tensor",
    "__rdiv__": "Tensor.__rtruediv__",
}


def _swapped(function, first, second, *args, **kwargs):
    return function(second, first, *args, **kwargs)


def _of_product(function, a, b, **kwargs):
    return function(a @ b.mT, **kwargs)


def _cuts_on_cpu(function, x, cuts, *args, **kwargs):
    """PyTorch wants a tensor of indices on the CPU, wherever the tensor to be cut is."""
    return function(x, cuts.cpu() if isinstance(cuts, type(x)) else cuts, *args, **kwargs)


# Where a sample's arguments are not the function's, by name or by name and variant.
_ADAPTERS = {
    **dict.fromkeys(["T", "H", "mT", "mH"], lambda attribute, x: attribute.__get__(x)),
    **dict.fromkeys(["einsum", "where", "polygamma", "special.polygamma"], _swapped),
    **dict.fromkeys(["nn.functional.embedding", "nn.functional.embedding_bag"], _swapped),
    **dict.fromkeys(["svd_lowrank", "pca_lowrank", ("linalg.pinv", "singular")], _of_product),
    "tensor_split": _cuts_on_cpu,
    "zero_": lambda zero_, x: zero_(x.clone() if x.requires_grad else x),
    ("normal", "number_mean"): _swapped,
    ("normal", "in_place"): lambda _, x, *args, **kwargs: x.normal_(*args, **kwargs),
    ("linalg.lstsq", "grad_oriented"): lambda f, a, b, driver: f(a, b, driver=driver)[:2],
}


def is_method(name):
    """Return whether the name exists only on `Tensor`."""
    return _PATHS.get(name, name).startswith("Tensor.")


def find(torch, name):
    """Return what implements a name of `op_db`, or None."""
    found = torch
    for attribute in _PATHS.get(name, name).split("."):
        # A class also answers with the attributes of `type`, such as `__ror__`.
        if isinstance(found, type) and attribute not in dir(found):
            return None
        found = getattr(found, attribute, None)
    return found


def _call_method(name, x, /, *args, **kwargs):
    return getattr(x, name)(*args, **kwargs)


def _callable(torch, case):
    function = find(torch, case.name)
    adapter = _ADAPTERS.get((case.name, case.variant), _ADAPTERS.get(case.name))
    match case.form.split():
        case ["method", name]:
            method = partial(_call_method, name)
            return partial(adapter, method) if adapter is _cuts_on_cpu else method
        case ["operator", name]:
            return getattr(operator, name)
    return partial(adapter, function) if adapter else function


def _cotangent(library, position, output):
    """Return fixed values between -1 and 1, different for each output."""
    dtype = str(output.dtype).removeprefix("torch.")
    real, imaginary = np.random.RandomState(position).uniform(-1, 1, (2, *output.shape))
    values = real + 1j * imaginary if dtype.startswith("complex") else real
    return library.build(TensorData.of(np.asarray(values).astype(numpy_dtype(dtype))))


def _gradients(library, case, result, inputs):
    if case.name in GAUGE_FREE:
        result = GAUGE_FREE[case.name](result)
    inputs = [tensor for tensor in inputs if tensor.requires_grad]
    outputs = {
        position: output
        for position, output in enumerate(leaves(result))
        if isinstance(output, library.torch.Tensor) and output.requires_grad
    }
    if not inputs or not outputs:
        return (None,) * len(inputs)
    cotangents = [_cotangent(library, *each) for each in outputs.items()]
    grad = library.torch.autograd.grad
    return tuple(grad(list(outputs.values()), inputs, cotangents, allow_unused=True))


def _raised(error):
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = [
        f"{'/'.join(each.filename.split('/')[-2:])}:{each.lineno}: {each.line}"
        for each in frames
        if each.filename != __file__
    ]
    message = str(error).partition("\n")[0][:200]
    return Raised(type(error).__name__.lstrip("_"), "\n".join([message, *places]))


def run(library, case):
    """Make the call on fresh inputs and return its outcome."""
    made = {}
    try:
        args, kwargs = library.build((case.args, case.kwargs), made)
    except AttributeError as error:
        return Untranslatable(f"cannot build the arguments: {error}")
    inputs = [made[data] for data in tensors_in((case.args, case.kwargs))]
    try:
        with warnings.catch_warnings(action="ignore"):
            result = _callable(library.torch, case)(*args, **kwargs)
            if case.form == "gradient":
                result, inputs = _gradients(library, case, result, inputs), []
    except Exception as error:
        return _raised(error)
    try:
        return Returned(*library.read((result, inputs)))
    except UntranslatableError as error:
        return Untranslatable(f"the result holds {error}")
