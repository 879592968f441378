"""Shares the process's file descriptors between sending and the API."""

import resource
from typing import NamedTuple

import structlog

_PER_SLOT = 4  # a connection, a second one racing it, an idle one, and room for pings and lookups
_RESERVED = 128  # for the database, mail and files
_ENOUGH_CONNECTIONS = 4096

log = structlog.get_logger()


class Budget(NamedTuple):
    slots: int  # attempts in flight
    connections: int  # from clients

    @property
    def descriptors(self) -> int:
        return _RESERVED + _PER_SLOT * self.slots + self.connections

    @property
    def feed_waiters(self) -> int:
        """Feed requests that may wait at once. They must leave room for all other requests."""
        return self.connections * 7 // 8

    def within(self, limit: int) -> "Budget":
        """Each side gets half until the API has enough. Then sending comes first."""
        spare = limit - _RESERVED
        share = max(min(spare // 2, _ENOUGH_CONNECTIONS), spare - _PER_SLOT * self.slots)
        connections = min(self.connections, max(16, share))
        return Budget(min(self.slots, max(8, (spare - connections) // _PER_SLOT)), connections)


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
