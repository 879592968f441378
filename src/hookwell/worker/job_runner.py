"""Runs the background jobs: recoveries, bulk recoveries and cancellations.

The runner lists the running jobs and calls one step of each, round-robin, so that a large job
does not delay a small one. Recoveries that can share a transaction take their step together. The
runner starts a round when a request has added a job or a job is due, and otherwise once a second.
`store/jobs/` has the SQL of each kind's step.

Every node that delivers starts the runner twice, once for recoveries and once for bulk actions.
A bulk recovery can start thousands of recoveries, and in a single loop a cancellation would have
to wait for their steps between any two of its own.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Protocol, Self

from hookwell.domain.errors import Unavailable
from hookwell.domain.jobs.job import Job, JobKind
from hookwell.domain.times import SECOND
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.db.pools import TIMEOUT_SECONDS
from hookwell.store.jobs import bulk_recoveries, cancellations, job_table, recoveries, selections

_IDLE_SECONDS = 1.0
# A job's progress is counted at intervals of a tenth of its age, within these limits.
_SHORTEST_PROGRESS_SECONDS = 0.1
_LONGEST_PROGRESS_SECONDS = 0.5
# A bulk recovery's *parts* are the recoveries that it starts. It waits this long while too many of
# them are still queueing deliveries.
_PARTS_QUEUEING_SECONDS = 0.05
_JOBS_PER_ROUND = {True: 50, False: 500}  # by whether the jobs have a cursor
_QUEUEING_PER_STEP = 25  # recoveries
_COUNTED_PER_STEP = 100  # recoveries
# With more steps than this in a round, the runner sleeps after each, to leave CPU time for new
# events.
_FEW_STEPS = 8
_LONGEST_SLEEP_SECONDS = 0.05
# Recoveries with large backlogs are counted less often, so that counting stays cheap.
_DELIVERIES_COUNTED_PER_SECOND = 50_000


class Stepper(Protocol):
    """Advances the jobs of one kind."""

    retry_seconds: float  # from the start of a job's step that fails to the next try

    def group(self, jobs: Sequence[Job]) -> list[list[Job]]:
        """Divides jobs into groups that take their step together. By default each is alone."""
        return [[job] for job in jobs]

    async def step(self, jobs: Sequence[Job], *, is_retry: bool) -> float:
        """Takes a group's next step, and returns the seconds to wait before the one after it."""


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
        # results. Both dicts track the two sorts separately, so that thousands of waiting jobs do
        # not delay the others.
        self._next_step_at: dict[tuple[int, bool], float] = {}
        self._listed_up_to_pk = {True: 0, False: 0}
        self._failed: set[int] = set()  # the pks of the jobs whose last step failed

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
        now = time.monotonic()
        self._next_step_at = {key: at for key, at in self._next_step_at.items() if at > now}
        was_partial = any(self._listed_up_to_pk.values())
        jobs = await self._database.read(self._list_due_jobs)
        # After a failure each job goes alone, so that one that keeps failing does not block others.
        groups = []
        for kind, stepper in self._steppers.items():
            groups += stepper.group(
                [j for j in jobs if j.kind == kind and j.pk not in self._failed]
            )
        groups += [[job] for job in jobs if job.pk in self._failed]
        for group in groups:
            began = time.monotonic()
            await self._step(group)
            if len(groups) > _FEW_STEPS:
                await asyncio.sleep(min(time.monotonic() - began, _LONGEST_SLEEP_SECONDS))
        is_partial = was_partial or any(self._listed_up_to_pk.values())
        longest = _SHORTEST_PROGRESS_SECONDS if is_partial else _IDLE_SECONDS
        now = time.monotonic()
        return max(0, min([now + longest, *self._next_step_at.values()]) - now)

    def _list_due_jobs(self, conn: Connection) -> list[Job]:
        """Continues where the last round's list ended, and starts again after the last job."""
        due = []
        for has_cursor, after_pk in self._listed_up_to_pk.items():
            limit = _JOBS_PER_ROUND[has_cursor]
            pks = job_table.running_after(
                conn, tuple(self._steppers), after_pk, limit, has_cursor=has_cursor
            )
            self._listed_up_to_pk[has_cursor] = pks[-1] if len(pks) == limit else 0
            due += [pk for pk in pks if (pk, has_cursor) not in self._next_step_at]
        return job_table.load(conn, due)

    async def _step(self, jobs: Sequence[Job]) -> None:
        stepper, began = self._steppers[jobs[0].kind], time.monotonic()
        pks = {job.pk for job in jobs}
        try:
            wait = await stepper.step(jobs, is_retry=pks <= self._failed)
        except Exception as error:
            # If the database was unreachable, the jobs are not at fault. They continue as soon as
            # the database is back, because an ordered webhook sends nothing until then.
            if not isinstance(error, Unavailable) or await self._database.is_available():
                self._failed |= pks
                if len(jobs) == 1:
                    self._schedule(jobs, began + stepper.retry_seconds)
            raise
        self._failed -= pks
        self._schedule(jobs, time.monotonic() + wait)

    def _schedule(self, jobs: Sequence[Job], at: float) -> None:
        self._next_step_at |= {(job.pk, job.cursor is not None): at for job in jobs}


