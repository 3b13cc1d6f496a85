"""Linear algebra, in the cases that `op_db` has no samples for."""

import pytest
import torch as real

from reference_runtime import torch as ours
from tests.reference_runtime.oracle import agree, sample


def lopsided(t, dtype="float64"):
    """Return a matrix whose two triangles stand for different positive-definite matrices."""
    values = [[9.0, 1.0, 2.0], [3.0, 8.0, -1.0], [0.5, 2.0, 7.0]]
    return t.tensor(values, dtype=getattr(t, dtype))


def singular(t):
    """Return a batch of a regular and a singular matrix."""
    return t.tensor([[[2.0, 1.0], [1.0, 3.0]], [[1.0, 2.0], [2.0, 4.0]]], dtype=t.float64)


def sides(t, shape=(3, 2)):
    return sample(t, shape, "float64")


@pytest.mark.parametrize("upper", [False, True])
@pytest.mark.parametrize(
    "program",
    [
        lambda t, a, upper: t.linalg.cholesky(a, upper=upper),
        lambda t, a, upper: t.cholesky(a, upper),
        lambda t, a, upper: t.cholesky_solve(sides(t), a, upper),
        lambda t, a, upper: t.cholesky_inverse(a, upper),
        lambda t, a, upper: t.linalg.eigvalsh(a, "U" if upper else "L"),
        lambda t, a, upper: t.linalg.eigh(a, "u" if upper else "l")[1].abs(),
        lambda t, a, upper: t.linalg.solve_triangular(a, sides(t), upper=upper),
        lambda t, a, upper: tuple(t.triangular_solve(sides(t), a, upper, transpose=True)),
        lambda t, a, upper: t.linalg.pinv(a, hermitian=upper),
    ],
)
def test_which_triangle_is_read(program, upper):
    agree(lambda t: program(t, lopsided(t), upper))


@pytest.mark.parametrize("shape", [(3,), (3, 3), (3, 2), (1, 3), (3, 3, 1), (2, 3)])
def test_a_right_hand_side_is_read_as_vectors_or_as_a_matrix(shape):
    def batch(t):
        return lopsided(t) * sides(t, (3, 1, 1))

    agree(lambda t: t.linalg.solve(batch(t), sides(t, shape)))


@pytest.mark.parametrize("torch", [ours, real])
@pytest.mark.parametrize(
    "program",
    [
        lambda t: t.linalg.inv(singular(t)),
        lambda t: t.linalg.solve(singular(t), sides(t, (2,))),
        lambda t: t.linalg.cholesky(singular(t)),
        lambda t: t.linalg.cholesky(singular(t) * t.nan),
        lambda t: t.linalg.svd(singular(t) * t.nan),
        lambda t: t.linalg.matrix_power(singular(t), -2),
        lambda t: t.cholesky_inverse(t.zeros(2, 2)),
    ],
)
def test_a_failure_is_a_lin_alg_error(torch, program):
    with pytest.raises(torch.linalg.LinAlgError):
        program(torch)


@pytest.mark.parametrize(
    "program",
    [
        lambda t: t.linalg.inv_ex(singular(t)).info,
        lambda t: t.linalg.inv_ex(singular(t)).inverse[0].clone(),
        lambda t: t.linalg.solve_ex(singular(t), sides(t, (2,))).info,
        lambda t: tuple(t.linalg.cholesky_ex(singular(t))),
        lambda t: tuple(t.linalg.lu_factor_ex(singular(t))),
        lambda t: t.linalg.lu_factor(singular(t)),
        lambda t: t.linalg.cond(singular(t), 1),
        lambda t: tuple(t.linalg.slogdet(singular(t))),
        lambda t: t.linalg.matrix_rank(singular(t)),
        lambda t: t.linalg.matrix_rank(singular(t), t.tensor([2.0, 6.0])),
        lambda t: t.linalg.lstsq(singular(t), sides(t, (2, 2, 3)), driver="gelsd").solution,
    ],
)
def test_singular_matrices(program):
    agree(program)


@pytest.mark.parametrize(
    "loss",
    [
        lambda t, a: t.linalg.svd(a).S.sum(),
        lambda t, a: t.linalg.eigh(a).eigenvalues.sum(),
        lambda t, a: t.linalg.eig(a).eigenvalues.real.sum(),
        lambda t, a: t.linalg.det(a * t.tensor([1.0, 1.0, 0.0])),
        lambda t, a: t.linalg.qr(a, mode="r").R.sum(),
    ],
)
def test_gradients_at_degenerate_points(loss):
    def program(t):
        a = t.eye(3, dtype=t.float64, requires_grad=True)
        loss(t, a).backward()
        return a.grad

    agree(program)


def test_removed_functions_raise():
    agree(lambda t: t.symeig(lopsided(t)))
    agree(lambda t: sides(t).solve(lopsided(t)))


def test_deprecated_norms():
    agree(lambda t: t.frobenius_norm(lopsided(t), [0, 1], True))
    agree(lambda t: t.frobenius_norm(lopsided(t)))
    agree(lambda t: t.nuclear_norm(lopsided(t)))
    agree(lambda t: t.nuclear_norm(sides(t, (2, 3, 2)), (0, 2)))


def test_least_squares_rejects_one_matrix_for_a_batch():
    agree(lambda t: t.linalg.lstsq(sides(t, (2, 4, 3)), sides(t, (4, 2))))
