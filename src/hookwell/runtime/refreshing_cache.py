"""What many requests need from the database, read once for all of them."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_REFRESH_SECONDS = 0.4
# Also the longest that a change made on another node goes unnoticed on this one.
_USABLE_SECONDS = 0.8


class RefreshingCache(Generic[T]):
    """While it is in use it is read again ahead of time, so that no request waits for it."""

    _value: T

    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._read_at = -math.inf
        self._reading: asyncio.Task[None] | None = None

    async def get(self) -> T:
        asked_at = time.monotonic()
        # A read that is under way may have begun too long ago, and then it takes another.
        while (age := asked_at - self._read_at) >= _REFRESH_SECONDS:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._refresh())
                # Nobody may be waiting by the time it fails.
                self._reading.add_done_callback(lambda task: task.cancelled() or task.exception())
            if age < _USABLE_SECONDS:
                break
            await asyncio.shield(self._reading)
        return self._value

    async def _refresh(self) -> None:
        began = time.monotonic()
        self._value, self._read_at = await self._read(), began