def _progress_seconds(job: Job, now: int) -> float:
    tenth_of_age = (now - job.started_at) / SECOND / 10
    return min(max(tenth_of_age, _SHORTEST_PROGRESS_SECONDS), _LONGEST_PROGRESS_SECONDS)


class _RecoveryStepper(Stepper):
    retry_seconds = TIMEOUT_SECONDS + 5.0  # longer than a step that ends in a database timeout

    def __init__(self, context: Context) -> None:
        self._context = context

    def group(self, jobs: Sequence[Job]) -> list[list[Job]]:
        """Groups queueing recoveries by span, and the others by how much there is to count."""
        alike: dict[Hashable, list[Job]] = defaultdict(list)
        seen = Counter[int]()  # two recoveries of one webhook must not queue in the same step
        counted: list[list[Job]] = []
        room = 0
        for job in jobs:
            if job.cursor is not None:
                alike[job.span, seen[job.webhook_pk]].append(job)
                seen[job.webhook_pk] += 1
                continue
            remaining = job.queued.total - job.done
            if not counted or remaining > room or len(counted[-1]) == _COUNTED_PER_STEP:
                counted.append([])
                room = round(_DELIVERIES_COUNTED_PER_SECOND * _LONGEST_PROGRESS_SECONDS)
            counted[-1].append(job)
            room -= remaining
        return counted + [
            some[first : first + _QUEUEING_PER_STEP]
            for some in alike.values()
            for first in range(0, len(some), _QUEUEING_PER_STEP)
        ]

    async def step(self, jobs: Sequence[Job], *, is_retry: bool) -> float:
        if jobs[0].cursor is None:
            return await self._count(jobs)
        context, database = self._context, self._context.database
        unready = await database.write(recoveries.step, jobs, context.clock())
        context.signals.new_work([job.webhook_pk for job in jobs])
        for job in unready:
            await database.write(recoveries.prepare, job, context.settings.policy, context.clock())
            context.signals.new_work([job.webhook_pk])
        return 0

    async def _count(self, jobs: Sequence[Job]) -> float:
        context, database = self._context, self._context.database
        counted = await database.read(recoveries.count_remaining, jobs, context.clock())
        if news := [one for one in counted if one.is_news]:
            await database.write(recoveries.store_progress, news, context.clock())
        seconds = sum(one.total for one in counted) / _DELIVERIES_COUNTED_PER_SECOND
        return max(_progress_seconds(jobs[-1], context.clock()), seconds)


class _BulkRecoveryStepper(Stepper):
    retry_seconds = 1.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._next_count_at: dict[int, float] = {}  # by the job's pk

    async def step(self, jobs: Sequence[Job], *, is_retry: bool) -> float:
        context, database, (job,) = self._context, self._context.database, jobs
        await self._update_progress(job)
        if job.cursor is None:
            return self._next_count_at[job.pk] - time.monotonic()
        chunk = await database.read(bulk_recoveries.next_chunk, job, job.cursor, context.clock())
        if chunk is None:
            return _PARTS_QUEUEING_SECONDS
        # After a failure the parts queue in their own steps, so one of them cannot stop the job.
        changed = await database.write(
            bulk_recoveries.step, job, chunk, context.clock(), only_start=is_retry
        )
        context.signals.on_change(changed)
        context.signals.new_work(changed)
        context.signals.recoveries.set()
        return 0

    async def _update_progress(self, job: Job) -> None:
        """Adds up the counts of the recoveries that the job has started, if that is due."""
        context, now = self._context, time.monotonic()
        self._next_count_at = {pk: at for pk, at in self._next_count_at.items() if at > now}
        if job.pk not in self._next_count_at:
            self._next_count_at[job.pk] = now + _progress_seconds(job, context.clock())
            counted = await context.database.read(
                bulk_recoveries.count_progress, job, context.clock()
            )
            if counted != job:
                await context.database.write(bulk_recoveries.store_progress, counted)


class _CancellationStepper(Stepper):
    retry_seconds = 1.0

    def __init__(self, context: Context) -> None:
        self._context = context

    async def step(self, jobs: Sequence[Job], *, is_retry: bool) -> float:
        context, database, (job,) = self._context, self._context.database, jobs
        assert job.cursor is not None, "a cancellation finishes in its last step"
        chunk = await database.read(selections.events_after, job.selected, job.cursor)
        changed = await database.write(cancellations.step, job, chunk, context.clock())
        context.signals.on_change(changed)
        context.signals.new_work(changed)
        return 0
