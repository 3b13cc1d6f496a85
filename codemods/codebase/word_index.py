"""Which files may hold a word, so that many searches do not each read all of them."""

import string
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path

from codemods.model import SourceError

_BUCKETS = 2**16
_WORD_BYTES = frozenset((string.ascii_letters + string.digits + "_").encode())
_BLANK_OTHER_BYTES = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def ascii_words(data: bytes) -> list[bytes]:
    """The runs of ASCII letters, digits and underscores."""
    return data.translate(_BLANK_OTHER_BYTES).split()


def _buckets(text: str) -> set[int]:
    return {hash(word) % _BUCKETS for word in set(ascii_words(text.encode("ascii", "replace")))}


class WordIndex:
    """Lists files by the hashes of their words, in two bytes for each word of each file."""

    def __init__(self, paths: Iterable[Path], text: Callable[[Path], str]) -> None:
        self._paths = list(paths)
        self._numbers = [array("H" if len(self._paths) <= 2**16 else "I") for _ in range(_BUCKETS)]
        self._unreadable: list[int] = []
        for number, path in enumerate(self._paths):
            try:
                for bucket in _buckets(text(path)):
                    self._numbers[bucket].append(number)
            except SourceError:
                self._unreadable.append(number)

    def candidates(self, words: Iterable[str]) -> list[Path]:
        """In order, the files that hold one of the words or are unreadable, and a few more."""
        numbers = set(self._unreadable)
        for word in words:
            lists = sorted((self._numbers[bucket] for bucket in _buckets(word)), key=len)
            numbers.update(lists[0] if lists else range(len(self._paths)))
        return [self._paths[number] for number in sorted(numbers)]
