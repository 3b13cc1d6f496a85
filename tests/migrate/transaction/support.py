"""A small project, and a way to make each step of a write go wrong."""

import os
import signal

from codemods.codebase import Codebase
from migrate.sources import FileReader
from migrate.transaction import write_all

OLD = {"a.py": (b"a = 1\r\n", 0o751), "b.py": (b"b = '\xe9'", 0o640)}
NEW = {
    "a.py": (b"a = 2\r\n", 0o751),
    "sub": None,
    "sub/c.py": (b"c = 2\n", 0o644),
    "b.py": (b"b = 2\n", 0o640),
}
_CALLS = ("open", "fdopen", "fsync", "mkdir", "link", "replace", "unlink", "rmdir")


def project(root):
    root.mkdir()
    for name, (data, mode) in OLD.items():
        (root / name).write_bytes(data)
        (root / name).chmod(mode)
    return root


def tree(root):
    """Everything but the tool's folder, temporary files included."""
    paths = (path for path in root.rglob("*") if ".tensor-migrate" not in path.parts)
    return {
        str(path.relative_to(root)): (
            (path.read_bytes(), path.stat().st_mode & 0o7777) if path.is_file() else None
        )
        for path in paths
    }


def prepared(root):
    """Read the project, and return what writes `NEW` to it."""
    reader = FileReader()
    for name in OLD:
        reader.data(root / name)
    reader.expect_new(root / "sub/c.py")
    changes = {root / name: file[0] for name, file in NEW.items() if file}
    codebase = Codebase(root, [root / name for name in OLD], reader, folders=[root])
    return lambda: write_all(changes, codebase, reader)


def intercept(patch, hook):
    """Call `hook` with the name and arguments of each call that changes the disk, ahead of it."""
    for name in _CALLS:
        real = getattr(os, name)

        def call(*arguments, name=name, real=real, **keywords):
            hook(name, arguments)
            return real(*arguments, **keywords)

        patch(os, name, call)


def start(action, hook):
    """Fork a process that runs `action` under `hook`."""
    if child := os.fork():
        return child
    try:
        intercept(setattr, hook)
        action()
        os._exit(0)
    finally:
        os._exit(1)


def is_killed(action, when):
    """Run `action` in a process that gets SIGKILL at the first call that `when` accepts."""

    def hook(name, arguments):
        if when(name, arguments):
            os.kill(os.getpid(), signal.SIGKILL)

    status = os.waitstatus_to_exitcode(os.waitpid(start(action, hook), 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


def step(number):
    """Accepts the call with that number."""
    calls = iter(range(10_000))
    return lambda *_: next(calls) == number


def replacing(file):
    """Accepts the call that puts that file in place."""
    return lambda name, arguments: name == "replace" and arguments[1].name == file
