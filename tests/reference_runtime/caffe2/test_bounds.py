"""The rules of bound shape inference."""

import tracemalloc

import pytest

from reference_runtime import torch
from reference_runtime.caffe2 import BoundShapeSpec, DimType, Net, ShapeInfo, infer_bound_shapes

UNKNOWN, CONSTANT, BATCH, SEQ = DimType
SPEC = BoundShapeSpec(20, 1000)
LAYER = {"w": (8, 16), "b": (8,)}


def infer(build, spec=SPEC, **known):
    net = Net()
    build(net)
    return infer_bound_shapes(net, spec, LAYER | known)


def batch(*dims):
    return ShapeInfo(dims, torch.float32, BATCH)


def fc(net, x="x", **arguments):
    return net.FC([x, "w", "b"], "y", **arguments)


def pool(net):
    return net.SparseLengthsSum(["table", "ids", "lens"], "pooled")


def test_huge_bounds_allocate_nothing():
    def build(net):
        net.SparseLengthsWeightedSumFused8BitRowwise(["table", "wt", "ids", "lens"], "pooled")
        net.ConstantFill(fc(net, "pooled"), "ones", value=1.0)

    tracemalloc.start()
    shapes = infer(build, BoundShapeSpec(10**12, 10**15), table=(10**12, 24))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6
    assert shapes["wt"] == ShapeInfo([10**15], torch.float32, SEQ)
    assert shapes["ids"] == ShapeInfo([10**15], torch.int64, SEQ)
    assert shapes["lens"] == ShapeInfo([10**12], torch.int32, BATCH)
    assert (shapes["pooled"], shapes["y"]) == (batch(10**12, 16), batch(10**12, 8))
    assert shapes["ones"] == ShapeInfo([10**12, 8])


def test_fc():
    assert infer(fc)["x"] == batch(20, 16)
    assert infer(lambda net: fc(net, axis=3))["y"] == batch(1, 1, 20, 8)
    assert infer(fc, x=(64, 5))["x"] == batch(20, 5)
    assert infer(fc, x=batch(3, 16))["y"] == batch(3, 8)
    assert infer(lambda net: net.FCTransposed(["x", "w", "b"], "y"))["y"] == batch(20, 16)


def test_fc_never_cuts_a_computed_input():
    assert infer(lambda net: fc(net, net.ConstantFill(shape=[64, 16])))["y"].dims == (64, 8)


def test_fc_does_not_guess_after_a_misfit():
    assert "y" not in infer(lambda net: fc(net, net.Add(["x", "c"])), x=batch(20, 16), c=(64, 16))


def test_resizing_an_input_reaches_its_earlier_users():
    assert infer(lambda net: (net.Relu("x", "r"), fc(net)), x=(3, 16))["r"] == batch(20, 16)


def test_the_current_tag_ignores_the_inputs():
    def build(net):
        net.Relu("w", "before")
        net.LengthsRangeFill("lens", "range")
        net.Relu("w", "after")
        net.Relu("b", "b")

    shapes = infer(build)
    assert shapes["range"] == ShapeInfo([1000], torch.int32, SEQ)
    assert [shapes[name].dim_type for name in ("before", "after", "b")] == [BATCH, SEQ, CONSTANT]


def test_recording_classifies_an_unknown_tag_and_keeps_the_dtype():
    shapes = infer(pool, table=(5, 4), ids=ShapeInfo([7], torch.int32, UNKNOWN))
    assert shapes["ids"] == ShapeInfo([1000], torch.int32, SEQ)


def test_concat():
    shapes = infer(
        lambda net: net.Concat(["a", "c"], ["j", "n"], axis=1, add_axis=1), a=batch(20, 3)
    )
    assert (shapes["c"], shapes["j"]) == (batch(20, 3), batch(20, 2, 3))
    assert shapes["n"] == ShapeInfo([2], torch.int32, CONSTANT)


@pytest.mark.parametrize(
    ("axis", "a", "rest"),
    [(1, batch(20, 6), (20, 10)), (0, (2, 16), (18, 16)), (0, batch(20, 16), (20, 16))],
)
def test_concat_backward(axis, a, rest):
    shapes = infer(lambda net: fc(net, net.Concat(["a", "c"], axis=axis)[0]), a=a)
    assert shapes["c"] == batch(*rest)


def test_reshape_and_shape():
    def build(net):
        net.Reshape("x", ["r", "old"], shape=[0, 2, -1])
        net.Reshape(["x", net.Shape("r", "s")], ["dynamic", "old2"])

    shapes = infer(build, x=batch(20, 6))
    assert (shapes["r"], shapes["s"]) == (batch(20, 2, 3), ShapeInfo([3], torch.int64))
    assert shapes["old"] == shapes["old2"] == ShapeInfo([2], torch.int64)
    assert "dynamic" not in shapes


def test_the_fall_back_logs_what_it_skips(caplog):
    shapes = infer(lambda net: (net.Relu("x", "r"), net.Add(["w", "b"], "w")))
    assert set(shapes) == {"b"}
    assert "x must be known" in caplog.text
    assert "cannot broadcast" in caplog.text


@pytest.mark.parametrize(
    ("build", "known", "message"),
    [
        (pool, {}, "table table must be known"),
        (pool, {"table": (5,)}, "must be a matrix"),
        (pool, {"table": (5, 4), "ids": (7,)}, r"ids must have the shape \(1000,\)"),
        (fc, {"y": ShapeInfo([20], dim_type=UNKNOWN)}, "y must have the shape"),
        (lambda net: net.FC(["x", "w", "c"]), {}, "bias c must be known"),
        (lambda net: net.Concat(["w", "b"], add_axis=1), {}, "must have one shape"),
        (lambda net: BoundShapeSpec(1, -1), {}, "max_seq_size must not be negative"),
    ],
)
def test_errors(build, known, message):
    with pytest.raises(RuntimeError, match=message):
        infer(build, **known)
