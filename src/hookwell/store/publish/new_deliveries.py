"""Making deliveries."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import astuple
from sqlalchemy import Boolean, Connection, delete, func, insert, literal_column, select, update

from hookwell.domain.delivery.cycles import Handoff
from hookwell.domain.delivery.tiers import NEW_TIER
from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.names import delivery_id
from hookwell.domain.records import Webhook
from hookwell.store.admin import webhooks
from hookwell.store.db.rows import NUMBER, TEXT, Rows, among, keys
from hookwell.store.db.sql import ZERO, insert_numbered, row_locker
from hookwell.store.publish import handoffs, kept_filters
from hookwell.store.publish.audiences import Recipient
from hookwell.store.publish.handoffs import ClaimedDelivery
from hookwell.store.queue import chains, lanes, pending
from hookwell.store.schema import UUID, deliveries, events, skips


class Planned(NamedTuple):
    to: Recipient
    event_pk: int
    event_id: str
    event_type: str
    accepted_at: int
    ordering_key: str | None = None


class Queued(NamedTuple):
    woken: set[int]  # the pks of webhooks with new work in the queue
    claimed: list[ClaimedDelivery]  # for a handoff


_new = Rows(
    "new",
    id=UUID,
    webhook_pk=NUMBER,
    generation=NUMBER,
    unfiltered=Boolean(),
    test=Boolean(),
    recovery_filter_pk=NUMBER,
    event_pk=NUMBER,
    event_type=TEXT,
    created_at=NUMBER,
    run=NUMBER,
    **{name: deliveries.c[name].type for name in Rendering.__struct_fields__},
)
_ADD = insert(deliveries).from_select(
    [*_new.c.keys(), "status", "attempts"], select(_new.table, literal_column("'pending'"), ZERO)
)

# What a repeated publish reports. Store it with every change to `recipients`.
FIRST_RECIPIENTS = func.coalesce(events.c.first_recipients, events.c.recipients)

lock_events = row_locker(events.c.pk)


def queue_first(
    conn: Connection, planned: Sequence[Planned], now: int, handoff: Handoff | None = None
) -> Queued:
    """The events' accounts must be locked."""
    if not planned:
        return Queued(set(), [])
    pks, ids = _add(conn, planned, run=0)
    webhooks.lock(conn, {one.to.pk for one in planned if one.to.ordered})
    claimed: dict[int, ClaimedDelivery] = {}
    if handoff:
        for index in handoffs.choose(conn, handoff, [one.to for one in planned], now):
            one = planned[index]
            claimed[index] = ClaimedDelivery(
                one.to, one.event_pk, pks[index], ids[index], handoff.claim_token
            )
    entries = [
        pending.Entry(
            pks[index],
            to.pk,
            to.generation,
            NEW_TIER,
            accepted_at,
            chains.name(to.pk, to.generation, key) if to.ordered else None,
            event_pk,
            claimed[index].claim_token if index in claimed else 0,
        )
        for index, (to, event_pk, _, _, accepted_at, key) in enumerate(planned)
    ]
    woken = {entry.webhook_pk for entry in entries if not entry.claim_token}
    pending.add(conn, entries, *([lanes.waking(woken, now)] if woken else []))
    return Queued(woken, list(claimed.values()))


def create_for_skipped_events(
    conn: Connection,
    webhook: Webhook,
    event_pks: Sequence[int],
    now: int,
    judged_as: kept_filters.Recovered = "missed",
) -> dict[int, int]:
    """Makes the deliveries that a pause skipped. Returns their pks by those of their events."""
    made = create_for_recovery(conn, webhook, judged_as, event_pks, now)
    made_up = delete(skips).where(among(skips.c.event_pk), skips.c.webhook_pk + ZERO == webhook.pk)
    conn.execute(made_up, keys(made))
    return made


def create_for_recovery(
    conn: Connection,
    webhook: Webhook,
    kind: kept_filters.Recovered,
    event_pks: Sequence[int],
    now: int,
) -> dict[int, int]:
    """Makes deliveries, yet to be filtered and queued, of events that the webhook did not get."""
    chosen = keys(lock_events(conn, event_pks))
    filter_pk = kept_filters.keep_for_recovery(conn, webhook, kind, event_pks, now)
    to = Recipient.of(webhook, recovery_filter_pk=filter_pk)
    counted = (
        update(events)
        .where(among(events.c.pk))
        .values(recipients=events.c.recipients + 1, first_recipients=FIRST_RECIPIENTS)
    )
    facts = counted.returning(events.c.pk, events.c.id, events.c.type, events.c.accepted_at)
    planned = [Planned(to, *row) for row in sorted(conn.execute(facts, chosen))]
    pks, _ = _add(conn, planned, run=1)
    return dict(zip([one.event_pk for one in planned], pks, strict=True))


def _add(conn: Connection, planned: Sequence[Planned], run: int) -> tuple[Sequence[int], list[str]]:
    """Returns the deliveries' pks and ids."""
    ids = [delivery_id(one.to.id, one.event_id) for one in planned]
    rows = [
        (
            new_id,
            to.pk,
            to.generation,
            to.unfiltered,
            to.test,
            to.recovery_filter_pk,
            event_pk,
            kind,
            at,
            run,
            *astuple(to.rendering),
        )
        for new_id, (to, event_pk, _, kind, at, _) in zip(ids, planned, strict=True)
    ]
    return insert_numbered(conn, _ADD, _new.of(rows)), ids
