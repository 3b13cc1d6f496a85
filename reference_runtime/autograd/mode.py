"""Whether operations are being recorded. Each thread has its own setting."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class _State(threading.local):
    enabled = True


state = _State()


def is_grad_enabled() -> bool:
    """Return whether operations are being recorded."""
    return state.enabled


class _Mode:
    """A context manager and decorator that holds the setting at one value."""

    _value: bool

    def __new__(cls, function: Any = None) -> Any:
        self = super().__new__(cls)
        self._previous = []
        return self(function) if callable(function) else self

    _previous: list[bool]

    def __enter__(self) -> None:
        self._previous.append(state.enabled)
        state.enabled = self._value

    def __exit__(self, *exception: object) -> None:
        state.enabled = self._previous.pop()

    def __call__(self, function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
            with set_grad_enabled(self._value):
                return function(*args, **kwargs)

        return wrapper


class no_grad(_Mode):
    """Record nothing."""

    _value = False


class enable_grad(_Mode):
    """Record again, inside `no_grad`."""

    _value = True


class set_grad_enabled(_Mode):
    """Turn recording on or off at once. As a context manager, restore it afterwards."""

    def __init__(self, mode: bool) -> None:
        self._value = mode
        super().__enter__()

    def __enter__(self) -> None:
        state.enabled = self._value

    def __call__(self, function: Callable[P, T]) -> Callable[P, T]:
        self.__exit__()
        return super().__call__(function)
