"""Creates the deliveries of newly published events."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple
from sqlalchemy import Boolean, Connection, func, insert, literal_column, select

from hookwell.domain.delivery.tiers import NEW_TIER
from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.names import delivery_id
from hookwell.store.admin import webhooks
from hookwell.store.db.rows import NUMBER, TEXT, Rows
from hookwell.store.db.sql import ZERO, NewPks, RowLocker
from hookwell.store.publish.audiences import Recipient
from hookwell.store.publish.handoffs import ClaimedDelivery, Claimer
from hookwell.store.queue import chains, lanes, pending
from hookwell.store.schema import UUID, deliveries, events


class NewDelivery(Struct, kw_only=True, gc=False):
    """A delivery that is about to be inserted."""

    to: Recipient
    event_pk: int
    event_id: str
    event_type: str
    accepted_at: int
    ordering_key: str | None = None


class QueuedDeliveries(NamedTuple):
    woken: set[int]  # the pks of webhooks with new work in the queue
    claimed: list[ClaimedDelivery]  # the deliveries that were claimed for a handoff


_new = Rows(
    "new",
    pk=NUMBER,
    id=UUID,
    webhook_pk=NUMBER,
    generation=NUMBER,
    unfiltered=Boolean(),
    test=Boolean(),
    event_pk=NUMBER,
    event_type=TEXT,
    created_at=NUMBER,
    # Each member of `Rendering` is stored in the column of the same name.
    **{name: deliveries.c[name].type for name in Rendering.__struct_fields__},
)
_ADD = insert(deliveries).from_select(
    [*_new.c.keys(), "status", "attempts"], select(_new.table, literal_column("'pending'"), ZERO)
)

# The number of deliveries that the first publish reported, which a duplicate must report too.
# Whatever changes `events.recipients` must also store this in `first_recipients`.
FIRST_RECIPIENTS = func.coalesce(events.c.first_recipients, events.c.recipients)

lock_events = RowLocker(events.c.pk)


def create_and_queue(
    conn: Connection,
    planned: Sequence[NewDelivery],
    now: int,
    new_pks: NewPks | None = None,
    claimer: Claimer | None = None,
) -> QueuedDeliveries:
    """Creates the deliveries of new events, queues them and wakes their lanes.

    The events' accounts must be locked.
    """
    if not planned:
        return QueuedDeliveries(set(), [])
    pks, ids = _add(conn, planned, new_pks)
    webhooks.lock.defer(conn, {one.to.pk for one in planned if one.to.ordered})
    claimed: dict[int, ClaimedDelivery] = {}
    if claimer:
        for index in claimer.choose([one.to for one in planned]):
            one = planned[index]
            claimed[index] = ClaimedDelivery(
                to=one.to,
                event_pk=one.event_pk,
                delivery_pk=pks[index],
                delivery_id=ids[index],
                claim_token=claimer.claim_token,
            )
    entries = [
        pending.Entry(
            delivery_pk=pks[index],
            webhook_pk=new.to.pk,
            generation=new.to.generation,
            tier=NEW_TIER,
            due_at=new.accepted_at,
            chain=chains.name(new.to.pk, new.to.generation, new.ordering_key)
            if new.to.ordered
            else None,
            position=new.event_pk,
            claim_token=claimed[index].claim_token if index in claimed else 0,
        )
        for index, new in enumerate(planned)
    ]
    woken = {entry.webhook_pk for entry in entries if not entry.claim_token}
    pending.add(conn, entries)
    if claimer:
        claimer.confirm(claimed.values(), {one.to.pk for one in planned})
    if woken:
        lanes.wake(conn, woken, now)
    return QueuedDeliveries(woken, list(claimed.values()))


def _add(
    conn: Connection, planned: Sequence[NewDelivery], new_pks: NewPks | None
) -> tuple[Sequence[int], list[str]]:
    """Inserts the deliveries, and returns their pks and their ids."""
    ids = [delivery_id(one.to.id, one.event_id) for one in planned]
    rows = [
        (
            new_id,
            new.to.pk,
            new.to.generation,
            new.to.unfiltered,
            new.to.test,
            new.event_pk,
            new.event_type,
            new.accepted_at,
            *astuple(new.to.rendering),
        )
        for new_id, new in zip(ids, planned, strict=True)
    ]
    return (new_pks or NewPks(conn, deliveries)).insert(_ADD, _new, rows), ids
