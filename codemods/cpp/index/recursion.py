"""Stop questions that depend on their own answer."""

from collections.abc import Callable, Hashable
from typing import TypeVar

T = TypeVar("T")

_DEEPEST = 50


class Guard:
    """Code that does not compile can hold cycles, and valid templates recurse."""

    def __init__(self) -> None:
        self._open: set[Hashable] = set()

    def run(self, question: Hashable, compute: Callable[[], T], unknown: T) -> T:
        """`compute()`, or `unknown` if the question is being answered or too many others are."""
        if question in self._open or len(self._open) >= _DEEPEST:
            return unknown
        self._open.add(question)
        try:
            return compute()
        finally:
            self._open.remove(question)
