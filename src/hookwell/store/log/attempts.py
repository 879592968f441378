"""The attempt log, with what each attempt sent."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, func, select, true, update

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.http.orders import Message
from hookwell.domain.http.request import envelope
from hookwell.domain.records import Delivery, LoggedAttempt
from hookwell.store.db.rows import Rows, among, keys
from hookwell.store.db.sql import ZERO, Write, insert_missing
from hookwell.store.schema import attempts, bodies, deliveries, events

# A delivery can be resent without end. Beyond this, its older attempts' bodies are not read.
_MOST_CHARACTERS = 16 * 1024 * 1024
_FACTS = [attempts.c[name] for name in LoggedAttempt.__dataclass_fields__ if name != "payload"]

# Of the bodies that are kept for a delivery.
BODIES_SIZE: ColumnElement[int] = (
    select(func.coalesce(func.sum(bodies.c.size), ZERO))
    .where(bodies.c.delivery_pk == deliveries.c.pk)
    .correlate(deliveries)
    .scalar_subquery()
)


class Log(NamedTuple):
    attempts: list[LoggedAttempt]
    payload: str | None  # of the latest that sent something


class _Adding:
    def __init__(self, table: Table) -> None:
        columns = {column.name: column.type for column in table.c}
        self._rows = rows = Rows(f"new_{table.name}", **columns)
        # Results are offered again if a commit's fate is unknown. SQLite's grammar wants the WHERE.
        self._insert = insert_missing(
            table,
            lambda insert: insert.from_select(list(columns), select(rows.table).where(true())),
        )

    def of(self, conn: Connection, rows: Sequence[Any]) -> Write:
        return self._insert[conn.dialect.name], self._rows.of(rows)


_ATTEMPTS, _BODIES = _Adding(attempts), _Adding(bodies)


def adding(conn: Connection, made: Sequence[Attempt]) -> list[Write]:
    rows = [
        (
            attempt.delivery_pk,
            attempt.ticket,
            attempt.number,
            attempt.url,
            attempt.started_at,
            attempt.outcome.duration_ms,
            attempt.outcome.status_code,
            attempt.outcome.error,
            attempt.outcome.response,
        )
        for attempt in made
    ]
    own = [
        (one.delivery_pk, one.ticket, len(one.body), one.body)
        for one in made
        if one.body is not None
    ]
    return [_ATTEMPTS.of(conn, rows), *([_BODIES.of(conn, own)] if own else [])]


def remove(conn: Connection, delivery_pks: Collection[int]) -> None:
    for table in (attempts, bodies):
        conn.execute(delete(table).where(among(table.c.delivery_pk)), keys(delivery_pks))


def erase(conn: Connection, delivery_pks: Iterable[int]) -> None:
    """Removes what may quote the event's data."""
    chosen = keys(delivery_pks)
    conn.execute(
        update(attempts).where(among(attempts.c.delivery_pk)).values(response=None), chosen
    )
    conn.execute(delete(bodies).where(among(bodies.c.delivery_pk)), chosen)


def message_of(conn: Connection, delivery: Delivery) -> Message | None:
    """None once its event is erased."""
    query = select(events.c.occurred_at, events.c.data).where(events.c.pk == delivery.event_pk)
    occurred_at, data = conn.execute(query).one()
    facts = (delivery.id, delivery.event, delivery.event_id, occurred_at, data)
    return Message(*facts, delivery.bare_body, test=delivery.test) if data else None


def log_of(conn: Connection, delivery: Delivery, message: Message | None, account: str) -> Log:
    query = select(attempts.c.ticket, *_FACTS).where(attempts.c.delivery_pk == delivery.pk)
    rows = conn.execute(query.order_by(attempts.c.started_at, attempts.c.ticket))
    log = {ticket: LoggedAttempt(*facts) for ticket, *facts in rows}
    if message is None:
        return Log(list(log.values()), None)
    own = bodies.c.delivery_pk == delivery.pk
    sizes = dict(conn.execute(select(bodies.c.ticket, bodies.c.size).where(own)).all())
    usual, latest, room = envelope(message, account).decode(), None, _MOST_CHARACTERS
    for ticket, attempt in reversed(log.items()):
        if ticket not in sizes and latest in (None, usual):
            body = usual
        elif (room := room - sizes.get(ticket, len(usual))) < 0:
            body = ""
        elif ticket in sizes:
            body = conn.scalar(select(bodies.c.body).where(own, bodies.c.ticket == ticket)) or ""
        else:
            body = usual
        latest = latest or body or None
        attempt.payload = None if body == latest else body
    return Log(list(log.values()), latest)
