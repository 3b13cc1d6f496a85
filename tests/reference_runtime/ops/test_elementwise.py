import itertools
import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_runtime import torch as ours
from tests.reference_runtime.oracle import DTYPES, agree, sample

BINARY = ["add", "sub", "mul", "div", "floor_divide", "eq", "ne", "lt", "le", "gt", "ge"]
NUMBERS = [True, 3, -2, 300, 2.5, 1 + 2j]


def needs_complex32(first, second):
    return first == "float16" and "complex" in second


@pytest.mark.parametrize("name", BINARY)
@pytest.mark.parametrize("other_shape", [(3,), ()])
def test_every_pair_of_dtypes(name, other_shape):
    for a, b in itertools.product(DTYPES, DTYPES):
        if other_shape or not needs_complex32(a, b):
            agree(
                lambda t, a=a, b=b: getattr(t, name)(
                    sample(t, (2, 3), a), sample(t, other_shape, b)
                )
            )


@pytest.mark.parametrize("name", ["add", "sub", "mul", "truediv", "eq", "lt", "ge"])
def test_operators_with_python_numbers(name):
    apply = getattr(operator, name)
    for dtype, number in itertools.product(DTYPES, NUMBERS):
        if not needs_complex32(dtype, type(number).__name__):
            agree(lambda t, dtype=dtype, number=number: apply(sample(t, (3,), dtype), number))
            agree(lambda t, dtype=dtype, number=number: apply(number, sample(t, (3,), dtype)))


@pytest.mark.parametrize("name", ["add_", "mul_", "div_", "lt_"])
def test_in_place_casting(name):
    def program(t, a, b):
        target = sample(t, (2, 3), a)
        return target, getattr(target, name)(sample(t, (3,), b))

    for a, b in itertools.product(DTYPES, DTYPES):
        agree(lambda t, a=a, b=b: program(t, a, b))


@pytest.mark.parametrize("dtype", DTYPES)
def test_options_and_negation(dtype):
    agree(lambda t: -sample(t, (2, 3), dtype).t())
    for alpha in (True, 2, 0.5, 1j):
        agree(lambda t, a=alpha: t.add(sample(t, (3,), dtype), sample(t, (3,), dtype), alpha=a))
    for mode, by in itertools.product(("floor", "trunc", "nearest"), (-2, 0)):
        agree(lambda t, m=mode, by=by: t.div(sample(t, (4,), dtype), by, rounding_mode=m))


@st.composite
def layouts(draw, shape):
    """A way to build a permuted, stepped or expanded tensor that broadcasts to `shape`."""
    shape = shape[draw(st.sampled_from([0, 0, 0, 1, 2])) :]
    sizes = [draw(st.sampled_from([size, size, size, 1])) for size in shape]
    order = draw(st.permutations(range(len(sizes))))
    step, expand = draw(st.sampled_from([1, 1, 2])), draw(st.booleans())
    dtype = draw(st.sampled_from(["float32", "float32", "int32"]))

    def build(t):
        base = sample(t, [sizes[axis] * step for axis in order], dtype)
        tensor = base[(slice(None, None, step),) * len(sizes)].permute(np.argsort(order).tolist())
        return tensor.expand(shape) if expand else tensor

    return build


@settings(max_examples=250)
@given(st.data(), st.lists(st.sampled_from([0, 1, 2, 2, 3, 3]), max_size=4))
def test_output_strides(data, shape):
    a, b = data.draw(layouts(shape)), data.draw(layouts(shape))
    agree(lambda t: (a(t) + b(t), a(t) < b(t), a(t) * 2, -a(t), a(t).clone(), b(t).contiguous()))


@pytest.mark.filterwarnings("ignore:an output of shape")
@pytest.mark.parametrize(
    "program",
    [
        "x + t.ones(4)",
        "x + 'one'",
        "x == None",
        "t.add(x)",
        "t.add(input=x, other=x, alpha=2)",
        "np.float32(2) * x",
        "x * np.int64(2)",
        "x / 0, (x - x) / 0, x * 1e38 * 1e38",
        "t.full((2,), 0.001, dtype=t.float16) * 100000.0",
        "x[0].add_(x)",
        "x, operator.iadd(x, x)",
        "x, operator.itruediv(x[1], 2)",
        "x, x[0].sub_(x[1])",
        "x[1:].add_(x[:-1])",
        "x.add_(x.t())",
        "x[0].expand(3, 3).add_(1)",
        "t.add(x.t(), 1, out=t.empty(0))",
        "t.add(x, 1, out=t.empty(20, dtype=t.float64))",
        "t.add(x, 1, out=t.empty(3, 3).t())",
        "t.add(x, 1, out=t.empty(3, 3, dtype=t.int64))",
        "t.add(x, 1, out=t.from_numpy(np.zeros(0, 'f')))",
        "t.add(x[1:], 1, out=x[:-1])",
        "x, t.neg(x, out=x)",
        "t.lt(x, 3, out=t.empty(3, 3))",
    ],
)
def test_forms_and_errors(program):
    agree(lambda t: eval(program, {**globals(), "t": t, "x": sample(t, (3, 3))}))


def test_growing_an_output_is_seen_by_its_views():
    out = ours.zeros(2)
    alias = out[:]
    assert alias.tolist() == [0, 0]
    with pytest.warns(UserWarning, match="resized"):
        ours.add(ours.ones(5), 1, out=out)
    assert alias.tolist() == [2, 2]


def test_a_missing_dtype_is_an_error_and_not_a_guess():
    with pytest.raises(NotImplementedError, match="complex32"):
        ours.ones(2, dtype=ours.float16) + 1j
