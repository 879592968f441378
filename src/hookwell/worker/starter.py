"""Decides which lane starts an attempt next: accounts take turns, and so do an account's lanes."""

import asyncio
from collections import deque
from collections.abc import Callable

from hookwell.domain.slots import Limit, Slots, Use
from hookwell.worker.lane import Lane

# Keeps each pass of the event loop short, so that a flood cannot stretch everyone's latency.
_STARTS_PER_PASS = 16


class Starter:
    def __init__(
        self, slots: Slots, may_start: Callable[[Lane], bool], start: Callable[[Lane, Use], None]
    ) -> None:
        self._slots = slots
        self._may_start = may_start
        self._start = start
        self._ready: dict[int, deque[Lane]] = {}  # by account, the next one first
        self._blocked: dict[Limit, dict[Lane, None]] = {}  # oldest first
        self._blocked_on: dict[Lane, Limit] = {}
        self._scheduled = False

    def offer(self, lane: Lane) -> None:
        if lane.can_start and not lane.queued:
            lane.queued = True
            self._ready.setdefault(lane.account_pk, deque()).append(lane)
            self._schedule()

    def finished(self, lane: Lane, use: Use) -> None:
        self._slots.give_back(use)
        # A lane that waits for one kind of slot may need another kind now.
        limit = self._blocked_on.get(lane)
        if limit is not None and limit not in Use(lane.account_pk, lane.kind).limits:
            self._unblock(lane)
        self.offer(lane)
        if self._blocked:
            self._schedule()

    def _schedule(self) -> None:
        if not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._pass)

    def _pass(self) -> None:
        self._scheduled = False
        for _ in range(_STARTS_PER_PASS):
            lane = self._next_unblocked() or self._next_ready()
            if lane is None:
                return
            self._try(lane)
        self._schedule()

    def _next_unblocked(self) -> Lane | None:
        for limit, lanes in self._blocked.items():
            if self._slots.has_room(limit):
                return self._unblock(next(iter(lanes)))
        return None

    def _next_ready(self) -> Lane | None:
        if not self._ready:
            return None
        account_pk = next(iter(self._ready))
        lanes = self._ready.pop(account_pk)
        lane = lanes.popleft()
        if lanes:
            self._ready[account_pk] = lanes
        lane.queued = False
        return lane

    def _try(self, lane: Lane) -> None:
        if not (lane.can_start and self._may_start(lane)):
            return
        use = Use(lane.account_pk, lane.kind, self._slots.weight_of(lane.waiting[0].size))
        if limit := self._slots.full_limit(use):
            lane.queued = True
            self._blocked.setdefault(limit, {})[lane] = None
            self._blocked_on[lane] = limit
        else:
            self._slots.take(use)
            self._start(lane, use)
            self.offer(lane)

    def _unblock(self, lane: Lane) -> Lane:
        limit = self._blocked_on.pop(lane)
        del self._blocked[limit][lane]
        if not self._blocked[limit]:
            del self._blocked[limit]
        lane.queued = False
        return lane
