"""The attempt log, with what each attempt sent."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Connection, Table, delete, func, select, true, update

from hookwell.domain import redaction
from hookwell.domain.access import Caller
from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.plain import envelope
from hookwell.domain.records import Delivery, LoggedAttempt
from hookwell.store.db.rows import NUMBER, Blobs, Rows, among, keys
from hookwell.store.db.sql import ZERO, Write, insert_missing
from hookwell.store.schema import attempts, bodies, deliveries, events

# A delivery can be resent without end. Beyond this, its older attempts' bodies are not read.
_MOST_BYTES = 16 * 1024 * 1024
_FACTS = [attempts.c[name] for name in LoggedAttempt.__dataclass_fields__ if name != "payload"]

# Of the bodies that are kept for a delivery.
BODIES_SIZE: ColumnElement[int] = (
    select(func.coalesce(func.sum(func.length(bodies.c.body)), ZERO))
    .where(bodies.c.delivery_pk == deliveries.c.pk)
    .correlate(deliveries)
    .scalar_subquery()
)


class Log(NamedTuple):
    attempts: list[LoggedAttempt]
    payload: str | None  # of the latest that sent something


def _adding_once(table: Table, *columns: ColumnElement[Any]) -> dict[str, Any]:
    # Results are offered again if a commit's fate is unknown. SQLite's grammar wants the WHERE.
    rows = select(*columns).where(true())
    return insert_missing(table, lambda insert: insert.from_select(table.c.keys(), rows))


_logged = Rows("logged", **{column.name: column.type for column in attempts.c})
_made = Rows(
    "made", delivery_pk=NUMBER, claim_token=NUMBER, templated=Boolean(), start=NUMBER, size=NUMBER
)
_made_bodies = Blobs("all_bodies", _made)
_ADD = _adding_once(attempts, *_logged.c)
_ADD_BODIES = _adding_once(
    bodies, _made.c.delivery_pk, _made.c.claim_token, _made_bodies.column, _made.c.templated
)


def adding(conn: Connection, made: Sequence[Attempt]) -> list[Write]:
    rows = [
        (
            attempt.delivery_pk,
            attempt.claim_token,
            attempt.number,
            attempt.endpoint_key.url,
            attempt.started_at,
            attempt.outcome.duration_ms,
            attempt.outcome.status_code,
            attempt.outcome.error,
            attempt.outcome.response,
        )
        for attempt in made
    ]
    writes: list[Write] = [(_ADD[conn.dialect.name], _logged.of(rows))]
    own = {
        (one.delivery_pk, one.claim_token, one.templated): one.body
        for one in made
        if one.body is not None
    }
    if own:
        starts = Blobs.starts(own.values())
        places = [(*key, next(starts), len(body)) for key, body in own.items()]
        parameters = _made.of(places) | _made_bodies.of(own.values())
        writes.append((_ADD_BODIES[conn.dialect.name], parameters))
    return writes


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
    if not data:
        return None
    return Message(
        delivery_id=delivery.id,
        event_type=delivery.event,
        event_id=delivery.event_id,
        occurred_at=occurred_at,
        data=data,
        rendering=delivery.rendering,
        test=delivery.test,
    )


def log_of(
    conn: Connection, caller: Caller, delivery: Delivery, message: Message | None, account: str
) -> Log:
    """With the bodies as this caller may see them."""
    query = select(attempts.c.claim_token, *_FACTS).where(attempts.c.delivery_pk == delivery.pk)
    rows = conn.execute(query.order_by(attempts.c.started_at, attempts.c.claim_token))
    log = {claim_token: LoggedAttempt(*facts) for claim_token, *facts in rows}
    if message is None:
        return Log(list(log.values()), None)
    own = bodies.c.delivery_pk == delivery.pk
    sizes = dict(
        conn.execute(select(bodies.c.claim_token, func.length(bodies.c.body)).where(own)).all()
    )
    usual, latest, room = envelope(message, account).decode(), None, _MOST_BYTES
    for claim_token, attempt in reversed(log.items()):
        if claim_token not in sizes and latest in (None, usual):
            body = usual
        elif (room := room - sizes.get(claim_token, len(usual))) < 0:
            body = ""
        elif claim_token in sizes:
            body = _stored_body(conn, caller, delivery.pk, claim_token)
        else:
            body = usual
        latest = latest or body or None
        attempt.payload = None if body == latest else body
    return Log(list(log.values()), latest)


def _stored_body(conn: Connection, caller: Caller, delivery_pk: int, claim_token: int) -> str:
    query = select(bodies.c.body, bodies.c.templated).where(
        bodies.c.delivery_pk == delivery_pk, bodies.c.claim_token == claim_token
    )
    body, templated = conn.execute(query).first() or (b"", False)
    text: str = body.decode()
    return redaction.templated_body(caller, text) if templated else text
