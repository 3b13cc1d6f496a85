"""A run that proves nothing is no pass, and noise is no difference."""

import sys

import pytest

from tests.migrate.verify.support import CLIENT, first, verify_edit, write

LIB = """
    class Tensor:
        def __init__(self, data):
            self.data = data

    def make(n):
        return Tensor([n, n + n])
"""
RIGHT, WRONG = ("n + n", "2 * n"), ("n + n", "3 * n")


def project(client, **others):
    return {"lib.py": LIB, "client.py": client} | {f"{n}.py": text for n, text in others.items()}


@pytest.mark.parametrize(
    ("client", "command", "reason"),
    [
        ("import lib; lib.make(1); 1 / 0", CLIENT, "fails on both sides"),
        ("import lib", CLIENT, "never reaches a changed line"),
        ("import lib; lib.make(1)", [sys.executable, "-E", "client.py"], "probe saw nothing"),
        ("import lib, sys; lib.make(1); sys.settrace(None)", CLIENT, "displaced"),
        ("import lib, os; t = lib.make(os.getpid())", CLIENT, "disagrees with itself"),
    ],
)
def test_unproven(tmp_path, client, command, reason):
    verdict = verify_edit(tmp_path, project(client), *RIGHT, command)
    assert verdict.outcome == "unproven"
    assert reason in verdict.summary


def test_a_definition_is_not_reached_by_importing_it(tmp_path):
    verdict = verify_edit(tmp_path, "def f(n): return n + n\n", *RIGHT)
    assert not verdict.passed
    assert list(map(str, verdict.unreached)) == ["client.py:1"]


def test_an_installed_copy_is_noticed(tmp_path):
    elsewhere = write(tmp_path / "elsewhere", {"lib.py": LIB})
    client = f"import sys; sys.path.insert(0, {str(elsewhere)!r}); import lib; lib.make(1)"
    assert "not from the copy" in verify_edit(tmp_path, project(client), *RIGHT).summary


def test_a_timeout_ends_the_command(tmp_path):
    verdict = verify_edit(tmp_path, project("while True: pass"), *RIGHT, timeout=0.2)
    assert "timed out" in verdict.summary


def test_noise_is_no_difference(tmp_path):
    client = """
        import lib, random, time, traceback, warnings
        t = lib.make(random.random())
        t.created = time.time()
        print(t, __file__, {"a", "b", "c"})
        warnings.warn("careful")
        try:
            lib.make(None)
        except TypeError:
            traceback.print_stack()
    """
    verdict = verify_edit(
        tmp_path, project(client), "return Tensor", "n = n\n        return Tensor"
    )
    assert verdict.passed, verdict


WAYS = {
    "thread": "import lib, threading; threading.Thread(target=lib.make, args=[1]).start()",
    "child": "import subprocess, sys; subprocess.run([sys.executable, '-m', 'worker'])",
    "pool": "import lib, multiprocessing as m\nwith m.get_context('fork').Pool(2) as p:\n"
    "    p.map(lib.make, range(6))",
}


@pytest.mark.parametrize("client", WAYS.values(), ids=WAYS)
def test_threads_and_children_are_followed(tmp_path, client):
    files = project(client, worker="import lib; lib.make(1)")
    assert verify_edit(tmp_path / "right", files, *RIGHT).passed
    assert first(verify_edit(tmp_path / "wrong", files, *WRONG)) == ("values", "lib.py:6")


def test_pytest_is_a_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    files = project("", test_it="import lib\ndef test_it(tmp_path):\n    assert lib.make(1)\n")
    verdict = verify_edit(tmp_path, files, *RIGHT, [sys.executable, "-m", "pytest"])
    assert verdict.passed, verdict
    assert verdict.compared
