"""A process's right to the lanes that it holds."""

import math
import uuid
from dataclasses import dataclass, field
from typing import NamedTuple

from hookwell.domain.times import SECOND

_SPARE_SECONDS = 1.0  # to store the result of an attempt that used its whole deadline


class Census(NamedTuple):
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
    census: Census = field(default_factory=lambda: Census(1, 0, 1))
    rewinds: int = 0  # how often the database may have lost commits, as in a failover

    def last_start(self, timeout: int) -> float:
        """An attempt that starts by then is over before another node can have its lane."""
        return self.ends_at - timeout / SECOND - _SPARE_SECONDS

    def start_over(self) -> None:
        """Takes a new name, so that nothing held under the old one is trusted."""
        self.owner, self.ends_at = uuid.uuid4().hex, -math.inf
