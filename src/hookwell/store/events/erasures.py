"""Erases events: their data, ordering keys, tags, stored bodies and endpoint responses.

An erased event keeps its row with `size` 0, so its id cannot be used again.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, cast, delete, func, select, update

from hookwell.domain.delivery.lifecycle import ERASED_ERROR
from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import NUMBER, Packed, among, keys
from hookwell.store.db.sql import ZERO, Exclusive, insert_missing, wait_for_exclusive
from hookwell.store.db.sqlite_file import deletions
from hookwell.store.log import attempts
from hookwell.store.publish import fan_outs, tags_and_skips
from hookwell.store.queue import chains, lanes, pending, recovery_progress
from hookwell.store.schema import deliveries, events, skips, tags

_ROWS_AT_ONCE = 500
_BYTES_PER_ROW = 16 * 1024
_RESERVE = insert_missing(events)
_BODIES_SIZE = (
    select(func.coalesce(func.sum(attempts.BODIES_SIZE), ZERO))
    .where(deliveries.c.event_pk == events.c.pk)
    .correlate(events)
    .scalar_subquery()
)
_NOT_ERASED = select(events.c.pk, events.c.recipients, events.c.size).where(events.c.size > ZERO)
_HIDDEN_COSTS = Packed(
    select(events.c.pk, tags_and_skips.SKIP_COUNT, cast(_BODIES_SIZE, NUMBER)).where(
        among(events.c.pk)
    ),
    tuple[int, int, int],
)


class Erased(NamedTuple):
    events: int = 0
    webhook_pks: Sequence[int] = ()  # the webhooks that had pending deliveries of the events
    more: bool = False


def erase_one(conn: Connection, account: str, event_id: str, now: int) -> Erased:
    account_pk = _lock(conn, account)
    return _erase(
        conn, _NOT_ERASED.where(events.c.account_pk == account_pk, events.c.id == event_id), now
    )


def erase_tagged(conn: Connection, account: str, tag: str, now: int) -> Erased:
    """Erases the oldest events with the tag, as many as fit in a short transaction."""
    tagged = (
        select(tags.c.event_pk)
        .where(tags.c.tag == tag, tags.c.account_pk == _lock(conn, account))
        .order_by(tags.c.accepted_at, tags.c.event_pk)
        .limit(_ROWS_AT_ONCE)
    )
    return _erase(conn, _NOT_ERASED.where(among(events.c.pk, tagged)), now)


def reserve(conn: Connection, account: str, event_ids: Iterable[str], now: int) -> set[str]:
    """Stores these ids as erased events, for outbox rows. Returns the ids that were free."""
    blank = {"type": "", "occurred_at": now, "accepted_at": now, "recipients": 0, "size": 0}
    blank |= {"data": b"", "account_pk": accounts.lock_or_create(conn, account, now)}
    statement: Any = _RESERVE[conn.dialect.name]
    rows = [blank | {"id": event_id} for event_id in set(event_ids)]
    return set(conn.scalars(statement.returning(events.c.id), rows)) if rows else set()


def end_new_deliveries(conn: Connection, event_pks: Sequence[int], now: int) -> None:
    """Fails the deliveries that were just created for any of these events that are erased."""
    erased = select(events.c.pk).where(among(events.c.pk), events.c.size == ZERO)
    new = update(deliveries).where(among(deliveries.c.event_pk, erased), ~deliveries.c.erased)
    marked = new.values(erased=True).returning(deliveries.c.pk)
    pending.fail(conn, conn.scalars(marked, keys(event_pks)).all(), ERASED_ERROR, now)


def _lock(conn: Connection, account: str) -> int:
    # Retention and recoveries must not change the same deliveries meanwhile.
    wait_for_exclusive(conn, Exclusive.SWEEP)
    return accounts.lock(conn, [account]).get(account, 0)


def _first_that_fit(costs: Iterable[tuple[int, int]]) -> tuple[dict[int, int], bool]:
    """Takes events until their costs fill a transaction. Also returns whether they did."""
    taken, room = {}, _ROWS_AT_ONCE
    for pk, cost in costs:
        if room > 0:
            taken[pk], room = cost, room - cost
    return taken, room <= 0


def _choose(conn: Connection, candidates: Select[int, int, int]) -> tuple[list[int], bool]:
    """Returns the events to erase in this transaction, and whether more may follow.

    Skips and stored bodies have to be counted, so that is done only for events that could fit.
    """
    rows = conn.execute(candidates)
    costs, _ = _first_that_fit((pk, max(1, n) + size // _BYTES_PER_ROW) for pk, n, size in rows)
    for pk, skipped, size in _HIDDEN_COSTS.all(conn, keys(costs)):
        costs[pk] += skipped // tags_and_skips.PER_DELIVERY + size // _BYTES_PER_ROW
    chosen, is_full = _first_that_fit(costs.items())
    return list(chosen), is_full


def _erase(conn: Connection, candidates: Select[int, int, int], now: int) -> Erased:
    event_pks, more = _choose(conn, candidates)
    if not event_pks:
        return Erased()
    chosen, of_them = keys(event_pks), among(deliveries.c.event_pk)
    recipients = set(conn.scalars(select(deliveries.c.webhook_pk).where(of_them), chosen))
    notes = fan_outs.notes_of(conn, event_pks).values()
    webhook_store.lock(conn, recipients | {one.pk for note in notes for one in note.recipients})
    fan_outs.expand(conn, event_pks, now)

    deletions.note_erasure(conn, now)
    blanked = update(events).values(data=b"", size=0, ordering_key=None, traceparent=None)
    conn.execute(blanked.where(among(events.c.pk)), chosen)
    conn.execute(delete(tags).where(among(tags.c.event_pk)), chosen)
    conn.execute(update(skips).where(among(skips.c.event_pk)).values(accepted_at=None), chosen)
    marked = update(deliveries).where(of_them).values(erased=True)
    made = conn.execute(
        marked.returning(deliveries.c.pk, deliveries.c.webhook_pk, deliveries.c.status), chosen
    ).all()
    attempts.erase(conn, [row.pk for row in made])
    unsent = {row.pk: row.webhook_pk for row in made if row.status == "pending"}
    return Erased(len(event_pks), _fail(conn, unsent, now), more)


def _fail(conn: Connection, unsent: dict[int, int], now: int) -> list[int]:
    led, webhook_pks = chains.of(conn, unsent), list(set(unsent.values()))
    recovery_progress.add(conn, unsent, "untried_erased")
    pending.fail(conn, unsent, ERASED_ERROR, now)
    chains.advance(conn, led)
    lanes.invalidate_claims(conn, webhook_pks, now)
    return webhook_pks
