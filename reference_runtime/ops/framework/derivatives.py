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
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar

from reference_runtime.autograd import graph, history, mode
from reference_runtime.autograd.graph import Backward, Edge, Node, Saved
from reference_runtime.backends import Array, Namespace, backend_for
from reference_runtime.core.dtypes import DType, Kind, cast, compute_dtype, from_numpy_dtype
from reference_runtime.core.handle import TensorHandle

Formula: TypeAlias = Callable[..., Any]

T = TypeVar("T")

_NUMBER: Saved = [0], 0


class _Step(NamedTuple):
    """A formula, and the operands that it differentiates."""

    formula: Formula
    operands: Sequence[str]
    is_joint: bool
    needs: Sequence[str]
    saves: Sequence[str]
    """The tensors among `needs`: operands, and `result`."""


@dataclass
class Derivative:
    """The formulas of one kernel."""

    title: str
    operands: Sequence[str]
    parameters: Sequence[str]
    defaults: Mapping[str, object]
    tensors: Sequence[str]
    """The operands, and the raw tensors."""
    steps: list[_Step] = field(default_factory=list)
    is_constant: bool = False

    def __post_init__(self) -> None:
        self.steps = [_Step(self._missing, [name], False, (), ()) for name in self.operands]

    def _missing(self) -> NoReturn:
        raise NotImplementedError(f"the derivative of {self.title} is not implemented")


def derivative(
    op: Callable[..., object], joint: Formula | None = None, /, **formulas: Formula
) -> None:
    """Give a kernel a formula for each operand, or a `joint` one that returns all in a tuple.

    With several results, `grad` and `result` are tuples, and a missing gradient is zero.
    """
    entry: Derivative = vars(op)["derivative"]
    shapes = (f"{name}_shape" for name in entry.tensors)
    known = {"xp", "grad", "result", *entry.parameters, *shapes}
    groups: dict[tuple[str, ...], Formula] = {(name,): each for name, each in formulas.items()}
    for names, formula in ({tuple(entry.operands): joint} if joint else groups).items():
        needs = list(signature(formula).parameters)
        if unknown := (set(needs) - known) | (set(names) - set(entry.operands)):
            raise TypeError(f"the derivative of {entry.title} names {sorted(unknown)}")
        saves = [name for name in needs if name in (*entry.tensors, "result")]
        entry.steps = [step for step in entry.steps if set(step.operands).isdisjoint(names)]
        entry.steps.append(_Step(formula, names, joint is not None, needs, saves))


def not_differentiable(*ops: Callable[..., object]) -> None:
    """Declare that the floating-point results of these kernels never require gradients."""
    for op in ops:
        vars(op)["derivative"].is_constant = True


def zero(xp: Namespace, grad: Array) -> Array:
    """The formula of a step function."""
    return xp.zeros_like(grad)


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
    described: list[graph.Output] = []
    node = Node(title, edges, described, partial(_quietly, backward, described), saved)
    for output in outputs:
        impl = output._impl._target
        if impl._dtype.kind >= Kind.FLOATING:
            impl._autograd = graph.Variable(node, len(described))
        described.append((impl._sizes, impl._dtype, impl._storage._device))


def _quietly(backward: Backward, outputs: list[graph.Output], *grads: Array | None) -> Any:
    backend = backend_for(outputs[0][2].type)
    filled = [
        backend.xp.zeros(sizes, compute_dtype(dtype).numpy)
        if grad is None and dtype.kind >= Kind.FLOATING
        else grad
        for grad, (sizes, dtype, _) in zip(grads, outputs, strict=True)
    ]
    return backend.run(backward, *filled)


def record_kernel(
    entry: Derivative, xp: Namespace, given: dict[str, Any], seen: dict[str, Any], result: Any
) -> None:
    """Record a kernel's call. `given` holds the tensors, `seen` the arguments as it got them."""
    several = isinstance(result, tuple)
    if entry.is_constant or not (several or result._impl._target._dtype.kind >= Kind.FLOATING):
        return
    given["result"] = list(result) if several else result
    seen["xp"] = xp
    edges: list[Edge | None] = []
    saved: list[Saved] = []
    calls = []
    for step in entry.steps:
        own = _each(_edge, given, step.operands)
        if any(own):
            edges += own
            saved += _each(_save, given, step.saves)
            values = [x if x == "grad" else _argument(x, entry, given, seen) for x in step.needs]
            calls.append((step, values))
    backward = partial(_differentiate, calls, several)
    _attach(entry.title, result if several else (result,), edges, backward, saved)


def _each(function: Callable[[object], T], given: dict[str, Any], names: Sequence[str]) -> list[T]:
    """Apply a function to the named arguments, and to each item of those that are lists."""
    found: list[T] = []
    for name in names:
        value = given.get(name)
        if type(value) is list:
            found += map(function, value)
        else:
            found.append(function(value))
    return found


def _argument(
    name: str, entry: Derivative, given: Mapping[str, Any], seen: Mapping[str, Any]
) -> object:
    tensor = given.get(name)
    if isinstance(tensor, TensorHandle) and tensor._impl._target._array is seen.get(name, ...):
        return seen[name]
    if name == "result":
        return tuple(map(_widened, tensor)) if type(tensor) is list else _widened(given[name])
    if isinstance(tensor, TensorHandle):
        array = tensor._impl._target.array()
        if array.dtype != seen[name].dtype and type(array) is type(seen[name]):
            return _Converted(array, from_numpy_dtype(seen[name].dtype))
    if name in seen:
        return seen[name]
    if name in entry.defaults:
        return entry.defaults[name]
    operand = seen.get(name.removesuffix("_shape"))
    if isinstance(operand, list):
        return [each.shape for each in operand]
    return getattr(operand, "shape", None)


class _Converted(NamedTuple):
    """A saved tensor, cast only when it is read, so that it sees writes through `.data`."""

    array: Array
    dtype: DType


def _widened(tensor: TensorHandle) -> object:
    impl = tensor._impl._target
    wide = compute_dtype(impl._dtype)
    return impl.array() if wide is impl._dtype else _Converted(impl.array(), wide)


def _loaded(value: object) -> object:
    if type(value) is tuple:
        return tuple(map(_loaded, value))
    return cast(*value) if isinstance(value, _Converted) else value


def _differentiate(
    calls: list[tuple[_Step, list[object]]], several: bool, *grads: Array
) -> list[Array | None]:
    grad = grads if several else grads[0]
    results: list[Array | None] = []
    for step, values in calls:
        pairs = zip(step.needs, values, strict=True)
        found = step.formula(*[grad if name == "grad" else _loaded(value) for name, value in pairs])
        for each in found if step.is_joint else (found,):
            results += each if isinstance(each, list | tuple) else (each,)
    return results
