"""The decorators that declare an op: `elementwise`, `kernel`, `view` and `composite`.

Kernels take the array namespace `xp`, then their operands, annotated `Array`, then any options.
Family modules use `from __future__ import annotations`, since annotations are read as text.
"""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature, signature
from itertools import takewhile
from typing import Any, TypeAlias, TypeVar, Unpack, cast

from reference_runtime.backends import Array
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework import results
from reference_runtime.ops.framework.forms import Forms, Function, register
from reference_runtime.ops.framework.operands import Plan, plan, plan_elementwise, read
from reference_runtime.ops.framework.promotion import Policy

TensorFunction: TypeAlias = Callable[..., Tensor]
Decorator: TypeAlias = Callable[[Function], TensorFunction]
F = TypeVar("F", bound=Function)

_DTYPE_OPTION = Parameter("dtype", Parameter.KEYWORD_ONLY, default=None, annotation="DType | None")


def elementwise(*, dtype: Policy, **forms: Unpack[Forms]) -> Decorator:
    """Declare an op whose operands, tensors or numbers, are promoted and broadcast."""

    def declare(body: Function) -> TensorFunction:
        names, public = _kernel_signature(body, "Tensor | Number")
        arity = len(names)

        def compute(*args: object, **kwargs: object) -> Tensor:
            if len(args) < arity:
                args += _pop_operands(body, names[len(args) :], kwargs)
            values, summaries = read(args[:arity])
            call, spec = plan_elementwise(dtype, summaries)
            array = call.backend.run(_run, body, call, values, args[arity:], kwargs)
            return results.fresh(array, spec, values)

        return register(body, compute, public, forms)

    return declare


def kernel(*, dtype: Policy, dtype_option: bool = False, **forms: Unpack[Forms]) -> Decorator:
    """Declare an op on whole tensors. Its body checks the shapes; its result is contiguous.

    With `dtype_option`, callers may override the policy with `dtype=`.
    """

    def declare(body: Function) -> TensorFunction:
        names, public = _kernel_signature(body, "Tensor")
        arity = len(names)
        if dtype_option:
            public = public.replace(parameters=[*public.parameters.values(), _DTYPE_OPTION])

        def compute(*args: object, **kwargs: Any) -> Tensor:
            if len(args) < arity:
                args += _pop_operands(body, names[len(args) :], kwargs)
            values, summaries = read([_require_tensor(body, each) for each in args[:arity]])
            call = plan(dtype, summaries, kwargs.pop("dtype", None) if dtype_option else None)
            array = call.backend.run(_run, body, call, values, args[arity:], kwargs)
            spec = results.spec(call.casts.result, call.device, array.shape)
            return results.fresh(array, spec, values)

        return register(body, compute, public, forms)

    return declare


def view(**forms: Unpack[Forms]) -> Callable[[Callable[..., Geometry]], TensorFunction]:
    """Declare an op that maps its input's `Geometry` to another on the same storage."""

    def declare(body: Callable[..., Geometry]) -> TensorFunction:
        first, *options = signature(body).parameters.values()
        public = Signature(
            [first.replace(annotation="Tensor"), *options], return_annotation="Tensor"
        )

        def compute(input: Tensor, *args: object, **kwargs: object) -> Tensor:
            geometry = _require_tensor(body, input)._impl.get().geometry()
            return results.view(input, body(geometry, *args, **kwargs))

        return register(body, compute, public, forms)

    return declare


def composite(**forms: Unpack[Forms]) -> Callable[[F], F]:
    """Declare an op that is written on tensors, with other ops or with `results` directly."""

    def declare(body: F) -> F:
        return cast(F, register(body, body, signature(body), forms))

    return declare


def _run(
    body: Function, call: Plan, values: list[Any], args: Sequence[object], kwargs: dict[str, Any]
) -> Array:
    arrays = call.convert(values) if call.conversions else values
    return body(call.backend.xp, *arrays, *args, **kwargs)


def _kernel_signature(body: Function, operand_type: str) -> tuple[list[str], Signature]:
    """Return the names of a kernel's operands, and its signature as callers see it."""
    _, *parameters = signature(body).parameters.values()
    operands = list(takewhile(lambda parameter: parameter.annotation == "Array", parameters))
    if not operands:
        raise TypeError(f"{body.__name__} has no operand with the postponed annotation `Array`")
    parameters[: len(operands)] = [each.replace(annotation=operand_type) for each in operands]
    return [each.name for each in operands], Signature(parameters, return_annotation="Tensor")


def _pop_operands(body: Function, names: list[str], kwargs: dict[str, Any]) -> tuple[object, ...]:
    """Take the operands that the caller passed by keyword."""
    for name in names:
        if name not in kwargs:
            raise TypeError(f"{body.__name__}() is missing its argument {name!r}")
    return tuple(kwargs.pop(name) for name in names)


def _require_tensor(body: Function, operand: object) -> TensorHandle:
    if not isinstance(operand, TensorHandle):
        raise TypeError(f"{body.__name__}() expects a tensor, got {type(operand).__name__}")
    return operand
