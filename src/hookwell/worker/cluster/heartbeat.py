"""Tells the other nodes that this one is alive, and takes over from those that are not."""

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
from hookwell.store.migrate import check_compatible
from hookwell.store.queue import takeovers

_BEAT_SECONDS = 1.0
# Every lease has run out after the database was away, or its clock has jumped. So a node is dead
# only once it has been seen not to renew for this long.
_GRACE_SECONDS = 3.0
_NO_WORKER = "no worker is running"

log = structlog.get_logger()


class _Beat(NamedTuple):
    before: nodes.Renewal | None
    renewal: nodes.Renewal
    census: WorkerCensus
    others_cannot_send: CannotSend | None


class Heartbeat:
    name = "heartbeat"
    patience = 5.0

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
        self.outdated: asyncio.Future[CannotStart] = asyncio.get_running_loop().create_future()
        # Set where the node delivers. A node whose delivery is stuck lets its lease run out.
        self.busy_lanes: Callable[[], int | None] = lambda: None
        self.deserves_lanes: Callable[[], bool] = lambda: True
        lease.ends_at = -math.inf

    async def round(self) -> float:
        lease, began = self._lease, time.monotonic()
        if not self.deserves_lanes():
            return _BEAT_SECONDS
        joining = self._joined_as != lease.owner
        # Even if joining fails, it may have been stored. Renewing finds that out.
        self._joined_as = lease.owner
        try:
            beat = await self._pool.run(self._beat, lease.owner, joining, self.busy_lanes())
        except CannotStart as refusal:
            if not self.outdated.done():
                self.outdated.set_result(refusal)
            return _BEAT_SECONDS
        if beat is None:
            log.warning("this node was given up for dead, and joins again")
            lease.start_over()
            return 0
        if not joining and beat.before != self._renewal:
            lease.rewinds += 1
        self._renewal = beat.renewal
        lease.ends_at, lease.census = began + self._length / SECOND, beat.census
        self._note_who_can_send(beat)
        return _BEAT_SECONDS

    async def leave(self) -> None:
        with contextlib.suppress(Unavailable):  # the lease runs out by itself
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
    name = "takeover"
    patience = 30.0

    def __init__(self, context: Context) -> None:
        self._context = context
        self._length = lease_length(context.settings.timeout)
        self._first_seen: dict[nodes.Expiry, float] = {}
        self.wake = asyncio.Event()

    async def round(self) -> float:
        database = self._context.database
        # Forgotten if this round fails, as the others could then not have renewed either.
        seen, self._first_seen = self._first_seen, {}
        leases, now = await database.read(nodes.time_left), time.monotonic()
        first_seen = {lease: seen.get(lease, now) for lease in leases}
        dead = [one for one, left in leases.items() if self._is_dead(left, now - first_seen[one])]
        for node in await database.write(nodes.give_up_on, dead):
            log.warning("taking over from a node that went silent", node=node)
        timeout = self._context.settings.timeout
        freed = await database.write(takeovers.free_orphans, timeout, self._context.clock())
        self._first_seen = first_seen
        self._context.signals.new_work(freed)
        return 0 if freed else _BEAT_SECONDS

    def _is_dead(self, left: int, silent_seconds: float) -> bool:
        if left > self._length + MINUTE:  # the database's clock was set back
            return silent_seconds > self._length / SECOND
        return left <= 0 and silent_seconds > _GRACE_SECONDS
