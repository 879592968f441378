"""Remembers which filters a delivery must match, if they are applied after it was created.

Such a delivery is marked `unfiltered`, and `worker/dispatch/preparer.py` applies its filters before
the first attempt.

An event must match the filter that its webhook had when the event was accepted. So an edit keeps
the old filter in `kept_filters`, with the pk of the account's newest event. The edit locks the
account, as publishing does, so that pk says exactly which events the old filter covers. Publishing
itself stores nothing extra.

A recovery stores the filter that it applies in the same table. The kind of a row says how it is
used:

- "earlier": an edit replaced this filter. It applies to the events up to `last_event_pk`.
- "missed": a recovery sends events that a pause skipped. Each must match this filter and its
  original one, which publishing may not have applied.
- "filtered": a recovery sends events that were filtered out. Each must match only this filter.
- "pending": that recovery also found deliveries whose original filter has not run yet. Each is sent
  if it matches either filter.

The sweeper removes a row after all the events that it covers are gone.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ScalarSelect,
    Select,
    Text,
    asc,
    bindparam,
    case,
    cast,
    delete,
    desc,
    exists,
    false,
    func,
    insert,
    literal,
    select,
    true,
    update,
)

from hookwell.domain.records import Webhook
from hookwell.domain.times import DAY
from hookwell.store.db import direct
from hookwell.store.db.per_key import Lookup
from hookwell.store.db.rows import NUMBER, Packed, Rows, among, keys
from hookwell.store.db.sql import NewPks
from hookwell.store.schema import PUBLISHED, deliveries, events, kept_filters, webhooks

Recovered = Literal["missed", "filtered"]

_EARLIER = "earlier"
_PENDING = "pending"
_REMOVED_AT_ONCE = 100

_kept = kept_filters.c
_FILTER_WHEN_ACCEPTED = (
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
_RECOVERY_FILTER = (
    select(_kept.kind).where(_kept.pk == deliveries.c.recovery_filter_pk).correlate(deliveries)
)
_OF_DELIVERIES = Packed(
    select(
        cast(deliveries.c.id, Text),
        deliveries.c.webhook_pk,
        _FILTER_WHEN_ACCEPTED.scalar_subquery(),
        deliveries.c.recovery_filter_pk,
    ).where(among(deliveries.c.pk)),
    tuple[str, int, int | None, int | None],
)
_CURRENT = select(webhooks.c.pk, webhooks.c.filter).where(among(webhooks.c.pk))
_KEPT = select(_kept.pk, _kept.kind, _kept.source).where(among(_kept.pk))

# A condition on `webhooks`: true if a filter may have left out any retained event.
EVER_FILTERED = webhooks.c.filter.is_not(None) | exists().where(
    _kept.webhook_pk == webhooks.c.pk, _kept.source != ""
)

_owner = webhooks.alias("filtering")
_CURRENT_SOURCE = select(func.coalesce(_owner.c.filter, "")).where(_owner.c.pk == _kept.webhook_pk)
_IS_REPLACED = (_kept.source != "") & (_kept.source != _CURRENT_SOURCE.scalar_subquery())
_RECOVERY_KIND = _RECOVERY_FILTER.scalar_subquery()
# A condition on `deliveries`: true if a filter that was replaced can still reject the delivery.
AWAITS_A_FORMER_FILTER = case(
    (~deliveries.c.unfiltered, false()),
    (_RECOVERY_FILTER.with_only_columns(_IS_REPLACED).scalar_subquery(), true()),
    (_RECOVERY_KIND.in_([literal("filtered"), literal(_PENDING)]), false()),
    else_=func.coalesce(
        _FILTER_WHEN_ACCEPTED.with_only_columns(_IS_REPLACED).scalar_subquery(), false()
    ),
)


def _current_source(rows: Rows) -> ScalarSelect[str]:
    source = select(func.coalesce(webhooks.c.filter, "")).where(webhooks.c.pk == rows.c.webhook_pk)
    return source.correlate(rows.table).scalar_subquery()


_covered = Rows("covered", webhook_pk=NUMBER, event_pk=NUMBER)
_KIND = bindparam("of_kind", type_=Text)
_COVERED_SOURCE = _current_source(_covered)
_OF_COVERED = select(_kept.pk).where(_kept.webhook_pk == _covered.c.webhook_pk).limit(1)
_EARLIER_FILTER = _OF_COVERED.where(
    _kept.kind == _EARLIER, _kept.last_event_pk >= _covered.c.event_pk, _kept.source != ""
)
_HAS_AND_HAD_ONE = Packed(
    select(
        _covered.c.webhook_pk, _COVERED_SOURCE != "", _EARLIER_FILTER.scalar_subquery().is_not(None)
    ),
    tuple[int, bool, bool],
)
_SAME = Packed(
    select(
        _covered.c.webhook_pk,
        _OF_COVERED.where(_kept.kind == _KIND, _kept.source == _COVERED_SOURCE).scalar_subquery(),
    ),
    tuple[int, int | None],
)
_new = Rows("new_filters", pk=NUMBER, webhook_pk=NUMBER, last_event_pk=NUMBER)
_ADD = insert(kept_filters).from_select(
    [*_new.c.keys(), "kind", "source", "checked_at"],
    select(_new.table, _KIND, _current_source(_new), bindparam("now", type_=NUMBER)),
)
_last_event_pks, _filter_pks = Lookup("last_event_pks"), Lookup("filter_pks")
_EXTEND = (
    update(kept_filters)
    .where(among(_kept.pk), _kept.last_event_pk < _last_event_pks.at(_kept.webhook_pk))
    .values(last_event_pk=_last_event_pks.at(_kept.webhook_pk))
)
_KINDS = Packed(
    select(deliveries.c.event_pk, deliveries.c.webhook_pk, deliveries.c.pk, _RECOVERY_KIND).where(
        among(deliveries.c.pk)
    ),
    tuple[int, int, int, str | None],
)
_APPLY = (
    update(deliveries)
    .where(among(deliveries.c.pk))
    .values(recovery_filter_pk=_filter_pks.at(deliveries.c.webhook_pk))
)


def keep_before_edit(conn: Connection, webhook: Webhook, now: int) -> None:
    """Keeps the webhook's filter for the events so far, before an edit replaces it.

    The account and the webhook must be locked.
    """
    newest = _first_event_by(webhook.account_pk, desc)
    covered = select(func.max(_kept.last_event_pk)).where(
        _kept.webhook_pk == webhook.pk, _kept.kind == _EARLIER
    )
    if (last_event_pk := conn.scalar(newest) or 0) > (conn.scalar(covered) or 0):
        _add(conn, _EARLIER, {webhook.pk: last_event_pk}, now)


def keep_for_recoveries(
    conn: Connection, event_pks: Mapping[int, Collection[int]], kind: Recovered, now: int
) -> dict[int, int]:
    """Keeps webhooks' current filters for recoveries. Returns each one's `recovery_filter_pk`.

    `event_pks` is keyed by webhook pk. The result leaves out a webhook if no filter applies to its
    events. The webhooks must be locked.
    """
    oldest = _covered.of([(pk, min(some)) for pk, some in event_pks.items()])
    newest = {
        pk: max(event_pks[pk])
        for pk, has_one, had_one in _HAS_AND_HAD_ONE.all(conn, oldest)
        if has_one or (had_one and kind == "missed")
    }
    return _keep(conn, kind, newest, now)


def apply_current(conn: Connection, delivery_pks: Collection[int], now: int) -> None:
    """Makes these unfiltered deliveries be sent if they match their webhook's current filter.

    A recovery of filtered events calls this. A delivery that publishing created is also sent if it
    matches its original filter. The webhooks must be locked.
    """
    by_kind: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
    for event_pk, webhook_pk, pk, kind in sorted(_KINDS.all(conn, keys(delivery_pks))):
        by_kind[_PENDING if kind in (None, _PENDING) else "filtered"].append(
            (event_pk, webhook_pk, pk)
        )
    for kind, rows in by_kind.items():
        newest = {webhook_pk: event_pk for event_pk, webhook_pk, _ in rows}
        filter_pks = _filter_pks.of(_keep(conn, kind, newest, now))
        direct.execute(conn, _APPLY, filter_pks | keys(pk for _, _, pk in rows))


def to_match(
    conn: Connection, webhook_pks: Collection[int], delivery_pks: Collection[int]
) -> dict[str, Sequence[str]]:
    """Returns the sources of the filters that each delivery must match, by the delivery's id."""
    # Read the current filters first. If an edit replaces one right afterwards, the next query finds
    # it among the kept filters.
    current = dict(conn.execute(_CURRENT, keys(webhook_pks)).all())
    rows = _OF_DELIVERIES.all(conn, keys(delivery_pks))
    wanted = {pk for row in rows for pk in row[2:] if pk}
    kept = {row.pk: row for row in conn.execute(_KEPT, keys(wanted))} if wanted else {}
    found: dict[str, Sequence[str]] = {}
    for delivery_id, webhook_pk, accepted_pk, recovery_pk in rows:
        own = kept[accepted_pk].source if accepted_pk in kept else current.get(webhook_pk)
        if (recovery := kept.get(recovery_pk)) is None:
            sources = [own]
        elif recovery.kind == _PENDING:
            sources = [f"({own}) or ({recovery.source})"] if own and recovery.source else []
        else:
            sources = [own, recovery.source] if recovery.kind == "missed" else [recovery.source]
        found[delivery_id] = list(dict.fromkeys(filter(None, sources)))
    return found


