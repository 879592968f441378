"""The attempts in flight, and what has come of them since the last turn."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable, Sequence

from hookwell.domain.delivery.flow import jobs_to_hold
from hookwell.domain.delivery.lifecycle import Attempt, may_pause
from hookwell.domain.slots import Slots, Use
from hookwell.domain.times import SECOND
from hookwell.runtime.context import Context
from hookwell.store.queue.pending import Job
from hookwell.worker.courier import Courier
from hookwell.worker.lane import LOOK_AGAIN, Lane
from hookwell.worker.starter import Starter
from hookwell.worker.trickle import Trickle

# After a fault on this side the slot stays taken for a while, which paces the next tries.
_REST_SECONDS = 1.0
_RECHECK_RATE = 100  # milliseconds; the limit may have been lifted meanwhile


class Flights:
    def __init__(
        self,
        context: Context,
        slots: Slots,
        leased: Callable[[], bool],
        landed: Callable[[Lane, bool], None],
    ) -> None:
        self._leased = leased
        self._changed = context.signals.changed
        self._policy = context.settings.policy
        self._clock = context.clock
        self._courier = Courier(context)
        self._landed = landed
        self._starter = Starter(slots, self._is_time_for, self._start)
        self._trickle = Trickle(slots, context.settings.timeout)
        self._tasks: dict[asyncio.Task[None], tuple[Lane, Job]] = {}
        self._stopping = asyncio.Event()
        self._cleared_until = 0.0
        self.waiting = 0  # jobs in hand, over all lanes
        self.made: list[Attempt] = []
        self.unsent: list[Job] = []

    @property
    def in_flight(self) -> list[tuple[Lane, Job]]:
        return list(self._tasks.values())

    @property
    def landing(self) -> bool:
        return self._stopping.is_set()

    def clear_until(self, until: float, lanes: Iterable[Lane]) -> None:
        """Lets attempts start until this time on the monotonic clock."""
        self._cleared_until = until
        for lane in lanes:
            self._starter.offer(lane)

    def load(self, lane: Lane, jobs: Sequence[Job]) -> None:
        if jobs:
            lane.loaded_at = time.monotonic()
        lane.waiting.extend(jobs)
        self.waiting += len(jobs)
        # A lane's first jobs are taken before its rate limit is known.
        if len(lane.waiting) > 2 * jobs_to_hold(lane.rate):
            self.unload(lane, keep=int(jobs_to_hold(lane.rate)))
        self._starter.offer(lane)

    def unload(self, lane: Lane, keep: int = 0) -> None:
        while len(lane.waiting) > keep:
            self.unsent.append(lane.waiting.pop())
            self.waiting -= 1
            lane.due_at = LOOK_AGAIN  # it will be back on disk, and due

    async def land_all(self) -> None:
        self._stopping.set()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _may_start(self, lane: Lane) -> bool:
        return (
            time.monotonic() < self._cleared_until
            and lane.webhook_pk not in self._changed
            and not self.landing
            and self._leased()
        )

    def _is_time_for(self, lane: Lane) -> bool:
        early = 0 if lane.rate is None else lane.time_to_next_start(self._clock())
        wait = min(early, _RECHECK_RATE) / SECOND
        if wait <= 0 and lane.stalled:
            wait = self._trickle.wait_of(lane)
        if wait > 0:
            lane.paced = True
            asyncio.get_running_loop().call_later(wait, self._unpace, lane)
        return wait <= 0 and self._may_start(lane)

    def _unpace(self, lane: Lane) -> None:
        lane.paced = False
        self._starter.offer(lane)

    def _start(self, lane: Lane, use: Use) -> None:
        job = lane.start_next(self._clock())
        self.waiting -= 1
        lane.has_its_place = False
        self._tasks[asyncio.create_task(self._fly(lane, job, use))] = lane, job

    async def _fly(self, lane: Lane, job: Job, use: Use) -> None:
        attempt = None
        try:
            attempt = await self._attempt(lane, job)
        finally:
            if attempt is None:
                self.unsent.append(job)
            else:
                self.made.append(attempt)
            self._tasks.pop(asyncio.current_task(), None)  # type: ignore[arg-type]
            lane.in_flight -= 1
            if job.chain:
                lane.due_at = LOOK_AGAIN  # the next of its chain, once this result is stored
            self._starter.finished(lane, use)
            self._landed(lane, attempt is not None and attempt.outcome.error is None)

    async def _attempt(self, lane: Lane, job: Job) -> Attempt | None:
        body = await self._courier.body(job, lane.target.webhook.account) if lane.target else None
        target = lane.target
        if body is None or target is None:
            await self._rest(lane)
            return None
        # The webhook may have changed since the job was chosen.
        if target.webhook.generation != job.generation or lane.doubts or not self._may_start(lane):
            return None
        started_at, successes_before = time.monotonic(), lane.successes
        attempt = await self._courier.attempt(target, job, body)
        if attempt is None:
            await self._rest(lane)
            return None
        if lane.target is not None and lane.target.webhook.url == attempt.url:
            lane.adapt(attempt.outcome, started_at)
            attempt.beside_a_success = lane.successes > successes_before
            lane.successes += attempt.outcome.error is None
        schedule = target.webhook.retry_schedule
        if attempt.outcome.error and may_pause(attempt, self._policy.with_schedule(schedule)):
            lane.doubts += 1
        if lane.stalled:
            self.unload(lane)
        return attempt

    async def _rest(self, lane: Lane) -> None:
        lane.resting += 1
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), _REST_SECONDS)
        lane.resting -= 1
