"""A bulk recovery sends a selection of events again to any number of webhooks.

Each step starts an ordinary recovery, called a *part*, for the next few webhooks. The bulk
recovery's counts are the sums of its parts' counts, and it finishes when the last part does.
"""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, func, or_, select

from hookwell.domain.access import Caller
from hookwell.domain.jobs.job import Job, JobCursor, Untried
from hookwell.domain.jobs.selection import RecoveryCounts
from hookwell.store.admin import accounts, audit
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.jobs import job_table, recoveries, undelivered
from hookwell.store.jobs.job_table import HAS_CURSOR, TOTALS, UNTRIED
from hookwell.store.jobs.selection_counts import to_send_to
from hookwell.store.queue import lanes
from hookwell.store.schema import JOB_IS_RUNNING, background_jobs, webhooks

_WEBHOOKS_READ_PER_STEP = 500
_PARTS_STARTED_PER_STEP = 2
# Without this limit, a customer's own recovery would wait behind thousands of parts.
_MAX_PARTS_QUEUEING = 10

_part = background_jobs.c
_SUMS = select(
    func.count(case((JOB_IS_RUNNING, 1))).label("running"),
    func.count(case((JOB_IS_RUNNING & HAS_CURSOR, 1))).label("queueing"),
    func.count(case((~JOB_IS_RUNNING & HAS_CURSOR, 1))).label("stopped_while_queueing"),
    *(
        func.coalesce(func.sum(_part[name]), 0).label(name)
        for name in (*TOTALS, "done", "delivered", "failed_again", *UNTRIED)
    ),
).where(_part.parent_pk == bindparam("pk"))


class WebhookChunk(NamedTuple):
    """The webhooks for one step."""

    webhooks: dict[int, int]  # maps each webhook's pk to its account's pk
    next_cursor: JobCursor | None  # None if no webhooks follow


def next_chunk(conn: Connection, job: Job, cursor: JobCursor, now: int) -> WebhookChunk | None:
    """Finds the next webhooks that may have undelivered events.

    Returns None while too many of the job's parts are still queueing.
    """
    if recoveries.count_queueing(conn, _part.parent_pk == job.pk) >= _MAX_PARTS_QUEUEING:
        return None
    has_some = (source.may_have_some(job.span) for source in undelivered.to_recover(job.span, now))
    wanted = or_(webhooks.c.status == "paused", *has_some)
    rows = conn.execute(
        select(webhooks.c.pk, webhooks.c.account_pk, wanted)
        .where(*to_send_to(job.selected), webhooks.c.pk > cursor.group)
        .order_by(webhooks.c.pk)
        .limit(_WEBHOOKS_READ_PER_STEP)
    ).all()
    chosen = [(pk, owner) for pk, owner, is_wanted in rows if is_wanted][:_PARTS_STARTED_PER_STEP]
    if len(chosen) == _PARTS_STARTED_PER_STEP:
        return WebhookChunk(dict(chosen), JobCursor(chosen[-1][0]))
    has_more = len(rows) == _WEBHOOKS_READ_PER_STEP
    return WebhookChunk(dict(chosen), JobCursor(rows[-1].pk) if has_more else None)


def step(conn: Connection, job: Job, chunk: WebhookChunk, now: int) -> list[int]:
    """Starts a part for each webhook of the chunk, and returns the webhooks that were changed."""
    if not job_table.begin_step(conn, job):
        return []
    # Locking the accounts waits for any publish that still saw a webhook as paused.
    accounts.lock_by_pk(conn, chunk.webhooks.values())
    webhook_store.lock(conn, chunk.webhooks)
    rechecked = select(webhooks.c.pk, and_(*to_send_to(job.selected)))
    rows = conn.execute(rechecked.where(among(webhooks.c.pk)), keys(chunk.webhooks)).all()
    chosen = webhook_store.load(conn, [pk for pk, is_in_scope in rows if is_in_scope])
    for webhook in chosen.values():
        if webhook.status == "paused":
            starter = _starter_of(conn, job)
            webhook_store.resume(conn, webhook.pk, job.actor or starter.actor, now)
            audit.add_for_webhook(conn, starter, "webhook.resumed", webhook, now)
        recoveries.start_part(conn, webhook, job, now)
    lanes.wake(conn, chosen, now)
    job_table.move_cursor(conn, job, chunk.next_cursor)
    return list(chosen)


def _starter_of(conn: Connection, job: Job) -> Caller:
    """Returns who started the job, with the name that the audit log recorded at the time."""
    assert job.actor is not None
    entry = audit.find(conn, "recovery.started", job.id, job.started_at)
    actor, name = (entry.actor, entry.actor_name) if entry else (job.actor, None)
    return Caller("admin", actor, name=name)


def count_progress(conn: Connection, job: Job, now: int) -> Job:
    """Returns the job with the sums of its parts, and finished if all of them have finished.

    The job keeps its estimated totals until every part has queued all its deliveries.
    """
    row = conn.execute(_SUMS, {"pk": job.pk}).one()
    sums = {name: int(value) for name, value in row._asdict().items()}
    found, queued = job.found, RecoveryCounts(*(sums[name] for name in TOTALS))
    # A part that was stopped while queueing never found out how much it had to send.
    is_better = not sums["stopped_while_queueing"] or queued.total > found.counts.total
    if job.cursor is None and not sums["queueing"] and is_better:
        found = replace(found, counts=queued, exact=True)
    untried = Untried(*(sums[name] for name in UNTRIED))
    has_ended = job.cursor is None and not sums["running"]
    if has_ended:
        never_queued = found.counts.total - queued.total
        untried = untried._replace(stopped=untried.stopped + never_queued)
    return replace(
        job,
        found=found,
        done=max(sums["done"], sums["delivered"] + sums["failed_again"]),
        delivered=sums["delivered"],
        failed_again=sums["failed_again"],
        counted_untried=untried,
        finished_at=now if has_ended else None,
    )


def store_progress(conn: Connection, counted: Job) -> None:
    """Stores the result of `count_progress`, which ran on a reader."""
    if job_table.begin_step(conn, counted):
        names = ("found", "done", "delivered", "failed_again", "counted_untried", "finished_at")
        job_table.change(conn, counted, **{name: getattr(counted, name) for name in names})
