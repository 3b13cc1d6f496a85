"""The registry of ops, and the function, method, in-place, operator and `out=` forms of each."""

from collections.abc import Callable, Iterator
from inspect import Parameter, Signature
from typing import Any, NamedTuple, TypeAlias, TypedDict

from reference_runtime.core.methods import TensorMethods
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.promotion import NUMBER_TYPES
from reference_runtime.ops.framework.results import Write, write

Function: TypeAlias = Callable[..., Any]

_COMPARISONS = {"eq", "ne", "lt", "le", "gt", "ge"}
_REFLECTED = {
    *("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow"),
    *("and", "or", "xor", "lshift", "rshift"),
}
_OPERAND_TYPES = (Tensor, *NUMBER_TYPES)


class Forms(TypedDict, total=False):
    """Which forms an op has. Each is absent unless named, except `function` and `reflected`."""

    function: bool
    """`torch.op(x)`."""
    method: bool
    """`x.op()`."""
    inplace: bool
    """`x.op_()`, and `x += y` if there is an operator."""
    out: Write
    """`torch.op(x, out=y)`, under these rules."""
    operator: str
    """The special method without underscores: "add" gives `x + y` and `2 + x`."""
    reflected: bool
    """False leaves `2 + x` to another declaration."""


class Op(NamedTuple):
    """A declared op, with the public signature of each of its forms."""

    declaration: Function
    function: Signature | None
    methods: dict[str, Signature]


OPS: dict[str, Op] = {}


def register(declaration: Function, compute: Function, public: Signature, forms: Forms) -> Function:
    """Install the methods of an op and return its function. `compute` is its plain form."""
    name = declaration.__name__
    if name in OPS:
        raise ValueError(f"op {name!r} is already declared in {OPS[name].declaration.__module__}")
    methods = {}
    for method_name, method, signature in _methods(name, compute, public, forms):
        setattr(TensorMethods, method_name, _label(method, declaration, signature))
        methods[method_name] = signature
    function = compute
    if "out" in forms:
        out = Parameter("out", Parameter.KEYWORD_ONLY, default=None, annotation="Tensor | None")
        function = _with_out(compute, forms["out"])
        public = public.replace(parameters=[*public.parameters.values(), out])
    OPS[name] = Op(declaration, public if forms.get("function", True) else None, methods)
    return _label(function, declaration, public)


def _methods(
    name: str, compute: Function, public: Signature, forms: Forms
) -> Iterator[tuple[str, Function, Signature]]:
    if forms.get("method"):
        yield name, compute, public
    if forms.get("inplace"):
        yield f"{name}_", _in_place(compute), public
    operator = forms.get("operator")
    if operator in _COMPARISONS | _REFLECTED:
        binary = public.replace(parameters=list(public.parameters.values())[:2])
        yield f"__{operator}__", _binary_operator(compute), binary
        if operator in _REFLECTED and forms.get("reflected", True):
            yield f"__r{operator}__", _binary_operator(lambda x, y: compute(y, x)), binary
        if operator in _REFLECTED and forms.get("inplace"):
            yield f"__i{operator}__", _binary_operator(_in_place(compute)), binary
    elif operator:
        yield f"__{operator}__", compute, public


def _with_out(compute: Function, rules: Write) -> Function:
    def function(*args: object, out: Tensor | None = None, **kwargs: object) -> Any:
        result = compute(*args, **kwargs)
        if out is None:
            return result
        if not isinstance(out, Tensor):
            raise TypeError(f"out must be a tensor, got {type(out).__name__}")
        return write(out, result, rules, (*args, *kwargs.values()))

    return function


def _in_place(compute: Function) -> Function:
    def method(self: Tensor, *args: object, **kwargs: object) -> Tensor:
        result = compute(self, *args, **kwargs)
        return write(self, result, Write.IN_PLACE, (*args, *kwargs.values()))

    return method


def _binary_operator(compute: Function) -> Function:
    def method(self: Tensor, other: object) -> Any:
        return compute(self, other) if isinstance(other, _OPERAND_TYPES) else NotImplemented

    return method


def _label(form: Function, declaration: Function, signature: Signature) -> Function:
    """Make `help`, tracebacks and `inspect.signature` describe the op."""
    for attribute in ("__name__", "__qualname__", "__module__", "__doc__"):
        setattr(form, attribute, getattr(declaration, attribute))
    vars(form)["__signature__"] = signature
    return form
