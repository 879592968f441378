"""Decides which lane starts an attempt next: accounts take turns, and so do an account's lanes."""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import islice

from hookwell.domain.slots import Pool, Slots, Use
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
        self._blocked: dict[tuple[Pool, int], dict[Lane, None]] = {}  # by account too, oldest first
        self._blocked_on: dict[Lane, Pool] = {}
        self._slots_freed = False
        self._scheduled = False

    def offer(self, lane: Lane) -> None:
        if lane.can_start and not lane.queued:
            lane.queued = True
            self._ready.setdefault(lane.account_pk, deque()).append(lane)
            self._schedule()

    def finished(self, lane: Lane, use: Use) -> None:
        self._slots.give_back(use)
        # A lane that waits for one kind of slot may need another kind now.
        pool = self._blocked_on.get(lane)
        if pool is not None and pool.kind not in (None, lane.kind):
            self._unblock(lane)
        self.offer(lane)
        if self._blocked:
            self._slots_freed = True
            self._schedule()

    def _schedule(self) -> None:
        if not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._pass)

    def _pass(self) -> None:
        self._scheduled = False
        if self._slots_freed:
            self._slots_freed = self._unblock_those_with_room()
        for _ in range(_STARTS_PER_PASS):
            if self._ready:
                self._try(self._next_ready())
        if self._ready or self._slots_freed:
            self._schedule()

    def _unblock_those_with_room(self) -> bool:
        freed: list[Lane] = []
        for (pool, account_pk), lanes in self._blocked.items():
            freed += islice(lanes, min(self._slots.room(pool, account_pk), _STARTS_PER_PASS))
            if len(freed) >= _STARTS_PER_PASS:
                break
        for lane in reversed(freed):
            self._unblock(lane)
        return bool(freed)

    def _next_ready(self) -> Lane:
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
        use = Use(lane.account_pk, lane.kind, lane.waiting[0].size)
        if pool := self._slots.full_pool(use):
            lane.queued = lane.blocked = True
            self._blocked.setdefault((pool, lane.account_pk), {})[lane] = None
            self._blocked_on[lane] = pool
        else:
            self._slots.take(use)
            self._start(lane, use)
            self.offer(lane)

    def _unblock(self, lane: Lane) -> None:
        """Puts it ahead of its account's other lanes, one of which has just freed the slot."""
        key = (self._blocked_on.pop(lane), lane.account_pk)
        lanes = self._blocked.pop(key)
        del lanes[lane]
        lane.blocked = False
        if lanes:
            self._blocked[key] = lanes
        self._ready.setdefault(lane.account_pk, deque()).appendleft(lane)
        self._schedule()
