"""The registry of ops, and the function, method, in-place, operator and `out=` forms of each."""

from collections.abc import Callable, Iterator, Sequence
from inspect import Parameter, Signature
from typing import Any, NamedTuple, TypeAlias, TypedDict

from reference_runtime.core.errors import enforce
from reference_runtime.core.methods import TensorMethods
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import is_recording
from reference_runtime.ops.framework.promotion import NUMBER_TYPES
from reference_runtime.ops.framework.results import Write, write, write_in_place

Function: TypeAlias = Callable[..., Any]

_COMPARISONS = {"eq", "ne", "lt", "le", "gt", "ge"}
_REFLECTED = {
    *("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow"),
    *("and", "or", "xor", "lshift", "rshift"),
}
_OPERAND_TYPES = (Tensor, *NUMBER_TYPES)
_NUMPY_KEYWORDS = {"axis": "dim", "keepdims": "keepdim"}


class Forms(TypedDict, total=False):
    """Which forms an op has. Each is absent unless named, except `function` and `reflected`."""

    names: Sequence[str]
    """Its public names, such as `("abs", "absolute")` or `("linalg.det",)`. By default the
    declaration's own; one that starts with an underscore is private. Names in a namespace get
    no methods."""
    function: bool
    """`torch.op(x)`."""
    method: bool
    """`x.op()`."""
    attribute: bool
    """`x.op`, without a call."""
    inplace: bool
    """`x.op_()`, and `x += y` if there is an operator."""
    inplace_function: bool
    """`torch.op_(x)`, which `torch.special` never has."""
    out: Write
    """`torch.op(x, out=y)`, under these rules."""
    operator: str
    """The special method without underscores: "add" gives `x + y` and `2 + x`."""
    reflected: bool
    """False leaves `2 + x` to another declaration."""
    old_scalars: Sequence[str]
    """Keywords that a deprecated signature takes, in this order, as numbers between the tensors."""


class Form(NamedTuple):
    """One public way to call an op."""

    declaration: Function
    call: Function
    signature: Signature
    is_attribute: bool = False


FUNCTIONS: dict[str, Form] = {}
"""By name within `torch`, such as "add" or "linalg.det"."""
METHODS: dict[str, Form] = {}


def register(
    declaration: Function,
    compute: Function,
    public: Signature,
    forms: Forms,
    *,
    in_place: Function | None = None,
    direct: Callable[..., bool] | None = None,
) -> Function:
    """Install the forms of an op and return its function. `compute` is its plain form."""
    names = [name for name in forms.get("names", [declaration.__name__]) if name[0] != "_"]
    if not {"dim", "keepdim"}.isdisjoint(public.parameters):
        compute = _with_numpy_keywords(compute)
    if "old_scalars" in forms:
        compute = _with_old_scalars(compute, public, forms["old_scalars"])
    in_place = in_place or _in_place(compute, direct)
    function, with_out = compute, public
    if "out" in forms:
        function, with_out = with_out_keyword(compute, forms["out"]), _plus_out(public)
    for name in names:
        if forms.get("function", True):
            _add(FUNCTIONS, name, Form(declaration, function, with_out))
        if forms.get("inplace_function") and not name.startswith("special."):
            _add(FUNCTIONS, f"{name}_", Form(declaration, in_place, public))
    for name, method, signature in _methods(names, compute, in_place, public, forms):
        is_attribute = forms.get("attribute", False) and name in names
        _add(METHODS, name, Form(declaration, method, signature, is_attribute))
        setattr(TensorMethods, name, property(method) if is_attribute else method)
    return function


def _add(table: dict[str, Form], name: str, form: Form) -> None:
    if name in table:
        raise ValueError(f"{name!r} is already declared in {table[name].declaration.__module__}")
    table[name] = form
    # Make `help`, tracebacks and `inspect.signature` describe the op.
    if form.call is not form.declaration:
        for attribute in ("__name__", "__qualname__", "__module__", "__doc__"):
            setattr(form.call, attribute, getattr(form.declaration, attribute))
        vars(form.call)["__signature__"] = form.signature


