"""Updates a webhook's pending deliveries after a pause, a deletion or an edit.

A webhook can have millions of pending deliveries, so the request changes only the webhook's row
and sets a time there as a marker. The sweeper then calls these functions until the marker is
cleared. Each call is one short transaction, and returns whether it found a marked webhook.

For example, a pause raises the webhook's generation and sets `halted_at`. From that moment, a
pending delivery of an older generation is shown as failed and is never claimed.
"""

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Row, select, update

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.store.admin import accounts
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.queue import chains, lanes, outages, pending
from hookwell.store.schema import webhooks

_ROWS_PER_STEP = 500


def fail_halted_deliveries(
    conn: Connection, policy: Policy, now: int, webhook_pk: int | None = None
) -> bool:
    """Stores the status `failed` for some of the deliveries that a pause or deletion halted."""
    only = () if webhook_pk is None else (webhooks.c.pk == webhook_pk,)
    found = _lock_next(conn, webhooks.c.halted_at, *only)
    if found and found.marked_at is not None:
        # A publish that raced with the pause may have added a delivery from before the outage.
        outages.extend_back(conn, found.pk, outages.oldest_pending(conn, found.pk) or now)
        pks = pending.halted(conn, found.pk, found.generation, _ROWS_PER_STEP)
        pending.fail(conn, pks, policy.inactive_error, found.marked_at)
        if len(pks) < _ROWS_PER_STEP:
            conn.execute(update(webhooks).where(webhooks.c.pk == found.pk).values(halted_at=None))
    return found is not None


def unchain_waiting_deliveries(conn: Connection, policy: Policy, now: int) -> bool:
    """Lets some deliveries stop waiting for earlier events, after `ordered` was turned off."""
    found = _lock_next(conn, webhooks.c.unordered_at)
    if found and found.marked_at is not None:
        count = chains.unchain_waiting(conn, found.pk, found.generation, _ROWS_PER_STEP)
        if count < _ROWS_PER_STEP:
            conn.execute(
                update(webhooks).where(webhooks.c.pk == found.pk).values(unordered_at=None)
            )
        lanes.wake(conn, [found.pk], now)
    return found is not None


def _lock_next(
    conn: Connection, marker: Column[int], *only: ColumnElement[bool]
) -> Row[*tuple[Any, ...]] | None:
    """Locks the webhook with the oldest marker, and returns its pk, generation and marker."""
    marked = select(webhooks.c.pk, webhooks.c.account_pk).where(marker.is_not(None), *only)
    found = conn.execute(marked.order_by(marker).limit(1)).first()
    if found is None:
        return None
    # Locking the account waits for any publish that still saw the webhook before the change.
    accounts.lock_by_pk(conn, [found.account_pk])
    webhook_store.lock(conn, [found.pk])
    state = select(webhooks.c.pk, webhooks.c.generation, marker.label("marked_at"))
    return conn.execute(state.where(webhooks.c.pk == found.pk)).first()
