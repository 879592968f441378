"""This process's right to the lanes that it holds."""

import math
import time
import uuid

from hookwell.domain.times import SECOND
from hookwell.store.cluster.nodes import Census

_SPARE_SECONDS = 1.0  # to store the result of an attempt that used its whole deadline


def lease_length(timeout: int) -> int:
    return timeout + min(max(timeout, 4 * SECOND), 10 * SECOND)


class Lease:
    """On SQLite it never ends. Among several nodes, the heartbeat keeps it going."""

    def __init__(self, timeout: int) -> None:
        self._attempt_seconds = timeout / SECOND + _SPARE_SECONDS
        self.holder = uuid.uuid4().hex
        self.ends_at = math.inf  # on the monotonic clock
        self.census = Census(workers=1, busy_lanes=0)
        self.rewinds = 0  # how often the database may have lost commits, as in a failover

    def covers_an_attempt(self, holder: str) -> bool:
        """Whether one that starts now will be over before another node can have its lane."""
        return holder == self.holder and time.monotonic() + self._attempt_seconds < self.ends_at

    def start_over(self) -> None:
        """Takes a new name, so that nothing held under the old one is trusted."""
        self.holder, self.ends_at = uuid.uuid4().hex, -math.inf
