"""Ends a transfer at its deadline, or when the answer's body lags behind its status."""

import math
import time
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Protocol

from hookwell.outbound.timing import Alarm, TimeSlice

_LOOK_SECONDS = 0.25


class Watched(Protocol):
    deadline: float
    timed_out: bool

    def status_so_far(self) -> int | None: ...

    def patience(self, status: int) -> float:
        """For how many seconds the body is worth waiting, once the status has been seen."""

    def cut_short(self) -> None: ...


class Deadlines:
    """Most transfers are over before anyone need look, so they are only noted until then."""

    def __init__(self, catch_up: Callable[[], float]) -> None:
        self._catch_up = catch_up
        self._young: set[Watched] = set()
        self._young_until = math.inf
        self._waited: dict[Watched, float] = {}  # for the body, by each of the older ones
        self._looks: list[tuple[float, int, Watched]] = []  # a heap
        self._numbers = count()
        self._alarm = Alarm(self._look_at_those_due)

    def begin(self, watched: Watched) -> None:
        now = time.monotonic()
        if watched.deadline - now <= _LOOK_SECONDS:
            self._look_later(watched, now)
            self._alarm.ring_by(watched.deadline)
            return
        self._young.add(watched)
        if self._young_until == math.inf:
            self._young_until = now + _LOOK_SECONDS
            self._alarm.ring_by(self._young_until)

    def end(self, watched: Watched) -> None:
        self._young.discard(watched)
        self._waited.pop(watched, None)

    def close(self) -> None:
        self._alarm.cancel()

    def _look_at_those_due(self) -> None:
        now, looks = time.monotonic(), self._looks
        if now >= self._young_until:
            self._young_until = math.inf
            while self._young:
                self._look_later(self._young.pop(), now)
        if looks and looks[0][0] <= now:
            # An answer may be waiting in a socket, and that delay is not the endpoint's.
            served_until, time_slice = self._catch_up(), TimeSlice()
            while looks and looks[0][0] <= served_until and not time_slice.is_over():
                if (watched := heappop(looks)[2]) in self._waited:
                    self._look(watched, now, overdue=served_until >= watched.deadline)
        self._alarm.ring_by(min(self._young_until, looks[0][0] if looks else math.inf))

    def _look_later(self, watched: Watched, now: float, waited: float = 0) -> None:
        self._waited[watched] = waited
        look_at = min(now + _LOOK_SECONDS, watched.deadline)
        heappush(self._looks, (look_at, next(self._numbers), watched))

    def _look(self, watched: Watched, now: float, *, overdue: bool) -> None:
        status, waited = watched.status_so_far(), self._waited[watched]
        if overdue or (status is not None and waited >= watched.patience(status)):
            watched.timed_out = status is None
            watched.cut_short()
        else:
            self._look_later(watched, now, 0 if status is None else waited + _LOOK_SECONDS)
