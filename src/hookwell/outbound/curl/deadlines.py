"""Ends a transfer at its deadline, or when the response body is slow to follow the status.

A transfer is ended as late only after every socket that was ready by its deadline has been served.
A response that is waiting for our CPU is not the endpoint's fault.
"""

import math
import time
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Protocol

from hookwell.outbound.timing import Alarm, TimeSlice

_CHECK_SECONDS = 0.25


class TimedTransfer(Protocol):
    deadline: float
    timed_out: bool

    def status_so_far(self) -> int | None: ...

    def body_wait_seconds(self, status: int) -> float:
        """Returns how long to wait for the body after this status has arrived."""

    def cut_short(self) -> None: ...


class Deadlines:
    """Checks each running transfer four times a second, and at its deadline.

    Most transfers end before their first check. So a new transfer is only added to a set, and moves
    to the heap of scheduled checks if it is still running when the alarm fires.
    """

    def __init__(self, catch_up: Callable[[], float]) -> None:
        self._catch_up = catch_up
        self._recent: set[TimedTransfer] = set()
        self._recent_until = math.inf
        # Seconds that each older transfer has waited for its body.
        self._waited: dict[TimedTransfer, float] = {}
        self._checks: list[tuple[float, int, TimedTransfer]] = []  # a heap, by time
        self._numbers = count()
        self._alarm = Alarm(self._check_due)

    def begin(self, transfer: TimedTransfer) -> None:
        now = time.monotonic()
        if transfer.deadline - now <= _CHECK_SECONDS:
            self._check_later(transfer, now)
            self._alarm.fire_by(transfer.deadline)
            return
        self._recent.add(transfer)
        if self._recent_until == math.inf:
            self._recent_until = now + _CHECK_SECONDS
            self._alarm.fire_by(self._recent_until)

    def end(self, transfer: TimedTransfer) -> None:
        self._recent.discard(transfer)
        self._waited.pop(transfer, None)

    def close(self) -> None:
        self._alarm.cancel()

    def _check_due(self) -> None:
        now, checks = time.monotonic(), self._checks
        if now >= self._recent_until:
            self._recent_until = math.inf
            while self._recent:
                self._check_later(self._recent.pop(), now)
        if checks and checks[0][0] <= now:
            # First serve the sockets, because a response may be waiting in one of them.
            served_until, time_slice = self._catch_up(), TimeSlice()
            while checks and checks[0][0] <= served_until and not time_slice.is_over():
                if (transfer := heappop(checks)[2]) in self._waited:
                    self._check(transfer, now, overdue=served_until >= transfer.deadline)
        self._alarm.fire_by(min(self._recent_until, checks[0][0] if checks else math.inf))

    def _check_later(self, transfer: TimedTransfer, now: float, waited: float = 0) -> None:
        self._waited[transfer] = waited
        check_at = min(now + _CHECK_SECONDS, transfer.deadline)
        heappush(self._checks, (check_at, next(self._numbers), transfer))

    def _check(self, transfer: TimedTransfer, now: float, *, overdue: bool) -> None:
        status, waited = transfer.status_so_far(), self._waited[transfer]
        if overdue or (status is not None and waited >= transfer.body_wait_seconds(status)):
            transfer.timed_out = status is None
            transfer.cut_short()
        else:
            self._check_later(transfer, now, 0 if status is None else waited + _CHECK_SECONDS)
