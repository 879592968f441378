"""Notices when this process stands still, as under SIGSTOP, a paused machine or swapping."""

import asyncio
import math
import time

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
