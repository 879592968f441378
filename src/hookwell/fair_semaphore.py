"""A semaphore that is shared fairly among tenants. `api/admission.py` lists its uses."""

import asyncio
import heapq
import itertools
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager

from hookwell.domain.errors import Unavailable

MAX_WAIT_SECONDS = 15

_MIN_REMEMBERED = 1000


class _Waiters(deque[asyncio.Future[None]]):
    """The waiting requests of one tenant.

    One long request, which acquires the semaphore many times, gets every second grant. The others
    share the rest round-robin, so a short request ends soon. With plain round-robin, hundreds of
    long requests would advance together and none would finish.
    """

    _favoured: asyncio.Future[None] | None = None

    def rejoin(self, granted: asyncio.Future[None]) -> None:
        """Queues a request that has just used the semaphore and needs it again."""
        if self._favoured is None or self._favoured.done():
            self._favoured = granted
            self.insert(1, granted)
        else:
            self.append(granted)


class FairSemaphore:
    """Grants the semaphore to the waiting tenant that has used it for the least time recently.

    A tenant uses at most one unit of the capacity, which leaves the rest for other tenants.

    This is fair queuing. Each tenant has a total of the time that it has used, and the lowest total
    goes next. An arriving tenant's total is raised to `_even_share`, which is what it would have
    used if it had always been waiting. So an idle tenant saves up no credit, and a stream of new
    tenants starves nobody.
    """

    def __init__(self, capacity: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._free = capacity
        self._clock = clock
        self._even_share = 0.0
        self._totals: dict[Hashable, float] = {}
        self._prune_at = _MIN_REMEMBERED
        # The waiting requests of each tenant that is using the semaphore or is in `_next`.
        self._waiting: dict[Hashable, _Waiters] = {}
        self._next: list[tuple[float, int, Hashable]] = []  # a heap, by total and then arrival
        self._users: dict[Hashable, asyncio.Task[object] | None] = {}
        self._arrivals = itertools.count()

    @asynccontextmanager
    async def acquire(self, tenant: Hashable) -> AsyncIterator[None]:
        """Waits for the semaphore, and raises `Unavailable` after `MAX_WAIT_SECONDS`.

        The release happens at the task's first `await` after the block. So the time that the task
        spends on the block's result, such as encoding it, is charged to the tenant too.
        """
        await self._acquire(tenant)
        began, self._users[tenant] = self._clock(), asyncio.current_task()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_soon(self._release, tenant, began)

    async def _acquire(self, tenant: Hashable) -> None:
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        if tenant not in self._waiting:
            self._waiting[tenant] = _Waiters()
            self._totals[tenant] = max(self._totals.get(tenant, 0), self._even_share)
            self._enqueue(tenant)
        if self._users.get(tenant) is asyncio.current_task():
            self._waiting[tenant].rejoin(granted)
        else:
            self._waiting[tenant].append(granted)
        self._grant()
        if granted.done():
            return
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                await granted
        except (TimeoutError, asyncio.CancelledError) as error:
            if not granted.cancelled():  # it was granted at the same moment
                self._release(tenant, self._clock())
            if isinstance(error, TimeoutError):
                raise Unavailable("Too many requests are waiting. Try again shortly.") from None
            raise

    def _release(self, tenant: Hashable, began: float) -> None:
        used = self._clock() - began
        self._totals[tenant] += used
        self._even_share += used / len(self._waiting)
        self._free += 1
        self._users.pop(tenant, None)
        if self._waiting[tenant]:
            self._enqueue(tenant)
        else:
            del self._waiting[tenant]
        self._grant()
        if len(self._totals) > self._prune_at:
            self._totals = {
                one: total
                for one, total in self._totals.items()
                if total > self._even_share or one in self._waiting
            }
            self._prune_at = max(_MIN_REMEMBERED, 2 * len(self._totals))

    def _enqueue(self, tenant: Hashable) -> None:
        heapq.heappush(self._next, (self._totals[tenant], next(self._arrivals), tenant))

    def _grant(self) -> None:
        while self._free and self._next:
            total, _, tenant = heapq.heappop(self._next)
            waiters = self._waiting[tenant]
            while waiters and waiters[0].cancelled():
                waiters.popleft()
            if waiters:
                self._even_share = max(self._even_share, total)
                self._free -= 1
                waiters.popleft().set_result(None)
            else:
                del self._waiting[tenant]
