"""Keeps the program's fork handlers from hearing of the probe's forks."""

from __future__ import annotations

import os
from _thread import get_ident
from typing import Any, Callable

_forking: set[int] = set()


def guard_handlers() -> None:
    """Make the handlers that are registered from now on ignore `unnoticed_fork`."""
    register = os.register_at_fork

    def register_at_fork(**handlers: Any) -> None:
        register(**{when: _guarded(f) if callable(f) else f for when, f in handlers.items()})

    os.register_at_fork = register_at_fork


def _guarded(handler: Callable[[], object]) -> Callable[[], object]:
    return lambda: get_ident() in _forking or handler()


def unnoticed_fork(fork: Callable[[], int] = os.fork) -> int:
    """Fork, with the function that `os` had before the program could replace it."""
    _forking.add(get_ident())
    try:
        return fork()
    finally:
        _forking.discard(get_ident())
