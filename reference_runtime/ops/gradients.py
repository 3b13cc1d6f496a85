"""A tensor's side of autograd: `requires_grad`, `grad`, `backward`, `detach` and hooks."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from reference_runtime.autograd import engine, graph, history, mode
from reference_runtime.autograd.graph import Edge, Node, Output, Variable
from reference_runtime.backends import Array
from reference_runtime.core.dtypes import Kind, cast, compute_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import is_dense
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework import results
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.pointwise.arithmetic import add

Tensors = Tensor | Sequence[Tensor]
Gradients = Tensor | Sequence[Tensor | None] | None


@composite(function=False, method=True)
def requires_grad_(input: Tensor, requires_grad: bool = True) -> Tensor:
    """Start or stop recording operations on a leaf."""
    input.requires_grad = requires_grad
    return input


@composite(method=True)
def detach(input: Tensor) -> Tensor:
    """Return the same elements without their history. Writes to either still count for both."""
    detached = input.data
    detached._impl.get()._counter = graph.counter_of(input._impl.get())
    return detached


@composite(method=True)
def detach_(input: Tensor) -> Tensor:
    """Forget the tensor's history."""
    impl = input._impl.get()
    enforce(impl._view is None, "a view cannot be detached in place: use detach()")
    graph.variable_of(impl).attach(None)
    return input


@composite(function=False, method=True)
def retain_grad(input: Tensor) -> None:
    """Fill `.grad` during `backward` even though the tensor is no leaf."""
    enforce(input.requires_grad, "cannot retain the gradient of a tensor that requires none")
    if node := history.grad_fn(input._impl.get()):
        variable = graph.variable_of(input._impl.get())
        variable.retains = True
        node.retain(variable.index, variable)


class HookHandle:
    """Takes a hook off again."""

    def __init__(self, node: Node) -> None:
        self._node = node

    def remove(self) -> None:
        """Stop calling the hook."""
        if self._node.hooks:
            self._node.hooks.pop(id(self), None)


@composite(function=False, method=True)
def register_hook(input: Tensor, hook: Callable[[Tensor], Tensor | None]) -> HookHandle:
    """Call `hook` with the tensor's gradient, which it may replace by returning another."""
    node, index = _edge(input, "cannot hook")
    output = node.outputs[index]

    def run(grad: Array) -> Array:
        replacement = hook(as_tensor(grad, output))
        return grad if replacement is None else as_gradient(replacement)

    handle = HookHandle(node)
    node.hooks = {**(node.hooks or {}), id(handle): (index, run)}
    return handle


def as_tensor(grad: Array, output: Output) -> Tensor:
    """Return a gradient of the engine as a tensor of its own."""
    sizes, dtype, device = output
    return results.fresh(grad, results.spec(dtype, device, sizes), [grad])


def as_gradient(tensor: Tensor) -> Array:
    """Return a tensor's elements as the engine holds gradients."""
    return cast(tensor._impl.get().array(), compute_dtype(tensor.dtype))


def _edge(tensor: Tensor, problem: str) -> Edge:
    edge = history.edge_of(tensor._impl.get())
    if edge is None and tensor.requires_grad:  # A view made with gradients off leads nowhere.
        edge = Node("alias", (), (graph.output_of(tensor._impl.get()),), None), 0
    if edge is None:
        raise RuntimeError(f"{problem} a tensor that does not require grad and has no grad_fn")
    return edge


def _listed(value: Gradients) -> list[Tensor | None]:
    return [value] if isinstance(value, Tensor | None) else list(value)


def _seeds(outputs: Tensors, grads: Gradients, create_graph: bool) -> list[tuple[Edge, Array]]:
    if create_graph:
        raise NotImplementedError("the reference runtime lacks create_graph=True")
    tensors = [outputs] if isinstance(outputs, Tensor) else list(outputs)
    given = [None] * len(tensors) if grads is None else _listed(grads)
    enforce(len(given) == len(tensors), f"got {len(tensors)} tensors and {len(given)} gradients")
    seeds = []
    for tensor, grad in zip(tensors, given, strict=True):
        edge = _edge(tensor, "cannot differentiate")
        if grad is None:
            is_real_scalar = tensor.numel() == 1 and tensor.dtype.kind is Kind.FLOATING
            enforce(is_real_scalar, "grad can be implicitly created only for real scalar outputs")
            seeds.append((edge, tensor.storage().backend().xp.ones(tensor.sizes())))
        else:
            fits = (grad.sizes(), grad.dtype.is_complex) == (
                tensor.sizes(),
                tensor.dtype.is_complex,
            )
            enforce(fits, f"the gradient must be {tensor.dtype} of shape {tensor.sizes()}")
            enforce(grad.device is tensor.device, f"the gradient must be on {tensor.device}")
            seeds.append((edge, as_gradient(grad)))
    return seeds


def _accumulate(variable: Variable, grad: Array, output: Output) -> None:
    sizes, dtype, device = output
    if variable.grad is None:
        strides = variable.strides if variable.node is variable.leaf else None
        strides = strides if strides is not None and is_dense(sizes, strides) else None
        variable.grad = results.fresh(grad, results.spec(dtype, device, sizes, strides), [grad])
    elif variable.node is variable.leaf:
        variable.grad.add_(results.fresh(grad, results.spec(dtype, device, sizes)))
    else:
        variable.grad = add(variable.grad, as_tensor(grad, output))


@composite(names=["autograd.backward"])
def backward(
    tensors: Tensors,
    grad_tensors: Gradients = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    *,
    inputs: Tensors | None = None,
) -> None:
    """Add the gradient of `tensors` to `.grad` of each leaf, or of each of `inputs`."""
    seeds = _seeds(tensors, grad_tensors, create_graph)
    wanted, accumulate = None, _accumulate
    if inputs is not None:
        chosen = [inputs] if isinstance(inputs, Tensor) else list(inputs)
        enforce(chosen, "inputs cannot be empty")
        wanted = [_edge(each, "cannot differentiate with respect to") for each in chosen]
        for each in chosen:
            retain_grad(each)
    with mode.no_grad():
        engine.run(seeds, wanted, accumulate, retain_graph=bool(retain_graph))


@composite(names=["backward"], function=False, method=True)
def _tensor_backward(
    input: Tensor,
    gradient: Tensor | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: Tensors | None = None,
) -> None:
    """Add the gradient of this tensor to `.grad` of each leaf that it depends on."""
    backward(input, gradient, retain_graph, create_graph, inputs=inputs)


@composite(names=["autograd.grad"])
def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Gradients = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    *,
    materialize_grads: bool = False,
) -> tuple[Tensor | None, ...]:
    """Return the gradient of `outputs` with respect to each of `inputs`."""
    seeds = _seeds(outputs, grad_outputs, create_graph)
    tensors = [inputs] if isinstance(inputs, Tensor) else list(inputs)
    wanted = [_edge(each, "cannot differentiate with respect to") for each in tensors]
    with mode.no_grad():
        found = engine.run(seeds, wanted, _retain_only, retain_graph=bool(retain_graph))
    gradients: list[Tensor | None] = []
    for tensor, edge in zip(tensors, wanted, strict=True):
        output = graph.output_of(tensor._impl.get())
        if edge not in found and materialize_grads:
            found[edge] = tensor.storage().backend().xp.zeros(output[0])
        enforce(edge in found or allow_unused, "an input was not used: pass allow_unused=True")
        gradients.append(as_tensor(found[edge], output) if edge in found else None)
    return tuple(gradients)


def _retain_only(variable: Variable, grad: Array, output: Output) -> None:
    if variable.node is not variable.leaf:
        _accumulate(variable, grad, output)
