"""CuPy departs from NumPy, and the CUDA backend's `xp` does not.

With `--device cuda` the departures are checked on CuPy itself, which holds the stand-in to it.
"""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_runtime.backends import backend_for
from reference_runtime.backends.scatter import scatter_put

pytestmark = pytest.mark.cuda

DEPARTURES = [
    "xp.take(x, xp.asarray([6]))",
    "xp.take_along_axis(x, xp.asarray([[3], [0]]), 1)",
    "xp.sort(x, kind='quicksort'), xp.argsort(x, 0, stable=True)",
    "xp.floor_divide(x, 0.1), xp.remainder(x, xp.inf)",
    "xp.fmod(xp.asarray([2**60 + 1]), 2)",
    "xp.logical_xor(x * 1j, x - 1), xp.logical_not(x * 1j)",
    "xp.where(True, x, 0)",
    "xp.may_share_memory(x, 1.0), xp.may_share_memory(x, x[1])",
    "xp.maximum.accumulate(x, 1), xp.logaddexp.accumulate(x)",
    "xp.multiply.at(x, xp.asarray([1, 1]), 2), x",
    "xp.add.at(z := x + 1j, (xp.asarray([0, 0]), slice(1, 3)), x[:, :2]), z",
    "xp.lib.stride_tricks.as_strided(x, (2,), (8,)).base is None",
    "xp.linalg.inv(xp.zeros((2, 2)))",
    "xp.linalg.cholesky(-xp.eye(2))",
    "xp.linalg.solve(xp.eye(2), xp.stack([x, x]))",
]


@pytest.fixture
def cupy():
    return backend_for("cuda").xp.__wrapped__


def outcome(program, xp):
    def plain(result):
        if isinstance(result, tuple):
            return [plain(each) for each in result]
        return np.round(result.tolist(), 9).tolist() if hasattr(result, "tolist") else result

    try:
        return plain(eval(program, {"xp": xp, "x": xp.asarray([[3.0, 1, 4], [1, 5, 2]])}))
    except (AttributeError, IndexError, NotImplementedError, TypeError, ValueError) as error:
        return type(error)


@pytest.mark.parametrize("program", DEPARTURES)
def test_the_namespace_corrects_a_departure(program, cupy):
    assert outcome(program, backend_for("cuda").xp) == outcome(program, np)
    assert outcome(program, cupy) != outcome(program, np)


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("x[0][xp.asarray([4, -5])]", [1, 1]),
        ("type(x.sum()) is type(x[0, 0]) is xp.ndarray", True),
        ("xp.asarray([-1.0]).astype('uint32')", [0]),
        ("xp.asarray([xp.inf], 'float32').astype('int32')", [2**31 - 1]),
        ("(x.T + x.T).flags.c_contiguous", True),
        ("x + x.get()", TypeError),
        ("x.get() + x", TypeError),
        ("xp.add(x, [1])", TypeError),
        ("xp.concatenate([x, x.get()])", TypeError),
        ("x.get().__setitem__(..., x)", TypeError),
        ("xp.floor(x + 1j)", TypeError),
        ("xp.sum(x, where=x > 1)", TypeError),
        ("x.max(initial=0)", TypeError),
        ("range(x[0, 0].astype(int))", TypeError),
        ("x[0, 0].sum(0)", np.exceptions.AxisError),
        ("xp.geomspace", AttributeError),
        ("x.ctypes", AttributeError),
    ],
)
def test_cupy_behaves_as_documented(program, expected, cupy):
    assert outcome(program, cupy) == expected


@settings(max_examples=60)
@given(
    name=st.sampled_from(["add", "multiply", "maximum", "minimum"]),
    dtype=st.sampled_from(["bool", "int8", "int32", "int64"]),
    writes=st.lists(st.tuples(st.integers(-3, 2), st.integers(-4, 4)), max_size=12),
)
def test_at_and_accumulate_match_numpy(name, dtype, writes):
    index, values = np.array(writes, np.int64).reshape(-1, 2).T
    results = []
    for xp in (np, backend_for("cuda").xp):
        target, operand = xp.arange(6).reshape(2, 3).astype(dtype).T, xp.asarray(values, dtype)
        getattr(xp, name).at(target, xp.asarray(index), operand[:, None])
        running = getattr(xp, name).accumulate(operand)
        results.append((target.tolist(), running.tolist()))
    assert results[0] == results[1]


@pytest.mark.parametrize("name", ["floor_divide", "remainder", "fmod"])
@pytest.mark.parametrize(
    "values",
    [
        np.array([0, -0.0, 0.1, -0.3, 1, -7, 1e17, np.inf, -np.inf, np.nan]),
        np.array([0, 0.1, -0.3, 1, -7, 12345.6], np.float32),
        np.array([0, 1, -1, 3, -7, 2**62 + 1, -(2**62) - 3]),
        np.array([0, 1, 7, 255], np.uint8),
    ],
    ids=lambda values: values.dtype.name,
)
def test_division_matches_numpy(name, values):
    xp = backend_for("cuda").xp
    with np.errstate(all="ignore"):
        expected = getattr(np, name)(values[:, None], values)
    found = getattr(xp, name)(xp.asarray(values)[:, None], xp.asarray(values))
    assert (found.dtype, str(found.tolist())) == (expected.dtype, str(expected.tolist()))


def test_argpartition_puts_nan_last():
    xp = backend_for("cuda").xp
    values = xp.arange(5000.0)
    values[7] = xp.nan
    assert xp.argpartition(values, 4999)[-1].item() == 7
    assert sorted(xp.argpartition(values, 8)[:8].tolist()) == [0, 1, 2, 3, 4, 5, 6, 8]


def test_the_last_duplicate_wins():
    xp = backend_for("cuda").xp
    target = xp.zeros(2, int)
    scatter_put(xp, target, xp.arange(1000) % 2, xp.arange(1000))
    assert target.tolist() == [998, 999]
