"""Adapts a lane's concurrency and rate to what its endpoint can handle.

*Concurrency* is the number of attempts that the lane may have open. It is the lane's allowance (see
`allowance.py`), except after timeouts. A timeout halves it, or sets it to one if every attempt that
ended meanwhile also timed out. A dead endpoint therefore uses only one slot. Each attempt that does
not time out raises it by one again.

*Backpressure* is an endpoint's request for fewer attempts. It sets the lane's rate to nine tenths
of the rate that the endpoint has accepted since the previous backpressure. Successes then raise the
rate by 5% a second. If the webhook also has a `rate_limit`, the lower rate applies. Backpressure
also halves the allowance.

The concurrency and the rate are saved in the lane's row, so that its next owner starts from them.
The allowance is not, so each owner has to earn more than `INITIAL_CONCURRENCY` anew.
"""

import math

from hookwell.domain.delivery.cycles import SavedLimits
from hookwell.domain.delivery.timing import CATCH_UP, LONGEST_GAP, ClockReading
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.times import MINUTE, SECOND
from hookwell.domain.webhook.options import INITIAL_CONCURRENCY, MAX_IN_FLIGHT
from hookwell.scheduler.allowance import Allowance

# The longest time for which an endpoint can stop its whole lane.
LONGEST_BACKPRESSURE = MINUTE

# After backpressure, the rate starts at this fraction of the accepted rate. Each success adds one
# step, which amounts to 5% a second. Above the highest rate, the limit is removed.
_BACK_OFF = 0.9
_STEP = 0.05
_LOWEST_RATE, _HIGHEST_RATE = 1.0, 1000.0
_MEASURED_SECONDS = 20.0


class LaneLimits:
    __slots__ = (
        "_asked_until",
        "_backpressure_at",
        "_counting_since",
        "_next_start_at",
        "_rate_limit",
        "_responded_at",
        "_successes",
        "allowance",
        "backpressure_rate",
        "concurrency",
        "rate",
    )

    def __init__(self, saved: SavedLimits, now: ClockReading) -> None:
        self.allowance = Allowance(MAX_IN_FLIGHT)
        self.concurrency = min(saved.concurrency, self.allowance.value)
        self._next_start_at = float(saved.next_start_at)
        self._asked_until = 0  # The end of the last wait that the endpoint asked for.
        self._rate_limit: float | None = None
        self._responded_at = self._backpressure_at = -math.inf
        # The successes since the last backpressure, which measure the rate that it accepts.
        self._successes, self._counting_since = 0.0, now.monotonic
        forgotten = now.wall > saved.next_start_at + LONGEST_BACKPRESSURE
        self._set_backpressure(None if forgotten else saved.backpressure_rate)

    def saved(self, lags: bool) -> SavedLimits:
        next_start_at = math.ceil(self._next_start_at)
        return SavedLimits(self.concurrency, next_start_at, self.backpressure_rate, lags)

    def differs_from(self, saved: SavedLimits) -> bool:
        """Returns whether the limits have changed enough to be worth saving."""
        if (self.concurrency == 1) != (saved.concurrency == 1):
            return True
        # The reason that the API gives for a lag depends on the concurrency.
        shown = max(saved.concurrency, INITIAL_CONCURRENCY)
        if saved.lags and abs(max(self.concurrency, INITIAL_CONCURRENCY) - shown) > shown / 4:
            return True
        if self.backpressure_rate is None or saved.backpressure_rate is None:
            return self.backpressure_rate != saved.backpressure_rate
        return self._next_start_at > saved.next_start_at + LONGEST_GAP

    def limit(self, max_in_flight: int, rate_limit: float | None) -> None:
        """Applies the webhook's own limits."""
        self.allowance.limit(max_in_flight)
        self.concurrency, self._rate_limit = min(self.concurrency, self.allowance.value), rate_limit
        self._set_backpressure(self.backpressure_rate)

    def reset(self) -> None:
        """Forgets all that was learned about the endpoint."""
        self.allowance.reset()
        self.concurrency = self.allowance.value
        self._set_backpressure(None)

    def wait(self, wall: int) -> float:
        """Returns the milliseconds until the next attempt may start."""
        if self.rate is None:
            return 0
        # Any later time came from a clock that was ahead: another node's, or this node's before it
        # was set back.
        longest = LONGEST_GAP if self.backpressure_rate is None else LONGEST_BACKPRESSURE
        self._next_start_at = min(self._next_start_at, wall + longest)
        return self._next_start_at - wall

    def note_start(self, wall: int) -> None:
        if self.rate is not None:
            earliest = max(self._next_start_at, wall - CATCH_UP)
            self._next_start_at = earliest + LONGEST_GAP / self.rate

    def undo_start(self) -> None:
        if self.rate is not None:
            earlier = self._next_start_at - LONGEST_GAP / self.rate
            self._next_start_at = max(earlier, min(self._asked_until, self._next_start_at))

    def note_outcome(self, outcome: Outcome, started: float, now: ClockReading) -> None:
        if not outcome.timed_out:
            self._responded_at = now.monotonic
            self.concurrency += 1
        elif self._responded_at < started:
            self.concurrency = 1
            self.allowance.reset()
        else:
            self.concurrency = max(1, self.concurrency // 2)
        if outcome.throttled:
            self._slow_down(min(outcome.retry_after, LONGEST_BACKPRESSURE), started, now)
        elif outcome.error is None:
            self._speed_up(now)
        self.concurrency = min(self.concurrency, self.allowance.value)

    def end_round(self, has_backlog: bool, timeout: int, now: ClockReading) -> None:
        """Ends the allowance's round, and moves the concurrency with the allowance."""
        before = self.allowance.value
        self.allowance.end_round(has_backlog, timeout, now.monotonic)
        after = self.allowance.value
        self.concurrency = min(self.concurrency + max(0, after - before), after)

    def _slow_down(self, wait: int, started: float, now: ClockReading) -> None:
        # An attempt that was already in flight at the last backpressure says nothing about the new
        # rate.
        if started > self._backpressure_at or self.backpressure_rate is None:
            seconds = max(1.0, now.monotonic - self._counting_since + wait / SECOND)
            rate = min(self._successes / seconds, _HIGHEST_RATE)
            if before := self.backpressure_rate:
                rate = min(max(rate, before / 2), before)
            self._set_backpressure(max(_LOWEST_RATE, _BACK_OFF * rate))
            self._backpressure_at = now.monotonic
            self.allowance.halve(now.monotonic)
            self._successes, self._counting_since = 0, now.monotonic + wait / SECOND
        self._asked_until = max(self._asked_until, now.wall + wait)
        self._next_start_at = max(self._next_start_at, now.wall + wait)

    def _speed_up(self, now: ClockReading) -> None:
        self._successes += 1
        if (seconds := now.monotonic - self._counting_since) > _MEASURED_SECONDS:
            self._successes, self._counting_since = self._successes / 2, now.monotonic - seconds / 2
        if self.backpressure_rate is not None and now.monotonic >= self._counting_since:
            rate = self.backpressure_rate + _STEP
            self._set_backpressure(rate if rate <= _HIGHEST_RATE else None)

    def _set_backpressure(self, rate: float | None) -> None:
        self.backpressure_rate = rate
        self.rate: float | None = min(filter(None, (rate, self._rate_limit)), default=None)
