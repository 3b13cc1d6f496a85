"""Right rewrites are verified, and each kind of wrong one is named."""

import numpy as np
import pytest
import torch

from migrate.verify.lines.site import Origin
from migrate.verify.lines.verdict import Kind
from tests.migrate.verify.lines.by_hand import judge


class Unit(np.ndarray):
    def ptp(self):
        return -1.0

    def __array_wrap__(self, array, context=None, return_scalar=False):
        return array.view(Unit)

    def round(self, decimals=0, out=None):
        return np.asarray(self).round(decimals).view(Unit)

    def sum(self, *args, **kwargs):
        return np.asarray(self).sum(*args, **kwargs)

    def cumprod(self, axis=None, dtype=None, out=None):
        return np.zeros(self.size).view(Unit)


def tensors():
    torch.manual_seed(0)
    a, base = torch.randn(4, 4), torch.arange(8.0)
    return {
        "A": a.clone().requires_grad_(),
        "S": (a @ a.T + torch.eye(4)).requires_grad_(),
        "B": torch.randn(2, 4).T.requires_grad_() * 1,
        "x": torch.tensor([1e8, -2.5, 1e-3, 3.0]),
        "y": torch.tensor([1.0, -2.5, 0.0, 3.0], requires_grad=True),
        "n": torch.tensor([7, -7, 2, 2]),
        "mask": torch.tensor([True, False]),
        "out": torch.empty(0),
        "left": base[:6],
        "right": base[2:],
    }


def numpy_arrays():
    return {
        "a": np.array([[3.0, 1.0], [2.0, np.nan]])[::-1],
        "v": np.array([1.5, 2.5, 4.0], np.float32),
        "q": np.array([1.5, 2.5, 4.0]).view(Unit),
        "m": np.ma.array([1.0, 2.0, 4.0], mask=[0, 1, 0]),
        "words": np.array(["a", "bc"]),
        "things": np.array([1, "a", None], object),
    }


def check(old, new, **options):
    make = numpy_arrays if "np." in old + new else tensors
    return judge(old, new, make, **options)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("torch.solve(B, A)[0]", "torch.linalg.solve(A, B)"),
        ("torch.gesv(B, A)[0]", "torch.linalg.solve(A, B)"),
        ("torch.potrf(S)", "torch.linalg.cholesky(S, upper=True)"),
        ("torch.cholesky(A)", "torch.linalg.cholesky(A)"),
        ("torch.cholesky(S.detach(), out=out)", "torch.linalg.cholesky(S.detach(), out=out)"),
        ("torch.triangular_solve(B, A)[0]", "torch.linalg.solve_triangular(A, B, upper=True)"),
        ("torch.range(0, 3)", "torch.arange(4.0)"),
        ("1 - mask", "~mask"),
        ("x.add_(2, n)", "x.add_(n, alpha=2)"),
        ("B[0] = 1", "B[:1] = 1"),
        ("left[2:] = 0", "right[:4] = 0"),
        ("torch.max(A, 0)", "tuple(A.max(0))"),
        ("torch.empty(3)", "torch.full((3,), 7.0)"),
        ("torch.FloatTensor(2, 3)", "torch.ones(2, 3)"),
        ("x.resize_(6)", "x.resize_(6)[4:].fill_(1)._base"),
        ("A.t().contiguous()", "A.t().clone()"),
        ("np.product(a, 0)", "np.prod(a, 0)"),
        ("np.trapz(q)", "np.trapezoid(q)"),
        ("np.round_(q)", "np.round(q)"),
        ("np.round_(q, 1)", "np.round(q, 1)"),
        ("np.round_(m)", "np.round(m)"),
        ("np.array(q, copy=False, subok=True)", "np.asanyarray(q)"),
        ("np.array(a, copy=False)", "np.asarray(a)"),
        ("np.mat(a)", "np.asmatrix(a)"),
        ("v.ptp()", "np.ptp(v)"),
        ("np.in1d(words, ['a'])", "np.isin(words, ['a'])"),
        ("np.row_stack([things])", "np.vstack([things])"),
        ("np.array([v, v[1:]])", "np.array([v, v[1:]], dtype=object)"),
        ("np.NaN", "np.nan"),
        ("np.float", "float"),
        ("np.trapz", "np.trapezoid"),
        ("np.typeDict", "np.sctypeDict"),
        ("np.typeDict.copy()", "np.sctypeDict.copy()"),
        ("np.obj2sctype(v)", "v.dtype.type"),
        ("np.find_common_type([v.dtype], [])", "np.result_type(v)"),
    ],
)
def test_a_right_rewrite_is_verified(old, new):
    found = check(old, new)
    assert (found.kind, found.calls) == (Kind.VERIFIED, 1), found


