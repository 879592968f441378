"""Frees the lanes of dead workers, and blocks those that may still have an attempt open.

A lease covers only the server's timeout. If a webhook has a longer timeout of its own, its lane is
blocked for the difference after a takeover. The block is stored as a duration, and each worker
times it on its own monotonic clock, so that a jump of the system clock cannot shorten it.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select, update

from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.queue import lanes as lane_store
from hookwell.store.queue import pending
from hookwell.store.schema import lanes, nodes, webhooks

_LANES_AT_ONCE = 500

_ORPHANS = select(lanes.c.webhook_pk).where(
    lanes.c.owner.is_not(None), ~exists().where(nodes.c.id == lanes.c.owner)
)
_BLOCKS = select(lanes.c.webhook_pk, lanes.c.blocked_by, lanes.c.blocked_for).where(
    lanes.c.blocked_for.is_not(None)
)
_TIMEOUTS = (
    select(lanes.c.webhook_pk, webhooks.c.timeout, lanes.c.former_timeout, lanes.c.blocked_for)
    .join(webhooks, webhooks.c.pk == lanes.c.webhook_pk)
    .where(among(lanes.c.webhook_pk))
)


class LaneBlock(NamedTuple):
    webhook_pk: int
    dead_owner: str  # This distinguishes it from a later block of the same lane.
    duration: int


class BlockTimer:
    """Times each block from when this worker first sees it, which is never before it began."""

    def __init__(self) -> None:
        self._first_seen: dict[LaneBlock, int] = {}

    def ended(self, current: Collection[LaneBlock], elapsed: int) -> list[LaneBlock]:
        """Returns the blocks that have ended.

        `elapsed` is the monotonic clock in milliseconds. It must be read after `current` was read.
        """
        seen = self._first_seen = {one: self._first_seen.get(one, elapsed) for one in current}
        return [one for one, since in seen.items() if elapsed - since >= one.duration]


def free_orphans(conn: Connection, timeout: int, now: int) -> list[int]:
    """Frees a batch of dead workers' lanes, with their claims. Returns the lanes' pks."""
    found = list(conn.scalars(_ORPHANS.limit(_LANES_AT_ONCE)))
    if found:
        # Before the lock was granted, another node may have freed a lane and a third acquired it.
        locked = keys(webhook_store.lock(conn, found))
        found = list(conn.scalars(_ORPHANS.where(among(lanes.c.webhook_pk)), locked))
        # Lock first, because a publish may be claiming from these lanes.
        lane_store.lock(conn, found)
        pending.put_back_all(conn, found)
        _block(conn, found, timeout)
        lane_store.free(conn, found, now)
    return found


def note_former_timeout(conn: Connection, webhook_pk: int, timeout: int) -> None:
    """Saves the timeout from before an edit, which attempts may have until the lane is released."""
    shorter = func.coalesce(lanes.c.former_timeout, 0) < timeout
    noted = update(lanes).where(lanes.c.webhook_pk == webhook_pk, shorter)
    conn.execute(noted.values(former_timeout=timeout))


def blocks(conn: Connection) -> list[LaneBlock]:
    return [LaneBlock(*row) for row in conn.execute(_BLOCKS)]


def unblock(conn: Connection, ended: Sequence[LaneBlock], now: int) -> list[int]:
    """Removes the blocks and wakes their lanes. Returns the lanes' pks."""
    pks = [one.webhook_pk for one in ended]
    lane_store.lock(conn, pks)
    for pk, dead_owner, _ in ended:
        same = update(lanes).where(lanes.c.webhook_pk == pk, lanes.c.blocked_by == dead_owner)
        conn.execute(same.values(blocked_for=None, blocked_by=None))
    lane_store.wake(conn, pks, now)
    return pks


def _block(conn: Connection, webhook_pks: Collection[int], timeout: int) -> None:
    for pk, own, former, earlier_block in conn.execute(_TIMEOUTS, keys(webhook_pks)).all():
        # If the lane was already blocked, the worker that died with it had started nothing.
        if (duration := max(own or 0, former or 0) - timeout) > 0 and not earlier_block:
            lane = update(lanes).where(lanes.c.webhook_pk == pk)
            conn.execute(lane.values(blocked_for=duration, blocked_by=lanes.c.owner))
