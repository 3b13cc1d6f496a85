"""Differentiates a form on copies of its operands, away from the program's own graph."""

from __future__ import annotations

import contextlib
import functools
from typing import Any

from ..pytorch import tensor_field
from .ambient import Skip, library, lookup, without_overrides
from .forms import Form
from .memory import array_class, overlapping, plain_tensor, torch_view
from .scene import Scene, arrays, contents, field_names

_MAX_OUTPUTS = 6


def are_wanted(operands: dict[str, Any]) -> bool:
    """Whether autograd would record what is done with the operands."""
    torch = library("torch")
    with without_overrides():
        tensors = _tensors(operands)
        needed = any(tensor_field(each, "requires_grad") for each in tensors)
    return needed and torch.is_grad_enabled()


def _tensors(value: object) -> list[Any]:
    return [each for each in arrays(value) if (array_class(each) or "?")[0] == "torch"]


class Copies:
    """Operands with memory of their own, laid out and shared like that of the originals."""

    def __init__(self, operands: dict[str, Any]) -> None:
        self._twins: dict[int, Any] = {}
        self._leaves: dict[int, Any] = {}
        with without_overrides():
            self._copy_tensors(_tensors(operands))
            self._inputs = [self._leaves.get(id(each)) for each in arrays(operands)]
            self._operands = self._rebuild(operands)

    def _copy_tensors(self, tensors: list[Any]) -> None:
        torch = library("torch")
        if any(type(each) not in (torch.Tensor, torch.nn.Parameter) for each in tensors):
            raise Skip("gradients are not taken through a subclass of Tensor")
        originals = {torch_view(each): each for each in tensors}
        for group in overlapping(list(originals)):
            start, stop = group[0].start, max(view.stop for view in group)
            blocks: dict[Any, Any] = {}
            for view in group:
                plain, size = plain_tensor(originals[view]), view.itemsize
                if plain.dtype not in blocks:
                    blocks[plain.dtype] = plain.new_empty((stop - start) // size + 1)
                place = (blocks[plain.dtype], (view.address - start) // size, plain)
                # Only the first of the elements that share a place can be assigned to.
                distinct = tuple(slice(None if step else 1) for step in plain.stride())
                _alias(*place)[distinct].copy_(plain[distinct])
                self._add(originals[view], functools.partial(_alias, *place))

    def _add(self, original: Any, alias: Any) -> None:
        twin = alias()
        if original.requires_grad:
            self._leaves[id(original)] = twin.requires_grad_()
            twin = twin if original.is_leaf else _identity().apply(twin, alias)
        self._twins[id(original)] = twin

    def _rebuild(self, value: Any) -> Any:
        if array_class(value):
            if id(value) not in self._twins:
                self._twins[id(value)] = value.copy(order="K")
            return self._twins[id(value)]
        items, kind = contents(value), type(value)
        if items is None:
            return kind(value) if kind is set or kind is bytearray else value
        items = [self._rebuild(item) for item in items]
        if issubclass(kind, dict):
            return dict(zip(value, items))
        is_python = field_names(kind) is not None and not hasattr(kind, "n_fields")
        return tuple.__new__(kind, items) if is_python else kind(items)

    def section(self, name: str, form: Form) -> bytes:
        """Evaluate `form`, which uses the copies up, and record its gradients."""
        scene, found = Scene(), []
        with _isolated(_tensors(self._operands)):
            result, _ = form.evaluate(self._operands)
            for index, output in enumerate(arrays(result)[:_MAX_OUTPUTS]):
                if _tensors(output) and ("float" in str(output.dtype) or _is_complex(output)):
                    cotangent = _cotangent(output, index)
                    # An output may have no derivative, or none for this cotangent.
                    with contextlib.suppress(RuntimeError):
                        found.append((index, cotangent, self._gradients(output, cotangent)))
        return scene.section(name, {"gradients": scene.add(found)})

    def _gradients(self, output: Any, cotangent: Any) -> list[Any]:
        if not output.requires_grad:
            return [None] * len(self._inputs)
        leaves = [leaf for leaf in self._inputs if leaf is not None]
        grad = library("torch").autograd.grad
        found = iter(grad([output], leaves, [cotangent], retain_graph=True, allow_unused=True))
        dense = (None if leaf is None else next(found) for leaf in self._inputs)
        return [each.to_dense() if each is not None and each.is_sparse else each for each in dense]


def _alias(block: Any, offset: int, model: Any) -> Any:
    """A tensor in the memory of `block` that autograd does not know for a view."""
    storage = block.untyped_storage() if hasattr(block, "untyped_storage") else block.storage()
    return block.new_empty(0).set_(storage, offset, model.shape, model.stride())


@functools.lru_cache(maxsize=None)
def _identity() -> Any:
    """An autograd function whose result is no leaf, and has whatever layout `alias` gives it."""
    members = {
        "forward": staticmethod(lambda _, leaf, alias: alias()),
        "backward": staticmethod(lambda _, gradient: (gradient, None)),
    }
    function = library("torch").autograd.Function
    return type(function)("Identity", (function,), members)


def _isolated(tensors: list[Any]) -> contextlib.ExitStack:
    """Keep the program's hooks for saved tensors, and its GPU generators, out of an evaluation."""
    stack = contextlib.ExitStack()
    stack.enter_context(without_overrides())
    hooks = lookup("torch.autograd.graph.saved_tensors_hooks")
    if hooks:
        stack.enter_context(hooks(lambda tensor: tensor.detach(), lambda tensor: tensor))
    devices = {each.device.index for each in tensors if each.is_cuda}
    if devices:
        stack.enter_context(library("torch").random.fork_rng(devices))
    return stack


def _is_complex(tensor: Any) -> bool:
    return "complex" in str(tensor.dtype)


def _cotangent(output: Any, index: int) -> Any:
    """Weights without symmetry, which depend only on the shape and the position of an output."""
    torch = library("torch")
    steps = torch.arange(output.numel(), dtype=torch.float64, device="cpu") * 1.7 + index
    weights = (steps + 0.4).sin() + 0.25
    if _is_complex(output):
        weights = torch.complex(weights, (steps * 0.6).cos())
    return weights.reshape(output.shape).to(output.device, output.dtype)
