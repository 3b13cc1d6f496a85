"""A memo of bounded size."""

from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Keeps the values that were used last, up to a total weight. The very last always stays."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._items: OrderedDict[K, tuple[V, int]] = OrderedDict()

    def get(self, key: K) -> V | None:
        """The value, if it is still kept."""
        item = self._items.get(key)
        if item is None:
            return None
        self._items.move_to_end(key)
        return item[0]

    def shrink(self, less: int) -> None:
        """Lower the capacity. The next `add` makes room for that."""
        self._room -= less

    def grow(self, key: K, more: int) -> None:
        """Add to the weight of a value, if it is still kept. The next `add` makes room for that."""
        if item := self._items.get(key):
            self._items[key] = item[0], item[1] + more
            self._room -= more

    def add(self, key: K, value: V, weight: int) -> list[tuple[K, V]]:
        """Keep a value that is not kept yet, and return those that made room for it."""
        self._items[key] = value, weight
        self._room -= weight
        dropped = []
        while self._room < 0 and len(self._items) > 1:
            old_key, (old, old_weight) = self._items.popitem(last=False)
            self._room += old_weight
            dropped.append((old_key, old))
        return dropped
