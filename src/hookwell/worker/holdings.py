"""The lanes that a worker holds, and its room for more."""

import math
import time
from collections import Counter
from collections.abc import Iterable

from hookwell.domain.slots import Slots
from hookwell.store.cluster.nodes import Census
from hookwell.store.queue.lanes import Claim, Claimed
from hookwell.worker.lane import Lane

_CLAIMS_PER_TURN = 128
_FAIR_TURN_SECONDS = 1.0
_SHUN_SECONDS = 1.5  # longer than any other worker's poll
_SHARE_EVERY_SECONDS = 3.0  # long enough for the census to show the last handover


class Holdings:
    """A worker holds no more lanes than could each have an attempt in flight."""

    def __init__(self, slots: Slots) -> None:
        self._sizes = {False: slots.sockets, True: slots.stalled_sockets}
        self._counted_as: dict[int, bool] = {}
        self._counts: dict[bool, Counter[int]] = {False: Counter(), True: Counter()}
        self._totals = {False: 0, True: 0}
        self._leaving: set[Lane] = set()
        self._shunned: dict[int, float] = {}  # until when, by webhook pk
        self._shared_at = -math.inf
        self.lanes: dict[int, Lane] = {}
        self.others_wait = {False: False, True: False}  # free lanes are due, by whether stalled

    def add(self, claimed: Claimed) -> Lane:
        lane = self.lanes[claimed.webhook_pk] = Lane(claimed)
        self.recount(lane)
        return lane

    def remove(self, lane: Lane) -> None:
        self._uncount(lane)
        del self.lanes[lane.webhook_pk]
        if lane in self._leaving:
            self._leaving.remove(lane)
            self._shunned[lane.webhook_pk] = time.monotonic() + _SHUN_SECONDS

    def recount(self, lane: Lane) -> None:
        if self._counted_as.get(lane.webhook_pk) != lane.stalled:
            self._uncount(lane)
            self._counted_as[lane.webhook_pk] = lane.stalled
            self._counts[lane.stalled][lane.account_pk] += 1
            self._totals[lane.stalled] += 1

    def among(self, webhook_pks: Iterable[int]) -> list[Lane]:
        return [self.lanes[pk] for pk in webhook_pks if pk in self.lanes]

    def holds(self, lane: Lane) -> bool:
        return self.lanes.get(lane.webhook_pk) is lane

    def busy(self, now: int) -> list[Lane]:
        return [
            lane
            for lane in self.lanes.values()
            if not lane.stalled and lane.due_at is not None and lane.due_at <= now
        ]

    def note_waits(self, now: int) -> dict[int, bool]:
        """Returns the lanes that have begun or ceased to lag."""
        for lane in self.lanes.values():
            lane.note_wait(now)
        return {pk: lane.lags for pk, lane in self.lanes.items() if lane.lags != lane.stored_lags}

    def share_with_others(self, census: Census, now: int) -> None:
        """Lets go of lanes with a backlog, as far as this worker has more than its part of them."""
        moment = time.monotonic()
        self._shunned = {pk: until for pk, until in self._shunned.items() if until > moment}
        if (
            census.workers < 2
            or not census.busy_lanes
            or moment - self._shared_at < _SHARE_EVERY_SECONDS
        ):
            return
        staying = [lane for lane in self.busy(now) if lane not in self._leaving]
        excess = max(0, len(staying) - math.ceil(census.busy_lanes / census.workers))
        settled = [lane for lane in staying if moment - lane.claimed_at > _FAIR_TURN_SECONDS]
        if leaving := settled[:excess]:
            self._leaving.update(leaving)
            self._shared_at = moment

    def must_yield(self, lane: Lane) -> bool:
        """Whether the lane has had its turn, and takes up room that others are waiting for."""
        size, held = self._sizes[lane.stalled], self._totals[lane.stalled]
        # There can be too many stalled ones, as lanes stall while they are held.
        if lane in self._leaving or (lane.stalled and held > size):
            return True
        if not self.others_wait[lane.stalled]:
            return False
        in_the_way = held >= size or 2 * self._counts[lane.stalled][lane.account_pk] >= size
        return in_the_way and time.monotonic() - lane.claimed_at > _FAIR_TURN_SECONDS

    def claims(self, kinds: Iterable[bool]) -> list[Claim]:
        return [room for stalled in kinds if (room := self._room(stalled))]

    def _room(self, stalled: bool) -> Claim | None:
        size, by_account = self._sizes[stalled], self._counts[stalled]
        free = size - self._totals[stalled]
        if free <= 0:
            return None
        full = [account_pk for account_pk, count in by_account.items() if 2 * count >= size]
        # A few at a time, so that one account cannot get far past its half in one go.
        return Claim(
            stalled, min(free, _CLAIMS_PER_TURN, max(1, size // 4)), full, list(self._shunned)
        )

    def _uncount(self, lane: Lane) -> None:
        if (stalled := self._counted_as.pop(lane.webhook_pk, None)) is not None:
            self._totals[stalled] -= 1
            counts = self._counts[stalled]
            counts[lane.account_pk] -= 1
            if not counts[lane.account_pk]:
                del counts[lane.account_pk]