@pytest.mark.parametrize(
    ("old", "new", "aspect"),
    [
        ("torch.solve(S, A)[0]", "torch.linalg.solve(S, A)", "values of the result"),
        ("torch.potrf(S)", "torch.linalg.cholesky(S)", "values of the result"),
        ("x.clamp(min=2e-3)", "x.clamp(min=1e-3)", "values of the result"),
        ("(x * 2).trunc()", "(x * 2 - 1e-6).floor()", "values of the result"),
        ("1 - mask", "mask.clone()", "values of the result"),
        ("torch.range(0, 3)", "torch.arange(3.0)", "shape of the result"),
        ("torch.range(0, 3)", "torch.arange(4)", "dtype of the result"),
        ("torch.FloatTensor([1, 2])", "torch.ones(2)", "values of the result"),
        ("x.resize_(6)", "x.resize_(6).fill_(1)", "values of the result"),
        ("x.view(2, 2)", "x.view(2, 2).clone()", "aliasing of the result"),
        ("x.contiguous()", "x.view(-1)", "aliasing of the result"),
        ("(x + 1, x + 1)", "(x + 1,) * 2", "aliasing of item 0 of the result"),
        ("x.add_(2, n)", "x.add(n, alpha=2)", "values of `x` afterwards"),
        ("left[0] = 9", "right[0] = 9", "values of `left` afterwards"),
        ("A * 2", "A.detach() * 2", "requires_grad of the result"),
        ("A @ B", "A @ B.detach()", "gradient of the result for `B`"),
        ("y.clamp(min=0)", "y.relu()", "gradient of the result for `y`"),
        ("A.sum().item()", "A.sum()", "type of the result"),
        ("torch.max(A, 0)", "A.max(0)[::-1]", "dtype of item 0 of the result"),
        ("torch.cholesky(A)", "torch.linalg.cholesky_ex(A).L", "exception"),
        ("torch.cholesky(A)", "A[9]", "exception"),
        ("torch.cholesky(S)", "torch.linalg.cholesky(S, False)", "exception"),
        ("np.array(a, copy=False)", "np.array(a)", "aliasing of the result"),
        ("np.array(q, copy=False, subok=True)", "np.asarray(q)", "class of the result"),
        ("np.round_(q)", "np.ceil(q)", "values of the result"),
        ("np.round_(m)", "np.ma.array(np.round(m.data))", "values of the mask of the result"),
        ("np.asscalar(v[:1])", "np.float32(v[0])", "type of the result"),
        ("np.product(v)", "np.asarray(np.prod(v))", "type of the result"),
        ("np.row_stack([things])", "np.vstack([things[::-1]])", "type of item 0 of the result"),
        ("np.float", "np.float32", "value of the result"),
        ("np.NINF", "np.inf", "values of the result"),
    ],
)
def test_a_wrong_rewrite_differs(old, new, aspect):
    found = check(old, new)
    assert found.kind is Kind.DIFFERS, found
    assert found.mismatch.aspect == aspect


def test_a_mismatch_shows_the_first_wrong_element():
    found = check("x.clamp(min=2e-3)", "x.clamp(min=2e-3) * torch.tensor([1, 1, 1, 2])")
    assert found.mismatch.old == "float32 (4,) from [3]: [3.0]"
    assert found.mismatch.new == "float32 (4,) from [3]: [6.0]"


def test_what_the_code_discards_is_not_compared():
    old, new = "torch.solve(B, A)", "(torch.linalg.solve(A, B), None)"
    assert check(old, new).kind is Kind.DIFFERS
    assert check(old, new, unused=frozenset({1})).kind is Kind.VERIFIED
    assert check("x.add_(1)", "x.add_(1).sum()", is_discarded=True).kind is Kind.VERIFIED
    assert check("x.add_(1)", "x.add(1)", is_discarded=True).kind is Kind.DIFFERS


def test_the_data_counts_where_an_override_decides_on_the_class():
    assert check("np.trapz(q, dx=2)", "np.trapezoid(q)").kind is not Kind.VERIFIED


def test_an_override_that_could_explain_a_difference_leaves_it_open():
    for old, new in ("np.cumproduct(q)", "np.cumprod(q)"), ("q.ptp()", "np.ptp(q) + 1"):
        found = check(old, new)
        assert found.kind is Kind.UNSUPPORTED
        assert "Unit" in found.reason
    assert check("q.ptp()", "np.ptp(q)[()] + 1", fork=True).kind is Kind.DIFFERS


@pytest.mark.parametrize(
    ("old", "new", "release"),
    [
        ("n / 2", "torch.div(n, 2, rounding_mode='trunc')", "1.4"),
        ("n / 2", "n.float() / 2", "1.7"),
        ("torch.max(y, x)", "torch.where(y > x, y, x)", "1.4"),
        ("torch.max(y, x)", "torch.maximum(y, x)", "2.0"),
    ],
)
def test_the_named_release_gives_the_meaning(old, new, release):
    other = "1.4" if release != "1.4" else "2.0"
    for written_for, kind in (release, Kind.VERIFIED), (other, Kind.DIFFERS):
        origin = Origin({"torch": written_for}, {"torch": other})
        assert check(old, new, origin=origin, fork=True).kind is kind
