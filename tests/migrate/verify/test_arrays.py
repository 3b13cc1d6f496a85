"""PyTorch's, NumPy's and CuPy's arrays are read in full, unnoticed, and rounding is forgiven."""

import sys
import warnings

import numpy as np
import pytest
import torch

from migrate.verify.elements import SINGLE, Elements, gap_between
from migrate.verify.probe import adapters, elements
from migrate.verify.settings import VerifySettings
from migrate.verify.trees import verify_trees
from tests.migrate.verify.support import first, listed, verify_edit, write
from tests.reference_runtime.backends import stand_in


def recorded(packed):
    return Elements({"id": packed.key, **packed.summary()})


def read(tensor):
    with warnings.catch_warnings(action="error"):
        return adapters.find(type(tensor), {}, "")(tensor)


def gap(old, new):
    return gap_between(recorded(elements.pack(old)), recorded(elements.pack(new)))


@pytest.mark.parametrize("index", [0, 255, 256, 77_777, 299_999])
@pytest.mark.parametrize("error", [0.02, np.nan, np.inf])
def test_one_wrong_element_shows_through_rounding(index, error):
    rng = np.random.default_rng(0)
    old = rng.standard_normal(300_000).astype(np.float32)
    old[5::1000] = -1e9
    new = old * (1 + 1e-6 * rng.standard_normal(old.size)).astype(np.float32)
    assert gap(old, new).size < SINGLE.rounding
    new[index] += error
    assert gap(old, new).size > SINGLE.rounding


def test_blocks_are_the_same_without_numpy(monkeypatch):
    packed = elements.pack(np.array([*np.linspace(-9, 9, 999), np.nan, -np.inf]))
    expected = recorded(packed).blocks
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, "numpy")
        blocks = recorded(packed).blocks
    np.testing.assert_allclose(blocks, expected)


class Loud(torch.Tensor):
    @classmethod
    def __torch_function__(cls, *args, **kwargs):
        pytest.fail("the probe ran the user's code")


TENSORS = {
    "transposed": (lambda t: t.t(), [1, 3, 2, 4]),
    "sliced": (lambda t: t[1], [3, 4]),
    "expanded": (lambda t: t[0, :1].expand(2), [1, 1]),
    "empty": (lambda t: t[:0], []),
    "bool": (lambda t: t > 2, [False, False, True, True]),
    "bfloat16": (lambda t: t.bfloat16(), [1, 2, 3, 4]),
    "conjugate": (lambda t: torch.view_as_complex(t).conj(), [1, -2, 3, -4]),
    "negative": (lambda t: torch.view_as_complex(t).conj().imag, [-2, -4]),
    "sparse": (lambda t: t.to_sparse(), [1, 2, 3, 4]),
    "quantised": (lambda t: torch.quantize_per_tensor(t, 0.5, 0, torch.qint8), [1, 2, 3, 4]),
    "parameter": (torch.nn.Parameter, [1, 2, 3, 4]),
    "inner node": (lambda t: t.requires_grad_() * 2, [2, 4, 6, 8]),
    "subclass": (lambda t: t.t().as_subclass(Loud), [1, 3, 2, 4]),
    "meta": (lambda t: t.to("meta"), None),
    "nested": (lambda t: torch.nested.nested_tensor([t[0], t[1, :1]]), None),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("make", "expected"), TENSORS.values(), ids=TENSORS)
def test_every_kind_of_tensor_is_read(make, expected):
    values = read(make(torch.tensor([[1.0, 2], [3, 4]]))).get("values")
    assert (values and recorded(values).head) == expected


def test_reading_leaves_no_trace():
    tensor = torch.ones(2, 3)
    read(tensor), read(tensor.t())
    assert tensor._version == 0
    assert tensor.resize_(100).numel() == 100


def test_sharing_is_seen_across_libraries():
    array, tensor = np.ones(4), torch.ones(4)
    assert read(torch.from_numpy(array)[1:])["storage"] == read(array[2:])["storage"]
    assert read(tensor[1:].numpy())["storage"] == read(tensor)["storage"]
    assert read(tensor.clone())["storage"] != read(tensor)["storage"]


def test_the_stand_in_for_cupy_is_read(monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", stand_in.cupy)
    array = stand_in.cupy.arange(6.0).reshape(2, 3)
    aspects = read(array.T)
    assert (aspects["sizes"], aspects["strides"]) == ([3, 2], [1, 3])
    assert recorded(aspects["values"]).head == [0, 3, 1, 4, 2, 5]


PROGRAM = """
    import torch

    def square(w):
        return w * w

    def scaled(w):
        return w * 3

    def head(x):
        return x[:2]

    def factor(x):
        return torch.linalg.cholesky(x @ x.T + torch.eye(40))

    def train():
        model = torch.nn.Linear(3, 1)
        loss = square(model(torch.randn(3))).sum()
        loss.backward()

    def main():
        junk = torch.Tensor(500), torch.empty(500)
        train()
        scaled(torch.ones(2, requires_grad=True))
        head(torch.ones(3))
        factor(torch.randn(40, 40))[:, 0]

    main()
"""
EDITS = {
    "w * w": "w * w.detach()",
    "w * 3": "w.data * 3",
    "x[:2]": "x[:2].clone()",
    "x @ x.T + torch.eye(40))": "(x.double() @ x.T.double()).float() + torch.eye(40)).contiguous()",
}


def test_a_silent_program_on_pytorch(tmp_path):
    """The first three edits are wrong. The last changes only rounding and the order in memory."""
    edited = PROGRAM
    for old, new in EDITS.items():
        edited = edited.replace(old, new)
    before = write(tmp_path / "before", {"client.py": PROGRAM})
    after = write(tmp_path / "after", {"client.py": edited})
    verdict = verify_trees(str(before), after, [sys.executable, "client.py"], VerifySettings())
    assert listed(verdict) == [
        ("client.py:18", "train", "values"),
        ("client.py:23", "main", "requires_grad"),
        ("client.py:24", "main", "storage"),
    ]
    assert verdict.differences[0].subject == "model.weight.grad"


def test_a_gradient_on_the_runtime(tmp_path):
    client = """
        from reference_runtime import torch
        w = torch.ones(2, requires_grad=True)
        (w * w).sum().backward()
    """
    verdict = verify_edit(tmp_path, client, "w * w", "w * w.detach()")
    assert first(verdict) == ("values", "client.py:3")
