"""The rules about type objects: one for each kind of use."""

from codemods.cpp.upgrade import Example, Status, Upgrade
from codemods.packs.aten.type_objects.expressions import BACKENDS
from codemods.packs.aten.type_objects.sites import LOOKUPS, TypeSites
from codemods.packs.aten.type_objects.uses import Kind
from codemods.packs.aten.type_objects.variables import CLASSES

_GETTER = r"(?:\.|->)(?<!device\(\)\.)(?<!device\(\)->)\s*type\s*\(\s*\)"
_TORCH = r"::(?:(?<=\bat::)|(?<=\btorch::))"
"""Both look behind only after their first sign, which makes a search many times faster."""
_SHAPES = {
    Kind.DISPATCH: rf"DISPATCH\w*\s*\([^;{{]*?{_GETTER}\s*,",
    Kind.IS_CUDA: rf"{_GETTER}\s*\.\s*is_cuda\b",
    Kind.SCALAR_TYPE: rf"{_GETTER}\s*\.\s*[sS]calarType\b",
    Kind.QUERY: rf"{_GETTER}\s*\.\s*(?:backend|device_type|is_sparse|elementSizeIn|toString)",
    Kind.OPTIONS: rf"{_TORCH}[a-z_]+\s*\([^;]*?,\s*\w+{_GETTER}|{_GETTER}\.toScalarType",
    Kind.COMPARISON: rf"{_GETTER}\s*[=!]=\s*\w+{_GETTER}",
    Kind.FIRST: rf"{_TORCH}[a-z_]+\s*\(\s*\w+{_GETTER}\s*,",
    Kind.FACTORY: rf"(?:{_GETTER}|\b(?:CPU|CUDA)\([\w:]+\))\s*\.\s*(?:tensor|zeros|ones|empty)",
    Kind.CONVERSION: rf"toType(?<!\wtoType)\s*\([^;]*?{_GETTER}\s*\)",
    Kind.VARIABLE: rf"{_TORCH}Type\s*&|&\s*\w+\(\w+{_GETTER}\);",
    Kind.OTHER: rf"{_GETTER}\s*\.\s*(?:ID|copy|toBackend)\b",
}
"""What is reported in code that cannot be parsed, where the receiver's class is unknown."""
_MAKERS = (r"type(?<!\wtype)(?<!device\(\)\.type) \( \)", *(rf"{each} \(" for each in BACKENDS))
_CLASSES = tuple(rf"{each}(?<!\w{each})\b" for each in CLASSES)
_OTHER_CLUES = {Kind.DISPATCH: _CLASSES, Kind.VARIABLE: _CLASSES, Kind.OTHER: LOOKUPS}
"""Most sites start with an expression that makes a type object. These need not."""
_NEEDS = {Kind.DISPATCH: "1.1", Kind.COMPARISON: "1.5"}


def _rule(
    kind: Kind, status: Status, summary: str, example: str = "", also: tuple[str, ...] = ()
) -> Upgrade:
    """`example` is the body of a function of two tensors, and `also` holds further triggers."""
    return Upgrade(
        name=f"aten/{kind.value}",
        summary=summary,
        status=status,
        triggers=("type", *also),
        shape=_SHAPES[kind],
        clues=(*_MAKERS, *_OTHER_CLUES.get(kind, ())),
        find=lambda source, codebase: codebase.analysis(TypeSites).of(source, kind),
        needs=_NEEDS.get(kind),
        examples=[Example(f"void f(at::Tensor x, at::Tensor* y) {{{example}\n}}")] * bool(example),
    )


