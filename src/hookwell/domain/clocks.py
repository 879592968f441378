"""Clocks that protect retries, signatures and retention from jumps in the system time."""

import time

from hookwell.domain.times import MINUTE, SECOND, Clock, system_clock

SMALL_STEP = 2 * SECOND
STEP_MUST_LAST = MINUTE

_TRUSTED_GAP = 5 * MINUTE
_CATCH_UP_SPEED = 2
# Both include the time that the machine sleeps: the first on Linux, the second on macOS.
_SINCE_BOOT = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def time_since_boot() -> int:
    return time.clock_gettime_ns(_SINCE_BOOT) // 1_000_000


class SteadyClock:
    """Follows the system time, but accepts a jump (a "step") only after it has lasted a minute.

    Until then the clock runs on as before, so a brief jump makes no retry due and invalidates no
    signature. A step towards `expected` corrects a wrong clock, and is accepted at once.
    """

    def __init__(self, system: Clock = system_clock, elapsed: Clock = time_since_boot) -> None:
        self.elapsed = elapsed
        self.expected: int | None = None
        self._system = system
        self._offset = system() - elapsed()
        self._step: tuple[int, int] | None = None  # the new offset, and when it first appeared

    def __call__(self) -> int:
        now, elapsed, step = self._system(), self.elapsed(), self._step
        offset = now - elapsed
        if abs(offset - self._offset) > SMALL_STEP and not self._corrects(
            now, elapsed + self._offset
        ):
            if step is None or abs(offset - step[0]) > SMALL_STEP:
                step = self._step = (offset, elapsed)
            if elapsed - step[1] < STEP_MUST_LAST:
                return elapsed + self._offset
        self._offset, self._step = offset, None
        return now

    def _corrects(self, new: int, old: int) -> bool:
        return self.expected is not None and abs(new - self.expected) < abs(old - self.expected)


class RetentionClock:
    """The clock that decides when data is old enough to be removed, or a delivery expires.

    A clock that was set forward looks the same as a server that was off for a long time, and
    removal cannot be undone. So after either, this clock stays behind and catches up at double
    speed.

    Data that is stored while the system time is far behind looks old after the time is corrected.
    So in that case nothing is removed for one whole retention period.
    """

    def __init__(self, clock: SteadyClock, retention: int, reached: int | None) -> None:
        self._clock = clock
        self._retention = retention
        self._elapsed = clock.elapsed()
        self.reached = clock.expected = clock() if reached is None else reached
        self.suspended_until = 0  # compared with `reached`, not with the system's time

    def __call__(self) -> int:
        now, elapsed = self._clock(), self._clock.elapsed()
        passed, self._elapsed = max(0, elapsed - self._elapsed), elapsed
        trusted = now <= self.reached + passed + _TRUSTED_GAP
        caught_up = now if trusted else min(now, self.reached + _CATCH_UP_SPEED * passed)
        # `reached` never decreases. Otherwise a backward step would leave this clock behind.
        self.reached = self._clock.expected = max(self.reached, caught_up)
        if self.reached - now > max(self._retention // 2, _TRUSTED_GAP):
            self.suspended_until = max(self.suspended_until, self.reached + self._retention)
        return 0 if self.reached < self.suspended_until else min(now, self.reached)
