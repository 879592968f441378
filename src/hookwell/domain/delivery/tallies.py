"""Counts of attempts over time."""

from collections.abc import Iterable
from typing import NamedTuple

from hookwell.domain.times import DAY

LONGEST_CHART = 31 * DAY


class Tally(NamedTuple):
    start: int
    succeeded: int = 0
    failed: int = 0

    @property
    def total(self) -> int:
        return self.succeeded + self.failed


class ChartRange(NamedTuple):
    """A chart's time range: `steps` bars of length `step`, of which the last holds the present."""

    step: int
    steps: int

    def start(self, now: int, grain: int) -> int:
        return now - now % grain + grain - self.step * self.steps

    def gather(self, start: int, tallies: Iterable[Tally]) -> list[Tally]:
        steps = [Tally(start + index * self.step) for index in range(self.steps)]
        for tally in tallies:
            # Another node's clock may be a little ahead.
            index = min((tally.start - start) // self.step, self.steps - 1)
            steps[index] = add_up([steps[index], tally])
        return steps


def add_up(tallies: list[Tally]) -> Tally:
    succeeded, failed = sum(one.succeeded for one in tallies), sum(one.failed for one in tallies)
    return Tally(tallies[0].start if tallies else 0, succeeded, failed)
