"""A progress bar for long steps, on a terminal only."""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console

_PATIENCE_SECONDS = 0.3


def track(paths: Sequence[Path], label: str) -> Iterator[Path]:
    """Yield the paths. Once that has taken a noticeable time, show on stderr how far it is."""
    deadline = time.monotonic() + _PATIENCE_SECONDS if sys.stderr.isatty() else float("inf")
    for done, path in enumerate(paths):
        if time.monotonic() > deadline:
            from rich import progress  # Quick runs need not pay for this import.

            console = Console(stderr=True)
            rest = paths[done:]
            yield from progress.track(
                rest, label, total=len(paths), completed=done, console=console, transient=True
            )
            return
        yield path
