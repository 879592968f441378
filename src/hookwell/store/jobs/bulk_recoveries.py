"""A bulk recovery sends a selection of events again to any number of webhooks.

Each step starts an ordinary recovery, called a *part*, for the next webhooks, and queues the first
deliveries of those parts. A step takes as many webhooks as have `ROWS_PER_STEP` rows between them,
so most parts need no step of their own.

The bulk recovery's counts are the sums of its parts' counts, and it finishes when the last part
does.
"""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, case, func, or_, select

from hookwell.domain.access import Caller
from hookwell.domain.jobs.job import Job, JobCursor, Untried
from hookwell.domain.jobs.selection import RecoveryCounts, ResolvedSelection
from hookwell.store.admin import accounts, audit
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db import direct
from hookwell.store.db.rows import Packed, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.jobs import job_table, recoveries, undelivered
from hookwell.store.jobs.job_table import HAS_CURSOR, TOTALS, UNTRIED
from hookwell.store.jobs.selection_counts import to_send_to
from hookwell.store.jobs.selections import NOW, parameters, shape_of
from hookwell.store.queue import lanes
from hookwell.store.schema import JOB_IS_RUNNING, background_jobs, webhooks

_WEBHOOKS_READ_PER_STEP = 500
_PARTS_STARTED_PER_STEP = 100
_FIRST_ROWS = 100  # how many rows a part goes through in the step that starts it
# Without this limit, a customer's own recovery would wait behind thousands of parts.
_MAX_PARTS_QUEUEING = 20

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
_QUEUEING = select(func.count()).where(
    _part.parent_pk + ZERO == bindparam("pk"), JOB_IS_RUNNING, HAS_CURSOR
)


class WebhookChunk(NamedTuple):
    """The webhooks for one step."""

    webhooks: dict[int, int]  # maps each webhook's pk to its account's pk
    next_cursor: JobCursor | None  # None if no webhooks follow


class _Statements(NamedTuple):
    following: Packed[tuple[int, int, bool]]  # each webhook, its account, and if it may need a part
    sizes: Packed[tuple[int, int]]  # how many rows each webhook adds to a step
    in_scope: Packed[tuple[int, bool]]


@cache
def _statements_for(shape: ResolvedSelection) -> _Statements:
    # The deliveries that a pause halted are among the pending ones.
    sources = [one for one in undelivered.to_recover(shape.span, NOW) if not one.only_if_halted]
    is_paused = webhooks.c.status == "paused"
    wanted = or_(is_paused, *(source.has_rows() for source in sources)).label("wanted")
    following = (
        select(webhooks.c.pk, webhooks.c.account_pk, wanted)
        .where(*to_send_to(shape), webhooks.c.pk > bindparam("after"))
        .order_by(webhooks.c.pk)
        .limit(bindparam("most"))
    )
    size: ColumnElement[int] = ZERO
    for source in sources:
        first_rows = source.in_span().limit(_FIRST_ROWS).subquery()
        size += select(func.count()).select_from(first_rows).scalar_subquery()
    chosen = select(webhooks.c.pk).where(among(webhooks.c.pk))
    return _Statements(
        Packed(select(following.subquery()), tuple[int, int, bool]),
        Packed(chosen.add_columns(size), tuple[int, int]),
        Packed(chosen.add_columns(and_(*to_send_to(shape))), tuple[int, bool]),
    )


def _statements(job: Job, now: int) -> tuple[_Statements, dict[str, Any]]:
    """Returns the statements for the job's selection, and the parameters that they share."""
    account_pk, webhook_pk = job.selected.account_pk, job.selected.webhook_pk
    shape = ResolvedSelection(
        account_pk and 1, webhook_pk and 1, shape_of(job.span), 0, job.selected.resume
    )
    scope = {"account": account_pk, "webhook": webhook_pk}
    return _statements_for(shape), parameters(job.span, now) | scope


def next_chunk(conn: Connection, job: Job, cursor: JobCursor, now: int) -> WebhookChunk | None:
    """Finds the next webhooks that may have undelivered events.

    Returns None while too many of the job's parts are still queueing.
    """
    if direct.rows(conn, _QUEUEING, {"pk": job.pk})[0][0] >= _MAX_PARTS_QUEUEING:
        return None
    statements, values = _statements(job, now)
    window = {"after": cursor.group, "most": _WEBHOOKS_READ_PER_STEP}
    rows = sorted(statements.following.all(conn, values | window))
    wanted = [(pk, owner) for pk, owner, is_wanted in rows if is_wanted][:_PARTS_STARTED_PER_STEP]
    sizes = dict(statements.sizes.all(conn, values | keys(pk for pk, _ in wanted)))
    chosen, room = {}, recoveries.ROWS_PER_STEP
    for pk, owner in wanted:
        chosen[pk], room = owner, room - sizes[pk]
        if room <= 0 or len(chosen) == _PARTS_STARTED_PER_STEP:
            return WebhookChunk(chosen, JobCursor(pk))
    has_more = len(rows) == _WEBHOOKS_READ_PER_STEP
    return WebhookChunk(chosen, JobCursor(rows[-1][0]) if has_more else None)


def step(
    conn: Connection, job: Job, chunk: WebhookChunk, now: int, *, only_start: bool = False
) -> list[int]:
    """Starts a part for each webhook of the chunk, and returns the webhooks that were changed.

    With `only_start`, the parts queue nothing yet.
    """
    if not job_table.begin_step(conn, job):
        return []
    # Locking the accounts waits for any publish that still saw a webhook as paused.
    accounts.lock_by_pk.defer(conn, chunk.webhooks.values())
    webhook_store.lock.defer(conn, chunk.webhooks)
    statements, values = _statements(job, now)
    rechecked = statements.in_scope.all(conn, values | keys(chunk.webhooks))
    chosen = webhook_store.load(conn, [pk for pk, is_in_scope in rechecked if is_in_scope])
    if paused := [one for one in chosen.values() if one.status == "paused"]:
        starter = _starter_of(conn, job)
        # A resume changes its lane. Locking all lanes now keeps the locks in key order.
        lanes.lock.defer(conn, chosen)
        webhook_store.resume(conn, [one.pk for one in paused], job.actor or starter.actor, now)
        audit.add_for_webhooks(conn, starter, "webhook.resumed", paused, now)
    recoveries.start_parts(conn, job, chosen, 0 if only_start else _FIRST_ROWS, now)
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
