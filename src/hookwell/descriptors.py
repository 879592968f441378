"""Fits the API's connections and the executor's attempts into the limit on open files.

The limit holds for each process apart, and the executor inherits the node's.
"""

import resource
from typing import NamedTuple

import structlog

_PER_SLOT = 4  # a connection, a second one racing it, an idle one, and room for pings and lookups
_RESERVED = 128  # for the database, mail and files

log = structlog.get_logger()


class Budget(NamedTuple):
    slots: int  # attempts in flight
    connections: int  # from clients
    extra: int = 0  # connections to endpoints that are kept, besides one for each slot

    @property
    def descriptors(self) -> int:
        """What the more demanding of the two processes needs."""
        return _RESERVED + max(_PER_SLOT * self.slots + self.extra, self.connections)

    @property
    def feed_waiters(self) -> int:
        """Feed requests that may wait at once. They must leave room for all other requests."""
        return self.connections * 7 // 8

    def within(self, limit: int) -> "Budget":
        spare = max(32, limit - _RESERVED)
        slots = min(self.slots, spare // _PER_SLOT)
        extra = min(self.extra, spare - _PER_SLOT * slots)
        return Budget(slots, min(self.connections, spare), extra)


def claim(wanted: Budget) -> Budget:
    """Raises the soft limit as far as is needed and allowed, and gives what fits in it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted.descriptors:
        return wanted
    limit = wanted.descriptors if hard == resource.RLIM_INFINITY else min(hard, wanted.descriptors)
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    budget = wanted.within(limit)
    if budget != wanted:
        log.warning(
            "low limit on open files",
            limit=limit,
            wanted=wanted.descriptors,
            attempts_at_once=budget.slots,
            connections=budget.connections,
        )
    return budget
