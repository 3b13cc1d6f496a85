"""Workspaces, building nets, and their operators behind the dispatcher."""

import numpy as np
import pytest

from reference_runtime import caffe2, torch


def test_a_child_reads_its_parent_and_writes_to_itself():
    parent, net = caffe2.Workspace(), caffe2.Net()
    child = parent.child()
    parent.feed("x", np.float32([-1, 2]))
    net.Mul([net.Relu("x", "x"), "x"], "y")
    child.run(net)
    assert (child.fetch("x").tolist(), child.fetch("y").tolist()) == ([0, 2], [0, 4])
    assert (parent.blobs(), parent.fetch("x").tolist()) == (["x"], [-1, 2])


def test_feed_and_fetch_copy():
    workspace, tensor = caffe2.Workspace(), torch.arange(4.0).view(2, 2).t()
    workspace.feed("x", tensor)
    tensor.zero_()
    workspace.fetch("x")[:] = 9
    caffe2.wrap(workspace.fetch_tensor("x")).zero_()
    assert caffe2.wrap(workspace.fetch_tensor("x")).tolist() == [[0, 2], [1, 3]]


def test_an_operator_behind_the_dispatcher():
    dispatcher, out = caffe2.Dispatcher(), torch.zeros(2, 2)
    dispatcher.register_caffe2("Add", caffe2.as_kernel("Add", broadcast=1, axis=0), 2)
    inputs = torch.ones(2, 2), torch.tensor([1.0, 2.0])
    dispatcher.call("Add", *inputs, outputs=[out])
    assert dispatcher.call("Add", *inputs).tolist() == out.tolist() == [[2, 2], [3, 3]]


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda ws, net: ws.fetch("x"), "no blob named x"),
        (lambda ws, net: ws.feed("x", None), "cannot feed x"),
        (lambda ws, net: ws.feed("x", torch.ones(1, requires_grad=True)), "requires gradients"),
        (lambda ws, net: (net.Relu("x", "y"), ws.run(net)), r"Relu\(x\) -> y: .* no blob named x"),
        (lambda ws, net: net.Relu("x", axis=1), "unknown argument axis"),
        (lambda ws, net: net.FC(["x"]), "number of inputs must be 3"),
        (lambda ws, net: net.add("Conv"), "Conv.*no such operator type"),
    ],
)
def test_misuse(misuse, message):
    with pytest.raises(RuntimeError, match=message):
        misuse(caffe2.Workspace(), caffe2.Net())
