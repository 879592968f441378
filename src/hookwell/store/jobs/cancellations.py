"""A cancellation ends the pending, failed and skipped deliveries of the selected events.

Each step cancels the deliveries of the next few events. Until the last step, every dispatch cycle
also checks the deliveries that it claims against the selection (`cancel_among`). No selected
delivery can therefore start, however long the cancellation takes.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, func, select, true, update

from hookwell.domain.delivery.cycles import Claim
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import ResolvedSelection
from hookwell.domain.records import Delivery
from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.events import erasures
from hookwell.store.jobs import job_table, late_deliveries, selections
from hookwell.store.jobs.selections import EventChunk
from hookwell.store.publish import fan_outs, filtered, tags_and_skips
from hookwell.store.queue import chains, lanes, pending, recovery_progress
from hookwell.store.schema import deliveries, events, queue, skips

_ROWS_PER_STEP = 400
_BYTES_PER_ROW = 16 * 1024  # this much of an event's data counts as one more row
_ROWS_PER_SKIP = 3  # a skip's delivery must be created before it can be cancelled


def step(conn: Connection, job: Job, chunk: EventChunk, now: int) -> set[int]:
    """Cancels as many of the chunk's events as fit in a short transaction.

    Returns the webhooks whose workers must read their lanes again.
    """
    if not job_table.begin_step(conn, job):
        return set()
    chosen = chunk.events[: _how_many_fit(conn, chunk)]
    accounts.lock_by_pk(conn, {event.group for event in chosen})
    event_pks = [event.pk for event in chosen]
    count, changed = _cancel_events(conn, event_pks, job.selected.webhook_pk, now)
    job_table.add_done(conn, job, count)
    cursor = chunk.next_cursor if len(chosen) == len(chunk.events) else chosen[-1]
    job_table.move_cursor(conn, job, cursor)
    if cursor is None:
        job_table.change(conn, job, finished_at=now)
    return changed


def cancel_among(conn: Connection, claims: dict[int, list[Claim]], now: int) -> set[int]:
    """Cancels the new claims that a running cancellation selects, and removes them from `claims`.

    Returns the webhooks of the cancelled deliveries. The caller must have locked the webhooks.
    """
    affected: set[int] = set()
    for job in job_table.running(conn, "cancellation"):
        claimed = [claim.delivery_pk for of_lane in claims.values() for claim in of_lane]
        if selected := _selected_among(conn, job.selected, claimed):
            _cancel(conn, selected, now)
            job_table.add_done(conn, job, len(selected))
            for pk in set(selected.values()):
                claims[pk] = [claim for claim in claims[pk] if claim.delivery_pk not in selected]
                affected.add(pk)
    return affected


def lanes_of_worker(conn: Connection, owner: str) -> set[int]:
    """Returns the worker's lanes that have a claim which a running cancellation selects."""
    running = job_table.running(conn, "cancellation")
    claimed = pending.claimed_from(conn, lanes.owned_by(conn, owner)) if running else []
    return {pk for one in running for pk in _selected_among(conn, one.selected, claimed).values()}


def is_being_cancelled(conn: Connection, delivery: Delivery) -> bool:
    running = job_table.running(conn, "cancellation")
    return any(_selected_among(conn, one.selected, [delivery.pk]) for one in running)


def is_of_a_cancelled_event(conn: Connection, delivery: Delivery) -> bool:
    return bool(conn.scalar(select(events.c.cancelled).where(events.c.pk == delivery.event_pk)))


def _selected_among(
    conn: Connection, selected: ResolvedSelection, delivery_pks: Collection[int]
) -> dict[int, int]:
    """Maps the pk of each selected delivery to the pk of its webhook."""
    test = select(selections.includes(selected)).where(events.c.pk == deliveries.c.event_pk)
    query = select(deliveries.c.pk, deliveries.c.webhook_pk, test.scalar_subquery())
    rows = conn.execute(query.where(among(deliveries.c.pk)), keys(delivery_pks)).all()
    return {pk: to for pk, to, passes in rows if passes and selected.webhook_pk in (None, to)}


def _how_many_fit(conn: Connection, chunk: EventChunk) -> int:
    """Returns how many of the chunk's events one step can cancel, given their rows and sizes."""
    weight = (
        events.c.recipients
        + _ROWS_PER_SKIP * tags_and_skips.SKIP_COUNT
        + events.c.size // _BYTES_PER_ROW
    )
    query = select(events.c.pk, weight).where(among(events.c.pk))
    weights = dict(conn.execute(query, keys(event.pk for event in chunk.events)).all())
    room = _ROWS_PER_STEP
    for count, event in enumerate(chunk.events, 1):
        room -= max(1, weights.get(event.pk, 0))
        if room <= 0:
            return count
    return len(chunk.events)


def _cancel_events(
    conn: Connection, event_pks: Sequence[int], only_for: int | None, now: int
) -> tuple[int, set[int]]:
    """Returns how many deliveries were cancelled, and the webhooks that had pending deliveries.

    If `only_for` is a webhook's pk, the other webhooks keep their deliveries.
    """
    if not event_pks:
        return 0, set()
    chosen = keys(event_pks)
    their_deliveries = select(deliveries.c.pk, deliveries.c.webhook_pk, deliveries.c.status).where(
        among(deliveries.c.event_pk), ~deliveries.c.erased
    )
    their_skips = select(skips.c.webhook_pk, skips.c.event_pk).where(among(skips.c.event_pk))
    notes = fan_outs.notes_of(conn, event_pks).values()
    locked = webhook_store.lock(
        conn,
        {
            row.webhook_pk
            for query in (their_deliveries, their_skips)
            for row in conn.execute(query, chosen)
        }
        | {one.pk for note in notes for one in note.recipients},
    )
    # Lanes are woken at two points below. Locking all of them now keeps the locks in key order.
    lanes.lock(conn, locked)
    fan_outs.expand(conn, event_pks, now)

    skipped: dict[int, list[int]] = defaultdict(list)
    for webhook_pk, event_pk in conn.execute(their_skips, chosen).all():
        if only_for in (None, webhook_pk):
            skipped[webhook_pk].append(event_pk)
    if owners := webhook_store.load(conn, skipped) if skipped else {}:
        late_deliveries.create_for_skips(conn, owners, {pk: skipped[pk] for pk in owners}, now)
        erasures.end_new_deliveries(conn, event_pks, now)
    if only_for is None:
        conn.execute(update(events).where(among(events.c.pk)).values(cancelled=true()), chosen)
    else:
        filtered.cancel_for(conn, only_for, event_pks)

    rows = [
        row
        for row in conn.execute(their_deliveries, chosen).all()
        if only_for in (None, row.webhook_pk)
    ]
    undelivered = [row for row in rows if row.status in ("pending", "failed")]
    queued = select(queue.c.webhook_pk).where(among(queue.c.delivery_pk))
    changed = set(conn.scalars(queued, keys(row.pk for row in undelivered)))
    _cancel(conn, [row.pk for row in undelivered], now)
    lanes.invalidate_claims(conn, changed, now)
    return len(undelivered), changed


def _cancel(conn: Connection, delivery_pks: Collection[int], now: int) -> None:
    their_chains = chains.of(conn, delivery_pks)
    ended = {"status": "cancelled", "finished_at": func.coalesce(deliveries.c.finished_at, now)}
    conn.execute(update(deliveries).where(among(deliveries.c.pk)).values(ended), keys(delivery_pks))
    recovery_progress.add(conn, delivery_pks, "untried_cancelled")
    pending.remove(conn, delivery_pks)
    chains.advance(conn, their_chains)
