"""Who gets the next free reader."""

import math
import time
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from hookwell.fair_semaphore import FairSemaphore, current_tenant
from hookwell.store.db import permission
from hookwell.store.db.pools import Pool
from hookwell.store.db.scans import Unfinished

P = ParamSpec("P")
T = TypeVar("T")

_GIVE_WAY_SECONDS = 0.001


class Readers:
    """Requests take turns at half of them, so publishing and delivery never wait for a request."""

    def __init__(self, pool: Pool, writers: Pool) -> None:
        self._pool = pool
        self._writers = writers
        self._used_by_requests = 0
        self._gave_way_at = -math.inf
        self.acquire = FairSemaphore(pool.size // 2).acquire_for_request

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """One transaction, or as many as a `Scan` in it needs, each in a turn of its own."""
        is_request = current_tenant.get() is not None
        while True:
            async with self.acquire():
                if is_request:
                    await permission.confirm()
                    self.give_way()
                self._used_by_requests += is_request
                try:
                    return await self._pool.run(work, *args, **kwargs)
                except Unfinished:
                    continue
                finally:
                    self._used_by_requests -= is_request

    def give_way(self) -> None:
        """Lets a thread that writes, or reads for the server itself, have Python's global lock.

        Such a thread needs the lock back after every call to the database, and a busy event loop
        takes it again before the thread has woken. Only blocking the loop helps, as it would fill
        any other wait with more requests. It is blocked for half of the time at most.
        """
        wanted = self._writers.in_use or self._pool.in_use > self._used_by_requests
        if wanted and time.monotonic() - self._gave_way_at > _GIVE_WAY_SECONDS:
            time.sleep(_GIVE_WAY_SECONDS)
            self._gave_way_at = time.monotonic()
