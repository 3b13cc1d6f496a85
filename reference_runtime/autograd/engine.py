"""Runs the graph backwards. It never recurses, so a chain may be of any length."""

import heapq
from collections.abc import Callable, Collection, Sequence
from typing import NoReturn

from reference_runtime.autograd.graph import Edge, Node, Output, Variable
from reference_runtime.backends import Array, backend_for
from reference_runtime.core.dtypes import cast, compute_dtype
from reference_runtime.core.errors import enforce

Accumulate = Callable[[Variable, Array, Output], None]


def run(
    seeds: Sequence[tuple[Edge, Array]],
    wanted: Collection[Edge] | None,
    accumulate: Accumulate | None,
    *,
    retain_graph: bool,
) -> dict[Edge, Array]:
    """Propagate gradients, and return those that arrive at `wanted`.

    Only nodes on a path to `wanted` run; all do if it is None. `accumulate` gets the gradient
    of each leaf and each tensor that retains it.
    """
    waiting = _count_consumers([node for (node, _), _ in seeds])
    running = None if wanted is None else _leading_to(wanted, waiting)
    targets = {node for node, _ in wanted or ()}
    buffers: dict[Node, list[Array | None]] = {}
    for edge, grad in seeds:
        _add(buffers, edge, grad)
    # Later operations run first, which is PyTorch's order on one device.
    ready = [(-node.order, node) for node in buffers if not waiting[node]]
    heapq.heapify(ready)
    found: dict[Edge, Array] = {}
    while ready:
        _, node = heapq.heappop(ready)
        grads = buffers.pop(node, None) or [None] * len(node.outputs)
        runs = running is None or node in running
        if runs or node in targets:
            _observe(node, grads, accumulate)
        if node in targets:
            found |= {(node, i): grad for i, grad in enumerate(grads) if grad is not None}
        results = _apply(node, grads, retain_graph) if runs and node.edges else ()
        for position, onward in enumerate(node.edges):
            if onward is None:
                continue
            if results and results[position] is not None:
                _add(buffers, onward, results[position])
            waiting[onward[0]] -= 1
            if not waiting[onward[0]]:
                heapq.heappush(ready, (-onward[0].order, onward[0]))
    return found


def _count_consumers(roots: list[Node]) -> dict[Node, int]:
    counts = dict.fromkeys(roots, 0)
    pending = list(counts)
    while pending:
        for edge in pending.pop().edges:
            if edge is not None:
                if edge[0] not in counts:
                    pending.append(edge[0])
                counts[edge[0]] = counts.get(edge[0], 0) + 1
    return counts


def _leading_to(wanted: Collection[Edge], nodes: Collection[Node]) -> set[Node]:
    """Return the nodes from which a wanted edge can be reached."""
    consumers: dict[Node, list[Node]] = {}
    for node in nodes:
        for producer, _ in filter(None, node.edges):
            consumers.setdefault(producer, []).append(node)
    found: set[Node] = set()
    pending = [node for node, _ in wanted]
    while pending:
        fresh = set(consumers.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return found


def _observe(node: Node, grads: list[Array | None], accumulate: Accumulate | None) -> None:
    for index, hook in list(node.hooks.values()) if node.hooks else ():
        if grads[index] is not None:
            grads[index] = hook(grads[index])
    for index, reference in node.retained.items() if node.retained else ():
        variable = reference()
        if accumulate and variable and variable.node is node and grads[index] is not None:
            accumulate(variable, grads[index], node.outputs[index])


def _apply(node: Node, grads: list[Array | None], retain_graph: bool) -> Sequence[Array | None]:
    backward = node.backward
    assert backward is not None
    if backward is _freed:
        _freed()
    for counter, version in node.saved or ():
        enforce(
            counter[0] == version,
            f"a tensor that {node.name()} needs has been modified by an inplace operation: "
            f"it is at version {counter[0]}, not {version}",
        )
    results = backward(*grads) if any(grad is not None for grad in grads) else ()
    if node.saved and not retain_graph:
        node.backward, node.saved = _freed, None
    return results


def _freed(*grads: Array) -> NoReturn:
    raise RuntimeError(
        "Trying to backward through the graph a second time, after its saved tensors were freed: "
        "pass retain_graph=True the first time"
    )


def _add(buffers: dict[Node, list[Array | None]], edge: Edge, grad: Array) -> None:
    node, index = edge
    slots = buffers.setdefault(node, [None] * len(node.outputs))
    output = node.outputs[index]
    slots[index] = backend_for(output[2].type).run(_sum, slots[index], grad, output)


def _sum(total: Array | None, grad: Array, output: Output) -> Array:
    """Undo broadcasting and promotion on a gradient, and add it to what has arrived."""
    sizes, dtype, device = output
    grad = backend_for(device.type).xp.asarray(grad)
    if grad.shape != sizes:
        added = grad.ndim - len(sizes)
        pairs = list(zip(sizes, grad.shape[max(added, 0) :], strict=False))
        fits = added >= 0 and all(wanted in (1, found) for wanted, found in pairs)
        enforce(fits, f"a gradient of shape {grad.shape} is invalid for a tensor of shape {sizes}")
        stretched = (added + axis for axis, (wanted, _) in enumerate(pairs) if wanted == 1)
        grad = grad.sum((*range(added), *stretched), keepdims=True).reshape(sizes)
    wide = compute_dtype(dtype)
    if grad.dtype != dtype.numpy or wide is not dtype:
        grad = cast(cast(grad, dtype), wide)
    return grad if total is None else backend_for(device.type).xp.asarray(total + grad)
