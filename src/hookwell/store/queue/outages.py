"""Tracks when a webhook's latest outage began, which is where a recovery starts by default.

An outage opens when a delivery is lost, because it ran out of retries or the webhook was paused. It
reaches back to the oldest delivery that was pending at that time. It closes one day after the first
success that follows its last loss. So an endpoint that fails on and off has a single outage.

This is about a customer's endpoint. `scheduler/own_outage.py` is about Hookwell's own outages.
"""

from sqlalchemy import Connection, case, func, select, update

from hookwell.domain.records import Webhook
from hookwell.domain.times import DAY, SECOND
from hookwell.store.db.pools import TIMEOUT_SECONDS
from hookwell.store.schema import deliveries, skips, webhooks

CLOSES_AFTER = DAY

_STORING_AT_MOST = TIMEOUT_SECONDS * SECOND


def note_loss(conn: Connection, webhook_pk: int, now: int) -> None:
    """Opens an outage, or keeps one open. Call it while the lost deliveries are still pending."""
    began = min(oldest_pending(conn, webhook_pk) or now, now)
    still_open = webhooks.c.in_outage | (webhooks.c.fixed_at > now - CLOSES_AFTER)
    start = case((still_open & (webhooks.c.outage_at < began), webhooks.c.outage_at), else_=began)
    this = update(webhooks).where(webhooks.c.pk == webhook_pk)
    conn.execute(this.values(in_outage=True, outage_at=start))


def note_success(conn: Connection, webhook_pk: int, now: int) -> None:
    """Starts the day after which the outage closes. Call it on the first success after a loss."""
    this = update(webhooks).where(webhooks.c.pk == webhook_pk)
    conn.execute(this.values(in_outage=False, fixed_at=now))


def extend_back(conn: Connection, webhook_pk: int, to: int) -> None:
    this = update(webhooks).where(webhooks.c.pk == webhook_pk, webhooks.c.outage_at > to)
    conn.execute(this.values(outage_at=to))


def start_of_latest(conn: Connection, webhook: Webhook) -> int | None:
    """Returns when the latest outage began, or None if there has been none.

    The time is moved back to cover an event that was accepted just before a pause and stored just
    after it.
    """
    if webhook.outage_at is None:
        return None
    just_before: int | None = conn.scalar(
        select(func.min(skips.c.accepted_at)).where(
            skips.c.webhook_pk == webhook.pk,
            skips.c.accepted_at.between(webhook.outage_at - _STORING_AT_MOST, webhook.outage_at),
        )
    )
    return just_before or webhook.outage_at


def oldest_pending(conn: Connection, webhook_pk: int) -> int | None:
    times = select(deliveries.c.created_at).where(
        deliveries.c.webhook_pk == webhook_pk, deliveries.c.status == "pending"
    )
    # This avoids min(), for which PostgreSQL reads a whole backlog that its statistics do not show.
    oldest: int | None = conn.scalar(times.order_by(deliveries.c.created_at).limit(1))
    return oldest
