"""A kill or a failure at every step of a write, of an undo and of a recovery."""

import errno
import itertools
import os
import signal
import threading
from contextlib import suppress
from functools import partial

import pytest

from codemods.codebase import Codebase
from codemods.model import SourceError
from migrate.sources import FileReader
from migrate.transaction import recover, undo, write_all
from tests.migrate.transaction.support import (
    NEW,
    OLD,
    intercept,
    is_killed,
    prepared,
    project,
    replacing,
    start,
    step,
    tree,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def undoing(root):
    prepared(root)()
    return partial(undo, root)


def recovering(root, before):
    assert is_killed(prepared(root), replacing(before))
    return partial(recover, root)


@pytest.mark.parametrize(
    ("arrange", "outcomes"),
    [
        (prepared, [OLD, NEW]),
        (undoing, [NEW, OLD]),
        (partial(recovering, before="b.py"), [OLD]),
        (partial(recovering, before="last"), [OLD]),
    ],
    ids=["write", "undo", "recovery from links", "recovery from the journal"],
)
def test_a_kill_at_every_step(tmp_path, arrange, outcomes):
    seen = []
    for number in itertools.count():
        root = project(tmp_path / str(number))
        if not is_killed(arrange(root), step(number)):
            break
        assert all(tree(root).get(name) in (OLD.get(name), NEW[name]) for name in NEW)
        recover(root)
        seen.append(tree(root))
        state = {path.name: path.read_bytes() for path in root.glob(".tensor-migrate/*")}
        assert state.keys() <= {".gitignore", "lock", "last"}
        assert not state or state[".gitignore"] == b"*\n"
        undo(root)
        assert tree(root) == OLD
    assert number > 10
    assert [each for each, _ in itertools.groupby(seen)] == outcomes


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failure_at_every_step(tmp_path, monkeypatch, fault):
    for number in itertools.count():
        root, when, hits = project(tmp_path / str(number)), step(number), []

        def hook(*call, when=when, hits=hits):
            if when(*call):
                hits.append(call)
                raise fault

        outcomes = [OLD] if isinstance(fault, OSError) else [OLD, NEW]
        with monkeypatch.context() as patch, suppress(SourceError, KeyboardInterrupt):
            intercept(patch.setattr, hook)
            prepared(root)()
            outcomes = [NEW]
        assert tree(root) in outcomes
        assert recover(root) == []
        if not hits:
            break
    assert number > 10


def test_a_rollback_that_fails_is_left_to_the_next_command(root, monkeypatch):
    hits = []

    def hook(name, arguments):
        if replacing("b.py")(name, arguments) or (hits and name == "replace"):
            hits.append(name)
            raise OSError(errno.EIO, "I/O error")

    with monkeypatch.context() as patch:
        intercept(patch.setattr, hook)
        with pytest.raises(SourceError, match="next command"):
            prepared(root)()
    assert recover(root)
    assert tree(root) == OLD


def test_a_read_only_file_stops_the_write_before_it_begins(root):
    (root / "b.py").chmod(0o444)
    with pytest.raises(SourceError, match="read-only"):
        prepared(root)()
    assert sorted(os.listdir(root)) == ["a.py", "b.py"]
    assert tree(root)["a.py"] == OLD["a.py"]


def test_an_edit_during_the_write_stays(root, monkeypatch):
    def hook(*call):
        if replacing("c.py")(*call):
            (root / "b.py").write_bytes(b"mine")

    intercept(monkeypatch.setattr, hook)
    with pytest.raises(SourceError, match="changed since it was read"):
        prepared(root)()
    assert tree(root) == {**OLD, "b.py": (b"mine", 0o640)}


def test_an_edit_after_a_kill_stays_and_the_project_may_move(root):
    assert is_killed(prepared(root), replacing("last"))
    (root / "a.py").write_bytes(b"mine")
    moved = root.rename(root.with_name("moved"))
    assert "a.py was edited since" in recover(moved)[1]
    assert tree(moved) == {**OLD, "a.py": (b"mine", 0o751)}


def test_a_second_run_waits_for_the_first(root):
    def pause(*call):
        if replacing("a.py")(*call):
            os.kill(os.getpid(), signal.SIGSTOP)

    def write_too():
        try:
            second()
        except SourceError as error:
            causes.append(error.cause)

    second, causes = prepared(root), []
    first = start(prepared(root), pause)
    os.waitpid(first, os.WUNTRACED)
    thread = threading.Thread(target=write_too)
    thread.start()
    thread.join(0.1)
    has_waited = thread.is_alive()
    os.kill(first, signal.SIGCONT)
    thread.join()
    assert (has_waited, os.waitpid(first, 0)[1]) == (True, 0)
    assert (tree(root), causes) == (NEW, ["changed since it was read"])


def writing_many(root):
    reader, paths = FileReader(), [root / f"{number}.py" for number in range(150)]
    for path in paths:
        path.write_bytes(b"old")
    return partial(write_all, dict.fromkeys(paths, b"new"), Codebase(root, paths, reader), reader)


def no_thread(_):
    raise RuntimeError("can't start new thread")


@pytest.mark.parametrize("start_thread", [threading.Thread.start, no_thread])
def test_each_of_many_files_is_on_the_disk_before_any_is_replaced(root, monkeypatch, start_thread):
    monkeypatch.setattr(threading.Thread, "start", start_thread)
    write, synced, early = writing_many(root), set(), set()

    def hook(name, arguments):
        if name == "fsync":
            synced.add((os.fstat(*arguments).st_ino, os.fstat(*arguments).st_size))
        elif replacing("0.py")(name, arguments):
            early.update(synced)

    intercept(monkeypatch.setattr, hook)
    journal = write()
    assert len(journal.entries) == 150
    assert {(entry.path.stat().st_ino, len(b"new")) for entry in journal.entries} <= early


def test_a_failed_sync_names_its_own_file_and_changes_none(root, monkeypatch):
    write = writing_many(root)
    before = tree(root)

    def hook(name, arguments):
        staged = root.glob(".tensor-migrate-*-100.new") if name == "fsync" else ()
        if any(os.path.samestat(each.stat(), os.fstat(*arguments)) for each in staged):
            raise OSError(errno.ENOSPC, "No space")

    intercept(monkeypatch.setattr, hook)
    with pytest.raises(SourceError, match=r"100\.py: cannot write: No space"):
        write()
    assert tree(root) == before
