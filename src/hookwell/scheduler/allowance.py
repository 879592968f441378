"""Finds out how many requests at once an endpoint can take without slowing down.

That number is the lane's *allowance*. It stays between `INITIAL_CONCURRENCY` and the webhook's
`max_in_flight`, so no measurement, however wrong, can make a lane slower than it began.

The allowance changes in *rounds*. A round times the lane's next attempts, as many as the allowance,
and compares their mean duration with the *baseline*, which is that of the quickest round so far.
Both means are given the benefit of their margin of error, so uneven response times are not mistaken
for a slowdown.

- After a quick round, a lane with a backlog gets twice as much. If it has recently had a slow
  round, it is probably near the endpoint's capacity, so it gets only a quarter more.
- After a slow round, the allowance shrinks in proportion, which empties the endpoint's queue. New
  connections or a stall in Hookwell can explain a mild slowdown, so that must be seen twice.
- If that makes the responses quicker than the baseline, the baseline included a queue too, and the
  allowance shrinks further.
- If it does not make them quicker at all, the load was not the cause. Their duration becomes the
  new baseline.
- If slowdowns keep coming and going whatever the allowance is, response times *wander*. Mild
  slowdowns are then ignored for a while.
- An overloaded endpoint may fail quickly instead of slowing down. So each failure lowers the
  allowance by one, and a round with several failures stops its growth for a while.
"""

import math
from typing import NamedTuple

from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.times import SECOND
from hookwell.domain.webhook.options import INITIAL_CONCURRENCY

_AWAITED_SHARE = 0.9  # A round does not wait for its slowest attempts, which may hang.
_STANDARD_ERRORS = 2  # The margin of error of a round's mean.
# Above these multiples of the baseline, growth is careful, a round is slow, and it is very slow.
_CAREFUL_RATIO, _SLOW_RATIO, _VERY_SLOW_RATIO = 1.1, 1.2, 2.0
_ROUNDING_MS = 2
_FAST_GROWTH, _CAREFUL_GROWTH = 2.0, 1.25
_CAREFUL_ROUNDS = 4  # After a slow round, growth is careful for this many quick ones.
_UNDERSHOOT = 0.9  # The allowance shrinks by a little more than the slowdown, to test the baseline.
_LOWER_RATIO = 0.95  # It shrinks further if the baseline falls below this share of what it was.
_QUICKER_RATIO = 0.75  # A round is quicker if its mean is below this share of the last one.
_LENIENT_SECONDS = 15.0  # For this long, only very slow rounds count if response times wander.
_USABLE_TIMEOUT = 0.8  # Growth must not push an endpoint with a queue beyond this share of it.
_TOLERATED_FAILURES = 0.08  # As a share of a round.
_REST_SECONDS = 5.0  # The time without growth after failures or backpressure.


class _Round:
    """Sums up the attempts of one round. Durations are in milliseconds.

    Attempts join when they start. If they joined when they ended, quick ones would be favoured.
    """

    __slots__ = ("ended", "failed", "in_slots", "longest", "open", "peak", "squares", "total")

    def __init__(self) -> None:
        self.open: set[int] = set()  # Start ids.
        self.peak = 0  # The most attempts that the lane has had open.
        self.ended = self.failed = self.total = self.squares = self.longest = 0
        self.in_slots = 0.0  # Unlike `total`, this includes the time in Hookwell's own queues.

    def add(self, outcome: Outcome, seconds_in_slot: float) -> None:
        duration = outcome.duration_ms
        self.ended += 1
        self.failed += outcome.error is not None
        self.total += duration
        self.squares += duration * duration
        self.longest = max(self.longest, duration)
        self.in_slots += seconds_in_slot * SECOND

    def mean_and_margin(self) -> tuple[float, float]:
        mean = self.total / self.ended
        variance = max(0.0, self.squares / self.ended - mean * mean)
        return mean, _STANDARD_ERRORS * math.sqrt(variance / self.ended)


class _Verdict(NamedTuple):
    """What a round found."""

    mean: float
    slow_rounds: int = 0  # In a row, including this one.
    shrank: bool = False


