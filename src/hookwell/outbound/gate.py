"""The last check that every request passes just before it is written.

An attempt may wait long for a lookup, a token or a connection. Its request is then written only if
the node has not recalled it, the node's permit has not expired, and its rate limit has room.

A permit is a moment on the monotonic clock. The node extends it each time it has checked the
database for changes, after recalling what those affect. So when the node is frozen or has lost its
database, sending stops without any message having to arrive.

This module has no I/O and is given its clock, so the simulation runs it too.
"""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Container, Mapping

from hookwell.domain.delivery.timing import CATCH_UP
from hookwell.domain.http.send_requests import SendRequest
from hookwell.domain.times import SECOND

# How long an attempt that has started may wait for the gate or the CPU, beyond its `start_by`.
# After that it goes back to the scheduler, so that it does not keep a slot or an old signature.
_EXTRA_WAIT_SECONDS = 2.0
# A rate's second is this long, as requests do not all take the same time to arrive. It is shorter
# than the scheduler's, so requests that had to wait here catch up with those that follow.
_WINDOW_SECONDS = 1.01
_TIMER_SECONDS = 0.001  # the event loop's resolution


class Refused(Exception):
    """The gate did not let a request through, so nothing of it was written."""


class Gated(ABC):
    """An attempt, as the gate knows it."""

    send_request: SendRequest
    recalled = False
    started = False
    seconds_used = 0.0  # of its timeout, when it last began to wait in a queue or here
    has_written = False  # so that its next request is a repeat

    @abstractmethod
    def resume(self) -> None:
        """Its wait at the gate is over, and it should ask to be admitted again."""

    @abstractmethod
    def withdraw(self) -> None:
        """Ends it as not sent, unless it is waiting for the answer to a request."""

    def is_too_late(self, now: float) -> bool:
        extra = _EXTRA_WAIT_SECONDS if self.started else 0
        return now - self.seconds_used > self.send_request.start_by + extra


class _RateLimit:
    """One webhook's. It spaces requests evenly, and lets no second hold more than the rate.

    libcurl cannot hold a request back once it has connected. So a request is admitted before it
    connects, and counts against the limit from then until a second after it is written.
    """

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self.waiting: deque[Gated] = deque()
        self.admitted: set[Gated] = set()
        self.written_at: deque[float] = deque()
        self.has_timer = False
        self._next_at = -math.inf

    def seconds_to_next(self, now: float) -> float:
        """Infinite if that depends on when the admitted requests are written."""
        most, written_at = int(self.rate), self.written_at
        window = _WINDOW_SECONDS * most / self.rate
        while written_at and written_at[0] + window <= now:
            written_at.popleft()
        if len(self.admitted) >= most:
            return math.inf
        excess = len(written_at) + len(self.admitted) - most
        return max(self._next_at, written_at[excess] + window if excess >= 0 else now) - now

    def admit(self, attempt: Gated, now: float) -> None:
        self.admitted.add(attempt)
        self._next_at = max(self._next_at, now - CATCH_UP / SECOND) + 1 / self.rate

    def is_idle(self, now: float) -> bool:
        return self.seconds_to_next(now) <= 0 and not (
            self.waiting or self.admitted or self.written_at
        )


class Gate:
    def __init__(
        self, clock: Callable[[], float], call_later: Callable[[float, Callable[[], None]], object]
    ) -> None:
        self._clock, self._call_later = clock, call_later
        self._open: dict[Gated, None] = {}
        self._permit = -math.inf
        self._ping_permits: Mapping[int, float] = {}
        self._without_permit: dict[Gated, None] = {}
        self._limits: dict[int, _RateLimit] = {}  # by webhook pk

    # What the node says

    def recall(self, keys: Container[int]) -> None:
        """No further request is written for the open attempts with one of these recall keys."""
        recalled = [one for one in self._open if one.send_request.recall_key in keys]
        for attempt in recalled:
            attempt.recalled = True
        for attempt in recalled:
            attempt.withdraw()

    def renew(self, permit: float, ping_permits: Mapping[int, float]) -> None:
        self._permit, self._ping_permits = permit, ping_permits
        for attempt in [one for one in self._without_permit if self.permits(one)]:
            del self._without_permit[attempt]
            attempt.resume()

    # What attempts ask

    def enter(self, attempt: Gated) -> None:
        self._open[attempt] = None

    def permits(self, attempt: Gated) -> bool:
        """Whether it is open, has not been recalled, and has a permit that has not expired."""
        if attempt.recalled or attempt not in self._open:
            return False
        send_request, now = attempt.send_request, self._clock()
        if send_request.ping:
            return now < self._ping_permits.get(send_request.id, -math.inf)
        return now < self._permit or now < send_request.start_by

    def admit(self, attempt: Gated) -> bool:
        """Whether it may connect now. If not, it waits here until it is resumed."""
        if not self.permits(attempt):
            self._without_permit[attempt] = None
            return False
        send_request = attempt.send_request
        if send_request.rate is None:
            return True
        if (limit := self._limits.get(send_request.webhook_pk)) is None:
            limit = self._limits[send_request.webhook_pk] = _RateLimit(send_request.rate)
        if attempt in limit.admitted:
            return True
        limit.rate, now = send_request.rate, self._clock()
        if not limit.waiting and limit.seconds_to_next(now) <= 0:
            limit.admit(attempt, now)
            return True
        # A repeat goes first. If it were sent back to the scheduler, it would never be an attempt.
        limit.waiting.insert(0 if attempt.has_written else len(limit.waiting), attempt)
        self._set_timer(limit, now)
        return False

    def let_through(self, attempt: Gated) -> bool:
        """The last check, for an attempt that was admitted. If it passes, it writes at once."""
        if not self.permits(attempt):
            return False
        attempt.has_written = True
        if attempt.send_request.rate:
            limit, now = self._limits[attempt.send_request.webhook_pk], self._clock()
            limit.admitted.discard(attempt)
            limit.written_at.append(now)
            self._set_timer(limit, now)
        return True

    def leave(self, attempt: Gated) -> None:
        del self._open[attempt]
        if self._without_permit:
            self._without_permit.pop(attempt, None)
        if attempt.send_request.rate and (
            limit := self._limits.get(attempt.send_request.webhook_pk)
        ):
            if attempt in limit.waiting:
                limit.waiting.remove(attempt)
            limit.admitted.discard(attempt)
            self._set_timer(limit, self._clock())

    # Housekeeping

    def review(self) -> None:
        """Call it about once a second. It ends waits that are too long, and forgets idle limits."""
        now = self._clock()
        limited = (attempt for limit in self._limits.values() for attempt in limit.waiting)
        for attempt in [*self._without_permit, *limited]:
            if attempt.is_too_late(now):
                attempt.withdraw()
        self._limits = {pk: one for pk, one in self._limits.items() if not one.is_idle(now)}

    def _set_timer(self, limit: _RateLimit, now: float) -> None:
        if limit.waiting and not limit.has_timer:
            wait = limit.seconds_to_next(now)
            if wait < math.inf:
                limit.has_timer = True
                self._call_later(max(wait, _TIMER_SECONDS), lambda: self._admit_waiting(limit))

    def _admit_waiting(self, limit: _RateLimit) -> None:
        limit.has_timer = False
        while limit.waiting and limit.seconds_to_next(now := self._clock()) <= 0:
            attempt = limit.waiting.popleft()
            limit.admit(attempt, now)
            attempt.resume()
        self._set_timer(limit, self._clock())
