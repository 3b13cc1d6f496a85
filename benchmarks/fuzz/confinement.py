"""The caps on a child process, and the guard that keeps mutated input from doing harm."""

import faulthandler
import os
import resource
import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

_STARTS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork"}
_WRITES = {
    **dict.fromkeys(("os.remove", "os.mkdir", "os.rmdir", "os.chmod", "os.truncate"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
}
"""Audit events, and how many of their first arguments are paths."""
_WAITING = 30
"""How many times its cap on CPU time an input may take by the clock, on a busy machine."""
TIMER_SIGNALS = (signal.SIGPROF, signal.SIGALRM)


class Escape(BaseException):
    """The tool was about to start a program or to write outside the project."""


@dataclass(frozen=True)
class Caps:
    """What one input may use."""

    seconds: float = 10
    """Of CPU time."""
    megabytes: int = 500
    """Beyond what the process started with."""

    def start_clock(self) -> None:
        """Have the system end the process when the time is up, even inside compiled code."""
        signal.setitimer(signal.ITIMER_PROF, self.seconds)
        signal.setitimer(signal.ITIMER_REAL, self.seconds * _WAITING)

    def stop_clock(self) -> None:
        """The time between inputs is nobody's."""
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


def confine(folder: Path, caps: Caps, last_words: TextIO) -> None:
    """Restrict this process for good. If it is killed, its stack goes to `last_words`."""
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    limit = pages * resource.getpagesize() + caps.megabytes * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable(last_words, all_threads=False)
    for each in TIMER_SIGNALS:
        signal.signal(each, signal.SIG_DFL)
        faulthandler.register(each, last_words, all_threads=False, chain=True)
    sys.dont_write_bytecode = True

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _STARTS:
            raise Escape(f"{event}: {arguments[:2]}")
        if event in _WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            for path in arguments[: _WRITES.get(event, 1)]:
                if not isinstance(path, int) and not _is_inside(path, folder):
                    raise Escape(f"{event}: {path}")

    sys.addaudithook(guard)


def _is_inside(path: str | bytes | Path, folder: Path) -> bool:
    return f"{os.path.realpath(os.fsdecode(path))}/".startswith(f"{folder}/")
