"""Slots: the sockets and payload bytes that a process may have in flight, and who may hold them.

Requests to stalled endpoints share a quarter of each, and those beyond an endpoint's first share
half. So however many endpoints hang, there is room for a first request to one that does not.

An account may draw on a pool only while it holds less than is left in it. One account can so get
half, two a third each, and whoever comes next always finds as much as any of them has.
"""

from functools import cache
from typing import Literal, NamedTuple

from hookwell.domain.event.events import MAX_DATA_BYTES

MAX_BYTES_IN_FLIGHT = 64 * 1024 * 1024
# Data up to this size is bounded well enough by the number of sockets.
SMALL_DATA_BYTES = 8 * 1024

Kind = Literal["first", "extra", "stalled"]

_FRACTIONS: dict[Kind | None, int] = {None: 1, "extra": 2, "stalled": 4}


class Pool(NamedTuple):
    of_bytes: bool
    kind: Kind | None  # None for all requests


class Use(NamedTuple):
    account_pk: int
    kind: Kind = "first"
    size: int = 0

    @property
    def pools(self) -> tuple[Pool, ...]:
        return _pools(self.kind, self.size > SMALL_DATA_BYTES)


class Slots:
    def __init__(self, sockets: int) -> None:
        self.sockets = sockets
        self._free = {
            Pool(of_bytes, kind): (MAX_BYTES_IN_FLIGHT if of_bytes else sockets) // fraction
            for of_bytes in (False, True)
            for kind, fraction in _FRACTIONS.items()
        }
        self._held: dict[Pool, dict[int, int]] = {pool: {} for pool in self._free}
        self.stalled_sockets = self._free[Pool(False, "stalled")]

    @property
    def stalled_in_flight(self) -> int:
        return self.stalled_sockets - self._free[Pool(False, "stalled")]

    def room(self, pool: Pool, account_pk: int) -> int:
        """How many more of the account's requests are sure to fit."""
        margin = self._free[pool] - self._held[pool].get(account_pk, 0)
        return max(0, -(-margin // (2 * MAX_DATA_BYTES if pool.of_bytes else 2)))

    def full_pool(self, use: Use) -> Pool | None:
        # Any room admits any size, or small requests could keep a large one out for good.
        for pool in use.pools:
            if self._held[pool].get(use.account_pk, 0) >= self._free[pool]:
                return pool
        return None

    def take(self, use: Use) -> None:
        self._move(use, 1)

    def give_back(self, use: Use) -> None:
        self._move(use, -1)

    def _move(self, use: Use, direction: int) -> None:
        account_pk, _, size = use
        for pool in use.pools:
            amount, held = direction * size if pool.of_bytes else direction, self._held[pool]
            self._free[pool] -= amount
            if total := held.get(account_pk, 0) + amount:
                held[account_pk] = total
            else:
                del held[account_pk]


@cache
def _pools(kind: Kind, large: bool) -> tuple[Pool, ...]:
    kinds = (None,) if kind == "first" else (kind, None)
    return tuple(Pool(of_bytes, one) for of_bytes in {False, large} for one in kinds)
