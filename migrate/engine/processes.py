"""A pool of forked processes in which a death costs one file.

The pools of the standard library cannot tell what a dead process was working on.
"""

from __future__ import annotations

import gc
import mmap
import multiprocessing
import signal
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from codemods.model import SourceError

Item = tuple[Path, object]
"""A file, and the argument that goes with it."""
Call = Callable[[Any, Any, Path, object], Any]
"""Takes a method, the state and an item."""

_LARGEST_BATCH = 32
_BATCHES_PER_SHARE = 4
"""Batches shrink as a share runs out, so that all workers finish together."""


class _Worker:
    """One process, and what it has been given."""

    def __init__(self, state: object, call: Call, others: Sequence[_Worker]) -> None:
        self.share: list[Item] = []
        """Neighbouring files, which it works through in order since they import the same."""
        self.batch: list[Item] = []
        self.place = mmap.mmap(-1, 1)
        """Shared memory that holds the index, in the batch, of the item under way."""
        self.pipe, far_end = multiprocessing.Pipe()
        inherited = [self.pipe, *(each.pipe for each in others)]
        self.process = multiprocessing.get_context("fork").Process(
            target=self._serve, args=(state, call, far_end, inherited)
        )
        with far_end:
            self.process.start()

    def _serve(
        self, state: object, call: Call, pipe: Connection, inherited: Sequence[Connection]
    ) -> None:
        for each in inherited:
            each.close()  # So that the pipe breaks when the parent ends, however it does.
        gc.freeze()  # A collection would copy every page that the parent shares.
        with suppress(EOFError, OSError):
            while True:
                method, news, batch = pipe.recv()
                if batch is None:
                    method(state, news)
                else:
                    pipe.send(self._results(state, call, method, batch))

    def _results(
        self, state: object, call: Call, method: object, batch: list[Item]
    ) -> list[object] | Exception:
        results = []
        try:
            for index, item in enumerate(batch):
                self.place[0] = index
                results.append(call(method, state, *item))
        except Exception as error:
            error.add_note(traceback.format_exc())
            return error
        return results

    def send(self, method: object, news: object = None, batch: list[Item] | None = None) -> None:
        """If the process is dead, that shows when its answer is due."""
        with suppress(OSError):
            self.pipe.send((method, news, batch))

    def stop(self) -> str:
        """End the process, and say how it ended."""
        self.process.kill()
        self.process.join()
        self.pipe.close()
        code = self.process.exitcode or 0
        return f"exit status {code}" if code >= 0 else signal.strsignal(-code) or f"signal {-code}"


class Pool:
    """Processes that start with a copy of `state` as it is then, and last until `close`."""

    def __init__(self, state: object, call: Call) -> None:
        self._state = state
        self._call = call
        self._workers: list[_Worker] = []

    def close(self) -> None:
        """End all processes."""
        while self._workers:
            self._workers.pop().stop()

    def tell(self, method: object, news: object) -> None:
        """Have each process call `method(state, news)`."""
        for worker in self._workers:
            worker.send(method, news)

    def map(self, method: object, items: list[Item], count: int) -> Iterator[tuple[Path, Any]]:
        """The results as they come, from at least `count` processes if the system grants them.

        If it grants none, some items get no result.
        """
        for _ in range(count - len(self._workers)):
            self._start([])
        for worker in self._workers[:1]:
            worker.share = items
        while busy := {each.pipe: each for each in self._workers if self._occupy(each, method)}:
            ready = wait(list(busy))
            for worker in (each for pipe, each in busy.items() if pipe in ready):
                yield from self._collect(worker)

    def _start(self, share: list[Item]) -> None:
        # The process inherits the mask, and so leaves Ctrl-C to the parent, which ends it.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            with suppress(OSError):
                self._workers.append(_Worker(self._state, self._call, self._workers))
                self._workers[-1].share = share
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def _occupy(self, worker: _Worker, method: object) -> bool:
        """Give an idle worker a batch, from half of the largest share if its own has run out."""
        if not worker.batch and not worker.share:
            other = max(self._workers, key=lambda each: len(each.share))
            half = len(other.share) // 2
            other.share, worker.share = other.share[:half], other.share[half:]
        if not worker.batch and worker.share:
            size = min(len(worker.share) // _BATCHES_PER_SHARE + 1, _LARGEST_BATCH)
            worker.batch, worker.share = worker.share[:size], worker.share[size:]
            worker.place[0] = 0
            worker.send(method, batch=worker.batch)
        return bool(worker.batch)

    def _collect(self, worker: _Worker) -> list[tuple[Path, Any]]:
        batch, worker.batch = worker.batch, []
        try:
            results = worker.pipe.recv()
        except (EOFError, OSError):
            path, _ = batch.pop(worker.place[0])
            cause = f"cannot process: the worker process died ({worker.stop()})"
            self._workers.remove(worker)
            self._start(batch + worker.share)
            return [(path, SourceError(path, cause))]
        if isinstance(results, Exception):
            raise results
        return [(path, result) for (path, _), result in zip(batch, results, strict=True)]
