"""Who gets the next free writer."""

import asyncio
import math
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

from hookwell.store.db.pools import PATIENCE_SECONDS, away

Purpose = Literal["publish", "deliver", "other"]

# In this order, what was just published is taken for delivery before anything else is done.
_NEXT: dict[Purpose, tuple[Purpose, ...]] = {
    "publish": ("deliver", "other", "publish"),
    "deliver": ("other", "publish", "deliver"),
    "other": ("publish", "deliver", "other"),
}


class Writers:
    """The purposes take turns, so that no flood of one holds up the others."""

    def __init__(self, count: int) -> None:
        self._free = count
        self.most_for_one = math.ceil(count / 2)
        self._in_use: Counter[Purpose] = Counter()
        self._waiting: dict[Purpose, deque[asyncio.Future[None]]] = {one: deque() for one in _NEXT}

    @asynccontextmanager
    async def one_for(self, purpose: Purpose) -> AsyncIterator[None]:
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting[purpose].append(granted)
        self._grant(after=purpose)
        try:
            if not granted.done():
                await _within_patience(granted)
            yield
        finally:
            if granted.done() and not granted.cancelled():
                self._free += 1
                self._in_use[purpose] -= 1
                self._grant(after=purpose)

    def _grant(self, after: Purpose) -> None:
        for purpose in _NEXT[after]:
            line = self._waiting[purpose]
            while line and self._free and self._in_use[purpose] < self.most_for_one:
                if not (granted := line.popleft()).cancelled():
                    self._free -= 1
                    self._in_use[purpose] += 1
                    granted.set_result(None)


async def _within_patience(granted: asyncio.Future[None]) -> None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await granted
    except TimeoutError:
        raise away() from None