RULES = [
    _rule(
        Kind.DISPATCH,
        Status.ERROR,
        "Dispatch macros take `x.scalar_type()`, not `x.type()`.",
        """
  AT_DISPATCH_FLOATING_TYPES(x.type(), "f", [&] {});
  AT_DISPATCH_FLOATING_TYPES_AND(at::kHalf, y->type(), "f", [&] {});""",
        (*BACKENDS, *CLASSES),
    ),
    _rule(
        Kind.IS_CUDA,
        Status.WARNING,
        "`x.type().is_cuda()` is deprecated; write `x.is_cuda()`.",
        """
  TORCH_CHECK(x.type().is_cuda() && y->type().is_cuda());""",
    ),
    _rule(
        Kind.SCALAR_TYPE,
        Status.WARNING,
        "`x.type().scalarType()` is deprecated; write `x.scalar_type()`.",
        """
  TORCH_CHECK(x.type().scalarType() == y->type().ScalarType());""",
        BACKENDS,
    ),
    _rule(
        Kind.QUERY,
        Status.WARNING,
        "`x.type()` is deprecated; ask the tensor itself for its backend, layout, element size "
        "or description.",
        """
  TORCH_CHECK(x.type().backend() == at::Backend::CPU, x.type(), y->type().toString());
  TORCH_CHECK(x.type().device_type() == at::kCPU && x.type().layout() == at::kStrided);
  TORCH_CHECK(!x.type().is_sparse() && !x.type().is_sparse_csr());
  TORCH_CHECK(x.type().elementSizeInBytes() == 4, x.type().typeMeta());""",
        BACKENDS,
    ),
    _rule(
        Kind.OPTIONS,
        Status.WARNING,
        "`x.type()` as the options of a new tensor is deprecated; write `x.options()`, which "
        "also keeps the index of the device.",
        """
  x = at::zeros({2}, x.type()) + x.new_ones({2}, y->type().toScalarType(at::kLong));
  x = x.to(y->type().toBackend(at::kCPU));""",
    ),
    _rule(
        Kind.COMPARISON,
        Status.WARNING,
        "Comparing `x.type()` is deprecated; `x.options().type_equal(y.options())` also covers "
        "both backend and dtype.",
        """
  TORCH_CHECK(x.type() == y->type() && x.type() != at::CPU(at::kInt));""",
    ),
    _rule(
        Kind.FIRST,
        Status.ERROR,
        "Factories no longer take a type first; they take options last.",
        """
  x = at::zeros(x.type(), {2, 3}) + at::full(at::CPU(at::kFloat), {3}, 1);""",
        BACKENDS,
    ),
    _rule(
        Kind.FACTORY,
        Status.ERROR,
        "Type objects no longer make tensors; call `at::empty`, `at::zeros`, `at::from_blob` and "
        "so on with options.",
        """
  x = x.type().tensor() + x.type().tensor({2, 3}) + x.type().tensor({2}, {1});
  x = at::CPU(at::kFloat).ones({2}) + y->type().tensorFromBlob(y->data_ptr(), {2});""",
        BACKENDS,
    ),
    _rule(
        Kind.CONVERSION,
        Status.ERROR,
        "`x.toType(y.type())` is gone; write `x.to(y.device(), y.scalar_type())`.",
        """
  x = x.toType(y->type()) + x.toType(x.sum().type()) + x.toType(at::CPU(at::kInt));""",
        BACKENDS,
    ),
    _rule(
        Kind.VARIABLE,
        Status.ERROR,
        "Type objects are deprecated and `at::Type` is gone; hold an `at::ScalarType` where the "
        "dtype is enough, and `at::TensorOptions` elsewhere.",
        """
  const at::Type& kind = x.type();
  AT_DISPATCH_FLOATING_TYPES(kind, "f", [&] {});
  auto& like = y->type();
  TORCH_CHECK(like.is_cuda() && like.scalarType() == at::kInt && like.elementSizeInBytes());
  x = like.zeros({2});""",
        (*BACKENDS, *CLASSES),
    ),
    _rule(
        Kind.OTHER,
        Status.WARNING,
        "Type objects such as `x.type()` are deprecated; use `x.scalar_type()` for the dtype, "
        "`x.device()` for the device, or `x.options()` for both.",
        also=LOOKUPS,
    ),
]
