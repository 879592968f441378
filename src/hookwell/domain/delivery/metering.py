"""What a process has counted since it last added its counts to the installation's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.http.outcomes import Filtered, Outcome

EXPIRED = "expired"
OUTCOMES = ("success", "error_status", "timeout", "no_answer", EXPIRED)


class Histogram:
    """A histogram of milliseconds. Each bucket, and the sum, is a counter of its own."""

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
    """For how long the oldest due delivery has waited, by what it waits for."""

    own: int
    endpoint: int


class Meter:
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
        taken, self.counts = +self.counts, Counter()
        return taken


def _kind(outcome: Outcome) -> str:
    if outcome.error is None:
        return "success"
    if outcome.status_code is not None:
        return "error_status"
    return "timeout" if outcome.timed_out else "no_answer"
