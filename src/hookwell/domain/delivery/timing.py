"""The time limits that the scheduler and the executor obey: rates, permits and the lease."""

import math
import uuid
from dataclasses import dataclass, field
from typing import NamedTuple

from hookwell.domain.times import HOUR, SECOND

MAX_RETRY_AFTER = HOUR  # The longest that an endpoint's Retry-After can postpone a retry.

# Timers fire late. Under a rate limit, a start may make up this many milliseconds of lateness. To
# allow for that, starts are spaced as if a second were longer by the same amount.
CATCH_UP = 20
LONGEST_GAP = SECOND + CATCH_UP  # The time between two starts at the lowest rate, one a second.

# A request may be written for this long after a check for changes began, so that a change made on
# any node takes effect within a second. The check is repeated every CHECK_SECONDS.
PERMIT_SECONDS = 0.9
CHECK_SECONDS = 0.25

_SPARE_SECONDS = 1.0  # The time to store the result of an attempt that used its whole timeout.


class ClockReading(NamedTuple):
    """The current time, read from both clocks."""

    wall: int  # Milliseconds, for every time that is stored. This clock can jump.
    monotonic: float  # Seconds, for leases and for measuring durations.


class WorkerCensus(NamedTuple):
    """Counts of the live nodes that deliver, which the heartbeat refreshes."""

    workers: int
    busy_lanes: int  # The lanes with a backlog, summed over all workers.
    able_workers: int  # The workers that are able to send.


def lease_length(timeout: int) -> int:
    """Returns the length of a lease: the server's timeout plus 4 to 10 seconds."""
    return timeout + min(max(timeout, 4 * SECOND), 10 * SECOND)


@dataclass
class Lease:
    """A worker's right to the lanes that it owns.

    On SQLite the lease never ends. On PostgreSQL, `worker/cluster/heartbeat.py` renews it.
    """

    owner: str = field(default_factory=lambda: uuid.uuid4().hex)
    ends_at: float = math.inf  # Seconds on the monotonic clock.
    census: WorkerCensus = field(default_factory=lambda: WorkerCensus(1, 0, 1))
    rewinds: int = 0  # How many times the database may have lost commits, as in a failover.

    def last_start(self, timeout: int) -> float:
        """Returns the last start time for an attempt to end before the lease does."""
        return self.ends_at - timeout / SECOND - _SPARE_SECONDS

    def start_over(self) -> None:
        """Takes a new owner name, so that nothing owned under the old name is trusted."""
        self.owner, self.ends_at = uuid.uuid4().hex, -math.inf
