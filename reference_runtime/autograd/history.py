"""How views and in-place writes change what a tensor is recorded to be."""

from collections.abc import Callable

from reference_runtime.autograd import graph, mode
from reference_runtime.autograd.graph import Edge, Node, Origin
from reference_runtime.autograd.strided import Window, split_gradient, view_gradient
from reference_runtime.backends import Array
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, default_strides
from reference_runtime.core.strided import StridedImpl

Relayout = Callable[[Geometry], Geometry]
"""A view op with its arguments, which applies to any strides."""


def edge_of(impl: StridedImpl) -> Edge | None:
    """Return where the tensor's gradient goes, or None if it has none."""
    if impl._view is not None:
        _refresh(impl)
    variable = impl._autograd
    if variable is None or variable.node is None:
        return None
    if variable.node is variable.leaf and not impl._released:
        variable.node.outputs = (graph.output_of(impl),)
        variable.strides = impl._strides
    return variable.node, variable.index


def grad_fn(impl: StridedImpl) -> Node | None:
    """Return the operation that produced the tensor; None for a leaf."""
    edge = edge_of(impl)
    return edge[0] if edge and edge[0].backward else None


def _refresh(impl: StridedImpl) -> None:
    """After a write to the storage, a view's history is that of its base."""
    assert impl._view is not None
    base, version, origin = impl._view
    current = graph.counter_of(impl)[0]
    variable = impl._autograd
    has_history = variable is not None and variable.node not in (None, variable.leaf)
    if version == current or not (has_history or graph.requires_grad(base)):
        return
    enforce(origin is Origin.PLAIN, f"a view that {origin.value} has been modified in place since")
    impl._view = base, current, origin
    graph.variable_of(impl).attach(view_node("as_strided", base, impl, None))


def view_node(title: str, source: StridedImpl, view: StridedImpl, op: Relayout | None) -> Node:
    """Return the node of a view. With `op`, it follows indices rather than memory locations."""
    backend = view._storage.backend()
    before, after = _window(source), _window(view)
    if op is not None:  # Applied now, since its arguments may be lists or tensors that change.
        dense = Geometry(source._sizes, default_strides(source._sizes))
        before, after = Window(dense, before.dtype), Window(op(dense), before.dtype)

    def backward(grad: Array) -> tuple[Array]:
        return (backend.run(view_gradient, backend, grad, before, after),)

    return Node(title, (edge_of(source),), (graph.output_of(view),), backward)


def _window(impl: StridedImpl) -> Window:
    return Window(Geometry(impl._sizes, impl._strides, impl._offset), impl._dtype)


def link_view(title: str, source: StridedImpl, view: StridedImpl, op: Relayout | None) -> None:
    """Record that a new tensor is a view of another."""
    counter = view._counter = source._counter or graph.counter_of(source)
    base, _, origin = source._view or (source, 0, Origin.PLAIN)
    if not mode.state.enabled:
        origin = Origin.NO_GRAD
    elif graph.requires_grad(source):
        view._autograd = graph.Variable(view_node(title, source, view, op))
    view._view = base, counter[0], origin


def restrict(view: StridedImpl, origin: Origin) -> None:
    """Forbid writes that a view's history could not follow."""
    if view._view is not None and view._view[2] is Origin.PLAIN:
        view._view = view._view[0], view._view[1], origin


def check_writable(impl: StridedImpl) -> None:
    """Reject a write that is about to be recorded, if autograd cannot allow it."""
    if impl._view is not None:
        base, _, origin = impl._view
        enforce(origin is Origin.PLAIN, f"a view that {origin.value} cannot be modified in place")
        is_leaf = graph.requires_grad(impl) and grad_fn(base) is None
        enforce(not is_leaf, "a view of a leaf that requires grad cannot be modified in place")
    is_leaf = graph.requires_grad(impl) and grad_fn(impl) is None
    enforce(not is_leaf, "a leaf that requires grad cannot be modified in place")


def record_write(title: str, target: StridedImpl, old: Edge | None, new: Edge | None) -> None:
    """Make `new` the history of the elements just written. `old` is the edge from before.

    The overwritten values get a gradient of zero, not none, as in PyTorch.
    """
    backend = target._storage.backend()
    if target._view is None:
        node = Node(
            title,
            (old, new),
            (graph.output_of(target),),
            lambda grad: (backend.xp.zeros_like(grad) if old else None, grad),
        )
        graph.variable_of(target).attach(node)
        return
    base = target._view[0]
    windows = _window(base), _window(target)
    output = base._sizes, base._dtype, target._storage._device
    graph.variable_of(base).attach(
        Node(
            "copy_slices",
            (edge_of(base), new),
            (output,),
            lambda grad: split_gradient(backend, grad, *windows),
        )
    )
    _refresh(target)
