"""Each operator against recordings of the real Caffe2 (see fixtures/caffe2/record.py)."""

import json
from pathlib import Path

import numpy as np
import pytest

from reference_runtime import caffe2
from reference_runtime.caffe2.operators import KERNELS
from tests.reference_runtime import devices

RECORDING = json.loads((Path(__file__).parents[3] / "fixtures/caffe2/operators.json").read_text())
TYPES = sorted({case["type"] for case in RECORDING["cases"]})


def decode(value):
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "bytes" in value:
        return bytes(value["bytes"])
    if "data" in value:
        return caffe2.Int8Tensor(decode(value["data"]), value["scale"], value["zero_point"])
    return np.array(value["values"], value["dtype"]).reshape(value["shape"])


def run(case):
    """Return the outputs of a case, and what the shape function says of them."""
    has_strings = "object" in str(case.get("outputs"))
    workspace, net = caffe2.Workspace("cpu" if has_strings else devices.device()), caffe2.Net()
    names = list("abcd"[: len(case["inputs"])])
    for name, value in zip(names, case["inputs"], strict=True):
        workspace.feed(name, decode(value))
    arguments = {name: decode(value) for name, value in case["arguments"].items()}
    net.add(case["type"], names, case["output_names"], **arguments)
    before = [workspace.shape(name) for name in names]
    workspace.run(net)
    shapes = net.operators[0].kernel.shapes(before)
    return [workspace.fetch(name) for name in case["output_names"]], shapes


def assert_same(ours, theirs):
    if isinstance(theirs, caffe2.Int8Tensor):
        assert ours[1:] == theirs[1:]
        ours, theirs = ours.data, theirs.data
    if theirs.dtype.kind == "f":
        np.testing.assert_allclose(ours, theirs, rtol=1e-5, atol=1e-6, strict=True)
    else:
        np.testing.assert_array_equal(ours, theirs, strict=True)


def label(case):
    inputs = " ".join(f"{x['dtype']}{x['shape']}" for x in case["inputs"])
    return f"{case['type']} {inputs} {case['arguments']} {case['output_names']}"


def cases(keep):
    return pytest.mark.parametrize("case", list(filter(keep, RECORDING["cases"])), ids=label)


def is_in_place(case):
    return case["output_names"][0] in "ab"


def is_stricter_here(case):
    """Caffe2 ignores an argument, invents elements or reads past the values."""
    return (case["type"], case["arguments"]) in [
        ("Add", {"axis": 1}),
        ("Mul", {"axis": 1}),
        ("Reshape", {"shape": [3, 4]}),
        ("Int8GivenTensorFill", {"shape": [3], "values": {"bytes": [97, 98]}}),
    ]


def contradicts_itself(case):
    """Without `axis`, Caffe2's Concat ignores `add_axis`, but its shape function does not."""
    return case["arguments"] == {"add_axis": 1}


@cases(lambda case: "outputs" in case and not (is_stricter_here(case) or contradicts_itself(case)))
def test_results_agree_with_caffe2(case):
    outputs, shapes = run(case)
    for ours, shape, theirs in zip(outputs, shapes, case["outputs"], strict=True):
        assert_same(ours, decode(theirs))
        real = theirs.get("data", theirs)
        assert shape is None or describe(shape) == {key: real[key] for key in ("shape", "dtype")}


@cases(lambda case: "inferred" in case and not is_stricter_here(case))
def test_shape_functions_agree_with_caffe2(case):
    """Where Caffe2 infers something else than it computes, what it computes counts."""
    for shape, inferred, real in zip(run(case)[1], case["inferred"], case["outputs"], strict=True):
        if inferred and (contradicts_itself(case) or inferred.items() <= real.items()):
            assert describe(shape) == inferred


def describe(shape):
    return {"shape": list(shape.dims), "dtype": shape.dtype.numpy.name}


@cases(lambda case: is_stricter_here(case) or ("error" in case and not is_in_place(case)))
def test_errors(case):
    with pytest.raises(RuntimeError, match=case["type"]):
        run(case)


@cases(is_in_place)
def test_any_output_may_replace_an_input(case):
    apart = case | {"output_names": ["y", *case["output_names"][1:]]}
    assert_same(run(case)[0][0], run(apart)[0][0])


def test_every_operator_is_recorded():
    built_in = {n for n, kernel in KERNELS.items() if not kernel.__module__.startswith("tests")}
    assert (RECORDING["version"], set(TYPES)) == (1, built_in - {"Offload"})
