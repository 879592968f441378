"""The lanes that a worker owns, and the queues in which they wait.

Every change to a lane ends with a call to `OwnedLanes.advance`. That works out the lane's state
again, and queues the lane for what it needs next: a slot, a poll or a timer.
"""

import heapq
import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from hookwell.domain.delivery.cycles import (
    FEWEST_TO_CLAIM,
    AcquiredLane,
    Claim,
    HandoffQuota,
    LanePoll,
    LaneResult,
)
from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.records import Webhook
from hookwell.domain.times import SECOND
from hookwell.domain.webhook.options import MAX_IN_FLIGHT
from hookwell.scheduler.lane import Lane, LaneState
from hookwell.scheduler.slots import AccountUsage, Slots

_UNUSED_CLAIMS_SECONDS = 2.0  # After this long without activity, a lane returns its spare claims.
_BACKOFF_SECONDS = 1.0
_FEWEST_REVIEWED = 512


class OwnedLanes:
    def __init__(self, slots: Slots[Lane]) -> None:
        self.by_pk: dict[int, Lane] = {}
        self.unstarted_claims = 0
        self.returned: list[Claim] = []  # The next cycle puts these back in the queue.
        self.recalls: list[int] = []  # The webhooks whose unsent requests must be stopped.
        self.stopping = False
        self._slots = slots
        self._by_account: dict[str, list[Lane]] = {}  # Only lanes whose webhook is loaded.
        self._polls = PollQueue(slots.expected_cost)
        self._timers: list[tuple[int, int]] = []  # A heap of wall-clock times and webhook pks.
        self._backing_off: list[tuple[float, Lane]] = []  # Each with the time its backoff began.
        self._to_review: deque[Lane] = deque()
        self._cycle = 0  # The number of the last cycle that was planned.

    def add(self, acquired: AcquiredLane, now: ClockReading) -> Lane:
        lane = Lane(acquired, self._slots.join(acquired.account_pk), now)
        self.by_pk[lane.pk] = lane
        return lane

    def drop(self, lane: Lane) -> None:
        """Forgets a lane that the worker has released or lost."""
        self.return_claims(lane)
        self._slots.withdraw(lane.account, lane)
        self._slots.leave(lane.account)
        self._polls.remove(lane)
        self.recalls.append(lane.pk)
        self._set_webhook(lane, None)
        lane.state = LaneState.DROPPED
        del self.by_pk[lane.pk]

    def advance(self, lane: Lane, now: ClockReading) -> None:
        """Updates the lane's state, and queues it for a slot, a timer or a poll as needed."""
        before = lane.state
        if before is LaneState.DROPPED:
            return
        state = lane.state = lane.state_at(now.wall)
        if state is LaneState.READY:
            self._slots.wait(lane.account, lane, lane.has_backlog(now.wall), now.monotonic)
        elif before is LaneState.READY:
            self._slots.withdraw(lane.account, lane)
        has_due = lane.has_due(now.wall)
        if state is LaneState.RATE_LIMITED:
            self._set_timer(lane, now.wall + math.ceil(lane.limits.wait(now.wall)))
        elif not has_due and lane.due_at is not None:
            self._set_timer(lane, lane.due_at)
        if (
            lane.reload_in_cycle
            or (has_due and lane not in self._polls and self._want(lane, now))
            or (lane.draining and lane.may_be_released(now))
        ):
            self._polls.add(lane, now.monotonic)

    def require_reload(self, lane: Lane) -> None:
        """Stops the lane until a cycle that is planned after this call has read its webhook."""
        lane.reload_in_cycle, lane.unchanged_since = self._cycle + 1, math.inf
        self.recall(lane)

    def recall(self, lane: Lane) -> None:
        """Stops the lane's attempts that have started but have not yet written their request."""
        lane.recall_starts()  # This covers requests that are still being prepared.
        if lane.in_flight and lane.state is not LaneState.DROPPED:
            self.recalls.append(lane.pk)

    def drain(self, lane: Lane, now: ClockReading) -> None:
        """Returns the lane's claims, and has it released once its attempts have ended."""
        lane.draining = True
        self.return_claims(lane)
        self.advance(lane, now)

    # Claims

    def start_next(self, lane: Lane, start_id: int, now: ClockReading) -> Claim:
        self.unstarted_claims -= 1
        return lane.start_next(start_id, now)

    def keep_unsent(self, lane: Lane, claim: Claim) -> None:
        lane.claims.appendleft(claim)
        self.unstarted_claims += 1

    def return_claims(self, lane: Lane, keep: int = 0) -> None:
        while len(lane.claims) > keep:
            self.returned.append(lane.claims.pop())
            self.unstarted_claims -= 1
            lane.may_have_more = True

    # Polls

    @property
    def need_a_cycle(self) -> bool:
        return bool(self._polls)

    def plan_polls(self, most: int, now: ClockReading) -> dict[int, LanePoll]:
        self._cycle += 1
        lanes = self._polls.pop(most, now.monotonic)
        return {lane.pk: lane.poll(now, self._want(lane, now)) for lane in lanes}

    def update(
        self, lane: Lane, poll: LanePoll | None, result: LaneResult, now: ClockReading
    ) -> None:
        """Applies what a cycle found. `poll` is None if the cycle has just acquired the lane."""
        if lane.reload_in_cycle <= self._cycle:
            lane.reload_in_cycle = 0
        # During the cycle, the lane's revision may have been replaced to force a reload. The next
        # cycle does that reload, so the revision that this poll sent also counts as unchanged.
        if result.revision not in (lane.revision, poll and poll.revision):
            # A pause may have failed the unstarted claims, or they may have been erased.
            self.return_claims(lane)
            if lane.webhook:
                self.recalls.append(lane.pk)
            self._set_webhook(lane, result.webhook)
        if not lane.reload_in_cycle:
            lane.unchanged_since = min(lane.unchanged_since, now.monotonic)
        if poll and poll.limits and result.saved:
            lane.saved = poll.limits
        lane.due_at = result.due_at
        lane.failing_since = result.failing_since or (lane.failing_since if lane.backoffs else None)
        if result.claims:
            self._load(lane, result.claims, now)
        self._polls.remove(lane)
        self.advance(lane, now)

    def _set_webhook(self, lane: Lane, webhook: Webhook | None) -> None:
        if old := lane.webhook:
            self._by_account[old.account].remove(lane)
            if not self._by_account[old.account]:
                del self._by_account[old.account]
        lane.set_webhook(webhook)
        if webhook:
            self._by_account.setdefault(webhook.account, []).append(lane)

    def _load(self, lane: Lane, claims: Sequence[Claim], now: ClockReading) -> None:
        lane.claims += claims
        lane.active_at = now.monotonic
        self.unstarted_claims += len(claims)
        # A lane's first claims are made before its rate is known, so there may be too many.
        most = lane.max_unstarted_claims(now.wall) if lane.webhook else 0
        if len(lane.claims) > 2 * most:
            self.return_claims(lane, keep=most)

    def _want(self, lane: Lane, now: ClockReading) -> int:
        if self.stopping:
            return 0
        if not self._slots.scarce:
            return lane.want(now, MAX_IN_FLIGHT)
        # Slots are scarce, so claim only what one slot would send in a second.
        expected = self._slots.expected_seconds(lane.account, now.monotonic)
        return lane.want(now, max(FEWEST_TO_CLAIM, int(1 / max(expected, 1 / MAX_IN_FLIGHT))))

    # Handoffs

    def plan_handoff(self, accounts: Iterable[str], now: ClockReading) -> dict[int, HandoffQuota]:
        lanes = (lane for account in accounts for lane in self._by_account.get(account, ()))
        return {
            lane.pk: HandoffQuota(want, lane.revision)
            for lane in lanes
            if lane.revision is not None
            and lane.accepts_handoffs(now)
            and (want := self._want(lane, now))
        }

    def accept_handoff(
        self, claims: Sequence[Claim], planned_at: float, now: ClockReading
    ) -> list[int]:
        """Gives the claims to their lanes, except for lanes that changed since the plan.

        Returns the pks of those lanes. Their claims are put back in the queue.
        """
        by_lane, changed = defaultdict(list), []
        for claim in claims:
            by_lane[claim.webhook_pk].append(claim)
        for pk, claimed in by_lane.items():
            if (lane := self.by_pk.get(pk)) and lane.unchanged_since <= planned_at:
                lane.note_handoff(now)
                self._load(lane, claimed, now)
                self.advance(lane, now)
            else:
                self.returned += claimed
                changed.append(pk)
        return changed

    # Timers

    def seconds_to_next_timer(self, now: ClockReading) -> float:
        return (self._timers[0][0] - now.wall) / SECOND if self._timers else math.inf

    def fire_timers(self, now: ClockReading) -> None:
        while self._timers and self._timers[0][0] <= now.wall:
            at, pk = heapq.heappop(self._timers)
            if (lane := self.by_pk.get(pk)) and lane.timer_at == at:
                lane.timer_at = None
                self.advance(lane, now)

    def _set_timer(self, lane: Lane, at: int) -> None:
        if lane.timer_at is None or at < lane.timer_at:
            lane.timer_at = at
            heapq.heappush(self._timers, (at, lane.pk))

    def review(self, now: ClockReading) -> None:
        """Does the work that depends only on time passing and needs no exact timing."""
        # The next event waits for this, so with thousands of lanes only a part is reviewed.
        if not self._to_review:
            self._to_review += self.by_pk.values()
        for _ in range(min(len(self._to_review), max(_FEWEST_REVIEWED, len(self.by_pk) // 4))):
            if (lane := self._to_review.popleft()).state is not LaneState.DROPPED:
                self._review(lane, now)
        if len(self._timers) > 2 * len(self.by_pk):  # Most timers are for lanes that were dropped.
            timers = ((lane.timer_at, lane.pk) for lane in self.by_pk.values())
            self._timers = sorted((at, pk) for at, pk in timers if at is not None)

    def _review(self, lane: Lane, now: ClockReading) -> None:
        needed = FEWEST_TO_CLAIM if lane.state is LaneState.READY else 0
        if len(lane.claims) > needed and now.monotonic - lane.active_at > _UNUSED_CLAIMS_SECONDS:
            self.return_claims(lane, keep=needed)
        if lane.state is not LaneState.READY:
            self.advance(lane, now)
        lane.note_lag(now)
        if lane.has_unsaved_limits or lane.may_be_released(now):
            self._polls.add(lane, now.monotonic)

    # Backing off after a fault on Hookwell's side (see `own_outage`)

    def back_off(self, lane: Lane, now: ClockReading) -> None:
        self.return_claims(lane)
        if not lane.backing_off:
            lane.backing_off, lane.backoffs = True, lane.backoffs + 1
            lane.failing_since = lane.failing_since or now.wall
            self._backing_off.append((now.monotonic, lane))

    def end_backoffs(self, fault_lasts: bool, now: ClockReading) -> None:
        """Lets lanes retry. While the fault lasts, lanes that it hit twice go one at a time."""
        tries = 1 if fault_lasts else len(self._backing_off)
        backing_off, self._backing_off = self._backing_off, []
        for since, lane in backing_off:
            if lane.state is LaneState.DROPPED:
                continue
            if now.monotonic - since >= _BACKOFF_SECONDS and (lane.backoffs <= 1 or tries > 0):
                tries -= lane.backoffs > 1
                lane.backing_off = False
                self.advance(lane, now)
            else:
                self._backing_off.append((since, lane))

    def drain_lanes_in_backoff(self, now: ClockReading) -> None:
        """Gives up the lanes whose backoff is over. The next owner would not wait for its end."""
        while self._backing_off and now.monotonic - self._backing_off[0][0] >= _BACKOFF_SECONDS:
            self.drain(self._backing_off.pop(0)[1], now)


_LANES_PER_ACCOUNT = 32
_CHEAP_SECONDS = 1.0
_CHEAP_PART = 8  # One in this many of a cycle's polls is kept for cheap accounts.


class PollQueue:
    """The lanes that are waiting for a poll, because a cycle polls only a limited number.

    Accounts are served in the order in which they asked, each delayed by its expected cost. When
    cycles are slow, the wait in this queue can exceed any such cost. So a part of each cycle is
    kept for accounts that cost little.
    """

    def __init__(self, expected_cost: Callable[[AccountUsage[Lane], float], float]) -> None:
        self._expected_cost = expected_cost
        self._lanes: dict[AccountUsage[Lane], dict[Lane, None]] = {}
        self._places: dict[AccountUsage[Lane], float] = {}
        self._cheap: dict[AccountUsage[Lane], None] = {}  # In the order in which they asked.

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

    def pop(self, most: int, now: float) -> list[Lane]:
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

    def _place(self, account: AccountUsage[Lane], now: float) -> None:
        cost = self._expected_cost(account, now)
        self._places[account] = now + cost
        self._cheap.pop(account, None)
        if cost < _CHEAP_SECONDS:
            self._cheap[account] = None
