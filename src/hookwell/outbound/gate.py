"""The gate: the last check that every request passes, just before its first byte is written.

An attempt can wait for seconds for a DNS lookup, a token or a connection, and its webhook can
change in that time. So libcurl's pre-request callback, which runs after the TLS handshake, asks the
gate. That includes repeats, pings and requests for OAuth2 tokens. An attempt that does not pass
comes back as `NotSent`. The gate requires three things:

- The attempt was not recalled. The scheduler *recalls* a webhook when it is edited, paused or put
  on hold, when its endpoint asks for backpressure, or when one of its deliveries is cancelled or
  erased. That ends all of its attempts that have no request open. The scheduler starts again those
  that are still wanted, and they share any token fetch that is running.
- The node's *permit* has not expired. A permit is a time on the monotonic clock. The node extends
  it each time it has checked the database for changes, and sends any recalls ahead of it on the
  same socket. A node that is frozen or has lost its database extends nothing, so sending stops
  without a message having to arrive. Each ping has its own permit.
- The webhook's rate limit has room (see `_RateLimit`).

The gate is asked twice: `admit` before the attempt connects, and `let_through` before it writes. An
attempt that is not admitted waits at the gate, for about three seconds at most.

This module has no I/O and is given its clock, so the simulation tests run it too.
"""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Container, Mapping

from hookwell.domain.delivery.timing import CATCH_UP
from hookwell.domain.http.send_requests import SendRequest
from hookwell.domain.times import SECOND

# How long after its `start_by` a started attempt may still wait for the gate or the CPU. After that
# it goes back to the scheduler, so that it does not occupy a slot or send an old signature.
_EXTRA_WAIT_SECONDS = 2.0
# The window for a rate limit is slightly over a second, because requests take different times to
# arrive. It is shorter than the scheduler's window, so a backlog at the gate shrinks.
_WINDOW_SECONDS = 1.01
_TIMER_SECONDS = 0.001  # the event loop's resolution


class StoppedByGate(Exception):
    """The gate did not let a request through, so none of it was written."""


class GatedAttempt(ABC):
    """The part of an attempt that the gate uses."""

    send_request: SendRequest
    recalled = False
    started = False
    seconds_used = 0.0  # how much of its timeout was used when it last began to wait
    has_written = False  # if so, its next request is a repeat

    @abstractmethod
    def resume(self) -> None:
        """Is called when the wait at the gate is over. The attempt should call `admit` again."""

    @abstractmethod
    def withdraw(self) -> None:
        """Ends the attempt as not sent, unless it is waiting for the response to a request."""

    def is_too_late(self, now: float) -> bool:
        extra = _EXTRA_WAIT_SECONDS if self.started else 0
        return now - self.seconds_used > self.send_request.start_by + extra


class _RateLimit:
    """Spaces one webhook's requests evenly, and keeps each second within the rate limit.

    libcurl cannot delay a request once it has connected. So a request is admitted before it
    connects, and counts against the limit from then until a second after it is written.
    """

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self.waiting: deque[GatedAttempt] = deque()
        self.admitted: set[GatedAttempt] = set()
        self.written_at: deque[float] = deque()
        self.has_timer = False
        self._next_at = -math.inf

    def seconds_to_next(self, now: float) -> float:
        """Returns the time until the next request can be admitted.

        The result is infinite while it depends on when the admitted requests are written.
        """
        maximum, written_at = int(self.rate), self.written_at
        window = _WINDOW_SECONDS * maximum / self.rate
        while written_at and written_at[0] + window <= now:
            written_at.popleft()
        if len(self.admitted) >= maximum:
            return math.inf
        excess = len(written_at) + len(self.admitted) - maximum
        return max(self._next_at, written_at[excess] + window if excess >= 0 else now) - now

    def admit(self, attempt: GatedAttempt, now: float) -> None:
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
        self._open: dict[GatedAttempt, None] = {}
        self._permit = -math.inf
        self._ping_permits: Mapping[int, float] = {}
        self._without_permit: dict[GatedAttempt, None] = {}
        self._limits: dict[int, _RateLimit] = {}  # by webhook pk

    # Commands from the node

    def recall(self, keys: Container[int]) -> None:
        """Stops all further requests of the open attempts that have one of these recall keys."""
        recalled = [one for one in self._open if one.send_request.recall_key in keys]
        for attempt in recalled:
            attempt.recalled = True
        for attempt in recalled:
            attempt.withdraw()

    def renew(self, permit: float, ping_permits: Mapping[int, float]) -> None:
        """Stores new permits, and resumes the attempts that were waiting for them."""
        self._permit, self._ping_permits = permit, ping_permits
        for attempt in [one for one in self._without_permit if self.permits(one)]:
            del self._without_permit[attempt]
            attempt.resume()

    # Calls from attempts

    def enter(self, attempt: GatedAttempt) -> None:
        self._open[attempt] = None

    def permits(self, attempt: GatedAttempt) -> bool:
        """Returns whether the attempt is open, is not recalled, and has an unexpired permit."""
        if attempt.recalled or attempt not in self._open:
            return False
        send_request, now = attempt.send_request, self._clock()
        if send_request.ping:
            return now < self._ping_permits.get(send_request.id, -math.inf)
        return now < self._permit or now < send_request.start_by

    def admit(self, attempt: GatedAttempt) -> bool:
        """Returns whether the attempt may connect. If not, it waits here until it is resumed."""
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
        # A repeat goes first. If it waited too long and went back to the scheduler, the request
        # that it has already written would never be recorded as an attempt.
        limit.waiting.insert(0 if attempt.has_written else len(limit.waiting), attempt)
        self._set_timer(limit, now)
        return False

    def let_through(self, attempt: GatedAttempt) -> bool:
        """Returns whether an admitted attempt may write its request, which it must do at once."""
        if not self.permits(attempt):
            return False
        attempt.has_written = True
        if attempt.send_request.rate:
            limit, now = self._limits[attempt.send_request.webhook_pk], self._clock()
            limit.admitted.discard(attempt)
            limit.written_at.append(now)
            self._set_timer(limit, now)
        return True

    def leave(self, attempt: GatedAttempt) -> None:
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
        """Ends waits that are too long, and forgets idle rate limits. Call it once a second."""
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
