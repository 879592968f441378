"""Claims new deliveries for this node's worker, in the same transaction that creates them.

This is a *handoff*. It saves the dispatch cycle that would otherwise read the deliveries back.

The lanes are checked without a lock, so that the check shares a round trip with the publish's other
reads. A lane can then still change before the commit. The worker notices such a change as it does
for any of its claims, unless it no longer owns the lane. So `confirm` locks the lanes, and takes
back the claims in those that the worker has lost. Any code that releases a lane takes the same
lock, and then returns all the lane's claims to the queue. No delivery therefore keeps a claim token
without a worker.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, select, update

from hookwell.domain.delivery.cycles import SMALL_DATA_BYTES, Claim, Handoff
from hookwell.domain.event.compression import StoredData
from hookwell.domain.event.events import Event
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, Packed, Rows, among, keys
from hookwell.store.db.sql import ZERO, is_shared
from hookwell.store.publish.audiences import Recipient
from hookwell.store.queue import holds
from hookwell.store.queue.lanes import LOCKED, MINE
from hookwell.store.schema import RUNNING_CANCELLATIONS, lanes, queue, webhooks

_NOW = bindparam("now", type_=NUMBER)
# A handoff skips a lane that is blocked, on hold or waiting for a recovery. While a cancellation is
# running, it skips every lane. Only a dispatch cycle handles those cases.
_OPEN_LANES = Packed(
    select(
        lanes.c.webhook_pk,
        select(webhooks.c.revision)
        .where(webhooks.c.pk == lanes.c.webhook_pk, ~webhooks.c.queueing_recovery)
        .scalar_subquery(),
    ).where(
        among(lanes.c.webhook_pk),
        MINE,
        lanes.c.blocked_for.is_(None),
        ~holds.on_hold(lanes.c.webhook_pk, lanes.c.account_pk, _NOW),
        RUNNING_CANCELLATIONS == ZERO,
    ),
    tuple[int, int | None],
)

_claimed = Rows("claimed", delivery_pk=NUMBER, webhook_pk=NUMBER)
_NOT_MINE = select(LOCKED.c.webhook_pk).where(LOCKED.c.owner.is_distinct_from(bindparam("me")))
_lost = (
    update(lanes)
    .where(among(lanes.c.webhook_pk, _NOT_MINE))
    .values(due_at=func.least(lanes.c.due_at, _NOW))
    .returning(lanes.c.webhook_pk)
    .cte("lost")
)
_IN_LOST_LANES = select(_claimed.c.delivery_pk).where(
    among(_claimed.c.webhook_pk, select(_lost.c.webhook_pk))
)
_CONFIRM = update(queue).where(among(queue.c.delivery_pk, _IN_LOST_LANES)).values(claim_token=ZERO)


class ClaimedDelivery(Struct, kw_only=True, gc=False):
    to: Recipient
    event_pk: int
    delivery_pk: int
    delivery_id: str
    claim_token: int


class Claimer:
    """Makes one handoff's claims. It reads the lanes with the next round trip."""

    def __init__(self, conn: Connection, handoff: Handoff, now: int) -> None:
        self.claim_token = handoff.claim_token
        self._conn, self._handoff = conn, handoff
        self._parameters = {"me": handoff.owner, "now": now}
        self._open_lanes = _OPEN_LANES.defer(conn, self._parameters | keys(handoff.quotas))

    def choose(self, recipients: Sequence[Recipient]) -> list[int]:
        """Returns the indexes of the deliveries to claim, given the recipient of each new one."""
        quotas = self._handoff.quotas
        room = {
            pk: quotas[pk].want
            for pk, revision in self._open_lanes()
            if quotas[pk].revision == revision
        }
        chosen = []
        for index, to in enumerate(recipients):
            if room.get(to.pk):
                room[to.pk] -= 1
                chosen.append(index)
        return chosen[: self._handoff.budget]

    def confirm(self, claimed: Collection[ClaimedDelivery], webhook_pks: Collection[int]) -> None:
        """Frees the claims in lanes that the worker has just lost, and wakes those lanes.

        `webhook_pks` are all the publish's recipients. Locking those without a claim later, to wake
        them, would break the lock order and could deadlock.
        """
        if claimed and is_shared(self._conn):
            rows = _claimed.of([(one.delivery_pk, one.to.pk) for one in claimed])
            direct.execute(self._conn, _CONFIRM, self._parameters | rows | keys(webhook_pks))


def as_claim(claimed: ClaimedDelivery, event: Event) -> Claim:
    """Returns the same `Claim` that a dispatch cycle would read from the database."""
    to, stored = claimed.to, event.compressed or event.data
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
        size=len(event.data),
        data=StoredData(stored) if len(stored) <= SMALL_DATA_BYTES else None,
        unfiltered=to.unfiltered,
        traceparent=event.traceparent,
    )
