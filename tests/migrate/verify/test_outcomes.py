"""With pytest as the command, each test is compared on its own."""

import sys

import pytest

from tests.migrate.verify.support import listed, verify_edit

PYTEST = [sys.executable, "-m", "pytest"]
TESTS = """
    import os, random, pytest, lib

    def test_first():
        for _ in range(lib.N):
            random.random()

    def test_second():
        assert lib.make(random.random())

    def test_broken():
        assert lib.make(lib.N) is None

    def test_mended():
        assert lib.N > 1
"""
LIB = "N = 1\n\ndef make(n):\n    return [n, n + n]\n"


@pytest.fixture(autouse=True)
def _no_other_plugins(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")


def test_failing_tests_and_extra_draws_do_not_disturb_the_others(tmp_path):
    files = {"lib.py": LIB, "test_it.py": TESTS}
    verdict = verify_edit(tmp_path, files, "N = 1", "N = 2", [*PYTEST, "-p", "xdist.plugin", "-n1"])
    assert (verdict.passed, verdict.tests) == (True, 2), verdict
    assert "pass only now: test_it.py::test_mended" in verdict.notes[0]
    assert "fail on both sides: test_it.py::test_broken" in verdict.notes[1]


def test_each_lost_test_is_named_and_a_flaky_one_is_not_blamed(tmp_path):
    tests = """
        import os, pytest
        N = 1
        @pytest.fixture
        def one():
            assert N == 1
        def test_errors(one): pass
        def test_fails(): assert N == 1
        @pytest.mark.skipif(N > 1, reason="")
        def test_skips(): pass
        if N == 1:
            def test_vanishes(): pass
        class Tensor: pass
        def make():
            t = Tensor()
            t.data = [os.getpid()]
            return t
        def test_flaky(): make()
    """
    files = {"test_it.py": tests, "client.py": "import pytest; raise SystemExit(pytest.main())"}
    verdict = verify_edit(tmp_path, files, "N = 1", "N = 2")
    assert listed(verdict)[0] == ("test_it.py:6", None, "outcome")
    assert [(each.subject[12:], each.after.partition(" (")[0]) for each in verdict.differences] == [
        ("test_errors", "error"),
        ("test_fails", "failed"),
        ("test_skips", "skipped"),
        ("test_vanishes", "not run"),
    ]
    assert {each.test for each in verdict.unstable} == {"test_it.py::test_flaky"}


def test_a_change_that_only_a_failing_test_reaches_is_not_proved(tmp_path):
    tests = "import lib\ndef test_a(): pass\ndef test_b(): assert not lib.make(1)\n"
    verdict = verify_edit(tmp_path, {"lib.py": LIB, "test_it.py": tests}, "n + n", "2 * n", PYTEST)
    assert "never reaches a changed line in a test that passes" in verdict.summary
