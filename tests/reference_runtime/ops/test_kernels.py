import itertools

import pytest

from tests.reference_runtime.oracle import DTYPES, agree, sample


@pytest.mark.parametrize("dtype", DTYPES)
def test_dtypes(dtype):
    agree(lambda t: sample(t, (2, 3), dtype).sum())
    agree(lambda t: sample(t, (2, 3)).sum(0, dtype=getattr(t, dtype)))
    agree(lambda t: sample(t, (2, 3), dtype) @ sample(t, (3, 2), dtype))
    agree(lambda t: sample(t, (2, 3), dtype) @ sample(t, (3, 2), "float64"))


@pytest.mark.parametrize("dim", [None, 0, -1, 2, 3, (), (0, 2), (1, 1)])
def test_sum_axes(dim):
    for shape, keepdim in itertools.product([(), (3,), (2, 0, 3), (2, 3, 4)], [False, True]):
        agree(lambda t, s=shape, k=keepdim: t.sum(sample(t, s).transpose(0, -1), dim, keepdim=k))


def test_matmul_shapes():
    shapes = [
        (),
        (3,),
        (2, 3),
        (3, 2),
        (3, 0),
        (0, 3),
        (4, 2, 3),
        (1, 3, 3),
        (5, 1, 3, 2),
        (2, 3, 2),
    ]
    for a, b in itertools.product(shapes, shapes):
        agree(lambda t, a=a, b=b: t.matmul(sample(t, a), sample(t, b)))


def test_out_and_bad_operands():
    agree(lambda t: t.sum(sample(t, (2, 3)), 1, out=t.empty(0)))
    agree(lambda t: t.matmul(t.ones(2, 2), t.ones(2, 2), out=t.empty(2, 2, dtype=t.float64)))
    agree(lambda t: t.sum(3))
    agree(lambda t: t.ones(2) @ 2)
