"""Orders that wait, lowest priority first, and otherwise in the order in which they came."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Generic, TypeVar

from hookwell.domain.http.orders import Order

T = TypeVar("T")


class OrderQueue(Generic[T]):
    """Each order waits with an item of its owner's."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Order, T]] = []
        self._arrivals = count()

    def __bool__(self) -> bool:
        return bool(self._heap)

    def next_priority(self) -> float:
        return self._heap[0][0]

    def push(self, order: Order, item: T) -> None:
        heappush(self._heap, (order.priority, next(self._arrivals), order, item))

    def pop(self) -> tuple[Order, T]:
        return heappop(self._heap)[2:]

    def remove(self, where: Callable[[Order, T], bool]) -> list[Order]:
        removed = {arrival: order for _, arrival, order, item in self._heap if where(order, item)}
        if removed:
            self._heap = [entry for entry in self._heap if entry[1] not in removed]
            heapify(self._heap)
        return list(removed.values())