def _methods(
    names: list[str], compute: Function, in_place: Function, public: Signature, forms: Forms
) -> Iterator[tuple[str, Function, Signature]]:
    for name in (each for each in names if "." not in each):
        if forms.get("method") or forms.get("attribute"):
            yield name, compute, public
        if forms.get("inplace"):
            yield f"{name}_", in_place, public
    operator = forms.get("operator")
    if operator in _COMPARISONS | _REFLECTED:
        binary = public.replace(parameters=list(public.parameters.values())[:2])
        yield f"__{operator}__", _binary_operator(compute), binary
        if operator in _REFLECTED and forms.get("reflected", True):
            yield f"__r{operator}__", _reflected_operator(compute), binary
        if operator in _REFLECTED and forms.get("inplace"):
            yield f"__i{operator}__", _binary_operator(in_place), binary
    elif operator:
        yield f"__{operator}__", compute, public


def _with_numpy_keywords(compute: Function) -> Function:
    def function(*args: object, **kwargs: object) -> Any:
        if kwargs:
            kwargs = {_NUMPY_KEYWORDS.get(name, name): value for name, value in kwargs.items()}
        return compute(*args, **kwargs)

    return function


def _with_old_scalars(compute: Function, public: Signature, keywords: Sequence[str]) -> Function:
    arity = sum(each.kind is each.POSITIONAL_OR_KEYWORD for each in public.parameters.values())

    def function(*args: object, **kwargs: object) -> Any:
        if len(args) <= arity:
            return compute(*args, **kwargs)
        numbers = [each for each in args if not isinstance(each, Tensor)]
        if len(numbers) > len(keywords):
            raise TypeError("too many positional arguments")
        tensors = (each for each in args if isinstance(each, Tensor))
        return compute(*tensors, **dict(zip(keywords, numbers, strict=False)), **kwargs)

    return function


def _plus_out(public: Signature) -> Signature:
    several = public.return_annotation != "Tensor"
    annotation = "Tensor | Sequence[Tensor] | None" if several else "Tensor | None"
    out = Parameter("out", Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
    return public.replace(
        parameters=sorted([*public.parameters.values(), out], key=lambda p: p.kind)
    )


def with_out_keyword(compute: Function, rules: Write) -> Function:
    """Let a function write its results to `out=`."""

    def function(*args: object, out: Any = None, **kwargs: object) -> Any:
        if out is None:
            return compute(*args, **kwargs)
        inputs = (*args, *kwargs.values())
        enforce(not is_recording([*inputs, out]), "out= does not support tensors that require grad")
        result = compute(*args, **kwargs)
        if isinstance(out, Tensor) and isinstance(result, Tensor):
            return write(out, result, rules, inputs)
        if not (isinstance(out, list | tuple) and isinstance(result, tuple)) or len(out) != len(
            result
        ):
            raise TypeError("out must be a tensor for each result")
        return type(result)(write(*pair, rules, inputs) for pair in zip(out, result, strict=True))

    return function


def _in_place(compute: Function, direct: Callable[..., bool] | None) -> Function:
    def method(self: Tensor, *args: object, **kwargs: object) -> Tensor:
        if direct and not kwargs and direct(self, *args):
            return self
        return write_in_place(self, compute, args, kwargs)

    return method


def _binary_operator(compute: Function) -> Function:
    def method(self: Tensor, other: object) -> Any:
        return compute(self, other) if isinstance(other, _OPERAND_TYPES) else NotImplemented

    return method


def _reflected_operator(compute: Function) -> Function:
    def method(self: Tensor, other: object) -> Any:
        if not isinstance(self, Tensor):
            raise TypeError(f"a method of Tensor does not apply to {type(self).__name__}")
        return compute(other, self) if isinstance(other, _OPERAND_TYPES) else NotImplemented

    return method
