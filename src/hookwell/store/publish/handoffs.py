"""Taking new deliveries for this node's worker, in the transaction that makes them.

Whoever frees a lane locks it, and then puts back all that was taken from it. So a delivery that
is taken under the same lock is never left with a ticket that nobody holds.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from hookwell.domain.delivery.cycles import SMALL_DATA_BYTES, Claim, Handoff
from hookwell.domain.event.events import Event
from hookwell.store.db.rows import NUMBER, Packed, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.publish.audiences import Recipient
from hookwell.store.queue import holds, lanes
from hookwell.store.schema import RUNNING_CANCELLATIONS, webhooks

_NOW = bindparam("now", type_=NUMBER)
_lane = lanes.LOCKED.c
# Anything out of the ordinary is left to a turn.
_OPEN = Packed(
    select(
        _lane.webhook_pk,
        select(webhooks.c.revision)
        .where(webhooks.c.pk == _lane.webhook_pk, ~webhooks.c.queueing_recovery)
        .scalar_subquery(),
    ).where(
        _lane.owner == bindparam("me"),
        _lane.blocked_for.is_(None),
        ~holds.on_hold(_lane.webhook_pk, _lane.account_pk, _NOW),
        RUNNING_CANCELLATIONS == ZERO,
    ),
    tuple[int, int | None],
)


class ClaimedDelivery(NamedTuple):
    to: Recipient
    event_pk: int
    delivery_pk: int
    delivery_id: str
    claim_token: int


def choose(
    conn: Connection, handoff: Handoff, recipients: Sequence[Recipient], now: int
) -> list[int]:
    """Of new deliveries to these recipients, the indexes of those to take."""
    webhook_pks = {to.pk for to in recipients}
    if webhook_pks.isdisjoint(handoff.quotas):
        return []
    # All the lanes are locked, as waking the others later would break the order of locks.
    found = _OPEN.all(conn, {"me": handoff.owner, "now": now, **keys(webhook_pks)})
    left = {
        pk: room.want
        for pk, revision in found
        if (room := handoff.quotas.get(pk)) and room.revision == revision
    }
    chosen = []
    for index, to in enumerate(recipients):
        if left.get(to.pk):
            left[to.pk] -= 1
            chosen.append(index)
    return chosen[: handoff.budget]


def as_claim(claimed: ClaimedDelivery, event: Event) -> Claim:
    """As a turn would read it back."""
    to, size = claimed.to, len(event.data)
    return Claim(
        webhook_pk=to.pk,
        delivery_pk=claimed.delivery_pk,
        claim_token=claimed.claim_token,
        generation=to.generation,
        delivery_id=claimed.delivery_id,
        run=0,
        attempts=0,
        rendering=to.rendering,
        created_at=event.accepted_at,
        event_pk=claimed.event_pk,
        event_id=event.id,
        event_type=event.type,
        occurred_at=event.occurred_at,
        size=size,
        data=event.data.decode() if size <= SMALL_DATA_BYTES else None,
        unfiltered=to.unfiltered,
        traceparent=event.traceparent,
    )
