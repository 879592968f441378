"""What the executor is told to send, and what it tells in return."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Generic, TypeVar

import msgspec

from hookwell.domain.endpoints.message import Message


class SendRequest(msgspec.Struct, array_like=True, gc=False):
    """One request to make."""

    id: int
    webhook_pk: int
    message: Message
    now: int  # the time to sign with
    # In seconds on the monotonic clock, which a machine's processes share. Unless the order is a
    # ping, this is also its first permit; see `outbound/gate.py`.
    start_by: float
    timeout: int  # from its start
    priority: float  # of the orders that wait, the lowest starts first
    ping: bool = False
    rate: float | None = None  # the most requests a second that its webhook may get

    @property
    def recall_key(self) -> int:
        """A webhook's deliveries are recalled together, and a ping by its id, which is negative."""
        return self.id if self.ping else self.webhook_pk


class NotSent(msgspec.Struct, array_like=True, tag=True, gc=False):
    """An order that is no attempt. Without a fault, it was recalled or waited too long."""

    fault: str | None = None


T = TypeVar("T")


class SendQueue(Generic[T]):
    """Each order waits with an item of its owner's."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, SendRequest, T]] = []
        self._arrivals = count()

    def __bool__(self) -> bool:
        return bool(self._heap)

    def next_priority(self) -> float:
        return self._heap[0][0]

    def push(self, request: SendRequest, item: T) -> None:
        heappush(self._heap, (request.priority, next(self._arrivals), request, item))

    def pop(self) -> tuple[SendRequest, T]:
        return heappop(self._heap)[2:]

    def remove(self, where: Callable[[SendRequest, T], bool]) -> list[SendRequest]:
        removed = {
            arrival: request for _, arrival, request, item in self._heap if where(request, item)
        }
        if removed:
            self._heap = [entry for entry in self._heap if entry[1] not in removed]
            heapify(self._heap)
        return list(removed.values())
