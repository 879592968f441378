"""A delivery's attempts, and what each of them sent."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from hookwell.domain.http.orders import Message
from hookwell.domain.http.request import envelope
from hookwell.domain.records import Delivery, LoggedAttempt
from hookwell.store.schema import attempts, events

# A delivery can be resent without end. Beyond this, its older attempts' bodies are not read.
_MOST_CHARACTERS = 32 * 1024 * 1024
_FACTS = [attempts.c[name] for name in LoggedAttempt.__dataclass_fields__ if name != "payload"]


class Log(NamedTuple):
    attempts: list[LoggedAttempt]
    payload: str | None  # of the latest that sent something


def message_of(conn: Connection, delivery: Delivery) -> Message | None:
    """None once its event is erased."""
    query = select(events.c.occurred_at, events.c.data).where(events.c.pk == delivery.event_pk)
    occurred_at, data = conn.execute(query).one()
    facts = (delivery.id, delivery.event, delivery.event_id, occurred_at, data)
    return Message(*facts, delivery.bare_body, test=delivery.test) if data else None


def log_of(conn: Connection, delivery: Delivery, message: Message | None, account: str) -> Log:
    own = attempts.c.delivery_pk == delivery.pk
    query = select(attempts.c.ticket, func.length(attempts.c.body), *_FACTS).where(own)
    rows = conn.execute(query.order_by(attempts.c.started_at, attempts.c.ticket)).all()
    log = [LoggedAttempt(*facts) for _, _, *facts in rows]
    if message is None:
        return Log(log, None)
    usual, latest, room = envelope(message, account).decode(), None, _MOST_CHARACTERS
    for attempt, (ticket, length, *_) in zip(reversed(log), reversed(rows), strict=True):
        room -= len(usual) if length is None else length
        if length is None and latest in (None, usual):
            body = usual
        elif length == 0 or room < 0:
            body = ""
        else:
            body = (
                conn.scalar(select(attempts.c.body).where(own, attempts.c.ticket == ticket))
                or usual
            )
        latest = latest or body or None
        attempt.payload = None if body == latest else body
    return Log(log, latest)
