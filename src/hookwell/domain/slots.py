"""Slots: the sockets and payload bytes that a process may have in flight, and who may hold them.

A request takes one slot, or several if its payload is large. Requests to stalled endpoints share a
quarter of the slots, and those beyond an endpoint's first share half. So however many endpoints
hang, slots are left for a first request to one that does not. An account gets half of each share.
"""

from collections import Counter
from typing import Literal, NamedTuple

MAX_BYTES_IN_FLIGHT = 64 * 1024 * 1024

Kind = Literal["first", "extra", "stalled"]
Limit = tuple[Kind | None, int | None]  # a kind or all kinds, for an account or for all

_FRACTIONS: dict[Kind | None, int] = {None: 1, "extra": 2, "stalled": 4}


class Use(NamedTuple):
    account_pk: int
    kind: Kind = "first"
    weight: int = 1

    @property
    def limits(self) -> tuple[Limit, ...]:
        overall = ((None, self.account_pk), (None, None))
        if self.kind == "first":
            return overall
        return ((self.kind, self.account_pk), (self.kind, None), *overall)


class Slots:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._bytes_per_slot = MAX_BYTES_IN_FLIGHT // capacity
        self._used: Counter[Limit] = Counter()

    def weight_of(self, size: int) -> int:
        return 1 + size // self._bytes_per_slot

    def size_of(self, limit: Limit) -> int:
        kind, account_pk = limit
        return max(1, self.capacity // _FRACTIONS[kind] // (1 if account_pk is None else 2))

    def has_room(self, limit: Limit) -> bool:
        # One free slot admits any weight, or small requests could keep a large one out for good.
        return self._used[limit] < self.size_of(limit)

    def full_limit(self, use: Use) -> Limit | None:
        return next((limit for limit in use.limits if not self.has_room(limit)), None)

    def take(self, use: Use) -> None:
        for limit in use.limits:
            self._used[limit] += use.weight

    def give_back(self, use: Use) -> None:
        for limit in use.limits:
            self._used[limit] -= use.weight
            if not self._used[limit]:
                del self._used[limit]