class Allowance:
    """Times are seconds on the monotonic clock."""

    __slots__ = (
        "_baseline",
        "_careful_rounds",
        "_ceiling",
        "_last",
        "_lenient_until",
        "_rest_until",
        "_round",
        "value",
    )

    def __init__(self, ceiling: int) -> None:
        self._ceiling = ceiling
        self.reset()

    def reset(self) -> None:
        self._baseline = math.inf
        self._careful_rounds = 0
        self._rest_until = self._lenient_until = -math.inf
        self._last = _Verdict(math.inf)
        self._begin_round(INITIAL_CONCURRENCY)

    def limit(self, ceiling: int) -> None:
        if ceiling != self._ceiling:
            self._ceiling = ceiling
            self.reset()

    def note_start(self, start_id: int, in_flight: int) -> None:
        current = self._round
        current.peak = max(current.peak, in_flight)
        if current.ended + len(current.open) < self.value:
            current.open.add(start_id)

    def forget(self, start_id: int) -> None:
        """Frees the place of an attempt that has ended, if it had no outcome to note."""
        self._round.open.discard(start_id)

    def note_outcome(self, start_id: int, outcome: Outcome, seconds_in_slot: float) -> bool:
        """Returns whether the round is complete. The caller must then call `end_round`."""
        current = self._round
        if outcome.error is not None and self.value > INITIAL_CONCURRENCY:
            self.value -= 1
        if start_id in current.open:
            current.open.remove(start_id)
            current.add(outcome, seconds_in_slot)
        return current.ended >= _AWAITED_SHARE * self.value

    def end_round(self, has_backlog: bool, timeout: int, now: float) -> None:
        ended = self._round
        # Allowance that goes unused is given up, because nothing shows that it is still safe.
        value = min(self.value, _FAST_GROWTH * ended.peak)
        if ended.failed > _TOLERATED_FAILURES * ended.ended:
            self._rest(now)
        elif (factor := self._judge(*ended.mean_and_margin(), now)) <= 1:
            value *= factor
        # If attempts spend most of their time waiting for Hookwell, more would only wait too.
        elif has_backlog and now >= self._rest_until and 2 * ended.total >= ended.in_slots:
            factor = min(factor, _USABLE_TIMEOUT * timeout / max(1, ended.longest))
            value = max(value, factor * min(self.value, ended.peak))
        self._begin_round(value)

    def halve(self, now: float) -> None:
        self._rest(now)
        self._begin_round(self.value / 2)

    def _judge(self, mean: float, margin: float, now: float) -> float:
        """Learns from a round's durations, and returns the factor that they allow."""
        last, self._last = self._last, _Verdict(mean)
        quicker = mean < _QUICKER_RATIO * last.mean
        very_slow = self._exceeds(mean - margin, _VERY_SLOW_RATIO)
        if very_slow or (now >= self._lenient_until and self._exceeds(mean - margin, _SLOW_RATIO)):
            # The first slow round may have begun before the slowdown did, so it proves nothing.
            if last.slow_rounds > 1 and not quicker:
                self._baseline, self._careful_rounds = mean + margin, 0
                self._note_wandering(now)
                return 1
            self._careful_rounds, shrinks = _CAREFUL_ROUNDS, very_slow or last.slow_rounds > 0
            self._last = _Verdict(mean, last.slow_rounds + 1, shrinks)
            return max(0.5, _UNDERSHOOT * self._baseline / mean) if shrinks else 1
        if last.shrank and mean + margin < _LOWER_RATIO * self._baseline:
            self._baseline, self._last = mean + margin, _Verdict(mean, shrank=True)
            return 1 / _CAREFUL_GROWTH
        if last.slow_rounds and not last.shrank and mean + 2 * margin < _QUICKER_RATIO * last.mean:
            self._note_wandering(now)
        careful = self._careful_rounds or self._exceeds(mean, _CAREFUL_RATIO)
        self._baseline = min(self._baseline, mean + margin)
        self._careful_rounds = max(0, self._careful_rounds - 1)
        return _CAREFUL_GROWTH if careful else _FAST_GROWTH

    def _note_wandering(self, now: float) -> None:
        again = self._lenient_until > -math.inf
        self._lenient_until = now + _LENIENT_SECONDS if again else now

    def _exceeds(self, duration: float, ratio: float) -> bool:
        return duration > ratio * self._baseline + _ROUNDING_MS

    def _rest(self, now: float) -> None:
        self._rest_until, self._careful_rounds = now + _REST_SECONDS, _CAREFUL_ROUNDS

    def _begin_round(self, value: float) -> None:
        self.value: int = min(max(round(value), INITIAL_CONCURRENCY), self._ceiling)
        self._round = _Round()
