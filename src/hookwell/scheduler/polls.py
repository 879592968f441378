"""The held lanes that a turn should look into. A turn is kept short, so they wait in a queue."""

import heapq
from collections.abc import Callable
from itertools import islice

from hookwell.scheduler.lane import Lane
from hookwell.scheduler.slots import Account

_LANES_PER_ACCOUNT = 32
_CHEAP_SECONDS = 1.0
_CHEAP_PART = 8  # of a turn, one account in this many


class PollQueue:
    """Accounts go in the order in which they asked, each put back by its expected cost.

    Slow turns can make the queue longer than any such cost. So part of each turn is kept for
    the accounts that cost little.
    """

    def __init__(self, expected_cost: Callable[[Account[Lane], float], float]) -> None:
        self._expected_cost = expected_cost
        self._lanes: dict[Account[Lane], dict[Lane, None]] = {}
        self._places: dict[Account[Lane], float] = {}
        self._cheap: dict[Account[Lane], None] = {}  # in the order in which they asked

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def __contains__(self, lane: Lane) -> bool:
        return lane in self._lanes.get(lane.account, ())

    def add(self, lane: Lane, now: float) -> None:
        account = lane.account
        if account not in self._lanes:
            self._lanes[account] = {}
            self._place(account, now)
        self._lanes[account][lane] = None

    def remove(self, lane: Lane) -> None:
        if lanes := self._lanes.get(lane.account):
            lanes.pop(lane, None)
            if not lanes:
                del self._lanes[lane.account], self._places[lane.account]
                self._cheap.pop(lane.account, None)

    def take(self, most: int, now: float) -> list[Lane]:
        taken: list[Lane] = []
        in_order = heapq.nsmallest(most, self._places, self._places.__getitem__)
        for account in dict.fromkeys([*islice(self._cheap, most // _CHEAP_PART), *in_order]):
            if (room := most - len(taken)) <= 0:
                break
            taken += islice(self._lanes[account], min(room, _LANES_PER_ACCOUNT))
            self._place(account, now)
        for lane in taken:
            self.remove(lane)
        return taken

    def _place(self, account: Account[Lane], now: float) -> None:
        cost = self._expected_cost(account, now)
        self._places[account] = now + cost
        self._cheap.pop(account, None)
        if cost < _CHEAP_SECONDS:
            self._cheap[account] = None
