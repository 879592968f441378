"""A recovery of many webhooks, which starts an ordinary recovery for each and adds them up."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, and_, case, func, or_, select

from hookwell.domain.delivery.selection import BulkAction, BulkCounts, Place
from hookwell.domain.records import RecoveryCounts
from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.queue import bulk_actions, lanes, recoveries, undelivered
from hookwell.store.queue.selection_counts import in_scope
from hookwell.store.schema import recoveries as recovery_rows
from hookwell.store.schema import webhooks

_LOOKED_AT_ONCE = 500
_STARTED_AT_ONCE = 2
_MOST_QUEUEING = 10  # so that a customer's own recovery does not wait behind thousands


class Next(NamedTuple):
    webhooks: dict[int, int]  # the account's pk for each webhook's
    end: Place | None  # how far it has looked; None if that is through all


class Progress(NamedTuple):
    found: BulkCounts
    done: int
    is_over: bool


def webhooks_after(conn: Connection, action: BulkAction, place: Place, now: int) -> Next | None:
    """The next webhooks that may lack something. None while enough of its own are queueing."""
    if recoveries.count_queueing(conn, recovery_rows.c.bulk_pk == action.pk) >= _MOST_QUEUEING:
        return None
    selected, span = action.selected, action.selected.span
    has_some = (kind.may_have_some(span) for kind in undelivered.to_recover(span, now))
    wanted = or_(webhooks.c.status == "paused", *has_some)
    rows = conn.execute(
        select(webhooks.c.pk, webhooks.c.account_pk, wanted)
        .where(*in_scope(selected, to_send=True), webhooks.c.pk > place.owner_pk)
        .order_by(webhooks.c.pk)
        .limit(_LOOKED_AT_ONCE)
    ).all()
    chosen = [(pk, owner) for pk, owner, is_wanted in rows if is_wanted][:_STARTED_AT_ONCE]
    if len(chosen) == _STARTED_AT_ONCE:
        return Next(dict(chosen), Place(chosen[-1][0]))
    return Next(dict(chosen), Place(rows[-1].pk) if len(rows) == _LOOKED_AT_ONCE else None)


def start_next(conn: Connection, action: BulkAction, found: Next, now: int) -> list[int]:
    """Returns the webhooks that it has changed."""
    wait_for_exclusive(conn, Exclusive.SWEEP)
    if not bulk_actions.is_as_seen(conn, action):
        return []
    # So that no publish which saw a webhook paused is still under way.
    accounts.lock_by_pk(conn, found.webhooks.values())
    webhook_store.lock(conn, found.webhooks)
    still = select(webhooks.c.pk, and_(*in_scope(action.selected, to_send=True)))
    rows = conn.execute(still.where(among(webhooks.c.pk)), keys(found.webhooks)).all()
    chosen = webhook_store.load(conn, [pk for pk, is_in_scope in rows if is_in_scope])
    for webhook in chosen.values():
        if webhook.status == "paused":
            webhook_store.resume(conn, webhook.pk, action.actor, now)
        recoveries.begin_part(conn, webhook, action.selected.span, action.pk, now)
    lanes.wake(conn, chosen, now)
    bulk_actions.move_on(conn, action, found.end)
    return list(chosen)


def progress(conn: Connection, action: BulkAction) -> Progress:
    """Its counts stay as they were estimated until every webhook's recovery has queued all."""
    of = recovery_rows.c
    running = of.finished_at.is_(None)
    sums = (
        of.total,
        of.total_missed,
        of.total_waiting,
        of.total_filtered,
        of.done,
        of.delivered,
        of.failed_again,
    )
    query = select(
        func.count(case((running, 1))),
        func.count(case((running & ~of.all_queued, 1))),
        *(func.coalesce(func.sum(column), 0) for column in sums),
    )
    left, queueing, total, missed, waiting, filtered, done, delivered, failed_again = map(
        int, conn.execute(query.where(of.bulk_pk == action.pk)).one()
    )
    found = replace(action.found, delivered=delivered, failed_again=failed_again)
    if action.place is None and not queueing:
        counts = RecoveryCounts(total - missed - waiting - filtered, missed, waiting, filtered)
        found = replace(found, counts=counts, exact=True)
    return Progress(found, max(done, delivered + failed_again), action.place is None and not left)


def store_progress(conn: Connection, action: BulkAction, counted: Progress, now: int) -> None:
    wait_for_exclusive(conn, Exclusive.SWEEP)
    if bulk_actions.is_as_seen(conn, action):
        bulk_actions.set_progress(conn, action, counted.found, counted.done)
        if counted.is_over:
            bulk_actions.finish(conn, action, now)
