"""Try inputs in child processes. One that dies costs its input, and another takes over."""

import gc
import multiprocessing
import os
import shutil
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path

from benchmarks.fuzz import commands
from benchmarks.fuzz.confinement import TIMER_SIGNALS, Caps, Escape, confine
from benchmarks.fuzz.inputs import Input
from benchmarks.fuzz.oracles import ORACLES, Trial

_IN_MEMORY = "/dev/shm"
"""Where the journal's `fsync` costs nothing."""


@dataclass(frozen=True)
class Outcome:
    """What became of one input."""

    number: int
    kind: str
    failure: str | None = None
    """The name of the oracle that failed."""
    detail: str = ""
    is_accepted: bool = False
    """The command reported no error."""
    is_rewritten: bool = False
    seconds: float = 0
    """Of CPU time, with that of the mutations and the oracles."""


def fuzz(
    make: Callable[[int], Input], numbers: Sequence[int], jobs: int, caps: Caps
) -> Iterator[Outcome]:
    """The outcome of each input, as they come."""
    place = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="fuzz-", dir=place) as scratch:
        workers = [
            _Worker(make, numbers[job::jobs], Path(scratch, str(job)).resolve(), caps)
            for job in range(min(jobs, len(numbers)))
        ]
        try:
            while busy := {each.pipe: each for each in workers if each.numbers}:
                yield from (busy[pipe].receive() for pipe in wait(busy))
        finally:
            for each in workers:
                each.stop()


class _Worker:
    """A child process, and the inputs that it has yet to answer for."""

    def __init__(
        self, make: Callable[[int], Input], numbers: Sequence[int], folder: Path, caps: Caps
    ) -> None:
        self.numbers = numbers
        self._make = make
        self._project = folder / "project"
        self._last_words = folder / "stack"
        self._caps = caps
        self._project.mkdir(parents=True)
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("fork")
        self.pipe, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=self._serve, args=(sender,))
        self._process.start()
        sender.close()

    def stop(self) -> None:
        """End the child, if it still runs."""
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def receive(self) -> Outcome:
        """The outcome of the next input."""
        number, self.numbers = self.numbers[0], self.numbers[1:]
        try:
            return self.pipe.recv()
        except EOFError:
            self._process.join()
        status, stack = self._process.exitcode or 0, self._last_words.read_text()
        self.stop()
        if self.numbers:
            self._start()
        failure = "hang" if -status in TIMER_SIGNALS else "crash"
        return Outcome(number, self._make(number).kind, failure, f"{stack}status {status}")

    def _serve(self, sender: Connection) -> None:
        self.pipe.close()  # So that sending fails once the parent is gone.
        commands.reuse_preparations()
        gc.set_threshold(200_000)
        os.chdir(self._project)
        with self._last_words.open("w") as last_words:
            confine(self._project, self._caps, last_words)
            for number in self.numbers:
                gc.freeze()  # So that the collection below visits only this input's objects.
                self._caps.start_clock()
                outcome = self._attempt(number)
                self._caps.stop_clock()
                sender.send(outcome)
                gc.collect()

    def _attempt(self, number: int) -> Outcome:
        start, case = time.process_time(), self._make(number)
        for each in Path().iterdir():
            shutil.rmtree(each) if each.is_dir() else each.unlink()
        commands.write(Path(), case.files)
        try:
            trial = Trial(case, commands.snapshot(), commands.run(case.command))
            faults = ((name, fault) for name, oracle in ORACLES.items() for fault in oracle(trial))
            failure, detail = next(faults, (None, ""))
        except (Exception, Escape) as error:
            failure = {Escape: "escape", MemoryError: "memory"}.get(type(error), "traceback")
            return Outcome(number, case.kind, failure, traceback.format_exc(limit=-12).strip())
        seconds = time.process_time() - start
        return Outcome(
            number, case.kind, failure, detail, not trial.errors, bool(trial.changed), seconds
        )
