"""Declaring the derivative of an op, and recording calls for the backward pass.

A formula works on arrays and names what it needs as its parameters: `xp`, `grad`, `result`, any
parameter of the kernel, and `<operand>_shape`. An operand or result that it names is saved, so
that changing it in place before `backward` is an error: name what PyTorch saves, and no more.
The engine undoes broadcasting and promotion. For complex numbers, multiply by the conjugate.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from inspect import signature
from typing import Any, NoReturn, TypeAlias

from reference_runtime.autograd import graph, history, mode
from reference_runtime.autograd.graph import Backward, Edge, Node, Saved
from reference_runtime.backends import Array, Backend, Namespace
from reference_runtime.core.dtypes import Kind, cast, compute_dtype
from reference_runtime.core.handle import TensorHandle

Formula: TypeAlias = Callable[..., Any]

_NUMBER = Saved([0], 0)


@dataclass
class Derivative:
    """The formulas of one kernel, by the operands that each differentiates."""

    title: str
    operands: Sequence[str]
    parameters: Sequence[str]
    defaults: Mapping[str, object]
    formulas: dict[tuple[str, ...], tuple[Formula, list[str]]] = field(default_factory=dict)
    is_constant: bool = False


def derivative(
    op: Callable[..., object], joint: Formula | None = None, /, **formulas: Formula
) -> None:
    """Give a kernel a formula for each operand, or a `joint` one that returns all in a tuple.

    With several results, `grad` and `result` are tuples, and a missing gradient is zero.
    """
    entry: Derivative = vars(op)["derivative"]
    known = {"xp", "grad", "result", *entry.parameters, *(f"{x}_shape" for x in entry.operands)}
    groups = {(name,): each for name, each in formulas.items()}
    for names, formula in ({tuple(entry.operands): joint} if joint else groups).items():
        needs = list(signature(formula).parameters)
        if unknown := (set(needs) - known) | (set(names) - set(entry.operands)):
            raise TypeError(f"the derivative of {entry.title} names {sorted(unknown)}")
        entry.formulas[names] = (formula if joint else _as_tuple(formula)), needs


def not_differentiable(*ops: Callable[..., object]) -> None:
    """Declare that the floating-point results of these kernels never require gradients."""
    for op in ops:
        vars(op)["derivative"].is_constant = True


def zero(xp: Namespace, grad: Array) -> Array:
    """The formula of a step function."""
    return xp.zeros_like(grad)


def _as_tuple(formula: Formula) -> Formula:
    return lambda *arguments: (formula(*arguments),)


def is_recording(values: Iterable[object]) -> bool:
    """Return whether an operation on these arguments has to be recorded."""
    for value in values:
        if isinstance(value, TensorHandle):
            if graph.requires_grad(value._impl._target):
                return mode.state.enabled
        elif isinstance(value, list | tuple) and is_recording(value):
            return True
    return False


def record(
    title: str,
    outputs: Sequence[TensorHandle],
    inputs: Sequence[object],
    backward: Backward,
    saved: Iterable[object] = (),
) -> None:
    """Make fresh `outputs` the results of a node, if any of `inputs` requires gradients.

    This is for composites that compute on arrays themselves. `backward` gets an array for each
    output (None if it is not floating-point) and returns one, or None, for each input.
    """
    if is_recording(inputs):
        _attach(title, outputs, [_edge(each) for each in inputs], backward, list(map(_save, saved)))


def _edge(value: object) -> Edge | None:
    return history.edge_of(value._impl._target) if isinstance(value, TensorHandle) else None


def _save(value: object) -> Saved:
    return graph.save(value._impl._target) if isinstance(value, TensorHandle) else _NUMBER


def _attach(
    title: str,
    outputs: Sequence[TensorHandle],
    edges: list[Edge | None],
    backward: Backward,
    saved: list[Saved],
) -> None:
    impls = [each._impl._target for each in outputs]
    described = [graph.output_of(impl) for impl in impls]
    backend = impls[0]._storage.backend()
    node = Node(title, edges, described, partial(_quietly, backend, backward, described), saved)
    for index, impl in enumerate(impls):
        if impl._dtype.kind >= Kind.FLOATING:
            impl._autograd = graph.Variable(node, index)


def _quietly(
    backend: Backend, backward: Backward, outputs: list[graph.Output], *grads: Array | None
) -> Any:
    filled = [
        backend.xp.zeros(sizes, compute_dtype(dtype).numpy)
        if grad is None and dtype.kind >= Kind.FLOATING
        else grad
        for grad, (sizes, dtype, _) in zip(grads, outputs, strict=True)
    ]
    return backend.run(backward, *filled)


def record_kernel(
    entry: Derivative,
    backend: Backend,
    given: Mapping[str, Any],
    seen: Mapping[str, Any],
    result: Any,
) -> None:
    """Record a kernel's call. `given` holds the tensors, `seen` the arguments as it got them."""
    several = isinstance(result, tuple)
    outputs = result if several else (result,)
    if entry.is_constant or all(each.dtype.kind < Kind.FLOATING for each in outputs):
        return
    edges: list[Edge | None] = []
    saved: list[Saved] = []
    steps = []
    unmet = set(entry.operands)
    for names, (formula, needs) in entry.formulas.items():
        unmet.difference_update(names)
        own = [_edge(each) for name in names for each in _flat(given.get(name))]
        if any(own):
            edges += own
            arguments = [_argument(name, entry, backend, seen, result) for name in needs]
            saved += (_save(x) for name in needs if name in given for x in _flat(given[name]))
            saved += map(_save, outputs if "result" in needs else ())
            steps.append((formula, needs, arguments, [given.get(name) for name in names]))
    lacking = [_edge(each) for name in unmet for each in _flat(given.get(name))]
    if any(lacking):
        _attach(entry.title, outputs, edges + lacking, partial(_missing, entry.title), saved)
        return
    plans = [
        (f, needs, values, [isinstance(x, list) for x in xs]) for f, needs, values, xs in steps
    ]
    _attach(entry.title, outputs, edges, partial(_differentiate, plans, several), saved)


def _flat(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _argument(
    name: str, entry: Derivative, backend: Backend, seen: Mapping[str, Any], result: Any
) -> object:
    if name in seen:
        return seen[name]
    if name in entry.defaults:
        return entry.defaults[name]
    if name == "result":
        return tuple(map(_widened, result)) if isinstance(result, tuple) else _widened(result)
    if name in ("xp", "grad"):
        return backend.xp
    operand = seen.get(name.removesuffix("_shape"))
    return (
        [x.shape for x in operand] if isinstance(operand, list) else getattr(operand, "shape", None)
    )


def _widened(tensor: TensorHandle) -> Array:
    impl = tensor._impl._target
    return cast(impl.array(), compute_dtype(impl._dtype))


def _differentiate(
    plans: list[tuple[Formula, list[str], list[object], list[bool]]], several: bool, *grads: Array
) -> list[Array | None]:
    grad = grads if several else grads[0]
    results: list[Array | None] = []
    for formula, needs, values, are_lists in plans:
        found = formula(*(grad if n == "grad" else v for n, v in zip(needs, values, strict=True)))
        for each, is_list in zip(found, are_lists, strict=True):
            results += each if is_list else [each]
    return results


def _missing(title: str, *grads: Array) -> NoReturn:
    raise NotImplementedError(f"the derivative of {title} is not implemented")
