"""The boxed dispatcher, and the wrapper through which it calls Caffe2 operators."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from reference_runtime.autograd.mode import is_grad_enabled
from reference_runtime.caffe2.tensor import Tensor
from reference_runtime.caffe2.variables import map_tensors, unwrap, wrap
from reference_runtime.core.errors import enforce
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.tensor import Tensor as Variable

Caffe2Kernel: TypeAlias = Callable[[list[Any], list[Any]], object]
"""Takes the inputs and the outputs, and fills or replaces each of the outputs."""


@dataclass(frozen=True)
class _Entry:
    function: Callable[..., object]
    num_arguments: int
    is_caffe2: bool


class Dispatcher:
    """A table of operators by name. It hands every operator its arguments as they are."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}

    def register_native(self, name: str, function: Callable[..., object], num_inputs: int) -> None:
        """Add an operator on Variables. It returns one result, a tuple of several, or None."""
        self._add(name, _Entry(function, num_inputs, is_caffe2=False))

    def register_caffe2(
        self, name: str, kernel: Caffe2Kernel, num_inputs: int, num_outputs: int = 1
    ) -> None:
        """Add an operator on plain tensors, which is called as `kernel(inputs, outputs)`.

        Its boxed form has one more argument: a list of preallocated outputs, or None.
        """
        wrapper = _Caffe2Wrapper(name, kernel, num_outputs)
        self._add(name, _Entry(wrapper, num_inputs + 1, is_caffe2=True))

    def call_boxed(self, name: str, stack: list[Any]) -> None:
        """Replace the operator's arguments, on top of `stack`, by its results.

        If the operator fails, the stack stays as it was.
        """
        entry = self._find(name)
        start = len(stack) - entry.num_arguments
        enforce(
            start >= 0,
            f"{name} takes {entry.num_arguments} arguments, but the stack holds {len(stack)}",
        )
        stack[start:] = wrap(_as_results(entry.function(*stack[start:])))

    def call(self, name: str, *inputs: object, outputs: list[Any] | None = None) -> Any:
        """Box the arguments and call. Return the one result, a tuple of several, or None."""
        entry = self._find(name)
        expected = entry.num_arguments - entry.is_caffe2
        enforce(len(inputs) == expected, f"{name} takes {expected} inputs, got {len(inputs)}")
        enforce(entry.is_caffe2 or outputs is None, f"{name} takes no preallocated outputs")
        stack = [*inputs, outputs] if entry.is_caffe2 else [*inputs]
        self.call_boxed(name, stack)
        return stack[0] if len(stack) == 1 else tuple(stack) or None

    def _add(self, name: str, entry: _Entry) -> None:
        enforce(name not in self._entries, f"an operator named {name} is already registered")
        self._entries[name] = entry

    def _find(self, name: str) -> _Entry:
        enforce(name in self._entries, f"no operator named {name} is registered")
        return self._entries[name]


def _as_results(returned: object) -> list[object]:
    if returned is None:
        return []
    return list(returned) if isinstance(returned, tuple) else [returned]


@dataclass(frozen=True)
class _Caffe2Wrapper:
    """The only place where Variables are unwrapped."""

    name: str
    kernel: Caffe2Kernel
    num_outputs: int

    def __call__(self, *arguments: Any) -> tuple[object, ...]:
        *inputs, preallocated = arguments
        if preallocated is None:
            preallocated = [Tensor() for _ in range(self.num_outputs)]
        enforce(
            isinstance(preallocated, list) and len(preallocated) == self.num_outputs,
            f"the last argument of {self.name} must be None or a list of "
            f"{self.num_outputs} preallocated outputs",
        )
        map_tensors(arguments, lambda tensor: reject_gradients(self.name, tensor))
        outputs = unwrap(preallocated)
        self.kernel(unwrap(inputs), outputs)
        return tuple(outputs)


def reject_gradients(user: str, tensor: TensorHandle) -> None:
    """Raise if autograd would expect to follow `tensor` into the Caffe2 code named `user`."""
    enforce(
        not (is_grad_enabled() and Variable(tensor).requires_grad),
        f"{user} got a tensor that requires gradients, which do not flow through Caffe2: "
        "detach() it, or use no_grad()",
    )
