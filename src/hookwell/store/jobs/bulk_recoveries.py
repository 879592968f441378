"""A recovery of many webhooks, which starts an ordinary recovery for each and adds them up."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, func, or_, select

from hookwell.domain.access import Caller
from hookwell.domain.jobs.recoveries import RecoveryCounts, Untried
from hookwell.domain.jobs.selection import BulkAction, BulkCounts, Place
from hookwell.store.admin import accounts, audit
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.jobs import bulk_actions, recoveries, undelivered
from hookwell.store.jobs.selection_counts import to_send_to
from hookwell.store.queue import lanes
from hookwell.store.queue.recovery_progress import RUNNING
from hookwell.store.schema import recoveries as recovery_rows
from hookwell.store.schema import webhooks

_LOOKED_AT_ONCE = 500
_STARTED_AT_ONCE = 2
_MOST_QUEUEING = 10  # so that a customer's own recovery does not wait behind thousands

_part = recovery_rows.c
_UNTRIED = [f"untried_{reason}" for reason in Untried._fields[:-1]]
_TOTALS = ["total", "total_missed", "total_waiting", "total_filtered"]
_SUMS = select(
    func.count(case((RUNNING, 1))).label("left"),
    func.count(case((RUNNING & ~_part.all_queued, 1))).label("queueing"),
    func.count(case((~RUNNING & ~_part.all_queued, 1))).label("cut_short"),
    *(
        func.coalesce(func.sum(_part[name]), 0).label(name)
        for name in (*_TOTALS, "done", "delivered", "failed_again", *_UNTRIED)
    ),
).where(_part.bulk_pk == bindparam("pk"))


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
        .where(*to_send_to(selected), webhooks.c.pk > place.owner_pk)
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
    still = select(webhooks.c.pk, and_(*to_send_to(action.selected)))
    rows = conn.execute(still.where(among(webhooks.c.pk)), keys(found.webhooks)).all()
    chosen = webhook_store.load(conn, [pk for pk, is_in_scope in rows if is_in_scope])
    for webhook in chosen.values():
        if webhook.status == "paused":
            webhook_store.resume(conn, webhook.pk, action.actor, now)
            audit.add_for_webhook(conn, _starter_of(conn, action), "webhook.resumed", webhook, now)
        recoveries.begin_part(conn, webhook, action.selected.span, action.pk, now)
    lanes.wake(conn, chosen, now)
    bulk_actions.move_on(conn, action, found.end)
    return list(chosen)


def _starter_of(conn: Connection, action: BulkAction) -> Caller:
    """As the audit log named them when they started it."""
    entry = audit.find(conn, "recovery.started", action.id, action.started_at)
    actor, name = (entry.actor, entry.actor_name) if entry else (action.actor, None)
    return Caller("admin", actor, name=name)


def progress(conn: Connection, action: BulkAction) -> Progress:
    """Its counts stay as they were estimated until every webhook's recovery has queued all."""
    sums = {
        name: int(value)
        for name, value in conn.execute(_SUMS, {"pk": action.pk}).one()._asdict().items()
    }
    found = replace(action.found, delivered=sums["delivered"], failed_again=sums["failed_again"])
    if action.place is None and not sums["queueing"]:
        others = (sums["total_missed"], sums["total_waiting"], sums["total_filtered"])
        queued = RecoveryCounts(sums["total"] - sum(others), *others)
        # One that was stopped while it was queueing never found out how much it had to send.
        if not sums["cut_short"] or queued.total > found.counts.total:
            found = replace(found, counts=queued, exact=True)
    tried, is_over = found.delivered + found.failed_again, action.place is None and not sums["left"]
    untried = Untried(*(sums[name] for name in _UNTRIED))
    if is_over:
        never_queued = found.counts.total - sums["total"]
        other = max(0, sums["total"] - tried - sum(untried))
        untried = untried._replace(stopped=untried.stopped + never_queued, other=other)
    return Progress(replace(found, untried=untried), max(sums["done"], tried), is_over)


def store_progress(conn: Connection, action: BulkAction, counted: Progress, now: int) -> None:
    wait_for_exclusive(conn, Exclusive.SWEEP)
    if bulk_actions.is_as_seen(conn, action):
        bulk_actions.set_progress(conn, action, counted.found, counted.done)
        if counted.is_over:
            bulk_actions.finish(conn, action, now)
