"""The delivery loop. It tells the scheduler what happens, and carries out its decisions.

The dispatcher makes no decisions of its own. It tells the scheduler about each signal, result,
timer and finished cycle, and then calls `_react`, which asks the scheduler what to do next.
"""

import asyncio
import contextlib
import math
import time
from collections.abc import Collection, Iterable, Iterator, Sequence

import structlog

from hookwell.domain.delivery.cycles import (
    ChangeCheck,
    Claim,
    Cycle,
    CycleReport,
    Handoff,
    Reconciliation,
)
from hookwell.domain.delivery.timing import ClockReading, Lease
from hookwell.domain.errors import Unavailable
from hookwell.domain.http.send_requests import NotSent
from hookwell.domain.records import CannotSend
from hookwell.domain.times import SECOND, Clock
from hookwell.executor.protocol import Results
from hookwell.runtime.context import Context
from hookwell.scheduler.core import Scheduler, SchedulerLimits
from hookwell.store.db.pools import Pool
from hookwell.store.dispatch import cycles
from hookwell.worker.dispatch.attempt_log import AttemptLog
from hookwell.worker.dispatch.completer import Completer
from hookwell.worker.dispatch.cycle_steps import CycleSteps
from hookwell.worker.dispatch.preparer import SendRequestPreparer

log = structlog.get_logger()


