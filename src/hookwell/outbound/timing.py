"""Timing tools for the executor's event loop: time slices, a cheap timer and a freeze detector."""

import asyncio
import math
import time
from collections.abc import Callable

# Starting requests, serving sockets and ending late transfers each stop after this much CPU time,
# and continue in the next pass of the event loop. An urgent request needs about five passes, so
# even a thousand TLS handshakes or timeouts delay it only briefly.
SLICE_SECONDS = 0.002


class TimeSlice:
    """Measures CPU time against `SLICE_SECONDS`.

    With wall-clock time, a busy machine would get batches that are too small to be efficient.
    """

    def __init__(self) -> None:
        self._began = time.thread_time()
        self._not_over_before = time.monotonic() + SLICE_SECONDS  # this clock is cheaper to read

    def used(self) -> float:
        return time.thread_time() - self._began

    def is_over(self) -> bool:
        return time.monotonic() > self._not_over_before and self.used() > SLICE_SECONDS


class Alarm:
    """A timer that is only ever moved earlier, because a timer for each request is expensive."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._callback = callback
        self._timer: asyncio.Handle | None = None
        self._at = math.inf

    def fire_by(self, moment: float) -> None:
        """Makes the alarm fire no later than this. If it fires earlier, it must be set again."""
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
        self._callback()


_TICK_SECONDS = 0.2
_TOLERANCE_SECONDS = 1.0


class FreezeDetector:
    """Notices when this process was frozen for over a second.

    Causes include SIGSTOP, a paused virtual machine and swapping. An attempt that was open during a
    freeze and got no response comes back as `NotSent`.
    """

    def __init__(self) -> None:
        self._last_ended_at = -math.inf
        self._expected_at = math.inf
        self._tick()

    def any_since(self, moment: float) -> bool:
        """Returns whether a freeze has ended after this time on the monotonic clock."""
        self._check(time.monotonic())
        return self._last_ended_at > moment

    def close(self) -> None:
        self._timer.cancel()

    def _check(self, now: float) -> None:
        if now - self._expected_at > _TOLERANCE_SECONDS:
            self._last_ended_at = now

    def _tick(self) -> None:
        now = time.monotonic()  # read only once, or a freeze between two readings would be missed
        self._check(now)
        self._expected_at = now + _TICK_SECONDS
        self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)
