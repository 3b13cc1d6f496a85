"""Reductions, scans, sorting and searching where op_db has no samples: ties, NaN, odd dtypes."""

from math import inf, nan

import pytest

from tests.reference_runtime.oracle import agree, sample

pytestmark = pytest.mark.filterwarnings("ignore:.*degrees of freedom")

CALLS = """
    x.sum(0); x.nansum(); x.mean(); x.nanmean(); x.prod(); x.max(); x.max(0); x.amax(); x.amin(0);
    x.aminmax(); x.argmax(); x.argmin(0); x.all(); x.any(0); x.count_nonzero(); x.logsumexp(0);
    x.norm(); x.norm(inf); x.norm(-1,0); x.median(0); x.mode(0); x.kthvalue(1,0); x.quantile(0.5);
    x.cumsum(0); x.cumprod(0); x.cummax(0); x.diff(); t.trapezoid(x); x.sort(); x.topk(1);
    t.searchsorted(x,x); t.isin(x,x); x.bincount(); x.histc(2); x.var(); t.var_mean(x);
    x.unique(True,True,True); x.unique_consecutive(dim=0); x.cov()
""".replace(";", " ").split()
AWKWARD = [[2.0, 0.0, 2.0, -1.0, 0.0], [1.0, nan, 3.0, nan, 3.0], [0.0, inf, -inf, 4.0, 4.0]]


def _evaluate(t, program, x):
    return eval(program, {"t": t, "x": x, "inf": inf, "nan": nan})


def _agree_on_values(program):
    """Compare all but the sizes of the storages, where PyTorch keeps scratch space."""

    def copied(t):
        result = program(t)
        return tuple(x.clone() for x in (result if isinstance(result, tuple) else [result]))

    agree(copied)


@pytest.mark.parametrize("call", CALLS)
def test_every_kind_of_dtype(call):
    for dtype in ("bool", "uint8", "int32", "float16", "complex64"):
        _agree_on_values(lambda t, dtype=dtype: _evaluate(t, call, sample(t, (1,), dtype)))


@pytest.mark.parametrize("call", CALLS)
def test_no_dimensions_and_no_elements(call):
    for shape in [(), (0,), (2, 0)]:
        _agree_on_values(lambda t, shape=shape: _evaluate(t, call, t.ones(shape)))


@pytest.mark.parametrize(
    "call",
    [
        *("x.max()", "x[0].max()", "x.min(1)[0]", "x.amax(1)", "x.aminmax(dim=1).min"),
        *("x.median(1)[0]", "x.nanmedian(1)[0]", "x.nanmedian()", "x.nansum(1)", "x.nanmean(1)"),
        *("x[0].prod()", "x[0, :3].prod()", "x[0].cumprod(0)", "x.cummax(1)[0]", "x.cummin(1)[0]"),
        *("x.sort(descending=True, stable=True)[0]", "x.logsumexp(1)", "x[0].logcumsumexp(0)"),
        *("x[0].norm(0.5)", "x[0].norm(3)", "x.norm(inf, 1)", "x[0, 1::3].norm()"),
        *("x[2, 3:].std()", "x[:2].nanquantile(0.3, 1)", "x[:2].quantile(0.3, 1)"),
    ],
)
def test_values_and_gradients_at_ties_zeros_and_nan(call):
    def program(t):
        x = t.tensor(AWKWARD, dtype=t.float64, requires_grad=True)
        result = _evaluate(t, call, x)
        result.backward(sample(t, result.shape, "float64"))
        return result, x.grad

    _agree_on_values(program)


@pytest.mark.parametrize(
    "program",
    [
        "x.argmax(1), x.argmin(), x.max(axis=1, keepdims=True).indices, t.max(x, other=x[0])",
        "x.cummax(1).indices, x.cummin(1).indices, x.mode().indices[0], x.median(1).indices",
        "x.unique(return_counts=True)",
        "x[0].var(False), x[0].std(0, False, True), x[0].var(correction=2.5)",
        "t.searchsorted(x[::2].sort().values, x[:2], right=True), t.bucketize(x, t.arange(3.0))",
        "t.isin(2, x), t.isin(x, 2), t.isin(x, x[1])",
        "t.arange(2000.0).sin().view(2, -1).topk(3)",
        "t.arange(2000.0).sin().view(-1, 2).topk(3, 0, largest=False)",
        "t.full((100_000,), 0.1).cumsum(0)[-1]",
        "x[0].sum(dtype=t.int8), x.long()[0].mean(dtype=t.double), x[0].norm(dtype=t.double)",
        "t.max(x, 1, out=(t.empty(0), t.empty(0, dtype=t.long)))",
        "t.gradient(x[0], spacing=[t.tensor([0.0, 1, 3, 4, 8])], edge_order=2)",
        "x.sum((0, -2))",
        "x.max(2)",
        "x.sum_to_size(2, 1)",
    ],
)
def test_cases(program):
    _agree_on_values(lambda t: _evaluate(t, program, t.tensor(AWKWARD)))


@pytest.mark.parametrize("written", ["values", "indices", "input"])
def test_a_selection_saves_only_its_indices(written):
    def program(t):
        leaf = sample(t, (2, 3)).requires_grad_()
        input = leaf * 1
        values, indices = input.max(1)
        {"values": values, "indices": indices, "input": input}[written].mul_(1)
        values.sum().backward()
        return leaf.grad

    agree(program)
