"""Taking new deliveries for this node's worker, in the transaction that makes them.

Whoever frees a lane locks it, and then puts back all that was taken from it. So a delivery that
is taken under the same lock is never left with a ticket that nobody holds.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select

from hookwell.domain.delivery.turns import SMALL_DATA_BYTES, Handoff, Job
from hookwell.domain.event.events import Event
from hookwell.store.db.rows import NUMBER, Packed, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.publish.audiences import Recipient
from hookwell.store.queue import bulk_actions, holds, lanes
from hookwell.store.schema import webhooks

_NOW = bindparam("now", type_=NUMBER)
_lane = lanes.LOCKED.c
# Anything out of the ordinary is left to a turn.
_OPEN = Packed(
    select(
        _lane.webhook_pk,
        select(webhooks.c.revision)
        .where(webhooks.c.pk == _lane.webhook_pk, ~webhooks.c.gathering)
        .scalar_subquery(),
    ).where(
        _lane.holder == bindparam("me"),
        func.coalesce(_lane.blocked_until, ZERO) <= _NOW,
        ~holds.on_hold(_lane.webhook_pk, _lane.account_pk, _NOW),
        bulk_actions.CANCELLING == ZERO,
    ),
    tuple[int, int | None],
)


def choose(
    conn: Connection, handoff: Handoff, recipients: Sequence[Recipient], now: int
) -> list[int]:
    """Of new deliveries to these recipients, the indexes of those to take."""
    webhook_pks = {to.pk for to in recipients}
    if webhook_pks.isdisjoint(handoff.polls):
        return []
    # All the lanes are locked, as waking the others later would break the order of locks.
    found = _OPEN.all(conn, {"me": handoff.holder, "now": now, **keys(webhook_pks)})
    room = {
        pk: poll.want
        for pk, revision in found
        if (poll := handoff.polls.get(pk)) and poll.revision == revision
    }
    chosen = []
    for index, to in enumerate(recipients):
        if room.get(to.pk) and not to.ordered:
            room[to.pk] -= 1
            chosen.append(index)
    return chosen[: handoff.budget]


def job(
    to: Recipient, delivery_pk: int, delivery_id: str, event_pk: int, event: Event, ticket: int
) -> Job:
    """As a turn would read it back."""
    size = len(event.data)
    return Job(
        to.pk,
        delivery_pk,
        ticket,
        to.generation,
        delivery_id,
        0,
        0,
        to.bare_body,
        event.accepted_at,
        event_pk,
        event.id,
        event.type,
        event.occurred_at,
        size,
        event.data.decode() if size <= SMALL_DATA_BYTES else None,
        None,
        to.test,
        to.unfiltered,
        event.traceparent,
    )
