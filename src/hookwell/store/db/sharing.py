"""Decides which waiting transaction gets the next free database connection.

Requests to the API and the portal wait in a `FairSemaphore`, so one tenant cannot delay another.
Together they use at most half of the read connections (2 of 4) and half of the write connections
(2 of 4 on PostgreSQL; SQLite has only one). Publishing, delivery, health checks and background
loops do not wait in those semaphores.
"""

import asyncio
import math
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Literal, TypeVar

from sqlalchemy import Connection

from hookwell.fair_semaphore import FairSemaphore
from hookwell.store.db.pools import TIMEOUT_SECONDS, Pool, unavailable_error
from hookwell.store.db.scans import Unfinished

T = TypeVar("T")
Purpose = Literal["publish", "deliver", "other"]

_PAUSE_SECONDS = 0.001
# The order in which waiting purposes get a write connection, by the purpose that last had one.
# Delivery follows publishing, so a new event is claimed right after its commit.
_NEXT: dict[Purpose, tuple[Purpose, ...]] = {
    "publish": ("deliver", "other", "publish"),
    "deliver": ("other", "publish", "deliver"),
    "other": ("publish", "deliver", "other"),
}


@dataclass(frozen=True, slots=True)
class Requester:
    """Whose work a transaction does. The default is the server's own work."""

    # Usually an account's id. `api/admission.py` chooses it.
    tenant: Hashable = None
    # Raises if the request's token has expired or has been revoked.
    check_token: Callable[[], Awaitable[None]] | None = None

    def wait_in(self, semaphore: FairSemaphore) -> AbstractAsyncContextManager[None]:
        """Acquires the semaphore for the tenant. The server's own work does not wait."""
        return nullcontext() if self.tenant is None else semaphore.acquire(self.tenant)

    async def confirm(self) -> None:
        """Checks the token again, because it may have been revoked while the request waited."""
        if self.check_token:
            await self.check_token()


SERVER = Requester()


class Readers:
    """Shares a pool of read connections among tenants."""

    def __init__(self, pool: Pool, writers: Pool) -> None:
        self._pool = pool
        self._writers = writers
        self._used_by_requests = 0
        self._paused_until = -math.inf
        self.for_requests = FairSemaphore(pool.size // 2)

    async def read(self, requester: Requester, work: Callable[[Connection], T]) -> T:
        """Runs `work` in one transaction, or in as many as a `Scan` in it needs.

        A request waits in the semaphore again for each transaction.
        """
        is_request = requester.tenant is not None
        while True:
            async with requester.wait_in(self.for_requests):
                if is_request:
                    await self.give_way()
                await requester.confirm()
                self._used_by_requests += is_request
                try:
                    return await self._pool.run(work)
                except Unfinished:
                    continue
                finally:
                    self._used_by_requests -= is_request

    async def give_way(self) -> None:
        """Pauses a request for a millisecond if a thread is writing, or reading for the server.

        Such a thread needs the GIL back after every statement, and a busy event loop can keep
        taking it first. All requests that arrive here share the same pause, so the event loop runs
        out of work and the thread gets the GIL. Publishes and deliveries continue meanwhile.
        Requests are paused for at most half of the time.
        """
        now = time.monotonic()
        is_needed = self._writers.in_use or self._pool.in_use > self._used_by_requests
        if is_needed and now > self._paused_until + _PAUSE_SECONDS:
            self._paused_until = now + _PAUSE_SECONDS
        if now < self._paused_until:
            await asyncio.sleep(_PAUSE_SECONDS)  # the loop's timers have no finer resolution


class Writers:
    """Shares the write connections among publishing, delivery and all other work, round-robin.

    The order is fixed, and does not depend on the time used. Otherwise one large commit would
    delay the publishes that follow it.
    """

    def __init__(self, count: int) -> None:
        self._free = count
        self._max_per_purpose = math.ceil(count / 2)
        self._in_use: Counter[Purpose] = Counter()
        self._waiting: dict[Purpose, deque[asyncio.Future[None]]] = {one: deque() for one in _NEXT}
        self.for_requests = FairSemaphore(self._max_per_purpose)

    @asynccontextmanager
    async def acquire(self, purpose: Purpose) -> AsyncIterator[None]:
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting[purpose].append(granted)
        self._grant(after=purpose)
        try:
            if not granted.done():
                await _wait_with_timeout(granted)
            yield
        finally:
            if granted.done() and not granted.cancelled():
                self._free += 1
                self._in_use[purpose] -= 1
                self._grant(after=purpose)

    def _grant(self, after: Purpose) -> None:
        for purpose in _NEXT[after]:
            waiters = self._waiting[purpose]
            while waiters and self._free and self._in_use[purpose] < self._max_per_purpose:
                if not (granted := waiters.popleft()).cancelled():
                    self._free -= 1
                    self._in_use[purpose] += 1
                    granted.set_result(None)


async def _wait_with_timeout(granted: asyncio.Future[None]) -> None:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await granted
    except TimeoutError:
        raise unavailable_error() from None
