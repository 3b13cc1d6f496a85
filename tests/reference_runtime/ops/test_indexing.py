import random

import numpy as np
import pytest

from tests.reference_runtime.oracle import DTYPES, agree, sample

ITEMS = [
    *("0", "-1", "1", "3", ":", ":", ":", "1:", "::2", "2:1", "None", "True", "False"),
    *("[0]", "[1, 0]", "[]", "[[0], [-1]]", "[True, False]", "np.array([1, 0])", "np.int64(1)"),
    *("t.tensor(1)", "t.tensor(True)", "t.tensor([1, -2]).int()", "t.tensor([1, 0, 1]).byte()"),
    *("t.tensor([[0, 1], [1, 0]]).t()", "t.tensor([[1, 0, 1], [0, 0, 1]]).bool()", "t.tensor([2])"),
]
BASES = ["x", "x.permute(2, 0, 1)", "x[:, 1:]", "x[0].t()", "x[:, :, :1]", "x[0, 0, 0]", "x[:, :0]"]


def subscripts(count):
    """Yield random subscripts of every kind, on tensors of several layouts."""
    choices = random.Random(0)
    for _ in range(count):
        items = choices.choices(ITEMS, k=choices.randint(1, 3))
        if choices.random() < 0.3:
            items.insert(choices.randint(0, len(items)), "...")
        yield f"{choices.choice(BASES)}[{', '.join(items)}]"


def check(program, dtype="float32"):
    """Compare the value of the last of some statements, which may use `x` and its leaf `w`."""

    def run(t):
        w = sample(t, (2, 3, 2), dtype)
        w.requires_grad = dtype == "float64"
        names = {"t": t, "np": np, "w": w, "x": w.clone(), "sample": sample, "i": t.tensor([1, 0])}
        *statements, result = program.split("; ")
        exec("\n".join(statements), names)
        return eval(result, names)

    try:
        agree(run)
    except AssertionError as error:
        error.add_note(program)
        raise


def test_reading_any_subscript():
    for subscript in subscripts(300):
        check(f"x, {subscript}")


def test_writing_any_subscript():
    for subscript in subscripts(150):
        check(f"{subscript} = 9; x")
        check(f"{subscript} = t.tensor([[8.0, 9.0]]); x")


def test_gradients_of_any_subscript():
    loss = "(x * sample(t, x.shape, 'float64')).sum().backward()"
    for subscript in subscripts(100):
        check(f"x = {subscript}; {loss}; w.grad", "float64")
        check(f"{subscript} = w[0, 0, 0] * 2; {loss}; w.grad", "float64")


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(
    "program",
    [
        "x[i, 1:] = 2; x[[0]] = x[1].clone(); x, x[:, i]",
        "x.index_put_([t.tensor([0, 0])], x[1].clone(), accumulate=True)",
        "x.index_add(1, i * 0, x[:, 1:]), x.scatter(0, i.view(2, 1, 1), 1), x.nonzero()",
        "x.masked_fill(i.bool(), 300)",
    ],
)
def test_each_dtype(program, dtype):
    check(program, dtype)


@pytest.mark.parametrize(
    "program",
    [
        "x[0, :, i], x[i, :, i], x[()], x[[0, 1], [0, 1]], x[range(2)], x[np.array(1)]",
        "x[[[0, 1], [1, 0]]], x[[slice(None), 0]], x[np.array([0, 1])[::-1].copy()]",
        "x[1.0]",
        "x['a']",
        "x[t.tensor([1.0])]",
        "x[t.tensor([1]).short()]",
        "x[::-1]",
        "x[::0]",
        "x[0] = [1, 2]; x",
        "x[[0, 0, 0], 0, 0] = t.tensor([1.0, 2.0, 3.0]); x",
        "x[[0, 0]] += 1; x",
        "x[i] = t.ones(2, dtype=t.int64); x",
        "x[x > 3] = t.tensor(1); x",
        "x[i] = t.tensor(1); x",
        "x[0] = t.ones(2, dtype=t.int64); x",
        "x[i] = x; x",
        "x[[0]] = x[1]; x",
        "i[i] = 1; i",
        "m = x > 3; m[m] = False; m",
        "x[1:] = x[:1]; x.view(-1)[1:] = x.view(-1)[:-1]; x",
        "y = x[:1].expand(2, 3, 2); y[i, 0] = 0; x",
        "y = x[:1].expand(2, 3, 2); y.masked_fill_(i.bool(), 0); x",
        "x[:1].expand(2, 3, 2).index_add_(0, i, w)",
        "x.masked_fill(i.byte(), 0)",
        "x[0, 0].masked_fill_(x > 3, 0)",
        "x.index_select(0, i + 1)",
        "x.index_select(1, i - 1)",
        "x.index_select(2, i + 1)",
        "x.index_add(1, i + 2, x[:, 1:])",
        "x.index_add(0, i + 1, w)",
        "x.index_add(2, i + 1, w)",
        "x.index_add(1, i, x)",
        "x.index_copy(1, i - 1, x[:, 1:])",
        "x.index_fill(1, i - 1, 0), x.take(i - 1), x.take_along_dim(i.view(2, 1, 1) - 1, 1)",
        "x.gather(0, i.view(2, 1, 1) - 1)",
        "x.nonzero(as_tuple=True) + x[0, 0, 0].nonzero(as_tuple=True) + (x[:0].nonzero(),)",
        "t.zeros(7, 3).fill_diagonal_(1, wrap=True), x[0].t().fill_diagonal_(0), x",
        "x.fill_diagonal_(0)",
    ],
)
def test_cases(program):
    check(program)


@pytest.mark.parametrize(
    "change",
    [
        "x[1:].index_add_(1, i * 0, w[:1, 1:], alpha=2)",
        "x[0].masked_fill_(i.bool(), w[1, 1, 1])",
        "x[0].t().scatter_(1, i.view(2, 1), w[:, :1, 0])",
        "x.index_fill_(1, i * 0, w[0, 0, 0])",
        "x[[0, 0], 1] = w[:, 0]",
        "x[0, 0].scatter_reduce_(0, i * 0, w[1, 0], 'prod')",
        "x = x[i]; i += 0",
        "y = x.gather(0, i.view(2, 1, 1)); x += 1; x = y",
        "y = x.index_select(0, i); x += 1; x = y",
        "x = x.scatter_reduce(0, i.view(2, 1, 1), w, 'amax'); x += 1",
        "w[i] = 0",
        "w[0].masked_fill_(i.bool(), 0)",
    ],
)
def test_gradients_of_changes(change):
    check(f"{change}; (x * sample(t, x.shape, 'float64')).sum().backward(); w.grad", "float64")