def remove_unneeded(conn: Connection, now: int) -> bool:
    """Removes kept filters whose events are all gone, and returns whether it checked any.

    Each filter is checked once a day.
    """
    owner = select(webhooks.c.account_pk).where(webhooks.c.pk == _kept.webhook_pk)
    oldest_event = _first_event_by(owner.correlate(kept_filters).scalar_subquery(), asc)
    due = select(_kept.pk, oldest_event.scalar_subquery() <= _kept.last_event_pk)
    due = due.where(_kept.checked_at < now - DAY).order_by(_kept.checked_at)
    is_needed = dict(conn.execute(due.limit(_REMOVED_AT_ONCE)).all())
    if is_needed:
        these = among(_kept.pk)
        needed = {pk for pk in is_needed if is_needed[pk]}
        conn.execute(update(kept_filters).where(these).values(checked_at=now), keys(needed))
        conn.execute(delete(kept_filters).where(these), keys(is_needed.keys() - needed))
    return bool(is_needed)


def _first_event_by(
    account_pk: int | ScalarSelect[int], direction: Callable[[Column[int]], ColumnElement[int]]
) -> Select[int]:
    """Selects the pk of the account's oldest (`asc`) or newest (`desc`) event.

    The range and the two-column order force the account's index. With `=` and `min`, PostgreSQL may
    scan the events of all accounts in pk order.
    """
    own = select(events.c.pk).where(events.c.account_pk.between(account_pk, account_pk), PUBLISHED)
    return own.order_by(direction(events.c.account_pk), direction(events.c.pk)).limit(1)


def _keep(
    conn: Connection, kind: str, last_event_pks: Mapping[int, int], now: int
) -> dict[int, int]:
    """Returns the pk of a row with each webhook's current filter, and reuses one if it exists."""
    if not last_event_pks:
        return {}
    same = _SAME.all(conn, _covered.of(list(last_event_pks.items())) | {"of_kind": kind})
    reused = {webhook_pk: pk for webhook_pk, pk in same if pk is not None}
    if reused:
        direct.execute(conn, _EXTEND, _last_event_pks.of(last_event_pks) | keys(reused.values()))
    new = {pk: last for pk, last in last_event_pks.items() if pk not in reused}
    return reused | (_add(conn, kind, new, now) if new else {})


def _add(
    conn: Connection, kind: str, last_event_pks: Mapping[int, int], now: int
) -> dict[int, int]:
    """Stores each webhook's current filter, and returns the new rows' pks by webhook pk."""
    rows = list(last_event_pks.items())
    pks = NewPks(conn, kept_filters).insert(_ADD, _new, rows, of_kind=kind, now=now)
    return dict(zip(last_event_pks, pks, strict=True))
