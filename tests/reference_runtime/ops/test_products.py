"""Products, in the cases that `op_db` has no samples for."""

import pytest

from tests.reference_runtime.oracle import agree, sample

EQUATIONS = [
    ("ij->ji", [(2, 3)]),
    ("iji->ij", [(2, 3, 2)]),
    ("iii", [(3, 3, 3)]),
    ("bA,Ac", [(2, 3), (3, 4)]),
    ("ij,jk->ki", [(2, 3), (3, 4)]),
    ("bij, bjk -> ibk", [(2, 3, 4), (2, 4, 5)]),
    ("...ij,...jk", [(5, 1, 2, 3), (4, 3, 2)]),
    ("...i,...i->", [(2, 3), (3,)]),
    ("ij,jk->ik", [(2, 1), (3, 4)]),
    ("ij,jk->ik", [(2, 0), (0, 4)]),
    (",i->i", [(), (3,)]),
    ("ij,jk->ik", [(2, 3), (4, 2)]),
    ("ij->ii", [(2, 2)]),
    ("i..j", [(2, 2)]),
]


@pytest.mark.parametrize(("equation", "shapes"), EQUATIONS)
def test_einsum(equation, shapes):
    agree(lambda t: t.einsum(equation, *(sample(t, shape) for shape in shapes)))


def test_einsum_of_one_operand_is_a_view():
    agree(lambda t: (x := sample(t, (3, 3)), t.einsum("ii->i", x)))


def test_einsum_with_sublists():
    agree(lambda t: t.einsum(sample(t, (2, 3)), [0, 27], sample(t, (3, 4)), [27, 1]))
    agree(lambda t: t.einsum(sample(t, (2, 3, 4)), [..., 0, 1], [1, ...]))
    agree(lambda t: t.einsum(sample(t, (2,)), [52]))


@pytest.mark.parametrize(
    ("left", "right"),
    [((3,), (3,)), ((3,), (3, 2)), ((3,), (4, 3, 2)), ((4, 2, 3), (3,)), ((1, 2, 3), (4, 3, 2))],
)
def test_complex_matmul_gradients(left, right):
    def program(t):
        a, b = (sample(t, shape, "complex128").requires_grad_() for shape in (left, right))
        (a @ b).abs().sum().backward()
        return a.grad, b.grad

    agree(program)


def test_a_zero_beta_ignores_nan():
    agree(lambda t: t.addmm(t.full((2,), t.nan), sample(t, (2, 3)), sample(t, (3, 2)), beta=0))


def test_factors_of_integer_products_are_truncated():
    agree(lambda t: t.addmm(*[sample(t, (2, 2), "int32")] * 3, beta=2.5, alpha=-1.5))


def test_cross_defaults_to_the_first_axis_of_size_three():
    agree(lambda t: t.cross(sample(t, (3, 3)), sample(t, (3, 3)) ** 2))
    agree(lambda t: t.linalg.cross(sample(t, (3, 3)), sample(t, (3, 3)) ** 2))


def test_factors_in_their_deprecated_places():
    def program(t):
        m, x = sample(t, (2, 2)), sample(t, (2, 2)) ** 2
        both = t.addmm(2, m, 3, x, x), m.addmm(2, 3, x, x), m.clone().addr_(2, 3, x[0], x[1])
        return *both, t.addmv(2, m[0], x, x[0]), m.addmm(2, x, x)

    agree(program)
