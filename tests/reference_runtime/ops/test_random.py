import numpy as np
import pytest
import torch as real

from reference_runtime import torch as ours

N = 20_000


def run(program, t, seed=0):
    t.manual_seed(seed)
    names = {"t": t, "N": N, "x": t.ones(N), "w": t.empty(200, 25, 4), "init": t.nn.init}
    return eval(program, names | {"F": t.nn.functional})


def distance(first, second):
    """Return the Kolmogorov-Smirnov distance between two samples."""
    first, second = (np.sort(np.ravel(each.tolist()).round(4)) for each in (first, second))
    points = np.concatenate([first, second])
    ranks = [np.searchsorted(each, points, "right") / len(each) for each in (first, second)]
    return np.abs(ranks[0] - ranks[1]).max()


@pytest.mark.parametrize(
    "program",
    [
        *("t.rand(N)", "t.randn(N, dtype=t.float64)", "t.randint(-3, 4, (N,))"),
        *("t.randint_like(x, 5)", "t.randn(N, dtype=t.complex64).imag.clone()"),
        *("t.normal(x * 3, 2.0)", "t.normal(1.0, x * 2)", "t.normal(1.0, 3.0, (N,))"),
        *("t.bernoulli(x * 0.2)", "t.poisson(x * 3)", "x.bernoulli_(0.7)", "x.uniform_(-2, 5)"),
        *("x.normal_(1, 2)", "x.exponential_(2)", "x.geometric_(0.3)", "x.cauchy_(1, 2)"),
        *("x.log_normal_(0, 1)", "x.random_(3, 9)", "x.to(t.int8).random_()"),
        "t.multinomial(t.tensor([[1.0, 0, 3, 0], [0, 2, 1, 5]]), N, replacement=True)[1].clone()",
        "t.multinomial(t.tensor([1.0, 0, 3, 6]).expand(N, 4), 2)[:, 1].clone()",
        *("F.dropout(x, 0.3)", "F.alpha_dropout(x, 0.3, True)", "F.dropout1d(x.view(-1, 1), 0.2)"),
        *("init.xavier_uniform_(w, 2)", "init.xavier_normal_(w)", "init.orthogonal_(w)"),
        *("init.kaiming_uniform_(w, a=5**0.5)", "init.kaiming_normal_(w, mode='fan_out')"),
        "init.trunc_normal_(w, 0.5, 2, -1, 2)",
    ],
)
def test_the_distribution_is_pytorchs_and_the_seed_decides_the_sample(program):
    found, expected = run(program, ours), run(program, real)
    assert (str(found.dtype), found.shape) == (str(expected.dtype), expected.shape)
    assert distance(found, expected) < 0.025
    assert run(program, ours).tolist() == found.tolist() != run(program, ours, seed=1).tolist()


def test_a_generator_is_a_stream_of_its_own():
    first = run("t.rand(3), t.rand(3)", ours, seed=7)
    generator = ours.Generator(ours.get_default_device()).manual_seed(7)
    ours.manual_seed(7)
    assert ours.rand(3, generator=generator).tolist() == first[0].tolist() != first[1].tolist()
    assert ours.rand(3).tolist() == first[0].tolist()
    assert (ours.initial_seed(), generator.initial_seed()) == (7, 7)


@pytest.mark.host
def test_a_saved_state_repeats_the_stream():
    state = run("t.rand(2), t.get_rng_state()", ours)[1]
    expected = ours.randn(3).tolist()
    assert ours.seed() == ours.initial_seed() != 0
    ours.set_rng_state(state)
    assert ours.randn(3).tolist() == expected
    with pytest.raises(RuntimeError, match="state"):
        ours.set_rng_state(state[1:])


def test_randperm_is_a_permutation():
    order = run("t.randperm(50)", ours).tolist()
    assert sorted(order) == list(range(50)) != order


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_rounding_never_reaches_the_upper_bound(dtype):
    assert max(run(f"t.rand(N, dtype=t.{dtype})", ours).tolist()) < 1


def test_dropout_passes_gradients_through_whole_kept_channels():
    x = run("t.ones(4, 8, 2, 3, requires_grad=True)", ours)
    y = ours.nn.functional.dropout2d(x, 0.5)
    y.sum().backward()
    assert x.grad.tolist() == y.tolist()
    assert {tuple(channel) for channel in y.view(32, 6).tolist()} == {(0,) * 6, (2,) * 6}
    assert ours.nn.functional.dropout(x, training=False) is x


def test_initialisers_leave_a_parameter_a_leaf():
    weight = ours.nn.init.orthogonal_(ours.empty(3, 5, requires_grad=True))
    assert (weight.is_leaf, weight.requires_grad) == (True, True)
    np.testing.assert_allclose((weight @ weight.t()).tolist(), np.eye(3), atol=1e-6)
