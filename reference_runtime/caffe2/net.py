"""Nets: lists of operators that read and write blobs by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, TypeAlias

from reference_runtime.caffe2.kernel import MANY, Kernel
from reference_runtime.caffe2.operators import KERNELS
from reference_runtime.core.errors import enforce

Names: TypeAlias = str | Iterable[str]


@dataclass(frozen=True)
class Operator:
    """One step of a net. Its type, arguments and numbers of blobs are checked when it is made."""

    type: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    arguments: Mapping[str, Any] = field(default_factory=dict)
    kernel: Kernel = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        with self.named_in_errors():
            enforce(self.type in KERNELS, "there is no such operator type")
            kernel = KERNELS[self.type]
            known = [argument.name for argument in fields(kernel)]
            for name in self.arguments:
                enforce(name in known, f"unknown argument {name}; it takes {known}")
            _check_names("inputs", self.inputs, *kernel.num_inputs)
            _check_names("outputs", self.outputs, *kernel.num_outputs)
            enforce(len(set(self.outputs)) == len(self.outputs), "an output is named twice")
            object.__setattr__(self, "kernel", kernel(**self.arguments))

    def __str__(self) -> str:
        inputs, outputs = (", ".join(map(str, names)) for names in (self.inputs, self.outputs))
        return f"{self.type}({inputs}) -> {outputs}"

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Raise what goes wrong inside as a `RuntimeError` that starts with this operator."""
        try:
            yield
        except (RuntimeError, ValueError, TypeError, OverflowError) as error:
            raise RuntimeError(f"{self}: {error}") from error


def _check_names(kind: str, names: Sequence[str], fewest: int, most: int) -> None:
    enforce(all(isinstance(name, str) for name in names), f"the {kind} must be names of blobs")
    count = {fewest: f"{fewest}", MANY: f"at least {fewest}"}.get(most, f"{fewest} to {most}")
    enforce(fewest <= len(names) <= most, f"the number of {kind} must be {count}")


def _as_names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


@dataclass
class Net:
    """Operators in running order. `net.FC(inputs, outputs, ...)` is `net.add("FC", ...)`.

    `external_outputs` names the results that matter. While it is empty, every blob does.
    """

    name: str = "net"
    operators: list[Operator] = field(default_factory=list)
    external_outputs: list[str] = field(default_factory=list)

    def add(
        self, type: str, inputs: Names = (), outputs: Names | None = None, /, **arguments: Any
    ) -> Any:
        """Append an operator. Return its output's name, or a tuple of several.

        Without `outputs`, the names are made from the net's.
        """
        if outputs is None:
            count = KERNELS[type].num_outputs[0] if type in KERNELS else 0
            outputs = [f"{self.name}/{type}_{len(self.operators)}:{n}" for n in range(count)]
        operator = Operator(type, _as_names(inputs), _as_names(outputs), arguments)
        self.operators.append(operator)
        return operator.outputs[0] if len(operator.outputs) == 1 else operator.outputs

    def add_external_output(self, *names: str) -> None:
        """Declare results. A transform may drop the other blobs that the net makes."""
        self.external_outputs.extend(names)

    def __getattr__(self, type: str) -> Callable[..., Any]:
        if type not in KERNELS:
            raise AttributeError(f"{type} is neither an attribute of Net nor an operator type")
        return partial(self.add, type)

    def __str__(self) -> str:
        return "\n".join(map(str, self.operators))


class SingleAssignment:
    """A net's operators, renamed so that each name stands for one value.

    The first value of a blob keeps its name, and later ones get primes.
    """

    def __init__(self, net: Net) -> None:
        self.inputs: list[str] = []
        """The blobs that the net reads before it writes them."""
        self.blob: dict[str, str] = {}
        """The blob that holds each value."""
        self.final: dict[str, str] = {}
        """The last value of each blob."""
        self.previous: dict[str, str] = {}
        """The value that each later value overwrites."""
        self._taken = {name for op in net.operators for name in (*op.inputs, *op.outputs)}
        self.operators = [self._rename(operator) for operator in net.operators]

    def _rename(self, operator: Operator) -> Operator:
        for name in operator.inputs:
            if name not in self.final:
                self.inputs.append(self._new_value(name))
        inputs = tuple(self.final[name] for name in operator.inputs)
        outputs = tuple(self._new_value(name) for name in operator.outputs)
        return replace(operator, inputs=inputs, outputs=outputs)

    def _new_value(self, name: str) -> str:
        value = name
        if name in self.final:
            value = self.final[name]
            while value in self._taken:
                value += "'"
            self._taken.add(value)
            self.previous[value] = self.final[name]
        self.blob[value], self.final[name] = name, value
        return value
