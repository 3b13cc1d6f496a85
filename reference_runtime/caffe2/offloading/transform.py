"""Replacing the supported parts of a net by `Offload` operators."""

from collections.abc import Collection
from dataclasses import replace

from reference_runtime.caffe2.bounds import BoundShapeSpec
from reference_runtime.caffe2.net import Net, Operator, SingleAssignment
from reference_runtime.caffe2.offloading.analysis import Analysis, Hints
from reference_runtime.caffe2.offloading.partition import Partition, Subnet
from reference_runtime.caffe2.offloading.static import Offload
from reference_runtime.caffe2.operators import KERNELS
from reference_runtime.caffe2.operators.sparse import LengthsRangeFill, SparseLengthsSum
from reference_runtime.caffe2.workspace import Workspace
from reference_runtime.core.errors import enforce


def offload(
    net: Net,
    supported: Collection[str],
    spec: BoundShapeSpec,
    workspace: Workspace,
    hints: Hints | None = None,
) -> Net:
    """Return a net with the same results, whose `supported` operators run at static shapes.

    `workspace` gives the shapes of the weights, and `hints` those of inputs that no rule bounds.
    What padding would change stays on the host. Nothing runs, and no argument is modified.
    """
    enforce(not isinstance(supported, str), "supported must be a collection of operator types")
    unknown = sorted(set(supported) - set(KERNELS))
    enforce(not unknown, f"there is no operator type named {', '.join(unknown)}")
    values = SingleAssignment(net)
    analysis = Analysis(values, spec, workspace, hints or {})
    partition = Partition(values, analysis, supported)
    # A blob that the net reads and then overwrites is state, which the next run needs.
    kept = [*net.external_outputs, *values.inputs] if net.external_outputs else values.final
    results = {values.final[name] for name in kept if name in values.final}
    operators: list[Operator] = []
    for step in partition:
        if isinstance(step, Subnet):
            subnet = _cut(f"{net.name}/offload_{len(operators)}", step, values, analysis, results)
            operators.append(_stand_in(subnet, values, analysis, partition.lengths))
        else:
            operators.append(net.operators[step])
    return Net(net.name, operators, list(net.external_outputs))


def _cut(
    name: str, subnet: Subnet, values: SingleAssignment, analysis: Analysis, results: set[str]
) -> Net:
    """Return a subnet as a net, whose external outputs are the values needed after it."""
    inside = set(subnet.positions)
    needed = results.union(*(op.inputs for n, op in enumerate(values.operators) if n not in inside))
    operators = [_with_padding(values.operators[n], analysis) for n in subnet.positions]
    return Net(name, operators, [out for op in operators for out in op.outputs if out in needed])


def _with_padding(operator: Operator, analysis: Analysis) -> Operator:
    """Tell an operator on lengths how many lookups there are once they are padded."""
    match operator.kernel:
        case SparseLengthsSum():
            lookups = operator.inputs[-2]
        case LengthsRangeFill():
            lookups = operator.outputs[0]
        case _:
            return operator
    (bound,) = analysis.extents[lookups].dims
    return replace(operator, arguments={**operator.arguments, "padded_to": bound})


def _stand_in(
    subnet: Net, values: SingleAssignment, analysis: Analysis, lengths: set[str]
) -> Operator:
    """Return the operator that runs a subnet in the place of its operators."""
    inputs = SingleAssignment(subnet).inputs
    names = [*inputs, *(name for operator in subnet.operators for name in operator.outputs)]
    return Operator(
        Offload.__name__,
        tuple(values.blob[name] for name in inputs),
        tuple(values.blob[name] for name in subnet.external_outputs),
        {
            "net": subnet,
            "inputs": inputs,
            "bounds": {name: analysis.extents[name].info() for name in names},
            "padded_axes": {name: sorted(analysis.extents[name].varying) for name in inputs},
            "lengths": sorted(lengths.intersection(inputs)),
        },
    )
