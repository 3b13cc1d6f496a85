"""Runs code in a copy of the process, where its effects cannot reach the program."""

from __future__ import annotations

import contextlib
import errno
import gc
import os
import resource
import signal
import sys
from typing import Any, Callable, Iterable, Iterator

from .ambient import Skip, library, lookup
from .at_fork import unnoticed_fork

SECONDS = 10
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_FILE_CHANGES = "chmod chown link mkdir remove rename rmdir symlink truncate utime"
_PROCESSES = "exec fork forkpty kill killpg posix_spawn spawn system"
_REFUSED = {
    *(f"os.{name}" for name in f"{_FILE_CHANGES} {_PROCESSES}".split()),
    *(f"socket.{name}" for name in ("bind", "connect", "getaddrinfo", "sendmsg", "sendto")),
    "sqlite3.connect",
    "subprocess.Popen",
}
_OUTSIDE = "it acts outside the process"
_DONE, _SKIPPED = b"+", b"-"

_refusals: list[str] = []


def in_fork(work: Callable[[], Iterable[bytes]]) -> bytes:
    """What `work` yields in a child process. Raises `Skip` if that did not finish."""
    handler = signal.getsignal(signal.SIGCHLD)
    if callable(handler) and not str(getattr(handler, "__module__", "")).startswith("torch."):
        raise Skip("the program would notice a fork, since it handles SIGCHLD")
    generator = lookup("random._inst")
    state = generator and generator.getstate()
    reading, writing = os.pipe()
    try:
        try:
            child = unnoticed_fork()
            if not child:
                try:
                    if generator:
                        generator.setstate(state)
                    _serve(work, writing)
                finally:
                    os._exit(0)
        finally:
            os.close(writing)
        answer = _collect(child, reading)
    finally:
        os.close(reading)
    if answer[-1:] == _SKIPPED:
        raise Skip(answer[:-1].decode(errors="replace"))
    if answer[-1:] != _DONE:
        raise Skip(f"it crashed or took more than {SECONDS} s in a fork")
    return answer[:-1]


def _collect(child: int, pipe: int) -> bytes:
    try:
        return b"".join(iter(lambda: os.read(pipe, 1 << 20), b""))
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        with contextlib.suppress(ChildProcessError):
            os.waitpid(child, 0)


def _serve(work: Callable[[], Iterable[bytes]], pipe: int) -> None:
    _confine(pipe)
    try:
        answer = b"".join(work()) + _DONE
    except Exception as error:
        answer = str(error).encode(errors="replace") + _SKIPPED
    rest = memoryview(_OUTSIDE.encode() + _SKIPPED if _refusals else answer)
    while rest:
        rest = rest[os.write(pipe, rest) :]


def _confine(pipe: int) -> None:
    """Limit the child's time, and cut it off from all that it shares with the program."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    signal.alarm(SECONDS)
    gc.disable()  # A finalizer might delete the program's temporary files.
    sys.settrace(None)
    sys.setprofile(None)
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in set(map(int, os.listdir("/dev/fd"))) - {pipe, null}:
        os.dup2(null, descriptor)
    for limit in (resource.RLIMIT_FSIZE, resource.RLIMIT_CORE):
        resource.setrlimit(limit, (0, 0))
    sys.dont_write_bytecode = True
    if library("torch"):
        library("torch").set_num_threads(1)
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(_audit)
    else:
        resource.setrlimit(resource.RLIMIT_NOFILE, (0, 0))


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _REFUSED or (event == "open" and arguments[2] & _WRITING):
        _refusals.append(event)
        raise PermissionError(_OUTSIDE)


@contextlib.contextmanager
def noting_refusals() -> Iterator[None]:
    """Tell the errors that the child's limits cause from those of the code."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.EFBIG):
            _refusals.append(str(error))
        raise
