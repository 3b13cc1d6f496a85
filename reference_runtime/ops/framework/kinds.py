"""The decorators that declare an op: `elementwise`, `kernel`, `view` and `composite`.

A kernel takes the array namespace `xp`, then parameters whose annotations say what they are:

- `Array`: a tensor, cast by the dtype policy, and differentiable. For `elementwise`, or as
  `Array | Number`, a Python number will do. `kernel` also has `Array | None`, `Sequence[Array]`.
- `Raw`, and the same variants: a tensor in its own dtype, such as indices or a mask.
- Anything else is an option, passed on as it is.

Family modules use `from __future__ import annotations`, since annotations are read as text.
"""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import Parameter, Signature, signature
from typing import Any, NamedTuple, TypeAlias, TypeVar, Unpack, cast, overload

from reference_runtime.autograd import graph, mode
from reference_runtime.backends import Array
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework import results
from reference_runtime.ops.framework.derivatives import Derivative, record_kernel
from reference_runtime.ops.framework.forms import Forms, Function, register
from reference_runtime.ops.framework.operands import Plan, plan, plan_elementwise, read
from reference_runtime.ops.framework.promotion import Policy
from reference_runtime.ops.framework.tuples import Results, named_results

Raw: TypeAlias = Array
TensorFunction: TypeAlias = Callable[..., Tensor]
Decorator: TypeAlias = Callable[[Function], TensorFunction]
F = TypeVar("F", bound=Function)

_DTYPE_OPTION = Parameter("dtype", Parameter.KEYWORD_ONLY, default=None, annotation="DType | None")
_VARIANTS = ("{}", "{} | None", "{} | Number", "Sequence[{}]")


class _Operand(NamedTuple):
    name: str
    position: int
    variant: str
    is_raw: bool


class _Kernel:
    """What a kernel's signature says."""

    def __init__(self, body: Function, plain: str, returns: str = "Tensor") -> None:
        _, *parameters = signature(body).parameters.values()
        self.title = body.__name__.strip("_")
        self.positional = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
        self.operands = [
            _Operand(parameter.name, position, variant, base == "Raw")
            for position, parameter in enumerate(parameters)
            for base in ("Array", "Raw")
            for variant in _VARIANTS
            if parameter.annotation == variant.format(base)
        ]
        if not self.operands:
            raise TypeError(f"{self.title} has no operand with the postponed annotation `Array`")
        for each in self.operands:
            text = plain if each.variant == "{}" else each.variant.format("Tensor")
            parameters[each.position] = parameters[each.position].replace(annotation=text)
        self.public = Signature(parameters, return_annotation=returns)
        self.derivative = Derivative(
            self.title,
            [each.name for each in self.operands if not each.is_raw],
            [each.name for each in parameters],
            {each.name: each.default for each in parameters if each.default is not each.empty},
            [each.name for each in self.operands],
        )

    def bind(self, args: Sequence[object], kwargs: dict[str, Any]) -> dict[str, Any]:
        """Return the arguments by name."""
        bound = dict(zip(self.positional, args))  # noqa: B905 (a keyword doubles the cost)
        bound.update(kwargs)
        if len(bound) != len(args) + len(kwargs):
            raise TypeError(f"{self.title}() got too many arguments, or one of them twice")
        return bound

    def register(self, body: Function, compute: Function, forms: Forms, **more: Any) -> Function:
        function = register(body, compute, self.public, forms, **more)
        vars(function)["derivative"] = self.derivative
        return function


def elementwise(*, dtype: Policy, ufunc: str | None = None, **forms: Unpack[Forms]) -> Decorator:
    """Declare an op whose leading operands, tensors or numbers, are promoted and broadcast.

    `ufunc` names the function of `xp` that the body equals when no option is given. In-place
    forms then skip the temporary.
    """

    def declare(body: Function) -> TensorFunction:
        facts = _Kernel(body, "Tensor | Number")
        names = [each.name for each in facts.operands]
        raw = tuple(each.position for each in facts.operands if each.is_raw)
        arity = len(names)

        def compute(*args: object, **kwargs: object) -> Tensor:
            if len(args) < arity:
                args += _pop_operands(facts.title, names[len(args) :], kwargs)
            values, summaries, tracked = read(args[:arity])
            call, spec = plan_elementwise(dtype, summaries, raw)
            backend = call.backend
            arrays = backend.run(call.convert, values) if call.conversions else values
            kernel = partial(body, **kwargs) if kwargs else body
            array = backend.run(kernel, backend.xp, *arrays, *args[arity:])
            result = results.fresh(array, spec, values)
            if tracked and mode.state.enabled:
                seen = facts.bind((*arrays, *args[arity:]), kwargs)
                given = facts.bind(args[:arity], {})
                record_kernel(facts.derivative, backend.xp, given, seen, result)
            return result

        def direct(*args: Any) -> bool:
            """Compute into the first operand, if nothing needs the general path."""
            values, summaries, tracked = read(args)
            if len(args) != arity or (tracked and mode.state.enabled):
                return False
            call, spec = plan_elementwise(dtype, summaries, raw)
            if not results.can_overwrite(args, spec):
                return False
            arrays = call.backend.run(call.convert, values) if call.conversions else values
            if arrays[0] is not values[0]:
                return False
            call.backend.run(getattr(call.backend.xp, ufunc or ""), *arrays, values[0])
            graph.counter_of(args[0]._impl._target)[0] += 1
            return True

        return facts.register(body, compute, forms, direct=direct if ufunc else None)

    return declare


