"""Cancelling the deliveries of selected events.

A cancellation goes through its events a chunk at a time. Until it has been through all, every turn
checks what it takes against the selection, so that nothing selected starts meanwhile.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, func, select, true, update

from hookwell.domain.delivery.cycles import Claim
from hookwell.domain.jobs.selection import BulkAction, Selected
from hookwell.domain.records import Delivery
from hookwell.store.admin import accounts, erasures
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.jobs import bulk_actions, selections
from hookwell.store.jobs.selections import Found
from hookwell.store.publish import fan_outs, new_deliveries, tags_and_skips
from hookwell.store.queue import chains, filtered, lanes, pending, recovery_progress
from hookwell.store.schema import deliveries, events, queue, skips

_ROWS_AT_ONCE = 400
_BYTES_PER_ROW = 16 * 1024
_ROWS_PER_SKIP = 3  # as its delivery must be made first


def step(conn: Connection, action: BulkAction, found: Found, now: int) -> set[int]:
    """Cancels as many of the events as fit in a short transaction.

    Returns the webhooks whose workers must look at their lanes again.
    """
    # Neither retention nor a recovery may be at work on the same deliveries.
    wait_for_exclusive(conn, Exclusive.SWEEP)
    if not bulk_actions.is_as_seen(conn, action):
        return set()
    places = found.events[: _how_many_fit(conn, found)]
    event_pks = [place.event_pk for place in places]
    accounts.lock_by_pk(conn, {place.owner_pk for place in places})
    count, changed = _cancel_events(conn, event_pks, action.selected.webhook_pk, now)
    bulk_actions.add_done(conn, action, count)
    end = found.end if len(places) == len(found.events) else places[-1]
    bulk_actions.move_on(conn, action, end)
    if end is None:
        bulk_actions.finish(conn, action, now)
    return changed


def cancel_among(conn: Connection, claims: dict[int, list[Claim]], now: int) -> set[int]:
    """Cancels the selected among jobs that were just taken, and removes them from `jobs`.

    Returns their webhooks, which must be locked.
    """
    affected: set[int] = set()
    for action in bulk_actions.running_cancellations(conn):
        claimed = [claim.delivery_pk for of_lane in claims.values() for claim in of_lane]
        if selected := _selected_among(conn, action.selected, claimed):
            _cancel(conn, selected, now)
            bulk_actions.add_done(conn, action, len(selected))
            for pk in set(selected.values()):
                claims[pk] = [claim for claim in claims[pk] if claim.delivery_pk not in selected]
                affected.add(pk)
    return affected


def lanes_of_worker(conn: Connection, owner: str) -> set[int]:
    """The lanes from which the worker took something before a running cancellation selected it."""
    running = bulk_actions.running_cancellations(conn)
    claimed = pending.claimed_from(conn, lanes.owned_by(conn, owner)) if running else []
    return {pk for one in running for pk in _selected_among(conn, one.selected, claimed).values()}


def is_being_cancelled(conn: Connection, delivery: Delivery) -> bool:
    running = bulk_actions.running_cancellations(conn)
    return any(_selected_among(conn, one.selected, [delivery.pk]) for one in running)


def is_of_a_cancelled_event(conn: Connection, delivery: Delivery) -> bool:
    return bool(conn.scalar(select(events.c.cancelled).where(events.c.pk == delivery.event_pk)))


def _selected_among(
    conn: Connection, selected: Selected, delivery_pks: Collection[int]
) -> dict[int, int]:
    """Returns the webhook's pk for each of the deliveries that is selected."""
    test = select(selections.includes(selected)).where(events.c.pk == deliveries.c.event_pk)
    query = select(deliveries.c.pk, deliveries.c.webhook_pk, test.scalar_subquery())
    rows = conn.execute(query.where(among(deliveries.c.pk)), keys(delivery_pks)).all()
    return {pk: to for pk, to, passes in rows if passes and selected.webhook_pk in (None, to)}


def _how_many_fit(conn: Connection, found: Found) -> int:
    weight = (
        events.c.recipients
        + _ROWS_PER_SKIP * tags_and_skips.SKIP_COUNT
        + events.c.size // _BYTES_PER_ROW
    )
    query = select(events.c.pk, weight).where(among(events.c.pk))
    weights = dict(conn.execute(query, keys(one.event_pk for one in found.events)).all())
    room = _ROWS_AT_ONCE
    for count, place in enumerate(found.events, 1):
        room -= max(1, weights.get(place.event_pk, 0))
        if room <= 0:
            return count
    return len(found.events)


def _cancel_events(
    conn: Connection, event_pks: Sequence[int], only_for: int | None, now: int
) -> tuple[int, set[int]]:
    """Returns how many deliveries it cancelled, and the webhooks that had pending ones."""
    if not event_pks:
        return 0, set()
    chosen = keys(event_pks)
    of_them = select(deliveries.c.pk, deliveries.c.webhook_pk, deliveries.c.status).where(
        among(deliveries.c.event_pk), ~deliveries.c.erased
    )
    of_skips = select(skips.c.webhook_pk, skips.c.event_pk).where(among(skips.c.event_pk))
    notes = fan_outs.notes_of(conn, event_pks).values()
    locked = webhook_store.lock(
        conn,
        {row.webhook_pk for query in (of_them, of_skips) for row in conn.execute(query, chosen)}
        | {one.pk for note in notes for one in note.recipients},
    )
    lanes.lock(conn, locked)  # all at once, as some are woken now and some later
    fan_outs.expand(conn, event_pks, now)

    skipped: dict[int, list[int]] = defaultdict(list)
    for webhook_pk, event_pk in conn.execute(of_skips, chosen).all():
        if only_for in (None, webhook_pk):
            skipped[webhook_pk].append(event_pk)
    for webhook in webhook_store.load(conn, skipped).values():
        new_deliveries.make_up_for_skips(conn, webhook, skipped[webhook.pk], now)
    if skipped:
        erasures.end_new_deliveries(conn, event_pks, now)
    if only_for is None:
        conn.execute(update(events).where(among(events.c.pk)).values(cancelled=true()), chosen)
    else:
        filtered.cancel_for(conn, only_for, event_pks)

    rows = [
        row for row in conn.execute(of_them, chosen).all() if only_for in (None, row.webhook_pk)
    ]
    undelivered = [row for row in rows if row.status in ("pending", "failed")]
    queued = select(queue.c.webhook_pk).where(among(queue.c.delivery_pk))
    changed = set(conn.scalars(queued, keys(row.pk for row in undelivered)))
    _cancel(conn, [row.pk for row in undelivered], now)
    lanes.invalidate_claims(conn, changed, now)
    return len(undelivered), changed


def _cancel(conn: Connection, delivery_pks: Collection[int], now: int) -> None:
    led = chains.of(conn, delivery_pks)
    ended = {"status": "cancelled", "finished_at": func.coalesce(deliveries.c.finished_at, now)}
    conn.execute(update(deliveries).where(among(deliveries.c.pk)).values(ended), keys(delivery_pks))
    recovery_progress.add(conn, delivery_pks, "untried_cancelled")
    pending.remove(conn, delivery_pks)
    chains.advance(conn, led)
