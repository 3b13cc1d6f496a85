"""Time a whole process, and see that it did its work."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.packages import HERE, Command

WORKERS = "2"
_ENVIRONMENT = {"PYTHONPATH": str(HERE.parent), "RAYON_NUM_THREADS": WORKERS, "NO_COLOR": "1"}


@dataclass(frozen=True)
class Cost:
    """What one run of a command took, or several."""

    seconds: float
    """Wall-clock time; of several runs, the median."""
    megabytes: float
    """The peak resident memory of the largest process, be it a worker."""
    worst: float
    """The seconds of the slowest run."""


def run(command: Command, folder: Path, statuses: Sequence[int], proof: str) -> tuple[Cost, str]:
    """The cost and the output. Stops the benchmark unless that has a match of `proof`."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | _ENVIRONMENT, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read().decode(errors="replace")
    if process.returncode not in statuses or not re.search(proof, output):
        sys.exit(
            f"{' '.join(map(str, command))} should end with a status in {list(statuses)} and "
            f"print {proof!r}. It ended with {process.returncode} after:\n{output[-2000:]}"
        )
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6, seconds), output


def in_turns(repetitions: int, *sides: Callable[[], Cost]) -> list[Cost]:
    """The cost of each side. They alternate, so that a busy spell slows all alike."""
    rounds = [[side() for side in sides] for _ in range(repetitions)]
    return [
        Cost(
            statistics.median(each.seconds for each in costs),
            max(each.megabytes for each in costs),
            max(each.worst for each in costs),
        )
        for costs in zip(*rounds, strict=True)
    ]
