"""Which lanes a worker should hold: when to claim more, and which to let go with work left."""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence

from hookwell.domain.delivery.cycles import Cycle, CycleReport, LaneRequest
from hookwell.domain.delivery.timing import ClockReading, WorkerCensus
from hookwell.domain.times import SECOND
from hookwell.scheduler.lane import Lane, LaneState

# The lanes with the newest events are claimed by name, ahead of those that are due for longer.
_NAMED_PER_CYCLE, _NAMED_PER_SIGNAL = 32, 16
_DRAINED_AT_ONCE = 256
# Lanes are due that this worker cannot have yet. Asking again at once would only spin.
_RETRY_SECONDS = 0.02
_SHORTEST_OWNERSHIP_SECONDS = 1.0
_EXCLUDED_SECONDS = 1.5  # longer than any other worker's poll
_SHARE_EVERY_SECONDS = 3.0  # long enough for the census to show the last handover


class Ownership:
    """A worker holds far more lanes than it has slots, so that it can choose among them fairly."""

    def __init__(self, max_lanes: int) -> None:
        self._max_lanes = max_lanes
        self._woken: dict[int, None] = {}  # lanes that it does not hold; the newest last
        self._first_due: float = 0  # when the first lane that nobody holds is due
        self._many_woken = False  # more were woken than `_woken` names
        self._retry_at = -math.inf
        self._excluded: dict[int, float] = {}  # handed over, and until when not to be claimed
        self._shared_at = -math.inf

    def note_woken(self, webhook_pks: Sequence[int]) -> None:
        if len(webhook_pks) > _NAMED_PER_SIGNAL:  # they would push all other names out
            self._many_woken = True
            return
        for pk in webhook_pks:
            self._woken.pop(pk, None)
            self._woken[pk] = None
            if len(self._woken) > _NAMED_PER_CYCLE:
                del self._woken[next(iter(self._woken))]
                self._many_woken = True

    def note_left(self, webhook_pk: int, now: ClockReading) -> None:
        self._excluded[webhook_pk] = now.monotonic + _EXCLUDED_SECONDS

    def seconds_to_next(self, owned: int, now: ClockReading) -> float:
        if owned >= self._max_lanes:
            return math.inf
        if self._woken or self._many_woken:
            return 0
        return max((self._first_due - now.wall) / SECOND, self._retry_at - now.monotonic)

    def plan(
        self, owned: int, want_each: int, polling: bool, now: ClockReading, limit: int
    ) -> LaneRequest | None:
        if owned >= self._max_lanes or not (polling or self.seconds_to_next(owned, now) <= 0):
            return None
        # Behind a queue of free lanes, those with a new event are claimed by name, or it would
        # wait for them all. Otherwise the queue's order finds them, with one statement fewer.
        queued = self._first_due <= now.wall or self._many_woken
        first = list(self._woken) if queued else []
        self._woken.clear()
        self._many_woken = False
        self._excluded = {
            pk: until for pk, until in self._excluded.items() if until > now.monotonic
        }
        return LaneRequest(min(limit, self._max_lanes - owned), want_each, first, [*self._excluded])

    def note_report(self, cycle: Cycle, report: CycleReport, now: ClockReading) -> None:
        for acquired in report.acquired:
            self._woken.pop(acquired.webhook_pk, None)
        if report.first_due is not None:
            self._first_due = report.first_due
        if cycle.lane_request and not report.acquired and self._first_due <= cycle.now:
            self._retry_at = now.monotonic + _RETRY_SECONDS

    def note_all_released(self) -> None:
        self._first_due = 0

    def lanes_to_drain(
        self, lanes: Collection[Lane], census: WorkerCensus, now: ClockReading
    ) -> list[Lane]:
        return self._to_make_room(lanes, now) or self._to_share(lanes, census, now)

    def _to_make_room(self, lanes: Collection[Lane], now: ClockReading) -> list[Lane]:
        """When more lanes are due than it can hold, some go to the back of the queue."""
        if self._first_due > now.wall or len(lanes) < self._max_lanes * 7 // 8:
            return []
        staying = [lane for lane in lanes if not lane.draining]
        excess = min(_DRAINED_AT_ONCE, len(staying) - self._max_lanes * 7 // 8)
        # An account's only lane stays until it has had a slot, or it might never get one.
        waiting = [
            lane
            for lane in _owned_long_enough(staying, now)
            if (lane.claims or lane.has_due(now.wall))
            and (lane.account.used or lane.account.lanes > 1 or lane.state is not LaneState.READY)
        ]
        return _best_served(waiting, excess, now)

    def _to_share(
        self, lanes: Collection[Lane], census: WorkerCensus, now: ClockReading
    ) -> list[Lane]:
        """Lanes with a backlog, as far as this worker has more than its part of them."""
        if census.able_workers < 2 or now.monotonic - self._shared_at < _SHARE_EVERY_SECONDS:
            return []
        staying = with_a_backlog([lane for lane in lanes if not lane.draining], now)
        excess = len(staying) - math.ceil(census.busy_lanes / census.able_workers)
        if not census.busy_lanes or excess <= 0:
            return []
        if draining := _best_served(_owned_long_enough(staying, now), excess, now):
            self._shared_at = now.monotonic
        return draining


def with_a_backlog(lanes: Iterable[Lane], now: ClockReading) -> list[Lane]:
    return [lane for lane in lanes if lane.has_backlog(now.wall)]


def _best_served(lanes: Iterable[Lane], count: int, now: ClockReading) -> list[Lane]:
    """Those of the accounts with most lanes, then of slow ones, then by slot time used."""

    def had(lane: Lane) -> tuple[int, bool, float]:
        return lane.account.lanes, not lane.account.quick, lane.account.usage(now.monotonic)

    return heapq.nlargest(count, lanes, had)


def _owned_long_enough(lanes: Iterable[Lane], now: ClockReading) -> list[Lane]:
    return [
        lane for lane in lanes if now.monotonic - lane.acquired_at > _SHORTEST_OWNERSHIP_SECONDS
    ]
