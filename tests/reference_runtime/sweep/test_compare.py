"""The comparison passes a right op and fails each kind of wrong one."""

from types import SimpleNamespace

import numpy as np
import pytest

from reference_runtime import torch
from tests.reference_runtime.sweep import calls
from tests.reference_runtime.sweep.cases import (
    Case,
    Memory,
    Raised,
    Returned,
    TensorData,
    Untranslatable,
)
from tests.reference_runtime.sweep.compare import compare
from tests.reference_runtime.sweep.replay import Runtime, replay

VALUES = np.arange(1.0, 7.0).reshape(2, 3)
X = TensorData.of(VALUES)
DOUBLED = Case("op", args=(X,), expected=Returned(TensorData.of(VALUES * 2), [X]))


def runtime_with(op):
    library = Runtime()
    library.torch = SimpleNamespace(**vars(torch), op=op)
    return library


def difference(case, op):
    found = compare(case, calls.run(runtime_with(op), case))
    return found and found.kind


def doubles_and_clears(x):
    result = x * 2
    x.mul_(0)
    return result


@pytest.mark.parametrize(
    ("op", "kind"),
    [
        (lambda x: x + x, None),
        (lambda x: x * (2 + 1e-14), None),
        (lambda x: x * (2 + 1e-8), "values"),
        (lambda x: x * float("nan"), "values"),
        (lambda x: x > 0, "dtype"),
        (lambda x: (x * 2).view(1, 2, 3), "shape"),
        (lambda x: (x * 2,), "structure"),
        (doubles_and_clears, "modified input"),
        (lambda x: x.view(7), "exception"),
        (lambda x: x.t().contiguous().t() * 2, "strides"),
    ],
)
def test_wrong_results(op, kind):
    assert difference(DOUBLED, op) == kind


@pytest.mark.parametrize(
    ("op", "kind"),
    [(lambda x: x.view(2, 3), None), (lambda x: x * 1, "aliasing"), (lambda x: x, "aliasing")],
)
def test_a_view_is_neither_a_copy_nor_the_input(op, kind):
    view = TensorData(X.memory, X.dtype, X.sizes, X.strides)
    assert difference(Case("op", args=(X,), expected=Returned(view, [X])), op) == kind


@pytest.mark.parametrize(
    ("op", "kind"),
    [(lambda x: x[5], None), (lambda x: x.view(7), "exception"), (lambda x: x, "exception")],
)
def test_wrong_exception_class(op, kind):
    assert difference(Case("op", args=(X,), expected=Raised("IndexError", "")), op) == kind


@pytest.mark.parametrize(
    ("op", "kind"),
    [
        (lambda x: x + x, None),
        (lambda x: x + x.detach(), "values"),
        (lambda x: x.detach() * 2, "structure"),
    ],
)
def test_wrong_gradient_of_right_values(op, kind):
    leaf = TensorData(X.memory, X.dtype, X.sizes, X.strides, requires_grad=True)
    case = Case("op", form="gradient", args=(leaf,))
    case.expected = calls.run(runtime_with(lambda x: x * 2), case)
    assert difference(case, op) == kind


def test_a_write_that_pytorch_makes_is_required():
    cleared = TensorData.of(VALUES * 0)
    case = Case("op", args=(X,), expected=Returned(DOUBLED.expected.result, [cleared]))
    assert difference(case, doubles_and_clears) is None
    assert difference(case, lambda x: x * 2) == "values"


def test_random_calls_are_held_to_their_shape_only():
    case = Case("op", args=(X,), expected=DOUBLED.expected, random=True)
    assert difference(case, lambda x: x * 3) is None
    assert difference(case, lambda x: x.t()) == "shape"


def test_an_untranslatable_sample_fails():
    tally = replay(runtime_with(None), [Case("op", expected=Untranslatable("a sparse tensor"))])
    assert [found.kind for _, found in tally.failures] == ["untranslatable"]


def test_inputs_keep_their_layout_and_sharing():
    memory = Memory(np.arange(8.0).tobytes())
    odd, even = (TensorData(memory, "float64", (4,), (2,), offset) for offset in (1, 0))
    first, second, again = Runtime().build([odd, even, odd])
    assert (first.tolist(), first.stride()) == ([1, 3, 5, 7], (2,))
    assert first.storage() is second.storage()
    assert again is first


SYMMETRIC = np.array([[2.0, 1, 0], [1, 3, 1], [0, 1, 5]])
U, S, VH = np.linalg.svd(VALUES, full_matrices=False)
L, V = np.linalg.eigh(SYMMETRIC)
TIES = np.array([2.0, 1, 1])


@pytest.mark.parametrize(
    ("name", "args", "expected", "equivalent", "wrong"),
    [
        ("linalg.svd", [VALUES], (U, S, VH), (-U, S, -VH), (-U, S, VH)),
        ("linalg.svd", [VALUES], (U, S, VH), (-U, S, -VH), (U * 2, S, VH / 2)),
        ("linalg.eigh", [SYMMETRIC], (L, V), (L, -V), (L, V[:, ::-1])),
        ("linalg.eig", [SYMMETRIC], (L, V), (L[::-1], V[:, ::-1]), (L[::-1], V)),
        ("linalg.eigvals", [SYMMETRIC], (L,), (L[::-1],), (L + 1,)),
        ("argsort", [TIES], ([1, 2, 0],), ([2, 1, 0],), ([1, 1, 0],)),
        ("argsort", [TIES], ([1, 2, 0],), ([2, 1, 0],), ([1, 7, 0],)),
        ("topk", [TIES, 2], ([2.0, 1], [0, 1]), ([2.0, 1], [0, 2]), ([2.0, 1], [1, 0])),
        ("median", [TIES, 0], (1.0, 1), (1.0, 2), (1.0, 0)),
    ],
)
def test_invariants_allow_only_what_is_open(name, args, expected, equivalent, wrong):
    def outcome(arrays):
        return Returned(tuple(map(TensorData.of, arrays)), [])

    args = tuple(TensorData.of(each) if isinstance(each, np.ndarray) else each for each in args)
    case = Case(name, args=args, expected=outcome(expected))
    assert compare(case, outcome(equivalent)) is None
    assert compare(case, outcome(wrong)).kind == "values"
