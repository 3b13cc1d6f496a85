"""The types of ATen, whose headers are usually not in the project."""

import re
from collections.abc import Sequence

from codemods.cpp.index import Type
from codemods.cpp.inference.library import ATEN, BOOL, pointer_to, qualified, words

TENSOR = Type("at::Tensor")
_TENSORS = (
    *qualified("at torch", "Tensor TensorBase"),
    *qualified("torch::autograd", "Variable Tensor"),
    *qualified("torch::jit torch::nn at::native", "Tensor"),
    *qualified("at at::sparse at::sparse_csr", "SparseTensor SparseCsrTensor"),
    "at::detail::TensorBase",
)
_FOREIGN_TENSORS = qualified(
    "caffe2 tensorflow paddle phi Eigen mxnet tvm ov executorch::aten torch::stable torch::lazy",
    "Tensor",
)
_LIST = Type("c10::ArrayRef", (TENSOR,))
_VECTOR = Type("std::vector", (TENSOR,))
_INTEGER = Type("int64_t")
_SCALAR = Type("c10::Scalar")
_DEVICE = Type("c10::Device")
_OPTIONS = Type("c10::TensorOptions")
_VALUE = Type("c10::IValue")
_ALIASES = {
    **dict.fromkeys(qualified("at torch", "TensorList ITensorListRef"), _LIST),
    **dict.fromkeys(qualified("torch::autograd", "variable_list tensor_list"), _VECTOR),
    **dict.fromkeys(qualified(ATEN, "IntList IntArrayRef"), Type("c10::ArrayRef", (_INTEGER,))),
    "torch::jit::Stack": Type("std::vector", (_VALUE,)),
}
_OTHER_CLASSES = (
    *qualified(
        ATEN,
        """Scalar Device DeviceType TensorOptions IValue Storage StorageImpl TensorImpl Generator
        Type DeprecatedTypeProperties ScalarType TensorArg TensorGeometry TensorIterator Stream
        TensorAccessor PackedTensorAccessor PackedTensorAccessor32 PackedTensorAccessor64 Argument
        ArrayRef optional""",
    ),
    *qualified("torch::jit", "Value Node Graph IValue Module"),
    *qualified("caffe2", "Blob TensorCPU TensorCUDA TypeMeta"),
    *qualified("std", "vector string array map tuple pair any unique_ptr shared_ptr optional"),
    "cv::Mat",
)

_OPERATIONS = words(
    """abs acos add addbmm addcdiv addcmul addmm addmv all amax amin any argmax argmin argsort
    as_strided asin atan atan2 baddbmm bernoulli bincount bitwise_and bitwise_not bitwise_or bmm
    ceil clamp clamp_max clamp_min clone conj cos cosh cross cumprod cumsum detach diag diagonal
    div dot eq erf exp expm1 fill flatten flip floor floor_divide fmod frac gather ge gt index
    index_add index_copy index_fill index_put index_select inverse isfinite isinf isnan le lerp log
    log10 log1p log2 log_softmax logical_and logical_not logical_or logsumexp lt masked_fill
    masked_scatter masked_select matmul maximum mean minimum mm mul multinomial mv narrow ne neg
    nonzero norm normal permute pow prod reciprocal relu remainder repeat_interleave reshape roll
    round rsqrt scatter scatter_add select sigmoid sign sin sinh slice softmax sqrt square squeeze
    std sub sum t take tan tanh trace transpose tril triu trunc unsqueeze var zero"""
)
"""Functions and methods, also with `_` or `_out` at their end, that always give one tensor."""
_FACTORIES = words(
    """arange avg_pool2d batch_norm cat conv1d conv2d conv3d dropout einsum embedding empty
    empty_like empty_strided eye from_blob full full_like linear linspace logspace max_pool2d ones
    ones_like pad interpolate rand rand_like randint randn randn_like randperm range scalar_tensor
    sparse_coo_tensor stack tensor zeros zeros_like"""
)
_CONVERSIONS = words(
    """coalesce contiguous copy cpu cuda expand expand_as grad indices new_empty new_full new_ones
    new_zeros pin_memory random repeat reshape_as resize resize_as set_requires_grad to to_dense
    to_sparse toBackend toType type_as unfold uniform values view view_as"""
)
_PAIR = Type("std::tuple", (TENSOR, TENSOR))
_EXTREMES = ("max", "min", "median")
_FUNCTIONS = {
    **dict.fromkeys(qualified("at torch", "CPU CUDA getType"), Type("at::Type")),
    "torch::autograd::make_variable": TENSOR,
}
_SEVERAL = {
    **dict.fromkeys(("sort", "topk", "kthvalue", "mode", "cummax", "cummin"), _PAIR),
    **dict.fromkeys(("chunk", "split", "split_with_sizes", "unbind"), _VECTOR),
}
_TENSOR_METHODS = {
    **dict.fromkeys(("size", "stride", "dim", "ndimension", "numel", "get_device"), _INTEGER),
    **dict.fromkeys(("sizes", "strides"), Type("c10::ArrayRef", (_INTEGER,))),
    **dict.fromkeys(("defined", "is_cuda", "is_contiguous", "is_sparse", "requires_grad"), BOOL),
    **dict.fromkeys(
        ("accessor", "packed_accessor", "packed_accessor32", "packed_accessor64"),
        Type("at::TensorAccessor"),
    ),
    "device": _DEVICE,
    "options": _OPTIONS,
    "storage": Type("c10::Storage"),
    "dtype": Type("caffe2::TypeMeta"),
    "scalar_type": Type("c10::ScalarType"),
    "layout": Type("c10::Layout"),
    "type": Type("at::DeprecatedTypeProperties"),
    "unsafeGetTensorImpl": Type("c10::TensorImpl", pointers=1),
}
_METHODS: Sequence[tuple[tuple[str, ...], dict[str, Type]]] = (
    (("torch::autograd::AutogradContext",), {"get_saved_variables": _VECTOR}),
    (("torch::autograd::SavedVariable",), {"unpack": TENSOR}),
    (
        qualified(f"{ATEN} torch::jit", "IValue"),
        {"toTensor": TENSOR, "toTensorVector": _VECTOR, "toScalar": _SCALAR, "toDevice": _DEVICE},
    ),
    (
        qualified(ATEN, "Storage TensorOptions TensorImpl StorageImpl Generator"),
        {"device": _DEVICE},
    ),
    (qualified("at", "TensorIterator TensorIteratorBase"), {"tensor": TENSOR, "device": _DEVICE}),
    (
        ("at::DeprecatedTypeProperties", "at::Type"),
        dict.fromkeys(("tensor", "zeros", "ones", "copy", "tensorFromBlob"), TENSOR),
    ),
)


