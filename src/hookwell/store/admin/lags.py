"""Finds the webhooks that are lagging, and stores on each one's row since when and why.

A background loop on every node runs this check, so publishing and sending pay nothing for it. The
loop sleeps nine times as long as it works. The check skips through the queue's index from one
webhook to the next. Its cost therefore grows with the number of webhooks that have pending
deliveries, and not with their backlogs or with the number of idle webhooks.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    ScalarSelect,
    bindparam,
    case,
    cast,
    func,
    literal_column,
    select,
    update,
)

from hookwell.domain.delivery.diagnosis import LAGGING_AFTER, Overdue, Throughput, lag_reason
from hookwell.domain.delivery.tiers import RECOVERY_TIER, TIERS
from hookwell.domain.records import LagReason
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.queue import holds
from hookwell.store.schema import BEHIND_EARLIER_EVENT, attempts, deliveries, lanes, queue, webhooks

AT_ONCE = 500

_DELIVERIES_TIMED = 10


class Lag(NamedTuple):
    since: int
    reason: LagReason
    generation: int


class LagChanges(NamedTuple):
    changes: dict[int, Lag | None]  # By webhook pk. None means that the webhook has caught up.
    last_pk: int | None  # None once all webhooks have been checked.


def _lowest(column: ColumnElement[int], *where: ColumnElement[bool]) -> ScalarSelect[int]:
    """Replaces min(), for which PostgreSQL reads the whole queue if its statistics say empty."""
    first = select(column).where(*where).order_by(column).limit(literal_column("1"))
    return first.scalar_subquery()


def _next_with_deliveries(after: ColumnElement[int]) -> ScalarSelect[int]:
    return _lowest(queue.c.webhook_pk, queue.c.webhook_pk > after)


_hops = select(
    _next_with_deliveries(bindparam("after", type_=NUMBER)).label("pk"),
    literal_column("1").label("number"),
).cte("hops", recursive=True)
_hops = _hops.union_all(
    select(_next_with_deliveries(_hops.c.pk), _hops.c.number + literal_column("1")).where(
        _hops.c.pk.is_not(None), _hops.c.number < bindparam("most")
    )
)
# Most webhooks are only waiting for a retry. Their lanes show that without a read of the queue.
_MAY_BE_LATE = (
    select(lanes.c.owner.is_not(None) | (lanes.c.due_at <= bindparam("now")) | webhooks.c.ordered)
    .join_from(lanes, webhooks, webhooks.c.pk == lanes.c.webhook_pk)
    .where(lanes.c.webhook_pk == _hops.c.pk)
)
_WITH_DELIVERIES = Packed(
    select(_hops.c.pk, _MAY_BE_LATE.scalar_subquery()).where(_hops.c.pk.is_not(None)),
    tuple[int, bool | None],
)


def _first_due(*where: ColumnElement[bool]) -> ScalarSelect[int]:
    own = (queue.c.webhook_pk == webhooks.c.pk, queue.c.generation == webhooks.c.generation)
    return _lowest(queue.c.due_at, *own, *where)


def _first_due_by_tier(claim_token: int) -> list[ScalarSelect[int]]:
    in_state = queue.c.claim_token == literal_column(str(claim_token))
    return [_first_due(in_state, queue.c.tier == literal_column(str(tier))) for tier in TIERS]


_FIRST_CLAIMED = Packed(
    select(webhooks.c.pk, _first_due(queue.c.claim_token > ZERO)).where(among(webhooks.c.pk)),
    tuple[int, int | None],
)
_FIRST_DUES = Packed(
    select(
        webhooks.c.pk,
        *_first_due_by_tier(0),
        *(case((webhooks.c.ordered, first)) for first in _first_due_by_tier(BEHIND_EARLIER_EVENT)),
    ).where(among(webhooks.c.pk)),
    tuple[Any, ...],
)

_latest = (
    select(deliveries.c.pk)
    .where(deliveries.c.webhook_pk == webhooks.c.pk, deliveries.c.status == "delivered")
    .order_by(deliveries.c.created_at.desc())
    .limit(_DELIVERIES_TIMED)
    .correlate(webhooks)
)
_DURATION = select(cast(func.avg(attempts.c.duration_ms), Double)).where(
    among(attempts.c.delivery_pk, _latest)
)
_THROUGHPUTS = (
    select(
        lanes.c.webhook_pk,
        webhooks.c.generation,
        case((lanes.c.owner.is_(None), lanes.c.due_at)),
        lanes.c.lags,
        lanes.c.concurrency,
        lanes.c.backpressure_rate.is_not(None),
        case((webhooks.c.rate_limit.is_not(None), _DURATION.scalar_subquery())),
        webhooks.c.rate_limit,
        webhooks.c.max_in_flight,
        webhooks.c.ordered,
    )
    .join(webhooks, webhooks.c.pk == lanes.c.webhook_pk)
    .where(among(lanes.c.webhook_pk))
)

_lags = Rows("lags", pk=NUMBER, since=NUMBER, reason=TEXT, generation=NUMBER)
# The generation excludes a webhook that has been paused since the check.
_MARK = (
    update(webhooks)
    .where(webhooks.c.pk == _lags.c.pk, webhooks.c.generation == _lags.c.generation)
    .values(
        lagging_since=func.coalesce(webhooks.c.lagging_since, _lags.c.since),
        lag_reason=_lags.c.reason,
    )
)
_CLEAR = update(webhooks).where(among(webhooks.c.pk)).values(webhook_store.NOT_LAGGING)


def check(conn: Connection, after_pk: int, own_outage: bool, now: int) -> LagChanges:
    """Checks the next batch of webhooks after `after_pk`. Returns the changes to store."""
    busy = dict(_WITH_DELIVERIES.all(conn, {"after": after_pk, "most": AT_ONCE, "now": now}))
    marked = select(webhooks.c.pk, webhooks.c.lag_reason).where(
        webhook_store.LAGGING, webhooks.c.pk > after_pk
    )
    stored = dict(conn.execute(marked.order_by(webhooks.c.pk).limit(AT_ONCE)).all())
    # Each list is complete only up to its own last pk.
    last_pk = min((max(pks) for pks in (busy, stored) if len(pks) == AT_ONCE), default=None)
    chosen = {
        pk
        for pk in (*stored, *(pk for pk, may_be_late in busy.items() if may_be_late))
        if last_pk is None or pk <= last_pk
    }
    found = _lags_of(conn, chosen, own_outage, now) if chosen else {}
    changes: dict[int, Lag | None] = dict.fromkeys(chosen & stored.keys() - found.keys())
    changes |= {pk: lag for pk, lag in found.items() if lag.reason != stored.get(pk)}
    return LagChanges(changes, last_pk)


def store(conn: Connection, changes: Mapping[int, Lag | None]) -> None:
    webhook_store.lock(conn, changes)
    conn.execute(_MARK, _lags.of([(pk, *lag) for pk, lag in changes.items() if lag]))
    conn.execute(_CLEAR, keys(pk for pk, lag in changes.items() if lag is None))


def overdue(conn: Connection, webhook_pks: Collection[int], now: int) -> dict[int, Overdue]:
    """Returns the webhooks that have a delivery due for longer than `LAGGING_AFTER`."""

    def oldest(*times: int | None) -> int | None:
        return min((at for at in times if at and at < now - LAGGING_AFTER), default=None)

    found = {}
    for pk, *dues in _FIRST_DUES.all(conn, keys(webhook_pks)):
        waiting, behind = dues[: len(TIERS)], dues[len(TIERS) :]
        recovered = waiting.pop(RECOVERY_TIER)
        found[pk] = Overdue(oldest(*waiting), oldest(*behind), oldest(recovered))
    # The index does not sort claimed deliveries by due time, so they are read only if they matter.
    undecided = [pk for pk, late in found.items() if not (late.ready or late.recovered)]
    for pk, claimed in _FIRST_CLAIMED.all(conn, keys(undecided)):
        found[pk] = found[pk]._replace(ready=oldest(claimed))
    return {pk: late for pk, late in found.items() if any(late)}


def _lags_of(
    conn: Connection, webhook_pks: Collection[int], own_outage: bool, now: int
) -> dict[int, Lag]:
    late = overdue(conn, webhook_pks, now)
    waits = holds.after_holds(conn, {pk: dues.oldest for pk, dues in late.items()}, now)
    lagging = [pk for pk in waits if now - waits[pk] > LAGGING_AFTER]
    return {
        pk: Lag(
            waits[pk] + LAGGING_AFTER,
            lag_reason(late[pk], Throughput(*throughput), own_outage=own_outage, now=now),
            generation,
        )
        for pk, generation, *throughput in conn.execute(_THROUGHPUTS, keys(lagging))
    }
