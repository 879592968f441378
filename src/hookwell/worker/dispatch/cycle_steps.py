"""The steps before and after a cycle's transaction, which join the scheduler and the completer.

They do no I/O and read no clock, so the simulation runs the same code as the dispatcher.

Most of a small cycle's cost is fixed. Under steady traffic there is always a little to do, so small
cycles would run back to back, and take CPU time from sending. A small cycle is therefore followed
by a *cooldown* as long as the cycle took, in which more work collects.
"""

import math
from collections.abc import Callable, Iterable, Iterator

from hookwell.domain.delivery.cycles import Cycle, CycleReport, Handoff, Reconciliation
from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.errors import Unavailable
from hookwell.scheduler.core import Scheduler
from hookwell.worker.dispatch.completer import Completer

_SMALL_CYCLE = 96  # A cycle is small if its lanes and claims add up to less than this.
_LONGEST_COOLDOWN_SECONDS = 0.025


class CycleSteps:
    def __init__(
        self,
        scheduler: Scheduler,
        completer: Completer,
        claim_tokens: Iterator[int],
        on_stored: Callable[[list[Attempt]], None],
    ) -> None:
        self._scheduler, self._completer = scheduler, completer
        self._claim_tokens = claim_tokens
        self._on_stored = on_stored
        self._planned_at = self._cooldown_until = -math.inf

    def seconds_to_next(self, now: ClockReading, receives_remote_wakeups: bool) -> float:
        for_lanes = self._scheduler.seconds_to_next_cycle(now, receives_remote_wakeups)
        wait = max(0, min(for_lanes, self._completer.seconds_to_next(now.monotonic)))
        cooldown = self._cooldown_until - now.monotonic
        # An ordered webhook needs a cycle for every delivery, so a cooldown would halve its rate.
        return cooldown if cooldown > wait and not self._completer.blocks_a_chain else wait

    def plan(self, retention_time: int, now: ClockReading) -> Cycle | Reconciliation:
        """Returns the next transaction to run, with the results that it should store."""
        self._planned_at = now.monotonic
        if self._scheduler.must_reconcile:
            return self.reconciliation(now)
        cycle = self._scheduler.plan(next(self._claim_tokens), retention_time, now)
        # Storing results would double the time that a new event waits for its cycle, so a few
        # successes are left for a later one. But a lane must not be released before its results are
        # stored, or their deliveries would be sent again.
        if cycle.may_release or not self._completer.can_wait(now.monotonic):
            cycle.attempts = self._completer.offer(now.monotonic, everything=False)
            cycle.isolate = self._completer.retrying
        return cycle

    def plan_handoff(self, accounts: Iterable[str], now: ClockReading) -> Handoff | None:
        return self._scheduler.plan_handoff(accounts, next(self._claim_tokens), now)

    def reconciliation(self, now: ClockReading) -> Reconciliation:
        return self._scheduler.reconciliation(
            self._completer.offer(now.monotonic, everything=True), now
        )

    def prepare_retry(self, cycle: Cycle, error: Exception) -> bool:
        """Returns whether to run a failed cycle again, and if so sets it to isolate its results.

        A single result may have caused the rollback, and must not block the others.
        """
        if isinstance(error, Unavailable) or cycle.isolate or not cycle.attempts:
            return False
        cycle.isolate = True
        return True

    def apply(self, cycle: Cycle | Reconciliation, report: CycleReport, now: ClockReading) -> None:
        self._on_stored(self._completer.stored(cycle, report, now.monotonic))
        self._scheduler.apply(cycle, report, now)
        if isinstance(cycle, Cycle) and _is_small(cycle, report):
            cooldown = min(now.monotonic - self._planned_at, _LONGEST_COOLDOWN_SECONDS)
            self._cooldown_until = now.monotonic + cooldown


def _is_small(cycle: Cycle, report: CycleReport) -> bool:
    claims = sum([len(lane.claims) for lane in report.lanes.values()])
    return len(cycle.polls) + len(report.acquired) + claims < _SMALL_CYCLE
