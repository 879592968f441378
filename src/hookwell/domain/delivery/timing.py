"""A process's right to the lanes that it holds."""

import math
import uuid
from dataclasses import dataclass, field
from typing import NamedTuple

from hookwell.domain.times import HOUR, SECOND

_SPARE_SECONDS = 1.0  # to store the result of an attempt that used its whole deadline


class WorkerCensus(NamedTuple):
    """The live nodes that deliver."""

    workers: int
    busy_lanes: int  # those with a backlog, over all workers
    able_workers: int  # those that can send


def lease_length(timeout: int) -> int:
    return timeout + min(max(timeout, 4 * SECOND), 10 * SECOND)


@dataclass
class Lease:
    """On SQLite it never ends. Among several nodes, the heartbeat keeps it going."""

    owner: str = field(default_factory=lambda: uuid.uuid4().hex)
    ends_at: float = math.inf  # seconds on the monotonic clock
    census: WorkerCensus = field(default_factory=lambda: WorkerCensus(1, 0, 1))
    rewinds: int = 0  # how often the database may have lost commits, as in a failover

    def last_start(self, timeout: int) -> float:
        """An attempt that starts by then is over before another node can have its lane."""
        return self.ends_at - timeout / SECOND - _SPARE_SECONDS

    def start_over(self) -> None:
        """Takes a new name, so that nothing held under the old one is trusted."""
        self.owner, self.ends_at = uuid.uuid4().hex, -math.inf


MAX_RETRY_AFTER = HOUR

# Timers fire late. A start may make up this much, and all are spaced out a little to pay for it.
CATCH_UP = 20
LONGEST_GAP = SECOND + CATCH_UP  # between two starts, at the lowest rate

# A request is written only this long after a check for changes began, so that a change made on
# any node holds within a second. The check is repeated at the shorter interval.
PERMIT_SECONDS = 0.9
CHECK_SECONDS = 0.25


class ClockReading(NamedTuple):
    """The current time, read from both clocks."""

    wall: int  # Milliseconds, for every time that is stored. This clock can jump.
    monotonic: float  # Seconds, for leases and for measuring durations.
