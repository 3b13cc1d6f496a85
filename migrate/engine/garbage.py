"""Free syntax trees between files. They hold cycles, so that counting references does not."""

import gc

_FIRST = 200_000
"""A short run need not collect at all. This must be below the interpreter's own threshold."""
_YOUNG = 5_000
"""Objects are quickest to collect while they are still in the processor's cache."""
_OLD = 600_000


class Collector:
    """Collects what the last files left, and everything once enough has survived that."""

    def __init__(self) -> None:
        self._survivors = 0
        self._limit = _FIRST

    def run(self) -> None:
        """Collect, if it is worth it."""
        young = gc.get_count()[0]
        if young > self._limit:
            self._limit = _YOUNG
            self._survivors += max(young - gc.collect(0), 0)
        if self._survivors > _OLD:
            gc.collect()
            self._survivors = 0
