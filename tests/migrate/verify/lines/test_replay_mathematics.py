"""What mathematics and rounding leave open is allowed, and nothing else is."""

import numpy as np
import pytest
import torch

from migrate.verify.lines.verdict import Kind
from tests.migrate.verify.lines.by_hand import MODULES, judge

SIGNS = torch.tensor([1.0, -1.0, -1.0, 1.0])
TURN = torch.block_diag(torch.tensor([[0.6, -0.8], [0.8, 0.6]]), torch.eye(2))
NAMES = {**MODULES, "s": SIGNS, "turn": TURN, "la": torch.linalg, "order": [2, 3, 0, 1]}


def operands():
    torch.manual_seed(1)
    a = torch.randn(4, 4)
    q = torch.linalg.qr(a).Q
    return {
        "A": a.clone().requires_grad_(),
        "R": (q * torch.tensor([1.0, 1, 2, 3]) @ q.T).requires_grad_(),
        "T": torch.randn(4, 2),
        "D": a.triu(),
        "G": a.clone(),
        "a": a.double().numpy(),
        "n": torch.tensor([[2, 1, 2, 1]]),
    }


EIGH = "(lambda e, v: {})(*la.eigh({}, 'U'))".format
SVD = "(lambda u, d, vh: {})(*la.svd({}))".format
QR = "(lambda q, r: {})(*la.qr(A))".format
EIG = "(lambda e, v: {})(*{})".format


@pytest.mark.parametrize(
    ("old", "right", "wrong"),
    [
        ("torch.symeig(A, True)", EIGH("(e, v * s)", "A"), "la.eigh(A)"),
        ("torch.symeig(A, True)[1]", EIGH("v * s", "A"), EIGH("v * s[:, None]", "A")),
        ("A.symeig(True).eigenvectors", EIGH("-v", "A"), EIGH("v * 2", "A")),
        ("torch.symeig(A, True)[1]", EIGH("v * s", "A"), EIGH("v.detach() + 0 * v", "A")),
        ("torch.symeig(R, True)", EIGH("(e, v @ turn)", "R"), EIGH("(e, v[:, order])", "R")),
        ("torch.symeig(A, True)[1]", EIGH("v", "A"), EIGH("v @ turn", "A")),
        ("torch.svd(A)", SVD("(u * s, d, vh.T * s)", "A"), SVD("(u * s, d, vh.T)", "A")),
        ("torch.svd(A)[2]", SVD("vh.T * s", "A"), SVD("vh", "A")),
        ("torch.svd(T, False)[0]", SVD("u[:, [0, 1, 3, 2]]", "T"), SVD("u[:, order]", "T")),
        ("torch.qr(A)", QR("(q * s, r * s[:, None])"), QR("(q * s, r)")),
        ("torch.qr(A)[1]", QR("r * s[:, None]"), QR("r * s")),
        (
            "np.linalg.eig(a)",
            EIG("(e[order], -v[:, order])", "np.linalg.eig(a)"),
            EIG("(e[order], v)", "np.linalg.eig(a)"),
        ),
        (
            "torch.eig(D, True)",
            EIG("(torch.view_as_real(e)[order], -v.real[:, order])", "la.eig(D)"),
            EIG("(torch.view_as_real(e), v.real[:, order])", "la.eig(D)"),
        ),
        (
            "torch.eig(G)[0]",
            "torch.view_as_real(la.eigvals(G))[order]",
            "torch.view_as_real(-la.eigvals(G))",
        ),
        ("n.sort()[1]", "torch.tensor([[3, 1, 2, 0]])", "torch.tensor([[1, 1, 2, 0]])"),
        ("n.argsort()", "torch.tensor([[3, 1, 2, 0]])", "torch.tensor([[0, 1, 2, 3]])"),
        ("n.sort(stable=True)[1]", "torch.tensor([[1, 3, 0, 2]])", "torch.tensor([[3, 1, 2, 0]])"),
        ("torch.topk(n, 1)[1]", "torch.tensor([[2]])", "torch.tensor([[1]])"),
    ],
)
def test_only_the_freedom_is_allowed(old, right, wrong):
    found = judge(old, right, operands, modules=NAMES)
    assert found.kind is Kind.VERIFIED, found
    assert judge(old, wrong, operands, modules=NAMES).kind is Kind.DIFFERS


def conditioned(size, decades, seed=0):
    def make():
        random = np.random.default_rng(seed)
        q = np.linalg.qr(random.normal(size=(size, size))).Q
        matrix = torch.tensor(q * np.logspace(0, -decades, size) @ q.T, dtype=torch.float32)
        sides = torch.tensor(random.normal(size=(size, 2)), dtype=torch.float32)
        return {"A": ((matrix + matrix.T) / 2).requires_grad_(), "B": sides}

    return make


FACTORISATIONS = [
    ("torch.solve(B, A)[0]", "torch.linalg.solve(A, B)"),
    ("torch.cholesky(A)", "torch.linalg.cholesky(A)"),
    ("torch.symeig(A, True)", "torch.linalg.eigh(A, 'U')"),
    ("torch.qr(A)", "torch.linalg.qr(A)"),
    ("torch.svd(A)[0]", "torch.linalg.svd(A).U"),
]


@pytest.mark.parametrize(("old", "new"), FACTORISATIONS)
def test_rounding_is_no_difference(old, new):
    assert judge(old, new, conditioned(12, 3)).kind is Kind.VERIFIED
    found = judge(old, new, *(conditioned(12, decades, decades) for decades in range(4, 11)))
    assert found.kind is not Kind.DIFFERS, found


def test_a_wrong_result_shows_through_moderate_rounding():
    found = judge("torch.solve(B, A)[0]", "torch.linalg.solve(A, B) * 1.05", conditioned(12, 3))
    assert found.kind is Kind.DIFFERS


def test_a_call_that_rounding_dominates_does_not_count():
    found = judge(*FACTORISATIONS[0], conditioned(12, 1), conditioned(12, 10))
    assert (found.kind, found.calls) == (Kind.VERIFIED, 1)
    assert "1 left out" in found.reason


def test_an_error_for_a_barely_singular_matrix_does_not_count():
    def make():
        return {"A": torch.ones(2, 2)}

    found = judge("torch.cholesky(A)", "torch.linalg.cholesky(A + 2e-7 * torch.eye(2))", make)
    assert found.kind is Kind.UNSUPPORTED
    assert "singular" in found.reason


def test_cancellation_is_no_difference():
    def make():
        return {"x": torch.tensor([0.1, 0.7]), "y": torch.tensor([-0.3000001, 5.0])}

    new = "(y.double() + 3 * x.double()).float()"
    assert judge("torch.add(y, 3, x)", new, make).kind is Kind.VERIFIED
