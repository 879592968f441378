"""Fits the API's connections and the executor's attempts into the limit on open files.

The limit applies to each process separately, and the executor inherits the main process's.
"""

import resource
from typing import NamedTuple

import structlog

from hookwell.settings import Settings

# Each open TLS connection needs about 100 KB. With fewer slots, one account could not have 256
# requests open at once.
MAX_SLOTS = 1104

# A slot needs a connection, a second one racing it, an idle one, and one for pings and lookups.
_PER_SLOT = 4
_RESERVED = 128  # for the database, mail and files

log = structlog.get_logger()


class Budget(NamedTuple):
    slots: int  # attempts in flight
    connections: int  # from clients
    extra: int = 0  # kept-alive connections to endpoints, beyond one for each slot

    @property
    def descriptors(self) -> int:
        """Returns the need of the main process or of the executor, whichever is greater."""
        return _RESERVED + max(_PER_SLOT * self.slots + self.extra, self.connections)

    @property
    def kept_connections(self) -> int:
        """Returns how many connections to endpoints the executor may keep open."""
        return self.slots + self.extra

    @property
    def feed_waiters(self) -> int:
        """Returns how many feed requests may wait at once, leaving room for other requests."""
        return self.connections * 7 // 8

    def within(self, limit: int) -> "Budget":
        spare = max(32, limit - _RESERVED)
        slots = min(self.slots, spare // _PER_SLOT)
        extra = min(self.extra, spare - _PER_SLOT * slots)
        return Budget(slots, min(self.connections, spare), extra)


def for_node(settings: Settings, connections: int) -> Budget:
    return reserve(Budget(MAX_SLOTS, connections, settings.extra_connections))


def reserve(wanted: Budget) -> Budget:
    """Raises the soft limit as far as needed and allowed, and returns the budget that fits."""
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
