"""Grouping a net's operators into subnets, in an order that keeps every dependency."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from reference_runtime.caffe2.kernel import DescribesShape
from reference_runtime.caffe2.net import SingleAssignment
from reference_runtime.caffe2.offloading.analysis import Analysis
from reference_runtime.caffe2.operators.sparse import LengthsKernel


@dataclass
class Subnet:
    """Operators, by position, that run together on padded values."""

    positions: list[int] = field(default_factory=list)
    made: set[str] = field(default_factory=set)
    ragged: set[str] = field(default_factory=set)
    """Values whose padding may not repeat their last row."""
    sealed: set[str] = field(default_factory=set)
    """Values that are right only once they have left the subnet."""


class Partition:
    """Yields the position of each operator that stays on the host, and the subnets between them."""

    def __init__(
        self, values: SingleAssignment, analysis: Analysis, supported: Collection[str]
    ) -> None:
        self._operators, self._analysis = values.operators, analysis
        self._supported = supported
        self._waits_for = _dependencies(values)
        self.lengths = {
            op.inputs[-1] for op in values.operators if isinstance(op.kernel, LengthsKernel)
        }
        """The values that serve as lengths, and so are padded with zeros."""

    def __iter__(self) -> Iterator[int | Subnet]:
        pending = dict(enumerate(self._waits_for))
        empty = self._new_subnet()
        on_host = {position for position in pending if not self._can_join(empty, position)}
        while pending:
            for position in _ready(pending):
                if position in on_host:
                    del pending[position]
                    yield position
            subnet = self._new_subnet()
            for position in _ready(pending):
                if position not in on_host and self._can_join(subnet, position):
                    del pending[position]
                    self._join(subnet, position)
            if subnet.positions:
                yield subnet

    def _new_subnet(self) -> Subnet:
        return Subnet(ragged=set(self.lengths))

    def _can_join(self, subnet: Subnet, position: int) -> bool:
        operator, effect = self._operators[position], self._analysis.effects.get(position)
        if operator.type not in self._supported or effect is None or not effect.faithful:
            return False
        if isinstance(operator.kernel, LengthsKernel) and (
            operator.kernel.padded_to is not None or operator.inputs[-1] in subnet.made
        ):
            return False  # Lengths are checked and padded on the way in.
        needs_edges = (operator.inputs[n] for n in effect.needs_edges)
        return subnet.sealed.isdisjoint(operator.inputs) and subnet.ragged.isdisjoint(needs_edges)

    def _join(self, subnet: Subnet, position: int) -> None:
        operator, effect = self._operators[position], self._analysis.effects[position]
        varying = [name for name in operator.inputs if self._analysis.extents[name].varying]
        subnet.positions.append(position)
        subnet.made.update(operator.outputs)
        if not (effect.keeps_edges and subnet.ragged.isdisjoint(varying)):
            subnet.ragged.update(operator.outputs)
        if varying and isinstance(operator.kernel, DescribesShape):
            subnet.sealed.add(operator.outputs[-1])


def _ready(pending: dict[int, set[int]]) -> Iterator[int]:
    """Yield the operators that wait for no other, minding those removed meanwhile."""
    return (position for position in list(pending) if pending.keys().isdisjoint(pending[position]))


def _dependencies(values: SingleAssignment) -> list[set[int]]:
    """Return the earlier operators that each one must follow.

    Those are the writers of its inputs, and every user of a value that it overwrites.
    """
    writer: dict[str, int] = {}
    users: dict[str, set[int]] = defaultdict(set)
    waits_for = []
    for position, operator in enumerate(values.operators):
        overwritten = [values.previous[n] for n in operator.outputs if n in values.previous]
        earlier = {writer[name] for name in operator.inputs if name in writer}
        waits_for.append(earlier.union(*(users[name] for name in overwritten)))
        writer.update(dict.fromkeys(operator.outputs, position))
        for name in (*operator.inputs, *operator.outputs):
            users[name].add(position)
    return waits_for
