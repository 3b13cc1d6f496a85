"""A progress bar for long steps, on a terminal only."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from migrate.report.terminal import Terminal

_PATIENCE_SECONDS = 0.3


def track(console: Terminal, paths: Sequence[Path], label: str) -> Iterator[Path]:
    """Yield the paths. Once that has taken a noticeable time, show how far it is."""
    deadline = time.monotonic() + _PATIENCE_SECONDS if console.can_animate else float("inf")
    for done, path in enumerate(paths):
        if time.monotonic() > deadline:
            from rich import progress  # Quick runs need not pay for this import.

            rest = paths[done:]
            yield from progress.track(
                rest, label, total=len(paths), completed=done, console=console, transient=True
            )
            return
        yield path
