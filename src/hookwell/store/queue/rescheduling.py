"""Caps the due times that lie too far ahead after the clock has been set back.

Nothing is shifted by the size of the step, as several nodes may see the same step. Each time is
only capped at the longest wait that it could have been given, so doing it twice does no harm.
"""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.lines import longest_wait
from hookwell.domain.times import MINUTE
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.queue import lanes
from hookwell.store.schema import notices, queue, webhooks

_ROWS_AT_ONCE = 500


class Rescheduled(NamedTuple):
    last_pk: int
    webhook_pks: set[int]


def cap_due_times(conn: Connection, after_pk: int, policy: Policy, now: int) -> Rescheduled | None:
    """Does the next few deliveries after `after_pk`. Returns None when there are no more."""
    following = select(queue.c.delivery_pk, queue.c.webhook_pk, queue.c.line)
    following = following.where(queue.c.delivery_pk > after_pk).order_by(queue.c.delivery_pk)
    rows = conn.execute(following.limit(_ROWS_AT_ONCE)).all()
    if not rows:
        return None
    owners = webhook_store.load(conn, webhook_store.lock(conn, {row.webhook_pk for row in rows}))
    by_wait: dict[tuple[int, int], list[int]] = defaultdict(list)
    for delivery_pk, webhook_pk, line in rows:
        if owner := owners.get(webhook_pk):
            schedule = policy.with_schedule(owner.retry_schedule).retry_schedule
            by_wait[line, longest_wait(line, schedule)].append(delivery_pk)
    for (line, wait), pks in by_wait.items():
        too_late = (among(queue.c.delivery_pk), queue.c.line == line, queue.c.due_at > now + wait)
        conn.execute(update(queue).where(*too_late).values(due_at=now + wait), keys(pks))
    lanes.wake(conn, owners, now)
    return Rescheduled(rows[-1].delivery_pk, set(owners))


def cap_notices_and_outages(conn: Connection, now: int) -> None:
    """Caps the due times of emails, and moves back the start of any outage that is after now.

    A recovery begins at that start, and would otherwise miss what fails from now on.
    """
    ahead = conn.scalars(select(webhooks.c.pk).where(webhooks.c.outage_at > now))
    capped = update(webhooks).where(among(webhooks.c.pk)).values(outage_at=now)
    conn.execute(capped, keys(webhook_store.lock(conn, ahead)))
    conn.execute(update(notices).where(notices.c.due_at > now + MINUTE).values(due_at=now + MINUTE))
