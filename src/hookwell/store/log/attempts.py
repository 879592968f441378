"""Stores attempts, and reads them back with the body that each one sent.

The envelope is not stored, because it can be rebuilt from the event. Only a body that a template or
a format built is stored, in `bodies`.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Connection, Table, delete, func, select, true, update

from hookwell.domain import redaction
from hookwell.domain.access import Caller
from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.plain import envelope
from hookwell.domain.event import compression
from hookwell.domain.records import Delivery, LoggedAttempt
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, Blobs, Rows, among, keys
from hookwell.store.db.sql import ZERO, insert_missing
from hookwell.store.schema import attempts, bodies, deliveries, events

# A delivery can be resent any number of times. Once this much is read, older bodies are left out.
_MAX_BODY_BYTES_READ = 16 * 1024 * 1024
_ATTEMPT_COLUMNS = [
    attempts.c[name] for name in LoggedAttempt.__dataclass_fields__ if name != "payload"
]

# For a row of `deliveries`: the total size of its stored bodies.
BODIES_SIZE: ColumnElement[int] = (
    select(func.coalesce(func.sum(func.length(bodies.c.body)), ZERO))
    .where(bodies.c.delivery_pk == deliveries.c.pk)
    .correlate(deliveries)
    .scalar_subquery()
)


class AttemptsWithPayload(NamedTuple):
    attempts: list[LoggedAttempt]
    payload: str | None  # the body of the latest attempt that sent one


def _insert_once(table: Table, *columns: ColumnElement[Any]) -> dict[str, Any]:
    # A worker stores its results again if it cannot tell whether they were committed. SQLite's
    # grammar requires a WHERE clause before ON CONFLICT.
    rows = select(*columns).where(true())
    return insert_missing(table, lambda insert: insert.from_select(table.c.keys(), rows))


_logged = Rows("logged", **{column.name: column.type for column in attempts.c})
_new_bodies = Rows(
    "made", delivery_pk=NUMBER, claim_token=NUMBER, templated=Boolean(), start=NUMBER, length=NUMBER
)
_body_blobs = Blobs("all_bodies", _new_bodies)
_ADD = _insert_once(attempts, *_logged.c)
_ADD_BODIES = _insert_once(
    bodies,
    _new_bodies.c.delivery_pk,
    _new_bodies.c.claim_token,
    _body_blobs.column,
    _new_bodies.c.templated,
)


def add(conn: Connection, finished: Sequence[Attempt]) -> None:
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
        for attempt in finished
    ]
    direct.execute(conn, _ADD[conn.dialect.name], _logged.of(rows))
    own = {
        (one.delivery_pk, one.claim_token, one.templated): one.body
        for one in finished
        if one.body is not None
    }
    if own:
        places = [
            (*key, *place) for key, place in zip(own, Blobs.places(own.values()), strict=True)
        ]
        parameters = _new_bodies.of(places) | _body_blobs.of(own.values())
        direct.execute(conn, _ADD_BODIES[conn.dialect.name], parameters)


def remove(conn: Connection, delivery_pks: Collection[int]) -> None:
    for table in (attempts, bodies):
        conn.execute(delete(table).where(among(table.c.delivery_pk)), keys(delivery_pks))


def erase(conn: Connection, delivery_pks: Iterable[int]) -> None:
    """Removes the responses and bodies of these deliveries, which may quote the event's data."""
    chosen = keys(delivery_pks)
    conn.execute(
        update(attempts).where(among(attempts.c.delivery_pk)).values(response=None), chosen
    )
    conn.execute(delete(bodies).where(among(bodies.c.delivery_pk)), chosen)


def message_of(conn: Connection, delivery: Delivery) -> Message | None:
    """Returns the message that the delivery sends, or None if its event was erased."""
    query = select(events.c.occurred_at, events.c.data).where(events.c.pk == delivery.event_pk)
    occurred_at, data = conn.execute(query).one()
    if not data:
        return None
    return Message(
        delivery_id=delivery.id,
        event_type=delivery.event,
        event_id=delivery.event_id,
        occurred_at=occurred_at,
        data=compression.decompress(data),
        rendering=delivery.rendering,
        test=delivery.test,
    )


def log_of(
    conn: Connection, caller: Caller, delivery: Delivery, message: Message | None, account: str
) -> AttemptsWithPayload:
    """Returns the delivery's attempts, with their bodies as this caller may see them.

    An attempt has a payload of its own only if that differs from the latest body.
    """
    query = select(attempts.c.claim_token, *_ATTEMPT_COLUMNS).where(
        attempts.c.delivery_pk == delivery.pk
    )
    rows = conn.execute(query.order_by(attempts.c.started_at, attempts.c.claim_token))
    log = {claim_token: LoggedAttempt(*facts) for claim_token, *facts in rows}
    if message is None:
        return AttemptsWithPayload(list(log.values()), None)
    own = bodies.c.delivery_pk == delivery.pk
    sizes = dict(
        conn.execute(select(bodies.c.claim_token, func.length(bodies.c.body)).where(own)).all()
    )
    standard_body, latest, room = envelope(message, account).decode(), None, _MAX_BODY_BYTES_READ
    # Newest first, so that `room` runs out on the oldest. Without a stored body, an attempt sent
    # the envelope, which uses up room only if it must be repeated in the attempt's own payload.
    for claim_token, attempt in reversed(log.items()):
        if claim_token not in sizes and latest in (None, standard_body):
            body = standard_body
        elif (room := room - sizes.get(claim_token, len(standard_body))) < 0:
            body = ""
        elif claim_token in sizes:
            body = _stored_body(conn, caller, delivery.pk, claim_token)
        else:
            body = standard_body
        latest = latest or body or None
        attempt.payload = None if body == latest else body
    return AttemptsWithPayload(list(log.values()), latest)


def _stored_body(conn: Connection, caller: Caller, delivery_pk: int, claim_token: int) -> str:
    query = select(bodies.c.body, bodies.c.templated).where(
        bodies.c.delivery_pk == delivery_pk, bodies.c.claim_token == claim_token
    )
    body, templated = conn.execute(query).first() or (b"", False)
    text: str = body.decode()
    return redaction.templated_body(caller, text) if templated else text
