"""Claims new deliveries for this node's worker, in the same transaction that creates them.

This is a *handoff*. It saves the dispatch cycle that would otherwise read the deliveries back.

The claim is made under the lane's lock. Any code that releases a lane takes the same lock, and then
returns all the lane's claims to the queue. So no delivery keeps a claim token without a worker.
"""

from collections.abc import Sequence

from msgspec import Struct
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
# A handoff skips a lane that is blocked, on hold or waiting for a recovery. While a cancellation is
# running, it skips every lane. Only a dispatch cycle handles those cases.
_LANES_OPEN_TO_HANDOFF = Packed(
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


class ClaimedDelivery(Struct, kw_only=True, gc=False):
    to: Recipient
    event_pk: int
    delivery_pk: int
    delivery_id: str
    claim_token: int


def choose(
    conn: Connection, handoff: Handoff, recipients: Sequence[Recipient], now: int
) -> list[int]:
    """Returns the indexes of the deliveries to claim, given the recipient of each new delivery."""
    webhook_pks = {to.pk for to in recipients}
    if webhook_pks.isdisjoint(handoff.quotas):
        return []
    # This locks the lanes of all the recipients. Locking the unclaimed ones later, to wake them,
    # would break the lock order and could deadlock.
    found = _LANES_OPEN_TO_HANDOFF.all(conn, {"me": handoff.owner, "now": now, **keys(webhook_pks)})
    room_left = {
        pk: room.want
        for pk, revision in found
        if (room := handoff.quotas.get(pk)) and room.revision == revision
    }
    chosen = []
    for index, to in enumerate(recipients):
        if room_left.get(to.pk):
            room_left[to.pk] -= 1
            chosen.append(index)
    return chosen[: handoff.budget]


def as_claim(claimed: ClaimedDelivery, event: Event) -> Claim:
    """Returns the same `Claim` that a dispatch cycle would read from the database."""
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
