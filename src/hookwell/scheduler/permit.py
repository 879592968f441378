"""Until when a worker may write requests: for a short time after it last checked for changes.

Turns normally make that check. When they are late, as behind a lock or a slow disk, a read-only
check runs beside them, so that sending goes on and changes still apply in time.
"""

import math

from hookwell.domain.delivery.timing import CHECK_SECONDS, PERMIT_SECONDS

_LATE_SECONDS = 0.4
# If even reads take this long, each permit expires before the next is given. After several in a
# row, which no single freeze explains, permits are stretched, or nothing might ever be sent.
_SLOW_READ_SECONDS = PERMIT_SECONDS / 2
_SLOW_READS = 3
_LONGEST_STRETCH_SECONDS = 2.0


class Permit:
    """Times are seconds on the monotonic clock."""

    def __init__(self) -> None:
        self.until = -math.inf
        self._read_due_at = -math.inf
        self._reading_since: float | None = None
        self._overtaken = False  # a turn was applied during the read
        self._slow_reads = 0

    def note_cycle(self, planned_at: float, checked: bool) -> None:
        # A read made meanwhile could not see what the turn was taking, so it does not cover that.
        until = planned_at + PERMIT_SECONDS
        self.until = until if checked else min(self.until, until)
        self._read_due_at, self._overtaken = self.until - PERMIT_SECONDS + _LATE_SECONDS, True

    def seconds_to_next_read(self, now: float) -> float:
        return math.inf if self._reading_since is not None else max(0, self._read_due_at - now)

    def begin_read(self, now: float) -> None:
        self._reading_since, self._read_due_at, self._overtaken = now, now + CHECK_SECONDS, False

    def end_read(self, succeeded: bool, now: float) -> bool:
        """Returns whether its result is usable. It is not if a turn was applied meanwhile."""
        began, self._reading_since = self._reading_since, None
        assert began is not None, "a read has begun"
        took = now - began
        self._slow_reads = self._slow_reads + 1 if succeeded and took > _SLOW_READ_SECONDS else 0
        if self._overtaken or not succeeded:
            return False
        self.until = began + PERMIT_SECONDS
        if self._slow_reads >= _SLOW_READS:
            self.until = now + min(took + CHECK_SECONDS, _LONGEST_STRETCH_SECONDS)
        return True
