"""Runs the background jobs: recoveries, bulk recoveries and cancellations.

The runner lists the running jobs and calls one step of each, round-robin, so that a large job
does not delay a small one. It starts a round when a request has added a job, and otherwise polls
once a second. `store/jobs/` has the SQL of each kind's step.

Every node that delivers starts the runner twice, once for recoveries and once for bulk actions.
A bulk recovery can start thousands of recoveries, and in a single loop a cancellation would have
to wait for their steps between any two of its own.
"""

import asyncio
import time
from collections.abc import Mapping
from typing import Protocol, Self

from hookwell.domain.errors import Unavailable
from hookwell.domain.jobs.job import Job, JobKind
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.db.pools import TIMEOUT_SECONDS
from hookwell.store.jobs import bulk_recoveries, cancellations, job_table, recoveries, selections

_IDLE_SECONDS = 1.0
_PROGRESS_SECONDS = 0.5  # between two counts of a job's progress
# A bulk recovery's *parts* are the recoveries that it starts. It waits this long while too many of
# them are still queueing deliveries.
_PARTS_QUEUEING_SECONDS = 0.1
_JOBS_PER_ROUND = 50  # applies separately to jobs with a cursor and to jobs without one
# With more jobs than this, the runner sleeps after each step, to leave CPU time for new events.
_FEW_JOBS = 4
_LONGEST_SLEEP_SECONDS = 0.05
# A recovery with a large backlog is counted less often, so that counting stays cheap.
_DELIVERIES_COUNTED_PER_SECOND = 50_000


class Stepper(Protocol):
    """Advances the jobs of one kind."""

    retry_seconds: float  # from the start of a step that fails to the next try

    async def step(self, job: Job) -> float:
        """Takes the step at `job.cursor`, and returns the seconds to wait before the next one."""


class JobRunner:
    stuck_after_seconds = 60.0

    def __init__(
        self, context: Context, name: str, wake: asyncio.Event, steppers: Mapping[JobKind, Stepper]
    ) -> None:
        self.name = name
        self.wake = wake
        self._database = context.database
        self._steppers = steppers
        # A job with a cursor still has rows to change, and a job without one only waits for
        # results. Both dicts track the two groups separately, so that thousands of waiting jobs do
        # not delay the others.
        self._next_step_at: dict[tuple[str | None, bool], float] = {}
        self._listed_up_to_pk = {True: 0, False: 0}

    @classmethod
    def for_recoveries(cls, context: Context) -> Self:
        steppers: dict[JobKind, Stepper] = {"recovery": _RecoveryStepper(context)}
        return cls(context, "recoveries", context.signals.recoveries, steppers)

    @classmethod
    def for_bulk_actions(cls, context: Context) -> Self:
        steppers: dict[JobKind, Stepper] = {
            "bulk_recovery": _BulkRecoveryStepper(context),
            "cancellation": _CancellationStepper(context),
        }
        return cls(context, "bulk", context.signals.bulk_actions, steppers)

    async def round(self) -> float:
        was_partial = any(self._listed_up_to_pk.values())
        jobs, now = await self._database.read(self._list_next_jobs), time.monotonic()
        self._next_step_at = {key: at for key, at in self._next_step_at.items() if at > now}
        waits = [_PROGRESS_SECONDS if jobs else _IDLE_SECONDS]
        if was_partial or any(self._listed_up_to_pk.values()):
            waits.append(_PROGRESS_SECONDS / 4)
        for job in jobs:
            if _key(job) not in self._next_step_at:
                began = time.monotonic()
                waits.append(await self._step(job))
                if len(jobs) > _FEW_JOBS:
                    await asyncio.sleep(min(time.monotonic() - began, _LONGEST_SLEEP_SECONDS))
        return min(waits)

    def _list_next_jobs(self, conn: Connection) -> list[Job]:
        """Continues where the last round's list ended, and starts again after the last job."""
        jobs = []
        for has_cursor, after_pk in self._listed_up_to_pk.items():
            some = job_table.running_after(
                conn, list(self._steppers), after_pk, _JOBS_PER_ROUND, has_cursor=has_cursor
            )
            self._listed_up_to_pk[has_cursor] = some[-1].pk if len(some) == _JOBS_PER_ROUND else 0
            jobs += some
        return jobs

    async def _step(self, job: Job) -> float:
        stepper = self._steppers[job.kind]
        # This is set before the step, so that a job that keeps failing does not block the others.
        self._next_step_at[_key(job)] = time.monotonic() + stepper.retry_seconds
        try:
            wait = await stepper.step(job)
        except Unavailable:
            # If the database was unreachable, the job is not at fault. It continues as soon as
            # the database is back, because an ordered webhook sends nothing until then.
            if not await self._database.is_available():
                del self._next_step_at[_key(job)]
            raise
        self._next_step_at[_key(job)] = time.monotonic() + wait
        return wait


def _key(job: Job) -> tuple[str | None, bool]:
    return job.id, job.cursor is not None


class _RecoveryStepper:
    retry_seconds = TIMEOUT_SECONDS + 5.0  # longer than a step that ends in a database timeout

    def __init__(self, context: Context) -> None:
        self._context = context

    async def step(self, job: Job) -> float:
        context, database = self._context, self._context.database
        if job.cursor is not None:
            await database.write(recoveries.step, job, context.settings.policy, context.clock())
            context.signals.new_work([job.webhook_pk])
            return 0
        remaining = await database.read(recoveries.count_remaining, job, context.clock())
        await database.write(recoveries.store_progress, job, remaining, context.clock())
        return max(_PROGRESS_SECONDS, remaining.total / _DELIVERIES_COUNTED_PER_SECOND)


class _BulkRecoveryStepper:
    retry_seconds = 1.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._next_count_at: dict[str | None, float] = {}  # by the job's id

    async def step(self, job: Job) -> float:
        context, database = self._context, self._context.database
        await self._update_progress(job)
        if job.cursor is None:
            return _PROGRESS_SECONDS
        chunk = await database.read(bulk_recoveries.next_chunk, job, job.cursor, context.clock())
        if chunk is None:
            return _PARTS_QUEUEING_SECONDS
        changed = await database.write(bulk_recoveries.step, job, chunk, context.clock())
        context.signals.webhooks_changed(changed)
        return 0

    async def _update_progress(self, job: Job) -> None:
        """Adds up the counts of the recoveries that the job has started, at most twice a second."""
        context, now = self._context, time.monotonic()
        self._next_count_at = {key: at for key, at in self._next_count_at.items() if at > now}
        if job.id not in self._next_count_at:
            self._next_count_at[job.id] = now + _PROGRESS_SECONDS
            counted = await context.database.read(
                bulk_recoveries.count_progress, job, context.clock()
            )
            if counted != job:
                await context.database.write(bulk_recoveries.store_progress, counted)


class _CancellationStepper:
    retry_seconds = 1.0

    def __init__(self, context: Context) -> None:
        self._context = context

    async def step(self, job: Job) -> float:
        context, database = self._context, self._context.database
        assert job.cursor is not None, "a cancellation finishes in its last step"
        chunk = await database.read(selections.events_after, job.selected, job.cursor)
        changed = await database.write(cancellations.step, job, chunk, context.clock())
        context.signals.on_change(changed)
        context.signals.new_work(changed)
        return 0
