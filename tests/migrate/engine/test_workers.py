"""Worker processes: the same output as without them, whatever happens to them."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import migrate
from migrate.engine import examiner, workers
from migrate.engine.locate import Locator
from migrate.errors import UserError
from tests import projects
from tests.commands import invoke, report
from tests.migrate.cache.support import FORMS, outcome, put, start

OLD, NEW = "import numpy\nnumpy.NaN\n", "import numpy\nnumpy.nan\n"
NAMES = [f"m{number:02}.py" for number in range(20)]
PARENT = os.getpid()


@pytest.fixture
def forks(tmp_path, monkeypatch):
    """A project of small files as the current folder, and a list that grows with each fork."""
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        put(tmp_path / name, OLD)
    calls, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: calls.append(1) or fork())
    return calls


@pytest.fixture
def eager(forks, monkeypatch):
    """Any work pays for a process."""
    monkeypatch.setattr(workers, "_BYTES_PER_WORKER", 1)
    return forks


def upon(monkeypatch, owner, function, name, action):
    """Do something after a step on one file, but only in a worker."""
    original = getattr(owner, function)

    def step(*arguments, **options):
        result = original(*arguments, **options)
        if os.getpid() != PARENT and Path(name).resolve() in arguments:
            action()
        return result

    monkeypatch.setattr(owner, function, step)


def assert_only_failure(name, cause):
    status, result = report("run", "--jobs", 2)
    ((path, message),) = [(each["path"], each["message"]) for each in result["errors"]]
    assert (status, path) == (2, name)
    assert cause in message
    assert {Path(each).read_text() for each in NAMES if each != name} == {NEW}


@pytest.mark.parametrize("command", [("check",), ("run", "--diff", "--unsafe-fixes")])
def test_the_output_is_the_same_for_any_number_of_jobs(eager, tmp_path, command):
    start(tmp_path)
    for name in ("saves.py", "quiet.py"):
        put(tmp_path / name, FORMS[name][2])
    put(tmp_path / "broken.py", "import numpy\nnumpy.NaN(\n")
    put(tmp_path / "nested.py", "from numpy import product\nproduct(product([1]))\n")
    alone = outcome(*command, "--no-cache", "--jobs", 1)
    assert (alone[0], eager) == (2, [])
    for jobs in (2, 5):
        eager.clear()
        assert outcome(*command, "--no-cache", "--jobs", jobs) == alone
        assert len(eager) == jobs


def test_only_a_large_run_of_the_command_forks(forks):
    invoke("check", "--jobs", 8)
    for name in NAMES[:3]:
        put(Path(name), OLD + "#" * 40_000)
    migrate.rewrite_tree(["."])
    assert forks == []
    invoke("check", "--jobs", 8)
    assert len(forks) == 2


@pytest.mark.parametrize("lack", ["call", "resources"])
def test_without_processes_the_work_is_done_all_the_same(eager, monkeypatch, lack):
    def refuse():
        raise BlockingIOError

    monkeypatch.delattr(os, "fork") if lack == "call" else monkeypatch.setattr(os, "fork", refuse)
    assert invoke("run", "--jobs", 2).exit_code == 0
    assert {Path(each).read_text() for each in NAMES} == {NEW}


@pytest.mark.parametrize(
    ("owner", "function"),
    [(Locator, "locate"), (examiner, "apply_fixes"), (examiner, "check_final")],
)
@pytest.mark.parametrize(
    ("death", "cause"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "died (Killed"),
        (lambda: os._exit(0), "died (exit status 0)"),
        (lambda: bytes(2**60), "out of memory"),
    ],
)
def test_a_death_costs_one_file(eager, monkeypatch, owner, function, death, cause):
    upon(monkeypatch, owner, function, "m01.py", death)
    assert_only_failure("m01.py", cause)
    assert Path("m01.py").read_text() == OLD


def test_a_death_is_not_cached(eager, monkeypatch):
    with monkeypatch.context() as patch:
        upon(patch, Locator, "locate", "m01.py", lambda: os._exit(1))
        assert invoke("check", "--jobs", 2).exit_code == 2
    assert len(report("check")[1]["findings"]) == len(NAMES)


def test_a_file_that_changes_after_a_worker_read_it_is_left_alone(eager, monkeypatch):
    edited = "# More.\n" + OLD
    upon(monkeypatch, Locator, "locate", "m01.py", lambda: put(Path("m01.py"), edited))
    monkeypatch.setattr("migrate.cache.Cache.open", lambda *_: None)
    assert_only_failure("m01.py", "changed while the command was running")
    assert Path("m01.py").read_text() == edited


def test_an_error_of_the_whole_run_comes_through(eager, monkeypatch):
    def object_to():
        raise UserError("no")

    upon(monkeypatch, Locator, "locate", "m01.py", object_to)
    with pytest.raises(UserError, match="no"):
        invoke("check", "--jobs", 2)


SLOW = """
import os, time
from migrate.cli import main
from migrate.engine import locate, workers
workers._BYTES_PER_WORKER = 1
def slowly(*_):
    os.write(1, b"started\\n")
    time.sleep(PAUSE)
    return []
locate.Locator.locate = slowly
main()
"""


@pytest.mark.parametrize(
    ("stop", "pause", "status"),
    [
        (lambda pid: os.killpg(pid, signal.SIGINT), 60, 130),
        (lambda pid: os.kill(pid, signal.SIGKILL), 0.1, -signal.SIGKILL),
    ],
)
def test_no_worker_outlives_the_command(forks, tmp_path, stop, pause, status):
    script = SLOW.replace("PAUSE", str(pause))
    before = projects.snapshot(tmp_path)
    with subprocess.Popen(
        [sys.executable, "-c", script, "run", "--jobs", "2"],
        env={**os.environ, "PYTHONPATH": str(Path(migrate.__file__).parents[1])},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert command.stdout.readline() == b"started\n"
        stop(command.pid)
        _, errors = command.communicate(timeout=30)  # The pipes close with the last worker.
    assert (command.returncode, errors.strip()) == (status, b"")
    assert projects.snapshot(tmp_path) == before


@pytest.mark.parametrize("command", [("check",), ("rename-method", "A.b", "c")])
def test_jobs_must_be_positive(forks, command):
    put(Path("a.py"), "class A:\n    def b(self): ...\n")
    assert invoke(*command, "a.py", "--jobs", 0).exit_code == 2
    assert invoke(*command, "a.py", "--jobs", 3, "--no-cache").exit_code == 0
