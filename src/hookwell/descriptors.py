"""Fits a node's slots and connections into `MEMORY` and the limit on open files.

These are ceilings, and nothing is allocated until traffic needs it. The limit on open files applies
to each process separately, and the executor inherits the main process's.
"""

import resource
from typing import NamedTuple

import structlog

from hookwell.settings import Settings
from hookwell.settings.memory import MB, container_limit

MAX_SLOTS = 10_000  # Beyond this, a node runs out of CPU time before it runs out of slots.

# One connection is in use, and the other is idle and waits for its host's next event.
_CONNECTIONS_PER_SLOT = 2
_MEMORY_WITHOUT_SLOTS = 250 * MB  # what a busy node's processes need apart from their connections
# A TLS connection needs 95 KB. A request adds 45 KB, and up to 32 KiB of event data.
_MEMORY_PER_SLOT = _CONNECTIONS_PER_SLOT * 95_000 + 80_000

# A slot needs its connections, another one racing a new one, and one for pings and lookups.
_FILES_PER_SLOT = _CONNECTIONS_PER_SLOT + 2
_RESERVED = 128  # for the database, mail and files

log = structlog.get_logger()


class Budget(NamedTuple):
    slots: int  # attempts in flight
    connections: int  # from clients

    @property
    def descriptors(self) -> int:
        """Returns the need of the main process or of the executor, whichever is greater."""
        return _RESERVED + max(_FILES_PER_SLOT * self.slots, self.connections)

    @property
    def kept_connections(self) -> int:
        """Returns how many connections to endpoints the executor may have, in use or idle."""
        return _CONNECTIONS_PER_SLOT * self.slots

    @property
    def feed_waiters(self) -> int:
        """Returns how many feed requests may wait at once, leaving room for other requests."""
        return self.connections * 7 // 8

    def within(self, limit: int) -> "Budget":
        spare = max(32, limit - _RESERVED)
        return Budget(min(self.slots, spare // _FILES_PER_SLOT), min(self.connections, spare))


def for_node(settings: Settings, connections: int) -> Budget:
    if (limit := container_limit()) is not None and limit < settings.memory:
        log.warning("low limit on memory", limit=limit, wanted=settings.memory)
    return reserve(Budget(slots_within(settings.memory), connections))


def slots_within(memory: int) -> int:
    return min(MAX_SLOTS, (memory - _MEMORY_WITHOUT_SLOTS) // _MEMORY_PER_SLOT)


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
