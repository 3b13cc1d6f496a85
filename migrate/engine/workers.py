"""Spread the work on files over forked processes, where that pays."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from codemods.limits import TOO_DEEP
from codemods.model import SourceError
from migrate.engine.garbage import Collector

if TYPE_CHECKING:
    from migrate.engine.processes import Pool

S = TypeVar("S")
T = TypeVar("T")

_BYTES_PER_WORKER = 50_000
"""With less to do than this, a process costs more than it saves."""
_COLLECTOR = Collector()


def usable_cores() -> int:
    """How many processes can run at once."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Generic[S]):
    """Calls the methods of `state` on files, here or in processes that each hold a copy of it."""

    def __init__(self, state: S, jobs: int, *, isolates: bool = False) -> None:
        """With `isolates`, even little work goes to processes, since it may crash them."""
        self._state = state
        self._jobs = jobs if hasattr(os, "fork") else 1
        self._isolates = isolates
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.close()

    def tell(self, method: Callable[[S, T], None], news: T) -> None:
        """Change the state and all its copies."""
        method(self._state, news)
        if self._pool:
            self._pool.tell(method, news)

    def map(
        self, method: Callable[[S, Path, Any], T], work: Mapping[Path, object]
    ) -> Iterator[tuple[Path, T | SourceError]]:
        """Each file with `method(state, path, work[path])` or its error, in no fixed order."""
        wanted = self._worthwhile(work)
        if wanted and self._pool is None:
            from migrate.engine.processes import Pool  # Small runs need not pay for this import.

            self._pool = Pool(self._state, attempt)
        left = dict(work)
        if self._pool:
            for path, result in self._pool.map(method, [*work.items()], wanted):
                del left[path]
                yield path, result
        for path, argument in left.items():  # Also if the system grants no process.
            yield path, attempt(method, self._state, path, argument)

    def _worthwhile(self, paths: Mapping[Path, object]) -> int:
        """How many processes to have for these files."""
        most = min(self._jobs, len(paths))
        if self._jobs == 1 or not paths:
            return 0
        size = 0
        for path in paths:
            with suppress(OSError):
                size += os.path.getsize(path)
            if size >= most * _BYTES_PER_WORKER:
                break
        count = min(most, size // _BYTES_PER_WORKER)
        return count if count > 1 else int(self._isolates)


def attempt(
    method: Callable[[S, Path, Any], T], state: S, path: Path, argument: object
) -> T | SourceError:
    """The method's result, or the error that concerns this file alone."""
    _COLLECTOR.run()
    try:
        return method(state, path, argument)
    except SourceError as error:
        return SourceError(error.path, error.cause, error.line)  # Without the frames.
    except RecursionError:
        return SourceError(path, TOO_DEEP)
    except MemoryError:
        return SourceError(path, "cannot process: out of memory")
