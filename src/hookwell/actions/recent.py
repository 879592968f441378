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


class Recent(Generic[T]):
    """While it is in use it is read again ahead of time, so that no request waits for it."""

    _value: T

    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._read_at = -math.inf
        self._reading: asyncio.Task[T] | None = None

    async def get(self) -> T:
        age = time.monotonic() - self._read_at
        if age < _REFRESH_SECONDS:
            return self._value
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._refresh())
            # Nobody may be waiting by the time it fails.
            self._reading.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._value if age < _USABLE_SECONDS else await asyncio.shield(self._reading)

    async def _refresh(self) -> T:
        began = time.monotonic()
        self._value, self._read_at = await self._read(), began
        return self._value
