"""A slice of the benchmark of wrong migrations, with one mistake of every kind."""

import ast

import pytest

from benchmarks import wrong_migrations as benchmark

CASES = {case.name: case for case in benchmark.load()}
SLICE = [
    "numpy-live-copy-view-for-copy",
    "numpy-live-expm1-small-small-values",
    "numpy-live-multiply-dtype",
    "numpy-live-nanmean-later-values",
    "numpy-live-searchsorted-ties",
    "numpy-live-fix-negative",
    "own-library-center-write",
    "own-library-extent-fields",
    "own-library-jitter-keyword",
    "own-library-window-off-by-one",
    "torch-deprecated-cholesky-indefinite-exception",
    "torch-deprecated-svd-axis",
    "torch-live-maximum-nan",
    "torch-live-median-later-shape",
    "torch-live-softmax-gradient",
    "torch-live-sum-half-later-dtype",
    "torch-live-transpose-copy-for-view",
    "torch-removed-rfft-shape",
    "torch-removed-solve-arguments",
    "torch-removed-symeig-triangle",
]
WRONG = [CASES[name] for name in SLICE]
RIGHT = [CASES[f"{case.migration}-{benchmark.RIGHT}"] for case in WRONG]


@pytest.fixture(scope="module")
def results():
    return {
        result.case.name: result
        for batch in benchmark.batches(WRONG + RIGHT)
        for result in benchmark.run(batch)
    }


def test_the_slice_has_every_kind():
    assert {case.kind for case in WRONG + RIGHT} == {case.kind for case in CASES.values()}


def test_no_two_cases_share_a_file():
    paths = [case.path for case in benchmark.load()]
    assert len(paths) == len(set(paths))


def test_no_program_could_give_a_mistake_away():
    for case in CASES.values():
        nodes = list(ast.walk(ast.parse(case.program)))
        assert not any(isinstance(node, ast.Assert | ast.Raise) for node in nodes), case.name
        assert "print" not in {node.id for node in nodes if isinstance(node, ast.Name)}, case.name


def test_each_wrong_migration_is_caught(results):
    outcomes = {case.name: results[case.name].outcome for case in WRONG}
    assert outcomes == dict.fromkeys(outcomes, benchmark.CAUGHT)


def test_each_right_migration_is_verified(results):
    outcomes = {case.name: results[case.name].outcome for case in RIGHT}
    assert outcomes == dict.fromkeys(outcomes, benchmark.VERIFIED)


def test_the_script_of_a_difference_reproduces_it(results):
    assert benchmark.reproduces(results["numpy-live-fix-negative"])
