"""Which filters a delivery must meet, if they are applied after it was made.

An event is judged by the filter that its webhook had when it was accepted. An account's events
commit in the order of their pks, so an edit keeps the old filter with the pk of the newest event,
and publishing stores nothing. A recovery keeps the filter that it applies in the same table.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Literal

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ScalarSelect,
    Select,
    Text,
    asc,
    case,
    cast,
    delete,
    desc,
    exists,
    false,
    func,
    insert,
    select,
    true,
    update,
)

from hookwell.domain.records import Webhook
from hookwell.domain.times import DAY
from hookwell.store.db.rows import Packed, among, keys
from hookwell.store.schema import PUBLISHED, deliveries, events, kept_filters, webhooks

# What a recovery makes deliveries for. A missed event must meet its own filter as well as the
# recovery's, as publishing may not have applied it. A filtered one must meet only the recovery's.
Recovered = Literal["missed", "filtered"]

_EARLIER = "earlier"  # the kind of a filter that an edit has replaced
# The kind of a recovery's filter for events whose own is yet to be applied. Either may be met.
_PENDING = "pending"
_REMOVED_AT_ONCE = 100

_kept = kept_filters.c
_OWN = (
    select(_kept.pk)
    .where(
        _kept.webhook_pk == deliveries.c.webhook_pk,
        _kept.kind == _EARLIER,
        _kept.last_event_pk >= deliveries.c.event_pk,
    )
    .order_by(_kept.last_event_pk)
    .limit(1)
    .correlate(deliveries)
)
_OF_RECOVERY = (
    select(_kept.kind).where(_kept.pk == deliveries.c.recovery_filter_pk).correlate(deliveries)
)
_OF_DELIVERIES = Packed(
    select(
        cast(deliveries.c.id, Text),
        deliveries.c.webhook_pk,
        _OWN.scalar_subquery(),
        deliveries.c.recovery_filter_pk,
    ).where(among(deliveries.c.pk)),
    tuple[str, int, int | None, int | None],
)
_CURRENT = select(webhooks.c.pk, webhooks.c.filter).where(among(webhooks.c.pk))
_KEPT = select(_kept.pk, _kept.kind, _kept.source).where(among(_kept.pk))

# A test for rows of `webhooks`: whether a filter may have left out any of the events that are kept.
EVER_FILTERED = webhooks.c.filter.is_not(None) | exists().where(
    _kept.webhook_pk == webhooks.c.pk, _kept.source != ""
)

_owner = webhooks.alias("filtering")
_CURRENT_SOURCE = select(func.coalesce(_owner.c.filter, "")).where(_owner.c.pk == _kept.webhook_pk)
_IS_REPLACED = (_kept.source != "") & (_kept.source != _CURRENT_SOURCE.scalar_subquery())
_RECOVERY_KIND = _OF_RECOVERY.scalar_subquery()
# A test for rows of `deliveries`: whether a filter that has been replaced may yet withdraw it.
AWAITS_A_FORMER_FILTER = case(
    (~deliveries.c.unfiltered, false()),
    (_OF_RECOVERY.with_only_columns(_IS_REPLACED).scalar_subquery(), true()),
    (_RECOVERY_KIND.in_(["filtered", _PENDING]), false()),
    else_=func.coalesce(_OWN.with_only_columns(_IS_REPLACED).scalar_subquery(), false()),
)


def keep_before_edit(conn: Connection, webhook: Webhook, now: int) -> None:
    """Call it when the filter is replaced. The account and the webhook must be locked."""
    newest = _outermost_event(webhook.account_pk, desc)
    covered = select(func.max(_kept.last_event_pk)).where(
        _kept.webhook_pk == webhook.pk, _kept.kind == _EARLIER
    )
    if (last_event_pk := conn.scalar(newest) or 0) > (conn.scalar(covered) or 0):
        _add(conn, webhook, _EARLIER, last_event_pk, now)


def keep_for_recovery(
    conn: Connection, webhook: Webhook, kind: Recovered, event_pks: Collection[int], now: int
) -> int | None:
    """Returns the `recovery_filter_pk` for these events, or None if they need meet no filter.

    The webhook must be locked.
    """
    had_one = exists().where(
        _kept.webhook_pk == webhook.pk,
        _kept.kind == _EARLIER,
        _kept.last_event_pk >= min(event_pks),
        _kept.source != "",
    )
    if webhook.filter is None and not (kind == "missed" and conn.scalar(select(had_one))):
        return None
    return _keep(conn, webhook, kind, max(event_pks), now)


def apply_current(
    conn: Connection, webhook: Webhook, delivery_pks: Collection[int], now: int
) -> None:
    """For a recovery of filtered events: these deliveries are sent if they meet the current filter.

    One that no recovery made is also sent if it meets its own. The webhook must be locked.
    """
    kinds = select(deliveries.c.pk, deliveries.c.event_pk, _RECOVERY_KIND)
    by_kind: dict[str, dict[int, int]] = defaultdict(dict)
    for pk, event_pk, kind in conn.execute(kinds.where(among(deliveries.c.pk)), keys(delivery_pks)):
        by_kind[_PENDING if kind in (None, _PENDING) else "filtered"][pk] = event_pk
    for kind, event_pks in by_kind.items():
        filter_pk = _keep(conn, webhook, kind, max(event_pks.values()), now)
        chosen = update(deliveries).where(among(deliveries.c.pk))
        conn.execute(chosen.values(recovery_filter_pk=filter_pk), keys(event_pks))


def to_meet(
    conn: Connection, webhook_pks: Collection[int], delivery_pks: Collection[int]
) -> dict[str, Sequence[str]]:
    """The filters that each of these webhooks' deliveries must meet, by the delivery's id."""
    # These are read first. If one is replaced right after, it is found among the earlier ones.
    current = dict(conn.execute(_CURRENT, keys(webhook_pks)).all())
    rows = _OF_DELIVERIES.all(conn, keys(delivery_pks))
    wanted = {pk for row in rows for pk in row[2:] if pk}
    kept = {row.pk: row for row in conn.execute(_KEPT, keys(wanted))} if wanted else {}
    found: dict[str, Sequence[str]] = {}
    for delivery_id, webhook_pk, own_pk, recovery_pk in rows:
        own = kept[own_pk].source if own_pk in kept else current.get(webhook_pk)
        if (recovery := kept.get(recovery_pk)) is None:
            sources = [own]
        elif recovery.kind == _PENDING:
            sources = [f"({own}) or ({recovery.source})"] if own and recovery.source else []
        else:
            sources = [own, recovery.source] if recovery.kind == "missed" else [recovery.source]
        found[delivery_id] = list(dict.fromkeys(filter(None, sources)))
    return found


def remove_unneeded(conn: Connection, now: int) -> bool:
    """Checks each daily, and removes it if its events are gone. Returns whether any was due."""
    owner = select(webhooks.c.account_pk).where(webhooks.c.pk == _kept.webhook_pk)
    oldest_event = _outermost_event(owner.correlate(kept_filters).scalar_subquery(), asc)
    due = select(_kept.pk, oldest_event.scalar_subquery() <= _kept.last_event_pk)
    due = due.where(_kept.checked_at < now - DAY).order_by(_kept.checked_at)
    is_needed = dict(conn.execute(due.limit(_REMOVED_AT_ONCE)).all())
    if is_needed:
        these = among(_kept.pk)
        needed = {pk for pk in is_needed if is_needed[pk]}
        conn.execute(update(kept_filters).where(these).values(checked_at=now), keys(needed))
        conn.execute(delete(kept_filters).where(these), keys(is_needed.keys() - needed))
    return bool(is_needed)


def _outermost_event(
    account_pk: int | ScalarSelect[int], direction: Callable[[Column[int]], ColumnElement[int]]
) -> Select[int]:
    """With `=` and `min`, PostgreSQL may go through all accounts' events in the order of pks."""
    own = select(events.c.pk).where(events.c.account_pk.between(account_pk, account_pk), PUBLISHED)
    return own.order_by(direction(events.c.account_pk), direction(events.c.pk)).limit(1)


def _keep(conn: Connection, webhook: Webhook, kind: str, last_event_pk: int, now: int) -> int:
    same = select(_kept.pk, _kept.last_event_pk).where(
        _kept.webhook_pk == webhook.pk, _kept.kind == kind, _kept.source == (webhook.filter or "")
    )
    if (found := conn.execute(same).first()) is None:
        return _add(conn, webhook, kind, last_event_pk, now)
    pk: int = found.pk
    extended = update(kept_filters).values(last_event_pk=max(found.last_event_pk, last_event_pk))
    conn.execute(extended.where(_kept.pk == pk))
    return pk


def _add(conn: Connection, webhook: Webhook, kind: str, last_event_pk: int, now: int) -> int:
    new = insert(kept_filters).values(
        webhook_pk=webhook.pk,
        kind=kind,
        source=webhook.filter or "",
        last_event_pk=last_event_pk,
        checked_at=now,
    )
    pk: int = conn.execute(new.returning(_kept.pk)).scalar_one()
    return pk
