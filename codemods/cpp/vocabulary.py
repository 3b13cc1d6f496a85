"""Where each word of a file stands, for questions that are asked once for every site."""

import re
from collections import defaultdict
from collections.abc import Sequence

_WORD = re.compile(r"\w+")
_SEARCHES = 50
"""Listing all words costs about as much as this many searches for one."""


class Vocabulary:
    """The first few words are searched for. After that, all are listed in one pass."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._offsets: dict[str, list[int]] = defaultdict(list)
        self._is_complete = False

    def __getitem__(self, word: str) -> Sequence[int]:
        """The offsets at which it starts as a whole word, in order."""
        if not self._is_complete and word not in self._offsets:
            if len(self._offsets) < _SEARCHES:
                self._offsets[word] = self._search(word)
            else:
                self._list_all()
        return self._offsets.get(word, ())

    def _search(self, word: str) -> list[int]:
        if word not in self._code or not _WORD.fullmatch(word):
            return []
        return [each.start() for each in re.finditer(rf"{word}\b(?<!\w{word})", self._code)]

    def _list_all(self) -> None:
        self._offsets.clear()
        for match in _WORD.finditer(self._code):
            self._offsets[match[0]].append(match.start())
        self._is_complete = True
