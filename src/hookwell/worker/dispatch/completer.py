"""Keeps the results of attempts until the database has stored them.

Results travel with the scheduler's dispatch cycles, and each is offered to a cycle within 50 ms.
Like the scheduler, the completer does no I/O and reads no clock.

A result that the database rejects makes its whole cycle fail. The cycle is then run again with
savepoints, which store the other results. The completer sets the rejected result aside, and offers
it again every second.
"""

import math
from collections import deque

from hookwell.domain.delivery.cycles import Cycle, CycleReport, Reconciliation
from hookwell.domain.delivery.lifecycle import Attempt

# Results are collected for this long, so that several share one commit.
_BATCH_SECONDS = 0.05
_FULL_BATCH = 8
_RETRY_SECONDS = 1.0
_RETRIES_AT_ONCE = 16


class Completer:
    """The results that are not stored yet. Times are seconds on the monotonic clock."""

    def __init__(self) -> None:
        self._fresh: list[Attempt] = []
        self._due_at = math.inf
        self._set_aside: deque[Attempt] = deque()
        self._retry_at = -math.inf
        self._offered = (0, 0)  # The numbers of fresh and of set-aside results in the last offer.

    @property
    def retrying(self) -> bool:
        """Whether the last offer contains results that were rejected before."""
        return self._offered[1] > 0

    @property
    def blocks_a_chain(self) -> bool:
        """Whether the next delivery of an ordered webhook may be waiting for a result."""
        return any(one.chain for one in self._fresh)

    def add(self, attempt: Attempt, now: float) -> None:
        self._fresh.append(attempt)
        self._due_at = min(self._due_at, now + _BATCH_SECONDS)

    def seconds_to_next(self, now: float) -> float:
        return self._due_at - now

    def can_wait(self, now: float) -> bool:
        """Returns whether the results can be left for a later cycle.

        They can if there are only a few recent successes, and no other delivery waits for them.
        """
        batching = now < self._due_at and len(self._fresh) < _FULL_BATCH and not self._set_aside
        return batching and not any(one.outcome.error or one.chain for one in self._fresh)

    def offer(self, now: float, *, everything: bool) -> list[Attempt]:
        """Returns results to store, and keeps them until `stored`. Offering twice is harmless."""
        retries = len(self._set_aside)
        if not everything:
            retries = min(retries, _RETRIES_AT_ONCE) if now >= self._retry_at else 0
        self._offered, self._due_at = (len(self._fresh), retries), math.inf
        return [*(self._set_aside[n] for n in range(retries)), *self._fresh]

    def stored(
        self, cycle: Cycle | Reconciliation, report: CycleReport, now: float
    ) -> list[Attempt]:
        """Forgets the offered results, and returns those that were stored.

        A result that a cycle rejected is set aside. A result that a reconciliation rejected is
        dropped, so its delivery is sent again.
        """
        (fresh, retries), self._offered = self._offered, (0, 0)
        del self._fresh[:fresh]
        for _ in range(retries):
            self._set_aside.popleft()
        if not report.rejected:
            return list(cycle.attempts)
        # New rejections must not postpone the retry of older ones.
        if retries or not self._set_aside:
            self._retry_at = now + _RETRY_SECONDS
        if isinstance(cycle, Cycle):
            self._set_aside += [one.attempt for one in report.rejected]
        rejected = {id(one.attempt) for one in report.rejected}
        return [attempt for attempt in cycle.attempts if id(attempt) not in rejected]