class Dispatcher:
    """Runs one dispatch cycle in each round. Attempts start and end independently of rounds."""

    name = "delivery"
    stuck_after_seconds = 5.0

    def __init__(self, context: Context, slots: int, lease: Lease, retention_clock: Clock) -> None:
        self._context = context
        self._policy = context.settings.policy
        self._retention_clock = retention_clock
        self._scheduler = Scheduler(
            SchedulerLimits(slots, context.settings.timeout), self._policy, lease
        )
        self._completer = Completer()
        self._steps = CycleSteps(
            self._scheduler, self._completer, _claim_tokens(), context.meter.attempts
        )
        self._preparer = SendRequestPreparer(
            context, self._on_results, self._scheduler.prepared, self._now
        )
        self._log = AttemptLog(context)
        self._in_a_round = False
        self._failing: CannotSend | None = None  # Set while cycles are failing.
        self._checking: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf
        self._drained = asyncio.Event()
        # `drain` waits for the attempts whose timeout is at most this long.
        self._longest_awaited: float | None = None
        self.wake = asyncio.Event()
        context.signals.on_new_work = self._on_new_work
        context.signals.on_change = self._on_change
        context.signals.plan_handoff = self._plan_handoff
        context.signals.hand_off = self._on_handoff

    async def round(self) -> float:
        self._in_a_round = True
        try:
            async with self._context.database.writer("deliver") as writer:
                await self._run(writer, self._steps.plan(self._retention_clock(), self._now()))
            self._failing = None
        except Exception as error:
            unavailable = isinstance(error, Unavailable)
            reason = (
                "the database cannot be written to"
                if unavailable
                else "the delivery loop is failing"
            )
            self._failing = self._failing or CannotSend(self._context.clock(), reason)
            self._scheduler.cycle_failed()
            raise
        finally:
            self._react()
            self._in_a_round = False
        return self._steps.seconds_to_next(
            self._now(), self._context.signals.receives_remote_wakeups
        )

    def busy_lanes(self) -> int | None:
        return self._scheduler.busy_lanes(self._now())

    async def drain(self) -> None:
        """Stops starting attempts, and waits for those in flight. Cycles continue meanwhile.

        An attempt with a longer timeout than the server's gets only the server's timeout. If it has
        not ended by then, it is abandoned and its delivery is sent again later.
        """
        usual = self._context.settings.timeout
        self._scheduler.stop()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._wait_for_attempts(math.inf), usual / SECOND)
        await self._wait_for_attempts(usual)

    async def reconcile(self) -> None:
        """Stores the last results and releases all lanes. Call it after the loop has stopped."""
        self._preparer.close()
        if self._scheduler.in_flight:
            log.warning(
                "stopping with attempts in flight, which will be repeated",
                count=self._scheduler.in_flight,
            )
        async with self._context.database.writer("deliver") as writer:
            await self._run(writer, self._steps.reconciliation(self._now()))

    async def close(self) -> None:
        if self._checking:
            self._checking.cancel()
        await self._log.close()

    async def _wait_for_attempts(self, longest_timeout: float) -> None:
        self._longest_awaited = longest_timeout
        self._drained.clear()
        self._react()
        await self._drained.wait()

    def _now(self) -> ClockReading:
        return ClockReading(self._context.clock(), time.monotonic())

    async def _run(self, writer: Pool, cycle: Cycle | Reconciliation) -> None:
        report = await self._store(writer, cycle)
        self._announce(report)
        self._steps.apply(cycle, report, self._now())

    async def _store(self, writer: Pool, cycle: Cycle | Reconciliation) -> CycleReport:
        if isinstance(cycle, Reconciliation):
            return await writer.run(cycles.reconcile, cycle, self._policy)
        try:
            return await writer.run(cycles.run_cycle, cycle, self._policy)
        except Exception as error:
            if not self._steps.prepare_retry(cycle, error):
                raise
        return await writer.run(cycles.run_cycle, cycle, self._policy)

    async def _check(self, check: ChangeCheck) -> None:
        report = None
        try:
            report = await self._context.database.read(cycles.check, check)
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("cannot check for changes")
        self._scheduler.checked(report, self._now())
        self._react()

    def _announce(self, report: CycleReport) -> None:
        """Logs what a cycle reported, and wakes the loops and nodes that have work as a result."""
        signals = self._context.signals
        for pause in report.pauses:
            log.warning("webhook paused", webhook=pause.webhook_id, reason=pause.reason)
            self._context.meter.counts[f"pauses {pause.reason}"] += 1
            signals.sweeps.set()
            signals.notices.set()
            signals.recoveries.set()
            signals.system_events.set()
        if report.left_due:
            signals.tell_others(report.left_due)
        if report.rejected:
            self._log.rejected(report.rejected[0])

    def _on_new_work(self, webhook_pks: Collection[int]) -> None:
        now = self._now()
        self._scheduler.woken(webhook_pks, now)
        self._wake_in_time(now)

    def _on_change(self, webhook_pks: Collection[int]) -> None:
        self._scheduler.changed(webhook_pks, self._now())
        self._react()

    def _plan_handoff(self, accounts: Iterable[str]) -> Handoff | None:
        return self._steps.plan_handoff(accounts, self._now())

    def _on_handoff(self, handoff: Handoff, claims: Sequence[Claim] | None) -> None:
        self._scheduler.handed_off(handoff, claims, self._now())
        self._react()

    def _on_results(self, results: Results) -> None:
        now = self._now()
        for start_id, end in results:
            start, attempt = self._scheduler.finished(start_id, end, now)
            body = self._preparer.bodies.pop(start_id, None)
            if attempt:
                attempt.body, attempt.templated = body, start.webhook.template is not None
                self._completer.add(attempt, now.monotonic)
                self._log.attempt(start, attempt)
            elif fault := (end.fault if isinstance(end, NotSent) else end.error):
                self._log.own_fault(fault)
        self._react()

    def _react(self) -> None:
        """Passes the scheduler's decisions to the executor, and sets the next timer."""
        scheduler, now = self._scheduler, self._now()
        starts = scheduler.starts(now)
        if recalls := scheduler.recalls():
            self._preparer.recall(recalls)
        self._context.executor.renew(scheduler.permit())
        self._preparer.submit(starts)
        if check := scheduler.plan_check(now):
            self._checking = asyncio.create_task(self._check(check))
        self._context.sending.here = self._failing or scheduler.cannot_send
        if self._longest_awaited and not scheduler.awaits_attempts(self._longest_awaited):
            self._drained.set()
        self._wake_in_time(now)

    def _wake_in_time(self, now: ClockReading) -> None:
        """Starts a round if a cycle is due, and sets a timer for the next `_react`."""
        wait = self._scheduler.seconds_to_next_timer(now)
        if not self._in_a_round:  # A running round returns the time of the next one itself.
            if (
                for_a_cycle := self._steps.seconds_to_next(
                    now, self._context.signals.receives_remote_wakeups
                )
            ) > 0:
                wait = min(wait, for_a_cycle)
            else:
                self.wake.set()
        if now.monotonic + wait < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer_at = now.monotonic + wait
            self._timer = asyncio.get_running_loop().call_later(wait + 0.001, self._on_timer)

    def _on_timer(self) -> None:
        self._timer, self._timer_at = None, math.inf
        self._react()


def _claim_tokens() -> Iterator[int]:
    """Yields unique tokens. They follow the clock, so a restarted process repeats none."""
    claim_token = 0
    while True:
        claim_token = max(claim_token + 1, time.time_ns() // 1000)
        yield claim_token
