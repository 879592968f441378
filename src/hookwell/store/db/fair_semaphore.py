"""Sharing a few places among parties: whoever has held one for the least time lately goes next."""

import asyncio
import heapq
import itertools
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar

from hookwell.domain.errors import Unavailable
from hookwell.store.db.pools import PATIENCE_SECONDS

# Whom the current task works for, usually an account. None for publishing and background loops.
current_party: ContextVar[Hashable] = ContextVar("current_party", default=None)

_MIN_REMEMBERED = 1000


@contextmanager
def working_for(party: Hashable) -> Iterator[None]:
    before = current_party.set(party)
    try:
        yield
    finally:
        current_party.reset(before)


class _Line(deque[asyncio.Future[None]]):
    """One party's requests that wait. One that needs many turns gets every second.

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
    """A party holds one place at most, which keeps the others for those who hold none.

    This is fair queueing. Each party has a total of the time that it has held a place, and the
    lowest goes next. A party that arrives starts at no less than `_even_share`, which is what it
    would have by now had it always wanted a place. So an idle party saves up nothing, and a stream
    of newcomers starves nobody.
    """

    def __init__(self, places: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._free = places
        self._clock = clock
        self._even_share = 0.0
        self._totals: dict[Hashable, float] = {}
        self._prune_at = _MIN_REMEMBERED
        # Of each party that holds a place or is in `_next`, the requests that wait.
        self._waiting: dict[Hashable, _Line] = {}
        self._next: list[tuple[float, int, Hashable]] = []  # a heap, by total and then arrival
        self._holders: dict[Hashable, asyncio.Task[object] | None] = {}
        self._arrivals = itertools.count()

    @asynccontextmanager
    async def turn(self, party: Hashable) -> AsyncIterator[None]:
        """Lasts until the task next waits after the block, so using a result is part of it."""
        await self._acquire(party)
        began, self._holders[party] = self._clock(), asyncio.current_task()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_soon(self._release, party, began)

    def turn_of_request(self) -> AbstractAsyncContextManager[None]:
        """For the current party. Work that is nobody's request does not wait here."""
        party = current_party.get()
        return nullcontext() if party is None else self.turn(party)

    async def _acquire(self, party: Hashable) -> None:
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        if party not in self._waiting:
            self._waiting[party] = _Line()
            self._totals[party] = max(self._totals.get(party, 0), self._even_share)
            self._line_up(party)
        if self._holders.get(party) is asyncio.current_task():
            self._waiting[party].rejoin(granted)
        else:
            self._waiting[party].append(granted)
        self._grant()
        if granted.done():
            return
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await granted
        except (TimeoutError, asyncio.CancelledError) as error:
            if not granted.cancelled():  # the place came at the same moment
                self._release(party, self._clock())
            if isinstance(error, TimeoutError):
                raise Unavailable("Too many requests are waiting. Try again shortly.") from None
            raise

    def _release(self, party: Hashable, began: float) -> None:
        held = self._clock() - began
        self._totals[party] += held
        self._even_share += held / len(self._waiting)
        self._free += 1
        self._holders.pop(party, None)
        if self._waiting[party]:
            self._line_up(party)
        else:
            del self._waiting[party]
        self._grant()
        if len(self._totals) > self._prune_at:
            self._totals = {
                one: total
                for one, total in self._totals.items()
                if total > self._even_share or one in self._waiting
            }
            self._prune_at = max(_MIN_REMEMBERED, 2 * len(self._totals))

    def _line_up(self, party: Hashable) -> None:
        heapq.heappush(self._next, (self._totals[party], next(self._arrivals), party))

    def _grant(self) -> None:
        while self._free and self._next:
            total, _, party = heapq.heappop(self._next)
            line = self._waiting[party]
            while line and line[0].cancelled():
                line.popleft()
            if line:
                self._even_share = max(self._even_share, total)
                self._free -= 1
                line.popleft().set_result(None)
            else:
                del self._waiting[party]
