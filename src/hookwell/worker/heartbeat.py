"""Tells the other nodes that this one is alive, and takes over from those that are not."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable

import structlog

from hookwell.actions.context import Context
from hookwell.domain.errors import CannotStart, Unavailable
from hookwell.domain.times import SECOND
from hookwell.store import Connection, nodes, turns
from hookwell.store.migrate import check_compatible
from hookwell.store.pools import Pool
from hookwell.worker.lease import Lease, lease_length

_BEAT_SECONDS = 1.0
# After the database was away, every lease has run out. The others get this long to renew theirs.
_GRACE_SECONDS = 3.0

log = structlog.get_logger()


class Heartbeat:
    name = "heartbeat"
    patience = 5.0

    def __init__(self, context: Context, pool: Pool, lease: Lease) -> None:
        self._pool = pool
        self._lease = lease
        self._length = lease_length(context.settings.timeout)
        self._key = context.vault.fingerprints[0]
        self._joined_as: str | None = None
        self._beat_at = -math.inf
        self._steady_since = math.inf
        self.wake = asyncio.Event()
        self.outdated: asyncio.Future[CannotStart] = asyncio.get_running_loop().create_future()
        # Set where the node delivers. A node whose delivery is stuck lets its lease run out.
        self.busy_lanes: Callable[[], int | None] = lambda: None
        self.deserves_lanes: Callable[[], bool] = lambda: True
        lease.ends_at = -math.inf

    @property
    def steady(self) -> bool:
        now = time.monotonic()
        return now - self._steady_since > _GRACE_SECONDS and now - self._beat_at < _GRACE_SECONDS

    async def round(self) -> float:
        lease, began = self._lease, time.monotonic()
        if not self.deserves_lanes():
            return _BEAT_SECONDS
        joining = self._joined_as != lease.holder
        # Even if joining fails, it may have been stored. Renewing finds that out.
        self._joined_as = lease.holder
        try:
            census = await self._pool.run(self._beat, lease.holder, joining, self.busy_lanes())
        except CannotStart as refusal:
            if not self.outdated.done():
                self.outdated.set_result(refusal)
            return _BEAT_SECONDS
        if census is None:
            log.warning("this node was given up for dead, and joins again")
            lease.start_over()
            return 0
        if began - self._beat_at > _GRACE_SECONDS:
            self._steady_since = began
        self._beat_at = began
        lease.ends_at, lease.census = began + self._length / SECOND, census
        return _BEAT_SECONDS

    async def leave(self) -> None:
        with contextlib.suppress(Unavailable):  # the lease runs out by itself
            await self._pool.run(nodes.leave, self._lease.holder)

    def _beat(
        self, conn: Connection, holder: str, joining: bool, busy_lanes: int | None
    ) -> nodes.Census | None:
        check_compatible(conn)
        if joining:
            nodes.join(conn, holder, self._length, self._key)
        return nodes.census(conn) if nodes.renew(conn, holder, self._length, busy_lanes) else None


class Takeover:
    name = "takeover"
    patience = 30.0

    def __init__(self, context: Context, heartbeat: Heartbeat) -> None:
        self._context = context
        self._heartbeat = heartbeat
        self.wake = asyncio.Event()

    async def round(self) -> float:
        database = self._context.database
        if self._heartbeat.steady:
            for node in await database.write(nodes.give_up_on_the_dead):
                log.warning("taking over from a node that went silent", node=node)
            if freed := await database.write(turns.free_orphans, self._context.clock()):
                self._context.signals.new_work(freed)
                return 0
        return _BEAT_SECONDS
