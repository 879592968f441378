"""A cache with a limited size, for hot paths."""

from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class BoundedCache(Generic[K, V]):
    """Maps keys to values, and evicts the entries that were stored longest ago when it is full.

    `get` is the `get` of a plain dict, so reading costs nothing extra, and does not protect an
    entry from eviction. To protect an entry, `put` it again.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._values: dict[K, V] = {}
        self._sizes = OrderedDict[K, int]()  # the oldest entry is first
        self._total_size = 0
        self.get = self._values.get

    def __len__(self) -> int:
        return len(self._values)

    def put(self, key: K, value: V, size: int = 1) -> None:
        """Stores a value, even one that is larger than the capacity. `size` is in the same unit."""
        self.discard(key)
        while self._sizes and self._total_size + size > self._capacity:
            oldest, freed = self._sizes.popitem(last=False)
            self._values.pop(oldest, None)
            self._total_size -= freed
        self._values[key], self._sizes[key] = value, size
        self._total_size += size

    def discard(self, key: K) -> None:
        self._values.pop(key, None)
        freed = self._sizes.pop(key, 0)
        self._total_size -= freed

    def clear(self) -> None:
        self._values.clear()
        self._sizes.clear()
        self._total_size = 0
