"""A mapping that is filled as it is read."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

N = TypeVar("N")


class Lookup(Mapping[str, list[N]]):
    """Lists by their word, each made when it is first asked for. An empty one is absent."""

    def __init__(self, find: Callable[[str], list[N]], words: Callable[[], Iterator[str]]) -> None:
        self._find = find
        self._words = words
        self._found: dict[str, list[N]] = {}

    def __getitem__(self, word: str) -> list[N]:
        if word not in self._found:
            self._found[word] = self._find(word)
        if not self._found[word]:
            raise KeyError(word)
        return self._found[word]

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, self._words())

    def __len__(self) -> int:
        return sum(1 for _ in self)
