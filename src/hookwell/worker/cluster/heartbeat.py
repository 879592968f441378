"""Renews this node's lease, and takes over the lanes of nodes that stop renewing theirs.

Each node renews one row in `nodes` every second, using the database's clock and a connection of its
own. That one row is the lease on all the node's lanes, so a heavy load on the lanes cannot make it
expire. An attempt starts only if the server's timeout fits within the lease.
`store/dispatch/takeovers.py` handles webhooks that have a longer timeout.

Any node may remove the row of a node whose lease has expired, and then free that node's lanes and
claims. A node that finds its own row gone takes a new name, and trusts nothing that it owned.

The heartbeat also detects a failover. If it finds a different server, or an older version of its
own row, the database may have lost commits, and the worker reconciles.
"""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from typing import NamedTuple

import structlog

from hookwell.domain.delivery.timing import Lease, WorkerCensus, lease_length
from hookwell.domain.errors import CannotStart, Unavailable
from hookwell.domain.records import CannotSend
from hookwell.domain.times import MINUTE, SECOND
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.cluster import nodes
from hookwell.store.db.pools import Pool
from hookwell.store.dispatch import takeovers
from hookwell.store.migrate import check_compatible

_BEAT_SECONDS = 1.0
# All leases expire together when the database is unavailable or its clock jumps. So a node counts
# as dead only after it has been seen not to renew for this long.
_GRACE_SECONDS = 3.0
_NO_WORKER = "no worker is running"

log = structlog.get_logger()


class _Beat(NamedTuple):
    before: nodes.Renewal | None
    renewal: nodes.Renewal
    census: WorkerCensus
    others_cannot_send: CannotSend | None


class Heartbeat:
    """Renews the lease every second, and reads how many workers there are and which can send."""

    name = "heartbeat"
    stuck_after_seconds = 5.0

    def __init__(self, context: Context, pool: Pool, lease: Lease) -> None:
        self._pool = pool
        self._clock = context.clock
        self._sending = context.sending
        self._lease = lease
        self._length = lease_length(context.settings.timeout)
        self._key = context.vault.fingerprints[0]
        self._joined_as: str | None = None
        self._renewal: nodes.Renewal | None = None
        self.wake = asyncio.Event()
        # This resolves when the database has been migrated to a schema that is too new for this
        # node.
        self.outdated: asyncio.Future[CannotStart] = asyncio.get_running_loop().create_future()
        # These are set if the node delivers. A node whose delivery loop is stuck lets its lease
        # expire.
        self.busy_lanes: Callable[[], int | None] = lambda: None
        self.deserves_lanes: Callable[[], bool] = lambda: True
        lease.ends_at = -math.inf

    async def round(self) -> float:
        lease, began = self._lease, time.monotonic()
        if not self.deserves_lanes():
            return _BEAT_SECONDS
        joining = self._joined_as != lease.owner
        # Even if joining fails, it may have committed. The next renewal finds out.
        self._joined_as = lease.owner
        try:
            beat = await self._pool.run(self._beat, lease.owner, joining, self.busy_lanes())
        except CannotStart as error:
            if not self.outdated.done():
                self.outdated.set_result(error)
            return _BEAT_SECONDS
        if beat is None:
            log.warning("this node was declared dead by another node, and is joining again")
            lease.start_over()
            return 0
        if not joining and beat.before != self._renewal:
            lease.rewinds += 1
        self._renewal = beat.renewal
        lease.ends_at, lease.census = began + self._length / SECOND, beat.census
        self._note_who_can_send(beat)
        return _BEAT_SECONDS

    async def leave(self) -> None:
        with contextlib.suppress(Unavailable):  # The lease then expires by itself.
            await self._pool.run(nodes.leave, self._lease.owner)

    def _note_who_can_send(self, beat: _Beat) -> None:
        known = self._sending.elsewhere
        if beat.census.workers:
            self._sending.elsewhere = beat.others_cannot_send
        elif known is None or known.reason != _NO_WORKER:
            self._sending.elsewhere = CannotSend(self._clock(), _NO_WORKER)

    def _beat(
        self, conn: Connection, owner: str, joining: bool, busy_lanes: int | None
    ) -> _Beat | None:
        check_compatible(conn)
        if joining:
            nodes.join(conn, owner, self._length, self._key)
        before = nodes.last_renewal(conn, owner)
        own = (busy_lanes, self._sending.here, self._clock())
        if (renewal := nodes.renew(conn, owner, self._length, *own)) is None:
            return None
        census = nodes.census(conn)
        all_able = census.able_workers == census.workers
        others = None if all_able else nodes.first_that_cannot_send(conn, besides=owner)
        return _Beat(before, renewal, census, others)


class Takeover:
    """Looks for dead nodes every second, and frees their lanes and claims."""

    name = "takeover"
    stuck_after_seconds = 30.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._length = lease_length(context.settings.timeout)
        self._first_seen: dict[nodes.LeaseExpiry, float] = {}
        self.wake = asyncio.Event()

    async def round(self) -> float:
        database = self._context.database
        # The times are forgotten if this round fails, because the other nodes probably could not
        # renew either.
        seen, self._first_seen = self._first_seen, {}
        leases, now = await database.read(nodes.time_left), time.monotonic()
        first_seen = {lease: seen.get(lease, now) for lease in leases}
        dead = [one for one, left in leases.items() if self._is_dead(left, now - first_seen[one])]
        for node in await database.write(nodes.remove_dead, dead):
            log.warning("taking over from a node that stopped renewing its lease", node=node)
        timeout = self._context.settings.timeout
        freed = await database.write(takeovers.free_orphans, timeout, self._context.clock())
        self._first_seen = first_seen
        self._context.signals.new_work(freed)
        return 0 if freed else _BEAT_SECONDS

    def _is_dead(self, left: int, silent_seconds: float) -> bool:
        if left > self._length + MINUTE:  # The database's clock was set back.
            return silent_seconds > self._length / SECOND
        return left <= 0 and silent_seconds > _GRACE_SECONDS
