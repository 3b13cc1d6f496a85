"""A program that runs one command, bounds what it writes, and ends all that it started.

It reads a `Job` from the first line of standard input and prints a `Report`. The end of standard
input stops the command, so the command does not outlive the tool even if that is killed. Being a
process of its own, it adopts the command's orphans, and every process below it is the command's.
"""

import contextlib
import ctypes
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

_PR_SET_CHILD_SUBREAPER = 36
_POLL_SECONDS = 0.01
_SECONDS_TO_END = {signal.SIGTERM: 0.5, signal.SIGKILL: 5.0}
_KEPT_OUTPUT_BYTES = 1 << 16


class Job(NamedTuple):
    """What to run, and within which limits."""

    arguments: list[str]
    cwd: str
    environment: dict[str, str]
    stdout: str
    stderr: str
    records: str
    scratch: str
    """Removed if the tool is gone."""
    timeout: float | None
    max_output_bytes: int
    max_record_bytes: int


class Report(NamedTuple):
    """How the command ended."""

    status: int | None = None
    """None if it was stopped."""
    error: str = ""
    """Why it could not start."""
    clipped: bool = False
    """Whether the start of its output was dropped."""
    overflowed: bool = False
    """Whether it was stopped for the size of its records."""


def _supervise(job: Job) -> Report:
    flags = os.O_RDWR | os.O_CREAT | os.O_APPEND
    outputs = [os.open(path, flags, 0o600) for path in (job.stdout, job.stderr)]
    try:
        process = subprocess.Popen(
            job.arguments,
            cwd=job.cwd,
            env=job.environment,
            stdin=subprocess.DEVNULL,
            stdout=outputs[0],
            stderr=outputs[1],
            start_new_session=True,
        )
    except OSError as error:
        return Report(error=error.strerror or str(error))
    try:
        return _watch(job, process.pid, outputs)
    finally:
        _end_descendants(process.pid)


def _watch(job: Job, command: int, outputs: list[int]) -> Report:
    """Wait until the command ends, has to be stopped, or passes a limit."""
    started = next_count = time.monotonic()
    clipped = False
    while True:
        stopped = select.select([sys.stdin], [], [], _POLL_SECONDS)[0]
        status = dict(_reap()).get(command)
        for output in outputs:
            clipped |= _clip(output, job.max_output_bytes)
        now = time.monotonic()
        if status is not None or now >= next_count:
            if _size(job.records) > job.max_record_bytes:
                return Report(-signal.SIGKILL, clipped=clipped, overflowed=True)
            next_count = now + 50 * (time.monotonic() - now)  # Counting many files is slow.
        late = job.timeout is not None and now - started > job.timeout
        if status is not None or stopped or late:
            return Report(status, clipped=clipped)


def _clip(file: int, limit: int) -> bool:
    """Keep only the end of an output file that has grown past `limit`."""
    size = os.fstat(file).st_size
    if size > limit:
        end = os.pread(file, _KEPT_OUTPUT_BYTES, max(0, size - _KEPT_OUTPUT_BYTES))
        os.ftruncate(file, 0)
        os.write(file, end)
    return size > limit


def _size(folder: str) -> int:
    try:
        with os.scandir(folder) as entries:
            return sum(entry.stat(follow_symlinks=False).st_size for entry in entries)
    except OSError:
        return 0


def _reap() -> Iterator[tuple[int, int]]:
    """The children that have ended since the last call, with their exit statuses."""
    with contextlib.suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            yield ended[0], os.waitstatus_to_exitcode(ended[1])


def _end_descendants(group: int) -> None:
    """Ask them to end, then kill those that remain. The group holds orphans not adopted."""
    for number, seconds in _SECONDS_TO_END.items():
        deadline = time.monotonic() + seconds
        signalled: set[int] = set()
        pending = {-group, *_descendants()}
        while pending and time.monotonic() < deadline:
            for pid in pending - signalled:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, number)
            if any(pid > 0 for pid in pending):
                time.sleep(_POLL_SECONDS)
            signalled |= pending
            pending = _descendants()


def _descendants() -> set[int]:
    list(_reap())
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return set()
    parents = dict(_parents())
    found: set[int] = set()
    generation = {os.getpid()}
    while generation := {pid for pid in parents.keys() - found if parents[pid] in generation}:
        found |= generation
    return found


def _parents() -> Iterator[tuple[int, int]]:
    """Each process of the system with its parent."""
    if sys.platform == "linux":
        for name in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
                yield int(name), int(file.read().rpartition(b")")[2].split()[1])
    else:
        with subprocess.Popen(["ps", "-Ao", "pid=,ppid="], stdout=subprocess.PIPE) as listing:
            rows = [line.split() for line in listing.communicate()[0].splitlines()]
        yield from ((int(pid), int(parent)) for pid, parent in rows if int(pid) != listing.pid)


def _end_input(*_: object) -> None:
    """Put an empty file in the place of standard input, which stops the command."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())


def _main() -> None:
    line = sys.stdin.readline()
    if not line.endswith("\n"):
        return
    job = Job(*json.loads(line))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, _end_input)
    report = _supervise(job)
    try:
        os.write(sys.stdout.fileno(), json.dumps(report).encode())
    except BrokenPipeError:
        shutil.rmtree(job.scratch, ignore_errors=True)


if __name__ == "__main__":
    _main()
