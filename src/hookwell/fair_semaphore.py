"""Sharing a few places among tenants: whoever has held one for the least time lately goes next."""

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


class _Line(deque[asyncio.Future[None]]):
    """One tenant's requests that wait. One that needs many turns gets every second.

    The rest go round, so a short one soon ends. If all did, hundreds of long requests would
    advance together and none would end.
    """

    _favoured: asyncio.Future[None] | None = None

    def rejoin(self, granted: asyncio.Future[None]) -> None:
        """For a request that has just had a turn."""
        if self._favoured is None or self._favoured.done():
            self._favoured = granted
            self.insert(1, granted)
        else:
            self.append(granted)


class FairSemaphore:
    """A tenant holds one place at most, which keeps the others for those who hold none.

    This is fair queueing. Each tenant has a total of the time that it has held a place, and the
    lowest goes next. A tenant that arrives starts at no less than `_even_share`, which is what it
    would have by now had it always wanted a place. So an idle tenant saves up nothing, and a stream
    of newcomers starves nobody.
    """

    def __init__(self, capacity: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._free = capacity
        self._clock = clock
        self._even_share = 0.0
        self._totals: dict[Hashable, float] = {}
        self._prune_at = _MIN_REMEMBERED
        # Of each tenant that holds a place or is in `_next`, the requests that wait.
        self._waiting: dict[Hashable, _Line] = {}
        self._next: list[tuple[float, int, Hashable]] = []  # a heap, by total and then arrival
        self._holders: dict[Hashable, asyncio.Task[object] | None] = {}
        self._arrivals = itertools.count()

    @asynccontextmanager
    async def acquire(self, tenant: Hashable) -> AsyncIterator[None]:
        """Lasts until the task next waits after the block, so using a result is part of it."""
        await self._acquire(tenant)
        began, self._holders[tenant] = self._clock(), asyncio.current_task()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_soon(self._release, tenant, began)

    async def _acquire(self, tenant: Hashable) -> None:
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        if tenant not in self._waiting:
            self._waiting[tenant] = _Line()
            self._totals[tenant] = max(self._totals.get(tenant, 0), self._even_share)
            self._line_up(tenant)
        if self._holders.get(tenant) is asyncio.current_task():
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
            if not granted.cancelled():  # the place came at the same moment
                self._release(tenant, self._clock())
            if isinstance(error, TimeoutError):
                raise Unavailable("Too many requests are waiting. Try again shortly.") from None
            raise

    def _release(self, tenant: Hashable, began: float) -> None:
        held = self._clock() - began
        self._totals[tenant] += held
        self._even_share += held / len(self._waiting)
        self._free += 1
        self._holders.pop(tenant, None)
        if self._waiting[tenant]:
            self._line_up(tenant)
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

    def _line_up(self, tenant: Hashable) -> None:
        heapq.heappush(self._next, (self._totals[tenant], next(self._arrivals), tenant))

    def _grant(self) -> None:
        while self._free and self._next:
            total, _, tenant = heapq.heappop(self._next)
            line = self._waiting[tenant]
            while line and line[0].cancelled():
                line.popleft()
            if line:
                self._even_share = max(self._even_share, total)
                self._free -= 1
                line.popleft().set_result(None)
            else:
                del self._waiting[tenant]
