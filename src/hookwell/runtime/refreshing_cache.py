"""Caches one value from the database that many requests need."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_REFRESH_SECONDS = 0.4
# This is also the longest time for which a change made on another node goes unnoticed.
_USABLE_SECONDS = 0.8


class RefreshingCache(Generic[T]):
    """Reloads a value in the background while it is in use, so that requests do not wait."""

    _value: T

    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._read_at = -math.inf
        self._reading: asyncio.Task[None] | None = None

    async def get(self) -> T:
        asked_at = time.monotonic()
        # A read that is in progress may have begun too long ago. The loop then starts another.
        while (age := asked_at - self._read_at) >= _REFRESH_SECONDS:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._refresh())
                # Retrieve any exception, because no request may be waiting when the read fails.
                self._reading.add_done_callback(lambda task: task.cancelled() or task.exception())
            if age < _USABLE_SECONDS:
                break
            await asyncio.shield(self._reading)
        return self._value

    async def _refresh(self) -> None:
        began = time.monotonic()
        self._value, self._read_at = await self._read(), began
