"""The decorators that declare a factory, and give it the options that all factories have."""

from collections.abc import Sequence
from inspect import Parameter, signature
from typing import Any, NamedTuple

from reference_runtime.core.device import DeviceLike, as_device
from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.layout import Layout
from reference_runtime.core.memory_format import MemoryFormat, format_strides, preserve_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.forms import Forms, Function, register
from reference_runtime.ops.framework.kinds import Decorator, TensorFunction
from reference_runtime.ops.framework.layout import preserved_strides, require_sizes
from reference_runtime.ops.framework.promotion import get_default_dtype
from reference_runtime.ops.framework.results import Spec, Write, spec, write


def _option(name: str, annotation: str, default: object = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


_OPTIONS = [
    _option("dtype", "DType | None"),
    _option("layout", "Layout | None"),
    _option("device", "DeviceLike | None"),
    _option("pin_memory", "bool | None", False),
    _option("requires_grad", "bool", False),
]
_INPUT = Parameter("input", Parameter.POSITIONAL_OR_KEYWORD, annotation="Tensor")


class Request(NamedTuple):
    """The dtype and device that the caller of a factory asked for, if any."""

    dtype: DType | None
    device: DeviceLike | None

    def spec(self, sizes: Ints, default: DType | None = None, strides: Ints | None = None) -> Spec:
        """Describe the result. `default` replaces the default dtype."""
        require_sizes(sizes)
        dtype = self.dtype or default or get_default_dtype()
        return spec(dtype, as_device(self.device), sizes, strides)


def factory(*, out: bool = True, names: Sequence[str] | None = None) -> Decorator:
    """Declare `torch.op(...)`. Its body takes a `Request`, then its own arguments."""

    def declare(body: Function) -> TensorFunction:
        def compute(*args: object, **kwargs: Any) -> Tensor:
            target = kwargs.pop("out", None) if out else None
            if target is None:
                return _create(body, *args, **kwargs)
            tracked = kwargs.pop("requires_grad", False)
            write(target, _create(body, *args, **_inherit(target, kwargs)), Write.OUT_SAME_DTYPE)
            return _track(target, tracked)

        extra = [_option("out", "Tensor | None")] if out else []
        return _register(body, compute, [], extra, Forms(names=names or [body.__name__]))

    return declare


def like_factory(body: Function) -> TensorFunction:
    """Declare `torch.op_like(input, ...)`. Its body takes the result's `Spec`."""

    def build(
        request: Request,
        input: Tensor,
        *args: object,
        memory_format: MemoryFormat | None = None,
        **own: object,
    ) -> Any:
        sizes = input.sizes()
        if memory_format is None or memory_format is preserve_format:
            strides = preserved_strides(sizes, input.strides())
        else:
            strides = format_strides(sizes, memory_format)
        return body(request.spec(sizes, strides=strides), *args, **own)

    def compute(input: Tensor, *args: object, **kwargs: Any) -> Tensor:
        return _create(build, input, *args, **_inherit(input, kwargs))

    return _register(body, compute, [_INPUT], [_option("memory_format", "MemoryFormat | None")], {})


def new_method(function: TensorFunction) -> None:
    """Declare `x.new_op(...)`: the factory `function` with the dtype and device of `x`."""

    def compute(input: Tensor, *args: object, **kwargs: Any) -> Tensor:
        return function(*args, **_inherit(input, kwargs))

    public = signature(function)
    parameters = [each for name, each in public.parameters.items() if name != "out"]
    forms = Forms(names=[f"new_{function.__name__}"], function=False, method=True)
    register(function, compute, public.replace(parameters=[_INPUT, *parameters]), forms)


def _register(
    body: Function, compute: Function, first: list[Parameter], last: list[Parameter], forms: Forms
) -> TensorFunction:
    _, *own = signature(body).parameters.values()
    public = signature(body).replace(parameters=[*first, *own, *_OPTIONS, *last])
    return register(body, compute, public, forms)


def _inherit(source: Tensor, options: dict[str, Any]) -> dict[str, Any]:
    """Take the dtype and the device from `source`, unless the options name them."""
    if not isinstance(source, Tensor):
        raise TypeError(f"expected a tensor, got {type(source).__name__}")
    dtype, device = options.get("dtype") or source.dtype, options.get("device")
    return {**options, "dtype": dtype, "device": source.device if device is None else device}


def _create(
    body: Function,
    /,
    *args: object,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool | None = False,
    requires_grad: bool = False,
    **own: object,
) -> Tensor:
    if not (dtype is None or isinstance(dtype, DType)):
        raise TypeError(f"dtype must be a tensor dtype, got {dtype!r}")
    if not (layout is None or isinstance(layout, Layout)):
        raise TypeError(f"layout must be torch.strided, got {layout!r}")
    enforce(not pin_memory, "the reference runtime has no pinned memory")
    return _track(body(Request(dtype, device), *args, **own), requires_grad)


def _track(result: Tensor, requires_grad: bool) -> Tensor:
    if requires_grad:
        result.requires_grad = True
    return result