@overload
def kernel(
    *, dtype: Policy, dtype_option: bool = ..., keep_strides: bool = ..., **forms: Unpack[Forms]
) -> Decorator: ...
@overload
def kernel(
    *,
    dtype: Policy,
    returns: Sequence[str],
    dtype_option: bool = ...,
    keep_strides: bool = ...,
    **forms: Unpack[Forms],
) -> Callable[[Function], Callable[..., Results]]: ...
def kernel(
    *,
    dtype: Policy,
    returns: Sequence[str] | None = None,
    dtype_option: bool = False,
    keep_strides: bool = False,
    **forms: Unpack[Forms],
) -> Callable[[Function], Function]:
    """Declare an op on whole tensors. Its body checks the shapes.

    With `returns`, the body gives a tuple with these field names (if any); results of another
    kind than the operands, such as indices, keep their kind. With `dtype_option`, callers may
    override the policy with `dtype=`. Results are contiguous, unless `keep_strides` asks for the
    axis order of the arrays that the body returns.
    """

    def declare(body: Function) -> Function:
        facts = _Kernel(body, "Tensor", "Tensor" if returns is None else "Results")
        pack = None if returns is None else named_results(facts.title, tuple(returns))
        if dtype_option:
            parameters = [*facts.public.parameters.values(), _DTYPE_OPTION]
            facts.public = facts.public.replace(parameters=parameters)

        def compute(*args: object, **kwargs: Any) -> Any:
            override = kwargs.pop("dtype", None) if dtype_option else None
            bound = facts.bind(args, kwargs)
            given, flat, raw = _gather(facts, bound)
            values, summaries, tracked = read(flat)
            call = plan(dtype, summaries, override, raw)
            output = call.backend.run(_run, body, call, values, given, bound)
            result: Tensor | Results
            if pack is None:
                result = results.of_kernel(
                    output, call.casts.result, call.device, values, keep_strides
                )
            else:
                result = pack(
                    results.several(output, call.casts, call.device, values, keep_strides)
                )
            if tracked and mode.state.enabled:
                record_kernel(facts.derivative, call.backend.xp, given, bound, result)
            return result

        return facts.register(body, compute, forms)

    return declare


def _gather(
    facts: _Kernel, bound: dict[str, Any]
) -> tuple[dict[str, Any], list[object], tuple[int, ...]]:
    """Return the operands by name and in a row, and the positions of the raw ones in the row."""
    given: dict[str, Any] = {}
    flat: list[object] = []
    raw: tuple[int, ...] = ()
    for name, _, variant, is_raw in facts.operands:
        value = bound.get(name)
        items: list[object]
        if isinstance(value, TensorHandle) and variant[0] == "{":
            items = [value]
        elif value is None and (variant == "{} | None" or name not in bound):
            continue
        elif variant == "Sequence[{}]" and isinstance(value, list | tuple):
            value = items = [_require_tensor(facts.title, each) for each in value]
        elif variant == "{} | Number":
            items = [value]
        else:
            raise TypeError(f"{facts.title}() got a {type(value).__name__} for {name!r}")
        if is_raw:
            raw += tuple(range(len(flat), len(flat) + len(items)))
        given[name] = value
        flat += items
    if len(raw) == len(flat) == 0:
        raise TypeError(f"{facts.title}() needs at least one tensor")
    return given, flat, raw


def _run(
    body: Function, call: Plan, values: list[Any], given: dict[str, Any], bound: dict[str, Any]
) -> Any:
    """Put the arrays in the operands' places in `bound`, and call the body."""
    arrays = iter(call.convert(values) if call.conversions else values)
    for name, value in given.items():
        bound[name] = [next(arrays) for _ in value] if isinstance(value, list) else next(arrays)
    return body(call.backend.xp, **bound)


def view(
    *, physical: bool = False, **forms: Unpack[Forms]
) -> Callable[[Callable[..., Geometry]], TensorFunction]:
    """Declare an op that maps its input's `Geometry` to another on the same storage.

    Its derivative follows from that. `physical` is for an op that picks elements by memory
    location rather than by index. The in-place form changes the tensor's own geometry.
    """

    def declare(body: Callable[..., Geometry]) -> TensorFunction:
        first, *options = signature(body).parameters.values()
        public = Signature(
            [first.replace(annotation="Tensor"), *options], return_annotation="Tensor"
        )
        title = body.__name__.strip("_")

        def compute(input: Tensor, *args: object, **kwargs: object) -> Tensor:
            impl = _require_tensor(title, input)._impl._target
            geometry = body(impl.geometry(), *args, **kwargs)
            op = None if physical else lambda dense: body(dense, *args, **kwargs)
            return results.view(input, geometry, title, op)

        def in_place(input: Tensor, *args: object, **kwargs: object) -> Tensor:
            return results.become(input, compute(input, *args, **kwargs))

        return register(body, compute, public, forms, in_place=in_place)

    return declare


def composite(**forms: Unpack[Forms]) -> Callable[[F], F]:
    """Declare an op that is written on tensors, with other ops or with `results` directly."""

    def declare(body: F) -> F:
        return cast(F, register(body, body, signature(body), forms))

    return declare


def _pop_operands(title: str, names: list[str], kwargs: dict[str, Any]) -> tuple[object, ...]:
    """Take the operands that the caller passed by keyword."""
    for name in names:
        if name not in kwargs:
            raise TypeError(f"{title}() is missing its argument {name!r}")
    return tuple(kwargs.pop(name) for name in names)


def _require_tensor(title: str, operand: object) -> TensorHandle:
    if not isinstance(operand, TensorHandle):
        raise TypeError(f"{title}() expects a tensor, got {type(operand).__name__}")
    return operand
