"""The permit: the time until which the executor may write requests.

An attempt can wait for seconds before it has a connection, and its webhook may be edited, paused or
put on hold meanwhile. So the executor's gate (`outbound/gate.py`) writes a request only under a
permit, which expires 0.9 seconds after the worker last began to check for changes. Any change
therefore takes effect within a second. A node that is frozen or has lost its database renews no
permit, so its executor stops sending without being told.

Normally a dispatch cycle checks for changes four times a second. When cycles are late, for example
because of a lock or a slow disk, a read-only check runs beside them. Sending then continues, and
changes still apply in time.

`Scheduler.permit` also limits the permit to the node's lease.
"""

import math

from hookwell.domain.delivery.timing import CHECK_SECONDS, PERMIT_SECONDS

# A read-only check starts when the last check by a cycle is this old.
_LATE_SECONDS = 0.4
# If reads take this long, each permit expires before the next is issued, and nothing would ever be
# sent. So permits are extended after several slow reads in a row. A single freeze of the process
# cannot cause that many.
_SLOW_READ_SECONDS = PERMIT_SECONDS / 2
_SLOW_READS = 3
_LONGEST_STRETCH_SECONDS = 2.0


class Permit:
    """Tracks the permit and the read-only checks. Times are seconds on the monotonic clock."""

    def __init__(self) -> None:
        self.until = -math.inf
        self._read_due_at = -math.inf
        self._reading_since: float | None = None
        self._overtaken = False  # True if a cycle was applied during the current read.
        self._slow_reads = 0

    def note_cycle(self, planned_at: float, checked: bool) -> None:
        # A read that ran beside this cycle could not see the cycle's new claims. So the permit goes
        # back to the time that the cycle itself covers.
        until = planned_at + PERMIT_SECONDS
        self.until = until if checked else min(self.until, until)
        self._read_due_at, self._overtaken = self.until - PERMIT_SECONDS + _LATE_SECONDS, True

    def seconds_to_next_read(self, now: float) -> float:
        return math.inf if self._reading_since is not None else max(0, self._read_due_at - now)

    def begin_read(self, now: float) -> None:
        self._reading_since, self._read_due_at, self._overtaken = now, now + CHECK_SECONDS, False

    def end_read(self, succeeded: bool, now: float) -> bool:
        """Returns whether the read's report is usable. A cycle applied meanwhile outdates it."""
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
