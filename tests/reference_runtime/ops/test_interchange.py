"""DLPack, pickling, copying and printing, against real PyTorch."""

import copy
import gc
import pickle

import numpy as np
import pytest
import torch as real

from reference_runtime import torch
from tests.reference_runtime.oracle import DTYPES, agree, sample


def _pickled(value):
    return pickle.loads(pickle.dumps(value))


def _aliases(t):
    base = sample(t, (4, 6))
    return base, base[1:, ::2], base.t(), base[0].expand(2, 6), base, base.view(t.int32), base + 1


def _trained(t):
    weight = sample(t, (3,)).requires_grad_()
    (weight * weight).sum().backward()
    return weight


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("duplicate", [_pickled, copy.copy, copy.deepcopy])
def test_a_duplicate_keeps_values_and_geometry(duplicate, dtype):
    def program(t):
        originals = sample(t, (3, 4), dtype).t()[1:], sample(t, (), dtype), sample(t, (0, 2), dtype)
        return (*originals, *map(duplicate, originals))

    agree(program)


def test_deepcopy_keeps_aliasing():
    agree(lambda t: copy.deepcopy(_aliases(t)))


def test_pickle_keeps_aliasing_as_deepcopy_does():
    agree(lambda t: (copy.deepcopy if t is real else _pickled)(_aliases(t)))


@pytest.mark.parametrize("duplicate", [_pickled, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("source", [_trained, lambda t: _trained(t) * 2], ids=["leaf", "result"])
def test_a_duplicate_and_autograd(duplicate, source):
    def program(t):
        original = source(t)
        twin = duplicate(original)
        had_grad = twin.grad is not None
        twin.sum().backward()
        kept = original.grad if original.is_leaf else None
        return twin, twin.requires_grad, twin.is_leaf, had_grad, twin.grad, kept

    agree(program)


class _Tagged(torch.Tensor):
    pass


@pytest.mark.parametrize("duplicate", [_pickled, copy.copy, copy.deepcopy])
def test_a_duplicate_keeps_its_subclass_and_attributes(duplicate):
    original = _Tagged(torch.ones(2))
    original.tag = "bias"
    twin = duplicate(original)
    assert (type(twin), twin.tag, twin.tolist()) == (_Tagged, "bias", [1, 1])


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("bare", [False, True], ids=["protocol", "capsule"])
@pytest.mark.parametrize(("giver", "taker"), [(torch, real), (real, torch), (torch, torch)])
@pytest.mark.host
def test_dlpack_shares_memory(giver, taker, bare, dtype):
    given = sample(giver, (4, 6), dtype)[1:, ::2].t()
    taken = taker.from_dlpack(giver.to_dlpack(given) if bare else given)
    assert (str(taken.dtype), taken.stride()) == (str(given.dtype), given.stride())
    taken[0] = 0
    expected = given.tolist()
    assert expected[0] == [0, 0, 0]
    del given
    gc.collect(0)
    assert taken.tolist() == expected


@pytest.mark.host
def test_dlpack_shares_memory_with_numpy():
    array = np.zeros((2, 4))
    tensor = torch.from_dlpack(array[:, 1::2])
    np.from_dlpack(tensor)[1, 1] = 5
    torch.from_dlpack(array, copy=True).fill_(7)
    assert array.tolist() == [[0, 0, 0, 0], [0, 0, 0, 5]]


def test_dlpack_stays_on_the_device():
    tensor = torch.zeros(2, 4)
    twin = torch.from_dlpack(tensor[:, 1::2])
    twin.fill_(1)
    assert twin.device == tensor.device
    assert np.from_dlpack(tensor, device="cpu").tolist() == [[0, 1, 0, 1]] * 2


@pytest.mark.host
def test_dlpack_refusals():
    with pytest.raises(BufferError, match="detach"):
        real.from_dlpack(torch.ones(1, requires_grad=True))
    with pytest.raises(ValueError, match="negative"):
        torch.from_dlpack(np.arange(3)[::-1])
    capsule = torch.to_dlpack(torch.ones(1))
    torch.from_dlpack(capsule)
    for used in (capsule, [1]):
        with pytest.raises(RuntimeError, match="not yet used"):
            torch.from_dlpack(used)


@pytest.mark.host
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(), (0,), (2, 0), (9,), (40,), (2, 2, 3), (1001,), (8, 2, 70)])
def test_repr_of_each_dtype_and_shape(shape, dtype):
    agree(lambda t: repr(sample(t, shape, dtype)))


@pytest.mark.host
@pytest.mark.parametrize(
    "program",
    [
        "repr(t.tensor([0.0, -0.0])), repr(t.tensor([1e-5, 1])), repr(t.tensor([1.0, 2000]))",
        "repr(t.tensor([nan, -inf, 1])), repr(t.tensor([nan, 0.5])), repr(t.tensor([1e9, nan]))",
        "repr(t.tensor([-1j, 10.5 + 2j])), repr(t.arange(-5, 2000)), repr(t.zeros(30))",
        "tuple(repr(t.ones(n, dtype=t.double, requires_grad=True)) for n in range(40))",
        "repr(t.ones(2, requires_grad=True) * 2), repr(t.ones(2, requires_grad=True).sum())",
        "f'{t.tensor(2.5):.2f} {t.tensor(3)} {t.ones(1)}'",
        "f'{t.ones(2):.2f}'",
        "complex(t.tensor([1 + 2j])), complex(t.tensor(2))",
        "complex(t.ones(2))",
        "1 in t.ones(2), 2 in t.ones(2), t.tensor([1, 5]) in t.ones(2, 2)",
        "'a' in t.ones(2)",
        "reversed(t.arange(6).view(3, 2)), reversed(t.tensor(1))",
        "repr((s[1:], s[0], s + (5,), (5,) + s, s * 2, 2 * s, s.numel(), t.Size().numel()))",
        "[5] + s",
    ],
)
def test_protocols(program):
    names = {"nan": np.nan, "inf": np.inf}
    agree(lambda t: eval(program, {**names, "t": t, "s": t.Size([2, 3])}))
