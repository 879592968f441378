"""Fails the deliveries that have been due for longer than RETENTION. It runs in each poll.

Each expired delivery counts as one failed attempt. Otherwise the charts of a webhook that is losing
events would show only successes.
"""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection

from hookwell.domain.delivery.counters import EXPIRED
from hookwell.domain.delivery.lifecycle import EXPIRED_ERROR
from hookwell.store.admin import system_events
from hookwell.store.log import attempt_counts, gauges
from hookwell.store.queue import chains, holds, outages, pending, recovery_progress
from hookwell.store.queue.pending import LaneSnapshot, LaneTier

_PER_CYCLE = 1000


def expire(
    conn: Connection, owner: str, snapshots: Mapping[int, LaneSnapshot], before: int, now: int
) -> None:
    room, failed = _PER_CYCLE, Counter[int]()
    for pk, snapshot in snapshots.items():
        for tier, due_at in snapshot.first_due.items():
            if due_at < before and room:
                expired = pending.overdue(
                    conn, LaneTier(pk, snapshot.generation, tier), before, room
                )
                room -= len(expired)
                # A hold must not make a delivery expire.
                if holds.one_ended_between(conn, pk, before, now):
                    pending.make_due(conn, expired, now)
                    continue
                led = chains.of(conn, expired)
                outages.note_loss(conn, pk, now)
                recovery_progress.add(conn, expired, "failed_again")
                pending.fail(conn, expired, EXPIRED_ERROR, now)
                chains.advance(conn, led)
                system_events.note_failures(conn, expired, now)
                failed[pk] += len(expired)
    if failed:
        attempt_counts.add_failures(conn, owner, failed, now)
        gauges.add(conn, {f"attempts {EXPIRED}": failed.total()})
