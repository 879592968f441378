"""How sending shares the event loop's time."""

import asyncio
import math
import time
from collections.abc import Callable

# Starting orders, serving sockets and ending late transfers each stop after this much CPU time,
# and go on in the loop's next pass. An urgent request takes about five passes, whatever else waits.
SLICE_SECONDS = 0.002


class TimeSlice:
    """It counts CPU time. By the clock, a busy machine would get batches too small to be cheap."""

    def __init__(self) -> None:
        self._began = time.thread_time()
        self._not_over_before = time.monotonic() + SLICE_SECONDS  # this clock is cheaper to read

    def used(self) -> float:
        return time.thread_time() - self._began

    def is_over(self) -> bool:
        return time.monotonic() > self._not_over_before and self.used() > SLICE_SECONDS


class Alarm:
    """A timer that is only ever brought forward, as setting one for each request is dear."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._ring = ring
        self._timer: asyncio.Handle | None = None
        self._at = math.inf

    def ring_by(self, moment: float) -> None:
        """It may ring earlier, and must then be set again."""
        if moment < self._at:
            self.cancel()
            self._at = moment
            self._timer = self._loop.call_later(moment - time.monotonic(), self._fire)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._at = None, math.inf

    def _fire(self) -> None:
        self._timer, self._at = None, math.inf
        self._ring()


_TICK_SECONDS = 0.2
_TOLERANCE_SECONDS = 1.0


class FreezeDetector:
    def __init__(self) -> None:
        self._last_ended_at = -math.inf
        self._expected_at = math.inf
        self._tick()

    def any_since(self, moment: float) -> bool:
        self._look(time.monotonic())
        return self._last_ended_at > moment

    def close(self) -> None:
        self._timer.cancel()

    def _look(self, now: float) -> None:
        if now - self._expected_at > _TOLERANCE_SECONDS:
            self._last_ended_at = now

    def _tick(self) -> None:
        now = time.monotonic()  # only once, or a stop between two readings would be missed
        self._look(now)
        self._expected_at = now + _TICK_SECONDS
        self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)
