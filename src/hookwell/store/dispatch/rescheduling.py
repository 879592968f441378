"""Caps due times that lie too far in the future after the system clock has been set back.

Times are not shifted by the size of the jump, because several nodes may see the same jump. Each
time is only capped at the longest wait that it could have been given, so a second run is harmless.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.tiers import longest_wait, tier_for
from hookwell.domain.times import MINUTE
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.queue import lanes
from hookwell.store.queue.extra_attempts import SCHEDULED_ATTEMPTS
from hookwell.store.schema import deliveries, notices, queue, webhooks

_ROWS_AT_ONCE = 500


class Rescheduled(NamedTuple):
    last_pk: int
    webhook_pks: set[int]


def cap_due_times(conn: Connection, after_pk: int, policy: Policy, now: int) -> Rescheduled | None:
    """Caps the next batch of deliveries after `after_pk`. Returns None if there are no more."""
    following = select(queue.c.delivery_pk, queue.c.webhook_pk, queue.c.tier)
    following = following.where(queue.c.delivery_pk > after_pk).order_by(queue.c.delivery_pk)
    rows = conn.execute(following.limit(_ROWS_AT_ONCE)).all()
    if not rows:
        return None
    owners = webhook_store.load(conn, webhook_store.lock(conn, {row.webhook_pk for row in rows}))
    schedules = {
        pk: policy.with_schedule(owner.retry_schedule).retry_schedule
        for pk, owner in owners.items()
    }
    by_wait: dict[tuple[int, int], list[int]] = defaultdict(list)
    for delivery_pk, webhook_pk, tier in rows:
        if webhook_pk in schedules:
            by_wait[tier, longest_wait(tier, schedules[webhook_pk])].append(delivery_pk)
    for (tier, wait), pks in by_wait.items():
        too_late = (among(queue.c.delivery_pk), queue.c.tier == tier, queue.c.due_at > now + wait)
        conn.execute(update(queue).where(*too_late).values(due_at=now + wait), keys(pks))
    _cap_kept_times(conn, [row.delivery_pk for row in rows], schedules, now)
    lanes.wake(conn, owners, now)
    return Rescheduled(rows[-1].delivery_pk, set(owners))


def _cap_kept_times(
    conn: Connection, delivery_pks: list[int], schedules: Mapping[int, Sequence[int]], now: int
) -> None:
    """Caps the due times that deliveries return to if their extra attempts fail."""
    kept = select(deliveries.c.pk, deliveries.c.webhook_pk, SCHEDULED_ATTEMPTS)
    kept = kept.where(among(deliveries.c.pk), deliveries.c.scheduled_at > now)
    by_cap: dict[int, list[int]] = defaultdict(list)
    for pk, webhook_pk, made in conn.execute(kept, keys(delivery_pks)).all():
        by_cap[now + longest_wait(tier_for(made), schedules.get(webhook_pk, ()))].append(pk)
    for cap, pks in by_cap.items():
        too_late = (among(deliveries.c.pk), deliveries.c.scheduled_at > cap)
        conn.execute(update(deliveries).where(*too_late).values(scheduled_at=cap), keys(pks))


def cap_notices_and_outages(conn: Connection, now: int) -> None:
    """Caps the due times of emails, and the start of any outage that lies in the future.

    A recovery begins at the outage's start, and would otherwise miss what fails from now on.
    """
    ahead = conn.scalars(select(webhooks.c.pk).where(webhooks.c.outage_at > now))
    capped = update(webhooks).where(among(webhooks.c.pk)).values(outage_at=now)
    conn.execute(capped, keys(webhook_store.lock(conn, ahead)))
    conn.execute(update(notices).where(notices.c.due_at > now + MINUTE).values(due_at=now + MINUTE))
