"""Counts attempts: in memory for the metrics, and by period for the charts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.http.outcomes import Filtered, Outcome
from hookwell.domain.times import DAY

LONGEST_CHART = 31 * DAY
EXPIRED = "expired"
OUTCOMES = ("success", "error_status", "timeout", "no_answer", EXPIRED)


class Histogram:
    """A histogram of milliseconds. Each bucket and the sum are separate counters."""

    def __init__(self, name: str, *bounds: int) -> None:
        self.bounds = bounds
        self.sum = f"{name} sum"
        self._buckets = [f"{name} {bound}" for bound in (*bounds, "more")]

    def observe(self, counts: Counter[str], values: list[int]) -> None:
        counts.update([self._buckets[bisect_left(self.bounds, value)] for value in values])
        counts[self.sum] += sum(values)

    def cumulative(self, totals: Mapping[str, int]) -> list[int]:
        return list(accumulate(totals.get(bucket, 0) for bucket in self._buckets))


DURATION = Histogram("duration", 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000)
FIRST_DELAY = Histogram("delay", 5, 10, 25, 50, 100, 250, 1000, 5000, 30_000, 300_000, 3_600_000)


class Delays(NamedTuple):
    """How long the oldest due delivery has waited because of Hookwell, and because of endpoints."""

    own: int
    endpoint: int


class Meter:
    """What this process has counted since it last added its counts to the database."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def attempts(self, made: Iterable[Attempt]) -> None:
        outcomes, waits = [], []
        for attempt in made:
            if isinstance(attempt.outcome, Filtered):
                continue
            outcomes.append(attempt.outcome)
            if attempt.waited is not None:
                waits.append(attempt.waited)
        self.counts.update([f"attempts {_kind(outcome)}" for outcome in outcomes])
        DURATION.observe(self.counts, [outcome.duration_ms for outcome in outcomes])
        FIRST_DELAY.observe(self.counts, waits)

    def take(self) -> Counter[str]:
        """Returns the counts, and starts again from zero."""
        taken, self.counts = +self.counts, Counter()
        return taken


def _kind(outcome: Outcome) -> str:
    if outcome.error is None:
        return "success"
    if outcome.responded:
        return "error_status"
    return "timeout" if outcome.timed_out else "no_answer"


class AttemptCounts(NamedTuple):
    """The attempts in the period that begins at `start`."""

    start: int
    succeeded: int = 0
    failed: int = 0

    @property
    def total(self) -> int:
        return self.succeeded + self.failed


class ChartRange(NamedTuple):
    """A chart's time range: `steps` bars of length `step`. The last bar contains the present."""

    step: int
    steps: int

    def start(self, now: int, grain: int) -> int:
        return now - now % grain + grain - self.step * self.steps

    def gather(self, start: int, periods: Iterable[AttemptCounts]) -> list[AttemptCounts]:
        """Adds up the stored counts into one for each bar."""
        steps = [AttemptCounts(start + index * self.step) for index in range(self.steps)]
        for period in periods:
            # Another node's clock may be a little ahead.
            index = min((period.start - start) // self.step, self.steps - 1)
            steps[index] = add_up([steps[index], period])
        return steps


def add_up(periods: list[AttemptCounts]) -> AttemptCounts:
    succeeded, failed = sum(one.succeeded for one in periods), sum(one.failed for one in periods)
    return AttemptCounts(periods[0].start if periods else 0, succeeded, failed)