def is_tensor_class(found: Type) -> bool | None:
    """Whether a type's name is that of ATen's tensor. None if it may be an alias of it."""
    is_foreign = found.may_be(*_FOREIGN_TENSORS)
    if found.may_be(*_TENSORS):
        return None if is_foreign else True
    is_trait = found.name.endswith(("_t", "type", "reference"))
    is_known = is_foreign or found.definition or ("::" in found.name and not is_trait)
    return False if is_known or found.may_be(*_OTHER_CLASSES, *_ALIASES) else None


def is_class(found: Type) -> bool:
    """Whether a name is one of the classes that this module knows."""
    return found.may_be(*_TENSORS, *_FOREIGN_TENSORS, *_OTHER_CLASSES, *_ALIASES)


def expanded(found: Type | None) -> Type | None:
    """What one of ATen's aliases stands for. Other types stay as they are."""
    if found is None or found.definition or found.pointers:
        return found
    names = found.name, *found.alternatives
    return next((_ALIASES[each] for each in names if each in _ALIASES), found)


def held(holder: Type) -> Type | None:
    """What `->` reaches."""
    return TENSOR if holder.may_be("at::TensorArg", "torch::TensorArg") else None


def method(
    owner: Type | None, name: str, arguments: Sequence[Type | None], given: Sequence[Type | None]
) -> Type | None:
    """The result of a method, from the types of its arguments and its template arguments."""
    if owner is None:
        return TENSOR if name == "toTensor" and not arguments else None
    if not is_tensor_class(owner):
        tables = (table for names, table in _METHODS if owner.may_be(*names))
        return next(tables, {}).get(name)
    if name == "item":
        return given[0] if given else _SCALAR
    if name in ("data", "data_ptr") and given:
        return pointer_to(given[0])
    if name.removesuffix("_") in _CONVERSIONS or name == "data":
        return TENSOR
    if name in _EXTREMES:
        return _extreme(arguments)
    return _TENSOR_METHODS.get(name) or _operation(name)


def function(name: str, arguments: Sequence[Type | None]) -> Type | None:
    """The result of a function in ATen's namespaces."""
    scope, _, last = name.rpartition("::")
    if name in _FUNCTIONS:
        return _FUNCTIONS[name]
    if scope not in ("at", "torch", "at::native", "torch::nn::functional"):
        return None
    if last in _EXTREMES:
        return _extreme(arguments[1:])
    if last == "where":
        return TENSOR if len(arguments) == 3 else None
    return TENSOR if last in _FACTORIES else _operation(last)


def describes_tensor(name: str) -> bool:
    """Whether a method gives a fact about a tensor, such as its device, rather than a tensor."""
    return name in _TENSOR_METHODS


def is_factory(name: str) -> bool:
    """Whether a function's plain name is one that the C library does not have too."""
    return name in _FACTORIES or any(each.endswith(f"::{name}") for each in _FUNCTIONS)


def _extreme(rest: Sequence[Type | None]) -> Type | None:
    """`max` gives values and indices along a dimension, and otherwise one tensor."""
    if not rest or (rest[0] and is_tensor_class(rest[0])):
        return TENSOR
    return _PAIR if len(rest) > 1 or (rest[0] and rest[0].may_be("int", "int64_t")) else None


def _operation(name: str) -> Type | None:
    return TENSOR if re.sub(r"_(out)?$", "", name) in _OPERATIONS else _SEVERAL.get(name)
