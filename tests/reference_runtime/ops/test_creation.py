import ml_dtypes
import numpy as np
import pytest

from reference_runtime import torch as ours
from tests.reference_runtime.oracle import DTYPES, agree


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(
    "program",
    [
        "t.zeros(2, 0, 3, dtype=d), t.zeros(size=(2,), dtype=d), t.ones((), dtype=d)",
        "t.empty(2, 3, dtype=d).fill_(2.5)",
        "t.full((2,), 300, dtype=d)",
        "t.full((2,), -1, dtype=d)",
        "t.full((2,), 1e39, dtype=d)",
        "t.full((2,), float('inf'), dtype=d)",
        "t.full((2,), 1j, dtype=d)",
        "t.arange(1, 8, 3, dtype=d)",
        "t.tensor([[1, 2.5], [0, 4]], dtype=d)",
        "t.tensor([300], dtype=d)",
        "t.ones(1, dtype=d).item(), t.ones(2, dtype=d).tolist(), t.ones(1, dtype=d).element_size()",
    ],
)
def test_each_dtype(program, dtype):
    agree(lambda t: eval(program, {"t": t, "d": getattr(t, dtype)}))


@pytest.mark.parametrize(
    "program",
    [
        "t.arange(5), t.arange(6.0, device='cpu'), t.arange(5, 0, -2), t.arange(0, 1, 0.1)",
        "t.arange(end=3), t.arange(2, 2), t.arange(2**60, 2**60 + 3)",
        "t.arange(0, 5, 0)",
        "t.arange(5, 0)",
        "t.zeros(-1)",
        "t.zeros(2.0)",
        "t.zeros(2, dtype=np.float32)",
        "t.zeros(2, device='abacus')",
        "t.full((2,), True), t.full((2,), 1), t.full((2,), 1.0), t.full((2,), 1j)",
        "t.tensor(3), t.tensor([]), t.tensor([True, 2]), t.tensor([1, 2.0]), t.tensor(range(3))",
        "t.tensor([np.float64(1), 2]), t.tensor([t.tensor(1), t.tensor(2.5)])",
        "t.tensor(np.ones((2, 3)).T), t.tensor(t.ones(2, 3).t())",
        "t.tensor([[1], [1, 2]])",
        "t.tensor('text')",
        "t.from_numpy(np.arange(24).reshape(4, 6)[1:, ::2]), t.from_numpy(np.array(2.0))",
        "t.from_numpy(np.arange(3)[::-1])",
        "t.from_numpy(np.array(['a']))",
        "t.zeros()",
        "t.ones(2, requires_grad=True).requires_grad, t.eye(2, layout=t.strided).requires_grad",
        "t.ones(2, dtype=t.int64, requires_grad=True)",
        "t.ones(2, 3, out=t.zeros(0).long()), t.linspace(0, 1, 3, out=t.zeros(3).double())",
        "t.ones(2, dtype=t.int64, out=t.zeros(2))",
        "t.ones_like(t.ones(2, 3).t()), t.zeros_like(t.ones(4, 6).t()[::2], dtype=t.int8)",
        "t.ones_like(t.ones(2, 3, 4, 5), memory_format=t.channels_last)",
        "t.empty(2, 3, 4, 5, memory_format=t.channels_last).zero_()",
        "t.ones(1).long().new_tensor([1.5]), t.ones(1).double().new([1, 2]), t.ones(1).new()",
        "t.tensor([t.ones(1), t.ones(1)]), t.tensor([np.ones(2), np.ones(2)]), t.tensor([[], []])",
        "t.tensor([t.ones(2), t.ones(2)])",
        "t.tensor([1j], dtype=t.float32)",
        "t.tensor(2**63)",
        "(x := t.ones(2)), t.as_tensor(x), t.as_tensor(x, dtype=t.int8), t.as_tensor([1, 2])",
        "(x := t.ones(2)), t.asarray(x), t.asarray(x, copy=True), t.asarray(np.ones(2))",
        "t.asarray([1], copy=False)",
        "t.FloatTensor([1, 2]), t.LongTensor(2, 3).zero_(), t.BoolTensor(), t.Tensor([[1], [2]])",
        "t.Tensor(2, 3).zero_(), t.Tensor(t.Size([2])).zero_(), t.Tensor(np.ones(2))",
        "t.ones(2).type(t.LongTensor)",
        "t.hann_window(6), t.hamming_window(5, False), t.blackman_window(7), t.hann_window(1)",
        "t.bartlett_window(5), t.kaiser_window(6), t.kaiser_window(5, False, 3), t.hann_window(0)",
        "t.hann_window(4, dtype=t.int64)",
        "t.ones(2).item()",
        "bool(t.ones(2))",
        "bool(t.zeros(1)), int(t.tensor(2.5)), float(t.tensor(2)), len(t.ones(4, 2))",
        "len(t.tensor(1))",
        "t.ones(2, 3).size(-1), t.ones(2, 3).stride(0), t.ones(2, 3).dim(), repr(t.ones(2).shape)",
        "t.ones(2).size(1)",
    ],
)
def test_cases(program):
    agree(lambda t: eval(program, {"t": t, "np": np}))


@pytest.mark.host
@pytest.mark.parametrize(
    "program",
    [
        "isinstance(t.ones(1), t.FloatTensor), isinstance(t.ones(1), t.LongTensor)",
        "repr(t.tensor([2, -2])), repr(t.arange(4.0).view(2, 2)), repr(t.tensor([0.5, 1]))",
        "repr(t.ones(2, dtype=t.int8)), repr(t.ones(0, 2)), repr(t.tensor(True))",
    ],
)
def test_cases_that_depend_on_the_device(program):
    agree(lambda t: eval(program, {"t": t}))


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_numpy_shares_memory_both_ways(dtype):
    array = np.zeros((2, 4), dtype)
    tensor = ours.from_numpy(array[:, ::2])
    tensor += 1
    tensor.t().numpy()[1, 0] = 5
    assert array.tolist() == [[1, 0, 5, 0], [1, 0, 1, 0]]


@pytest.mark.host
def test_an_array_outlives_its_tensor():
    assert (ours.ones(3) + 1).numpy().tolist() == [2, 2, 2]
