"""Clocks that protect retries, signatures and retention from jumps of the system's clock."""

import time

from hookwell.domain.times import MINUTE, SECOND, Clock, system_clock

SMALL_STEP = 2 * SECOND
STEP_MUST_HOLD = MINUTE

_TRUSTED_GAP = 5 * MINUTE
_CATCH_UP_SPEED = 2
# Both count the time for which the machine sleeps: the first on Linux, the second on macOS.
_SINCE_BOOT = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def time_since_boot() -> int:
    return time.clock_gettime_ns(_SINCE_BOOT) // 1_000_000


class SteadyClock:
    """The system's time, except that a step is followed only once it has held for a minute.

    Until then time runs on as before, so a brief jump makes no retry due and spoils no signature.
    A step toward `expected` is a wrong clock being corrected, and is followed at once.
    """

    def __init__(self, system: Clock = system_clock, elapsed: Clock = time_since_boot) -> None:
        self.elapsed = elapsed
        self.expected: int | None = None
        self._system = system
        self._offset = system() - elapsed()
        self._step: tuple[int, int] | None = None  # the offset that it brought, and when

    def __call__(self) -> int:
        now, elapsed, step = self._system(), self.elapsed(), self._step
        offset = now - elapsed
        if abs(offset - self._offset) > SMALL_STEP and not self._corrects(
            now, elapsed + self._offset
        ):
            if step is None or abs(offset - step[0]) > SMALL_STEP:
                step = self._step = (offset, elapsed)
            if elapsed - step[1] < STEP_MUST_HOLD:
                return elapsed + self._offset
        self._offset, self._step = offset, None
        return now

    def _corrects(self, new: int, old: int) -> bool:
        return self.expected is not None and abs(new - self.expected) < abs(old - self.expected)


class RetentionClock:
    """The time by which things grow old enough to be removed, or to expire.

    A clock that was set forward looks just like a server that was off for long, and what is removed
    is gone for good. So after either, this clock stays behind and catches up at twice the speed.

    What is stored while the clock is far behind looks old once the clock is corrected. So nothing
    is then removed for one whole retention.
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
        # It never goes back, or a step back would leave it behind.
        self.reached = self._clock.expected = max(self.reached, caught_up)
        if self.reached - now > max(self._retention // 2, _TRUSTED_GAP):
            self.suspended_until = max(self.suspended_until, self.reached + self._retention)
        return 0 if self.reached < self.suspended_until else min(now, self.reached)
