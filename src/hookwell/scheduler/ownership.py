"""Decides when a worker acquires more lanes, and which lanes it gives up with work left.

Any worker may acquire a free lane that is due. A worker owns up to 8,192 lanes, which is far more
than it has slots. The choice between accounts is therefore made fairly in memory, and not by the
order of a database index.

A worker *drains* a lane (lets its attempts end, and then releases it) for two reasons here:

- More lanes are due than the worker can own. The drained lanes go to the back of the queue.
- The worker owns more than its share of the cluster's lanes with a backlog. Other workers then
  acquire the drained lanes.
"""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence

from hookwell.domain.delivery.cycles import Cycle, CycleReport, LaneRequest
from hookwell.domain.delivery.timing import ClockReading, WorkerCensus
from hookwell.domain.times import SECOND
from hookwell.scheduler.lane import Lane, LaneState

# The lanes with the newest events are requested by primary key ("by name"), ahead of lanes that
# have been due for longer.
_NAMED_PER_CYCLE, _NAMED_PER_SIGNAL = 32, 16
_DRAINED_AT_ONCE = 256
# The wait before asking again, when lanes are due but none could be acquired.
_RETRY_SECONDS = 0.02
_SHORTEST_OWNERSHIP_SECONDS = 1.0
_EXCLUDED_SECONDS = 1.5  # This is longer than any other worker's polling interval.
_SHARE_EVERY_SECONDS = 3.0  # By then the census shows the lanes that last changed owner.


class Ownership:
    def __init__(self, max_lanes: int) -> None:
        self._max_lanes = max_lanes
        self._woken: dict[int, None] = {}  # Woken lanes that it does not own, newest last.
        self._first_due: float = 0  # When the first free lane is due.
        self._many_woken = False  # True if more lanes were woken than `_woken` lists.
        self._retry_at = -math.inf
        self._excluded: dict[int, float] = {}  # Drained lanes, and when each may be acquired again.
        self._shared_at = -math.inf

    def note_woken(self, webhook_pks: Sequence[int]) -> None:
        # So many lanes would push all the others out of `_woken`.
        if len(webhook_pks) > _NAMED_PER_SIGNAL:
            self._many_woken = True
            return
        for pk in webhook_pks:
            self._woken.pop(pk, None)
            self._woken[pk] = None
            if len(self._woken) > _NAMED_PER_CYCLE:
                del self._woken[next(iter(self._woken))]
                self._many_woken = True

    def note_left(self, webhook_pk: int, now: ClockReading) -> None:
        """Avoids a drained lane for a while, so that another worker can acquire it."""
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
        """Returns a request for lanes, or None. With `polling`, it asks even if none seems due."""
        if owned >= self._max_lanes or not (polling or self.seconds_to_next(owned, now) <= 0):
            return None
        # If other free lanes are due, request the woken ones by name so that their new events do
        # not wait for all the others. Otherwise the query for the oldest lanes finds them too,
        # which saves a statement.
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
        """Returns lanes to drain if the worker is nearly full and free lanes are due."""
        if self._first_due > now.wall or len(lanes) < self._max_lanes * 7 // 8:
            return []
        staying = [lane for lane in lanes if not lane.draining]
        excess = min(_DRAINED_AT_ONCE, len(staying) - self._max_lanes * 7 // 8)
        # An account's only lane stays until it has had a slot. Otherwise it might never get one.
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
        """Returns the lanes with a backlog that exceed this worker's share of the cluster's."""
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
    """Picks the lanes of the accounts with most lanes, then slow accounts, then heavy users."""

    def had(lane: Lane) -> tuple[int, bool, float]:
        return lane.account.lanes, not lane.account.quick, lane.account.usage(now.monotonic)

    return heapq.nlargest(count, lanes, had)


def _owned_long_enough(lanes: Iterable[Lane], now: ClockReading) -> list[Lane]:
    return [
        lane for lane in lanes if now.monotonic - lane.acquired_at > _SHORTEST_OWNERSHIP_SECONDS
    ]
