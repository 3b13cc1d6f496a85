"""The offload transform."""

import copy
from dataclasses import dataclass

import numpy as np
import pytest

from reference_runtime import caffe2
from reference_runtime.caffe2 import BoundShapeSpec, Net, Workspace, offload
from tests.reference_runtime.caffe2 import random_nets

SPEC = BoundShapeSpec(4, 10)
SUPPORTED = {"FC", "Relu", "Add", "Concat", "Softmax", "Shape", "SparseLengthsSum"}


@caffe2.register_operator
@dataclass(frozen=True)
class Spy(caffe2.Kernel):
    seen: list
    rowwise = True

    def shapes(self, inputs):
        return inputs

    def run(self, xp, inputs):
        self.seen.append(inputs[0].shape)
        return inputs


def values(*dims):
    return np.random.default_rng(0).uniform(-1, 1, dims).astype(np.float32)


@pytest.fixture
def weights():
    workspace = Workspace()
    for name, dims in {"table": (5, 3), "w": (3, 3), "b": (3,)}.items():
        workspace.feed(name, values(*dims))
    return workspace


def run(net, weights, **inputs):
    workspace = weights.child()
    for name, value in inputs.items():
        workspace.feed(name, value)
    workspace.run(net)
    return workspace.fetch("y")


def types(net):
    return [operator.type for operator in net.operators]


def pooled_layer():
    net = Net()
    net.FC([net.SparseLengthsSum(["table", "ids", "lens"]), "w", "b"], "y")
    return net


def test_random_nets_keep_their_bounds_and_results():
    counts = random_nets.sweep(range(100))
    assert counts["offloading"] > 0.8 * counts["nets"]
    assert counts["padding"] > 0.5 * counts["runs"] > counts["nets"]
    assert counts["bounds"] > 5 * counts["runs"]


def test_the_subnet_runs_at_its_bounds_and_only_when_asked(weights):
    net, seen = pooled_layer(), []
    net.Spy("y", "y", seen=seen)
    original = copy.deepcopy(net)
    moved = offload(net, {*SUPPORTED, "Spy"}, SPEC, weights)
    assert (types(moved), net, weights.blobs()) == (["Offload"], original, ["b", "table", "w"])
    for lens in ([2], [1, 0, 0, 1]):
        assert run(moved, weights, ids=[1, 4], lens=np.int32(lens)).shape == (len(lens), 3)
    assert seen == [(4, 3), (4, 3)]


def test_huge_bounds_allocate_nothing(weights):
    (operator,) = offload(pooled_layer(), SUPPORTED, BoundShapeSpec(10**12, 1), weights).operators
    assert operator.arguments["bounds"]["y"].dims == (10**12, 3)


def test_independent_host_operators_do_not_split_a_subnet(weights):
    net = Net()
    first = net.FC([net.Relu("x"), "w", "b"])
    net.Concat([first, net.Sigmoid("x")], ["y", "sizes"])
    net.add_external_output("y")
    moved = offload(net, SUPPORTED, SPEC, weights)
    assert (types(moved), moved.operators[1].outputs) == (["Sigmoid", "Offload"], ("y",))


@pytest.mark.parametrize(
    "build",
    [
        lambda net: net.Softmax("x", axis=0),
        lambda net: net.Concat(["x", "x"], axis=0),
        lambda net: net.Shape("x"),
        lambda net: net.FC(["w", "x", "missing"]),
    ],
)
def test_what_padding_would_change_stays_on_the_host(weights, build):
    net = Net()
    build(net)
    assert offload(net, SUPPORTED, SPEC, weights, {"x": (4, 3)}) == net


@pytest.mark.parametrize("rows", [(1, 3), (3, 1), (2, 2)])
def test_a_batch_of_one_still_broadcasts(weights, rows):
    net = pooled_layer()
    net.Add(["y", "x"], "y")
    moved = offload(net, SUPPORTED, SPEC, weights, {"x": (1, 3)})
    inputs = {"ids": [2] * rows[0], "lens": np.int32([1] * rows[0]), "x": values(rows[1], 3)}
    assert set(types(moved)) == {"Offload"}
    np.testing.assert_allclose(run(moved, weights, **inputs), run(net, weights, **inputs), 1e-5)


def test_blobs_of_an_earlier_run_are_not_taken_for_weights(weights):
    net = pooled_layer()
    weights.feed("ids", [0])
    weights.feed("lens", np.int32([1]))
    weights.run(net)
    moved = offload(net, SUPPORTED, SPEC, weights)
    assert types(moved) == ["Offload"]
    assert run(moved, weights, ids=[0, 1, 2], lens=np.int32([1, 2])).shape == (2, 3)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (
            {"lens": np.int32([1, 0, 0, 0, 0])},
            r"lens has the shape \(5,\), beyond its bound \(4,\)",
        ),
        ({"ids": [0] * 11, "lens": np.int32([11])}, r"ids has the shape \(11,\), beyond"),
        ({"lens": np.int32([2])}, "sum to 2, but there are 1 indices"),
        ({"table": values(4, 3)}, "taken for a constant"),
    ],
)
def test_bad_inputs(weights, inputs, message):
    moved = offload(pooled_layer(), SUPPORTED, SPEC, weights)
    with pytest.raises(RuntimeError, match=message):
        run(moved, weights, **{"ids": [0], "lens": np.int32([1])} | inputs)


def test_misspelt_names(weights):
    with pytest.raises(RuntimeError, match="no operator type named Fc"):
        offload(pooled_layer(), {"Fc"}, SPEC, weights)
    with pytest.raises(RuntimeError, match="hint for idz"):
        offload(pooled_layer(), SUPPORTED, SPEC, weights, {"idz": (3,)})
