"""The lanes that a worker holds, and the queues in which they wait.

Whatever happens to a lane ends in `advance`, which works out its state anew and puts it in the
queue of what it now waits for: a slot, a poll or a time.
"""

import heapq
import math
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from hookwell.domain.delivery.cycles import (
    FEWEST_TO_CLAIM,
    AcquiredLane,
    Claim,
    LanePoll,
    LaneResult,
    Room,
)
from hookwell.domain.records import Webhook
from hookwell.domain.times import SECOND
from hookwell.domain.webhook.options import MAX_IN_FLIGHT
from hookwell.scheduler.lane import Lane, State
from hookwell.scheduler.moment import Moment
from hookwell.scheduler.polls import PollQueue
from hookwell.scheduler.slots import Slots

_UNUSED_CLAIMS_SECONDS = 2.0
_REST_SECONDS = 1.0
_FEWEST_REVIEWED = 512


class OwnedLanes:
    def __init__(self, slots: Slots[Lane]) -> None:
        self.by_pk: dict[int, Lane] = {}
        self.unstarted_claims = 0
        self.returned: list[Claim] = []  # for the next turn to put back
        self.recalls: list[int] = []  # the webhooks whose orders must not start any more
        self.stopping = False
        self._slots = slots
        self._by_account: dict[str, list[Lane]] = {}  # those that have their webhooks
        self._polls = PollQueue(slots.expected_cost)
        self._timers: list[tuple[int, int]] = []  # a heap of wall times and webhook pks
        self._resting: list[tuple[float, Lane]] = []  # each with since when
        self._to_review: deque[Lane] = deque()
        self._cycle = 0  # the number of the last turn that was planned

    def add(self, acquired: AcquiredLane, now: Moment) -> Lane:
        lane = Lane(acquired, self._slots.join(acquired.account_pk), now)
        self.by_pk[lane.pk] = lane
        return lane

    def drop(self, lane: Lane) -> None:
        self.return_claims(lane)
        self._slots.withdraw(lane.account, lane)
        self._slots.leave(lane.account)
        self._polls.remove(lane)
        self.recalls.append(lane.pk)
        self._follow(lane, None)
        lane.state = State.GONE
        del self.by_pk[lane.pk]

    def advance(self, lane: Lane, now: Moment) -> None:
        before = lane.state
        if before is State.GONE:
            return
        state = lane.state = lane.state_at(now.wall)
        if state is State.READY:
            self._slots.wait(lane.account, lane, lane.has_backlog(now.wall), now.steady)
        elif before is State.READY:
            self._slots.withdraw(lane.account, lane)
        has_due = lane.has_due(now.wall)
        if state is State.RATE_LIMITED:
            self._set_timer(lane, now.wall + math.ceil(lane.limits.wait(now.wall)))
        elif not has_due and lane.due_at is not None:
            self._set_timer(lane, lane.due_at)
        if (
            lane.stale_until
            or (has_due and lane not in self._polls and self._want(lane, now))
            or (lane.leaving and lane.may_be_released(now))
        ):
            self._polls.add(lane, now.steady)

    def mark_stale(self, lane: Lane) -> None:
        """Has it start nothing until a turn that is planned from now on has read its webhook."""
        lane.stale_until, lane.unchanged_since = self._cycle + 1, math.inf
        self.recall(lane)

    def recall(self, lane: Lane) -> None:
        lane.recall_starts()  # for those that are being prepared, and are not with the executor
        if lane.in_flight and lane.state is not State.GONE:
            self.recalls.append(lane.pk)

    def let_go(self, lane: Lane, now: Moment) -> None:
        lane.leaving = True
        self.return_claims(lane)
        self.advance(lane, now)

    # Jobs

    def start_next(self, lane: Lane, start_id: int, now: Moment) -> Claim:
        self.unstarted_claims -= 1
        return lane.start_next(start_id, now)

    def keep_unsent(self, lane: Lane, claim: Claim) -> None:
        lane.claims.appendleft(claim)
        self.unstarted_claims += 1

    def return_claims(self, lane: Lane, keep: int = 0) -> None:
        while len(lane.claims) > keep:
            self.returned.append(lane.claims.pop())
            self.unstarted_claims -= 1
            lane.look_again = True

    # Polls

    @property
    def need_a_cycle(self) -> bool:
        return bool(self._polls)

    def plan_polls(self, most: int, now: Moment) -> dict[int, LanePoll]:
        self._cycle += 1
        lanes = self._polls.take(most, now.steady)
        return {lane.pk: lane.poll(now, self._want(lane, now)) for lane in lanes}

    def update(self, lane: Lane, poll: LanePoll | None, result: LaneResult, now: Moment) -> None:
        if lane.stale_until <= self._cycle:
            lane.stale_until = 0
        # A check beside the turn may have set the lane's revision aside, for the next turn to read.
        if result.revision not in (lane.revision, poll and poll.revision):
            # What is in hand may have been failed by a pause, or erased.
            self.return_claims(lane)
            if lane.webhook:
                self.recalls.append(lane.pk)
            self._follow(lane, result.webhook)
        if not lane.stale_until:
            lane.unchanged_since = min(lane.unchanged_since, now.steady)
        if poll and poll.limits and result.saved:
            lane.saved = poll.limits
        lane.due_at = result.due_at
        lane.failing_since = result.failing_since or (lane.failing_since if lane.faults else None)
        if result.claims:
            self._load(lane, result.claims, now)
        self._polls.remove(lane)
        self.advance(lane, now)

    def _follow(self, lane: Lane, webhook: Webhook | None) -> None:
        if old := lane.webhook:
            self._by_account[old.account].remove(lane)
            if not self._by_account[old.account]:
                del self._by_account[old.account]
        lane.follow(webhook)
        if webhook:
            self._by_account.setdefault(webhook.account, []).append(lane)

    def _load(self, lane: Lane, claims: Sequence[Claim], now: Moment) -> None:
        lane.claims += claims
        lane.active_at = now.steady
        self.unstarted_claims += len(claims)
        # A lane's first jobs are taken before its rate is known.
        most = lane.max_unstarted_claims(now.wall) if lane.webhook else 0
        if len(lane.claims) > 2 * most:
            self.return_claims(lane, keep=most)

    def _want(self, lane: Lane, now: Moment) -> int:
        if self.stopping:
            return 0
        if not self._slots.scarce:
            return lane.want(now, MAX_IN_FLIGHT)
        # What it would get through in a second, on one slot.
        expected = self._slots.expected_seconds(lane.account, now.steady)
        return lane.want(now, max(FEWEST_TO_CLAIM, int(1 / max(expected, 1 / MAX_IN_FLIGHT))))

    # Handoffs

    def plan_handoff(self, accounts: Iterable[str], now: Moment) -> dict[int, Room]:
        lanes = (lane for account in accounts for lane in self._by_account.get(account, ()))
        return {
            lane.pk: Room(want, lane.revision)
            for lane in lanes
            if lane.revision is not None
            and lane.takes_handoffs(now)
            and (want := self._want(lane, now))
        }

    def accept_handoff(self, claims: Sequence[Claim], planned_at: float, now: Moment) -> list[int]:
        """Returns the lanes that have changed since the plan, whose jobs are put back."""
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

    # Time

    def seconds_to_next_timer(self, now: Moment) -> float:
        return (self._timers[0][0] - now.wall) / SECOND if self._timers else math.inf

    def fire_timers(self, now: Moment) -> None:
        while self._timers and self._timers[0][0] <= now.wall:
            at, pk = heapq.heappop(self._timers)
            if (lane := self.by_pk.get(pk)) and lane.timer_at == at:
                lane.timer_at = None
                self.advance(lane, now)

    def _set_timer(self, lane: Lane, at: int) -> None:
        if lane.timer_at is None or at < lane.timer_at:
            lane.timer_at = at
            heapq.heappush(self._timers, (at, lane.pk))

    def review(self, now: Moment) -> None:
        """Sees to all that depends only on time passing, and need not be exact."""
        # Of thousands, only a part each time, as the next event waits for this.
        if not self._to_review:
            self._to_review += self.by_pk.values()
        for _ in range(min(len(self._to_review), max(_FEWEST_REVIEWED, len(self.by_pk) // 4))):
            if (lane := self._to_review.popleft()).state is not State.GONE:
                self._review(lane, now)
        if len(self._timers) > 2 * len(self.by_pk):  # most are of lanes that are gone
            timers = ((lane.timer_at, lane.pk) for lane in self.by_pk.values())
            self._timers = sorted((at, pk) for at, pk in timers if at is not None)

    def _review(self, lane: Lane, now: Moment) -> None:
        needed = FEWEST_TO_CLAIM if lane.state is State.READY else 0
        if len(lane.claims) > needed and now.steady - lane.active_at > _UNUSED_CLAIMS_SECONDS:
            self.return_claims(lane, keep=needed)
        if lane.state is not State.READY:
            self.advance(lane, now)
        lane.note_lag(now)
        if lane.has_news or lane.may_be_released(now):
            self._polls.add(lane, now.steady)

    # Faults on this side

    def rest(self, lane: Lane, now: Moment) -> None:
        self.return_claims(lane)
        if not lane.resting:
            lane.resting, lane.faults = True, lane.faults + 1
            lane.failing_since = lane.failing_since or now.wall
            self._resting.append((now.steady, lane))

    def end_rests(self, fault_lasts: bool, now: Moment) -> None:
        """While the fault lasts, lanes that it has hit more than once try again one at a time."""
        tries = 1 if fault_lasts else len(self._resting)
        resting, self._resting = self._resting, []
        for since, lane in resting:
            if lane.state is State.GONE:
                continue
            if now.steady - since >= _REST_SECONDS and (lane.faults <= 1 or tries > 0):
                tries -= lane.faults > 1
                lane.resting = False
                self.advance(lane, now)
            else:
                self._resting.append((since, lane))

    def let_go_of_the_resting(self, now: Moment) -> None:
        while self._resting:
            self.let_go(self._resting.pop()[1], now)
