"""Keeps results until the database has them, and sets aside one that it refuses.

Results travel with the scheduler's turns. Like the scheduler, this has no I/O and no clock.
"""

import math
from collections import deque

from hookwell.domain.delivery.cycles import Cycle, CycleReport, Reconciliation
from hookwell.domain.delivery.lifecycle import Attempt

# Results that no lane is waiting on gather for this long, to share a commit.
_BATCH_SECONDS = 0.02
_FEW = 8
_RETRY_SECONDS = 1.0
_RETRIES_AT_ONCE = 16


class Completer:
    """Times are seconds on the monotonic clock."""

    def __init__(self) -> None:
        self._fresh: list[Attempt] = []
        self._due_at = math.inf
        self._set_aside: deque[Attempt] = deque()
        self._retry_at = -math.inf
        self._offered = (0, 0)  # how many fresh results, and how many that were set aside

    @property
    def retrying(self) -> bool:
        """Whether the last offer holds results that were refused before."""
        return self._offered[1] > 0

    def add(self, attempt: Attempt, now: float) -> None:
        self._fresh.append(attempt)
        self._due_at = min(self._due_at, now + _BATCH_SECONDS)

    def seconds_to_next(self, now: float) -> float:
        return self._due_at - now

    def can_wait(self, now: float) -> bool:
        """Whether it has only a few recent successes, for which no later delivery waits."""
        gathering = now < self._due_at and len(self._fresh) < _FEW and not self._set_aside
        return gathering and not any(one.outcome.error or one.chain for one in self._fresh)

    def offer(self, now: float, *, everything: bool) -> list[Attempt]:
        """They stay here until `stored`. Offering a result twice does no harm."""
        retries = len(self._set_aside)
        if not everything:
            retries = min(retries, _RETRIES_AT_ONCE) if now >= self._retry_at else 0
        self._offered, self._due_at = (len(self._fresh), retries), math.inf
        return [*(self._set_aside[n] for n in range(retries)), *self._fresh]

    def stored(
        self, cycle: Cycle | Reconciliation, report: CycleReport, now: float
    ) -> list[Attempt]:
        """Returns the stored results. One that a settlement refused is dropped, and sent again."""
        (fresh, retries), self._offered = self._offered, (0, 0)
        del self._fresh[:fresh]
        for _ in range(retries):
            self._set_aside.popleft()
        if not report.rejected:
            return list(cycle.attempts)
        if retries or not self._set_aside:  # new refusals must not put off those that wait
            self._retry_at = now + _RETRY_SECONDS
        if isinstance(cycle, Cycle):
            self._set_aside += [one.attempt for one in report.rejected]
        rejected = {id(one.attempt) for one in report.rejected}
        return [attempt for attempt in cycle.attempts if id(attempt) not in rejected]
