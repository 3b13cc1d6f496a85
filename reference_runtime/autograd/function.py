"""Operations whose derivative the user writes."""

from __future__ import annotations

from typing import Any

from reference_runtime.autograd import graph, history, mode
from reference_runtime.autograd.graph import Node, Origin, Output, Saved
from reference_runtime.backends import Array, backend_for
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.gradients import as_gradient, as_tensor


class FunctionCtx:
    """What `forward` leaves for `backward`. Any other attribute may be set on it."""

    def __init__(self, needs_input_grad: tuple[bool, ...]) -> None:
        self.needs_input_grad = needs_input_grad
        self._tensors: list[Tensor | None] = []
        self._versions: list[Saved] = []
        self._dirty: tuple[Tensor, ...] = ()
        self._constant: tuple[Tensor, ...] = ()
        self._materialize = True

    def save_for_backward(self, *tensors: Tensor | None) -> None:
        """Keep tensors for `saved_tensors`."""
        if not all(isinstance(each, Tensor | None) for each in tensors):
            raise TypeError("save_for_backward takes only tensors and None")
        self._tensors = list(tensors)

    @property
    def saved_tensors(self) -> tuple[Tensor | None, ...]:
        """The saved tensors. Reading them is an error if one has been modified in place."""
        unchanged = all(counter[0] == version for counter, version in self._versions)
        enforce(unchanged, "a saved tensor has been modified by an inplace operation")
        return tuple(self._tensors)

    def mark_dirty(self, *tensors: Tensor) -> None:
        """Declare inputs that `forward` changed in place, and returns."""
        self._dirty = tensors

    def mark_non_differentiable(self, *tensors: Tensor) -> None:
        """Declare outputs that never require gradients."""
        self._constant = tensors

    def set_materialize_grads(self, value: bool) -> None:
        """With False, the gradient of an unused output is None instead of zeros."""
        self._materialize = value


class Function:
    """Subclass it with static `forward` and `backward` methods, and call `apply`."""

    @staticmethod
    def forward(*args: Any, **kwargs: Any) -> Any:
        """Compute the outputs. It gets the context first, unless there is a `setup_context`."""
        raise NotImplementedError("a custom Function must implement forward")

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        """Fill the context after `forward`."""
        raise NotImplementedError("setup_context is not implemented")

    @staticmethod
    def backward(ctx: Any, *grad_outputs: Any) -> Any:
        """Return a gradient, or None, for each argument of `forward`."""
        raise NotImplementedError("a custom Function must implement backward to be differentiated")

    def __call__(self, *args: object, **kwargs: object) -> None:
        raise RuntimeError("a Function with a non-static forward is not supported: use apply()")

    @classmethod
    def apply(cls, *args: Any) -> Any:
        """Run `forward`, and record it as one operation."""
        needs = tuple(isinstance(each, Tensor) and each.requires_grad for each in args)
        recorded = mode.state.enabled and any(needs)
        edges = [
            history.edge_of(each._impl.get()) if recorded and needed else None
            for each, needed in zip(args, needs, strict=True)
        ]
        ctx = FunctionCtx(needs)
        with mode.no_grad():
            if cls.setup_context is Function.setup_context:
                result = cls.forward(ctx, *args)
            else:
                result = cls.forward(*args)
                cls.setup_context(ctx, args, result)
        if not recorded:
            return result
        outputs = result if isinstance(result, tuple) else (result,)
        node = _node(cls, ctx, edges, [isinstance(each, Tensor) for each in args], outputs)
        tensors = [each for each in outputs if isinstance(each, Tensor)]
        linked = iter([_link(node, index, each, ctx, args) for index, each in enumerate(tensors)])
        _keep_saved(node, ctx, tensors)
        outputs = tuple(next(linked) if isinstance(each, Tensor) else each for each in outputs)
        return outputs if isinstance(result, tuple) else outputs[0]


def _among(tensor: object, others: tuple[object, ...] | list[Tensor]) -> bool:
    return any(tensor is each for each in others)


def _node(
    function: type[Function],
    ctx: FunctionCtx,
    edges: list[graph.Edge | None],
    are_tensors: list[bool],
    outputs: tuple[object, ...],
) -> Node:
    described = [graph.output_of(x._impl.get()) if isinstance(x, Tensor) else None for x in outputs]

    def incoming(grad: Array | None, output: Output) -> Tensor | None:
        if grad is None and ctx._materialize:
            grad = backend_for(output[2].type).xp.zeros(output[0])
        return None if grad is None else as_tensor(grad, output)

    def backward(*grads: Array | None) -> list[Array | None]:
        arrived = iter(grads)
        found = function.backward(ctx, *(x and incoming(next(arrived), x) for x in described))
        found = found if isinstance(found, tuple) else (found,)
        name, count = function.__name__, len(edges)
        is_complete = len(found) >= count and all(each is None for each in found[count:])
        enforce(is_complete, f"{name}.backward returned {len(found)} gradients for {count} inputs")
        for each, is_tensor in zip(found, are_tensors, strict=False):
            enforce(is_tensor or each is None, f"{name}.backward gave a gradient for a non-tensor")
        return [None if each is None else as_gradient(each) for each in found[:count]]

    return Node(function.__name__, edges, list(filter(None, described)), backward)


def _link(
    node: Node, index: int, output: Tensor, ctx: FunctionCtx, args: tuple[Any, ...]
) -> Tensor:
    """Make a tensor that `forward` returned an output of the node."""
    if _among(output, ctx._constant) or output.dtype.kind < Kind.FLOATING:
        return output.detach() if output.requires_grad else output
    if _among(output, ctx._dirty):
        impl = output._impl.get()
        history.check_writable(impl)
        graph.counter_of(impl)[0] += 1
        history.record_write(node.title, impl, None, (node, index))
        return output
    if _among(output, args):
        output = output[...]
    impl = output._impl.get()
    if impl._view is not None:
        impl._view = impl._view[0], graph.counter_of(impl)[0], Origin.CUSTOM
    impl._autograd = graph.Variable(node, index)
    return output


def _keep_saved(node: Node, ctx: FunctionCtx, outputs: list[Tensor]) -> None:
    """Note the versions. Outputs are kept detached, or the graph would refer to itself."""
    ctx._dirty = ctx._constant = ()
    ctx._tensors = [x.detach() if x is not None and _among(x, outputs) else x for x in ctx._tensors]
    ctx._versions = [graph.save(each._impl.get()) for each in ctx._tensors if each is not None]
    node.saved = [([0], 0)] if ctx._tensors else None
