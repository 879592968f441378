"""Send requests, which tell the executor what to send, and the queue in which they wait."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Generic, TypeVar

import msgspec

from hookwell.domain.endpoints.message import Message


class SendRequest(msgspec.Struct, array_like=True, gc=False):
    """One attempt or ping for the executor to make. It gets exactly one result."""

    id: int
    webhook_pk: int
    message: Message
    now: int  # the timestamp for the signature
    # The latest time at which the request may start, in seconds on the monotonic clock, which all
    # of a machine's processes share. Except for a ping, this is also the request's first permit
    # (see `outbound/gate.py`).
    start_by: float
    timeout: int  # in milliseconds, from the start of the attempt
    priority: float  # the waiting request with the lowest value starts first
    ping: bool = False
    rate: float | None = None  # the webhook's rate limit, in requests per second

    @property
    def recall_key(self) -> int:
        """The key that recalls this request: its webhook's pk, or for a ping its negative id."""
        return self.id if self.ping else self.webhook_pk


class NotSent(msgspec.Struct, array_like=True, tag=True, gc=False):
    """The result of a send request that does not count as an attempt.

    `fault` describes a failure on Hookwell's side. Without one, the request was recalled or waited
    too long.
    """

    fault: str | None = None


T = TypeVar("T")


class SendQueue(Generic[T]):
    """A priority queue of send requests, each with an item that the caller chooses.

    The lowest priority value comes first. Equal priorities keep their order of arrival.
    """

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
