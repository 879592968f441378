"""The scheduler: it alone holds lanes, and changes them.

It is told what happened, and asked what to do. Each call that needs the time is given it.

    woken, changed  A signal came.        plan, settlement  What is the database to do next?
    finished        An order ended.       starts            What is to be sent now?
    apply           The database did it.  recalls           What must not start after all?

Whatever happens to a lane ends in `_advance`, which works out its state anew and puts it in the
queue of what it now waits for: a slot, a poll or a time.
"""

import heapq
import itertools
import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hookwell.domain.delivery.flow import LONGEST_GAP
from hookwell.domain.delivery.lease import Lease
from hookwell.domain.delivery.lifecycle import Attempt, Policy, may_pause
from hookwell.domain.delivery.turns import (
    FEWEST_TO_TAKE,
    Job,
    LanePoll,
    LaneResult,
    Report,
    Settlement,
    Turn,
)
from hookwell.domain.http.orders import NotSent
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.records import CannotSend, Webhook
from hookwell.domain.times import SECOND
from hookwell.domain.webhook.options import MAX_IN_FLIGHT
from hookwell.scheduler.claims import Claims, busy
from hookwell.scheduler.lane import Lane, State
from hookwell.scheduler.moment import Moment
from hookwell.scheduler.outage import OutageDetector
from hookwell.scheduler.polls import PollQueue
from hookwell.scheduler.slots import Hold, Slots

# A turn that collects news of the held lanes comes this often.
_NEWS_SECONDS, _IDLE_NEWS_SECONDS = 0.25, 1.0
# Attempts start only this long after such a turn began, so edits made elsewhere apply by then.
_CLEARANCE_SECONDS = 0.9
# Under a rate, attempts that start much later than planned would arrive in a bunch.
_PACED_START_SECONDS = 0.03
_JOBS_PER_TURN = 256  # a new event may have to wait for a whole turn
_UNUSED_JOBS_SECONDS = 2.0
_REST_SECONDS = 1.0
_FEWEST_REVIEWED = 512
_UNKNOWN_REVISION = -1


@dataclass(frozen=True)
class Limits:
    slots: int
    timeout: int
    lanes: int = 8192
    jobs: int = 12_288  # in hand, beyond which a lane gets one at a time


class Start(NamedTuple):
    """An attempt to make. `finished` must be told how it ended."""

    id: int
    job: Job
    webhook: Webhook
    at: int
    start_by: float
    timeout: int
    priority: float


class _Flight(NamedTuple):
    start: Start
    lane: Lane
    hold: Hold[Lane]
    successes_before: int


class Scheduler:
    def __init__(self, limits: Limits, policy: Policy, lease: Lease) -> None:
        self._limits, self._policy, self._lease = limits, policy, lease
        self._lanes: dict[int, Lane] = {}  # by webhook pk
        self._flights: dict[int, _Flight] = {}
        self._ids = itertools.count(1)
        self._jobs_in_hand = 0
        self._stopping = False

        # What lanes wait for.
        self._slots = Slots[Lane](limits.slots, limits.timeout / SECOND)
        self._polls = PollQueue(self._slots.expected_cost)
        self._timers: list[tuple[int, int]] = []  # a heap of wall times and webhook pks
        self._resting: deque[tuple[float, Lane]] = deque()  # since when
        self._to_review: deque[Lane] = deque()
        self._claims = Claims(limits.lanes)
        self._outage = OutageDetector(limits.timeout / SECOND)

        # The database's view of all this.
        self._holder, self._rewinds = lease.holder, lease.rewinds
        self._in_step = True
        self._turn = 0  # the number of the last that was planned
        self._planned_at = self._news_at = self._cleared_until = -math.inf
        self._returned: list[Job] = []
        # Signals since then about lanes that it may have claimed, and whether of a change.
        self._signalled: dict[int, bool] = {}
        self._recalls: list[int] = []

    @property
    def cannot_send(self) -> CannotSend | None:
        return self._outage.cannot_send

    @property
    def in_flight(self) -> int:
        return len(self._flights)

    def busy_lanes(self, now: Moment) -> int | None:
        return None if self._stopping else len(busy(self._lanes.values(), now))

    def stop(self) -> None:
        """Nothing more is claimed, taken or started. A settlement then releases all."""
        self._stopping = True
        self._recalls += {flight.lane.pk for flight in self._flights.values()}

    # Signals

    def woken(self, webhook_pks: Iterable[int], now: Moment) -> None:
        """These have new work."""
        for pk in webhook_pks:
            if lane := self._lanes.get(pk):
                lane.look_again = True
                self._advance(lane, now)
            else:
                self._signalled.setdefault(pk, False)
                self._claims.note_woken(pk)

    def changed(self, webhook_pks: Iterable[int], now: Moment) -> None:
        """From now on, no attempt starts with the old state of these webhooks."""
        for pk in webhook_pks:
            self._signalled[pk] = True
            if lane := self._lanes.get(pk):
                self._doubt(lane)
                self._advance(lane, now)

    # Attempts

    def starts(self, now: Moment) -> list[Start]:
        self._fire_timers(now)
        timeout = self._limits.timeout
        start_by = min(self._cleared_until, self._lease.last_start(timeout))
        if start_by <= now.steady or self._stopping or self._holder != self._lease.holder:
            return []
        starts = []
        while up := self._slots.next_up(now.steady):
            lane, reserved = up
            assert lane.webhook, "a lane has jobs only while it has its webhook"
            cost = self._slots.expected_cost(lane.account, now.steady)
            paced = lane.pace.rate is not None
            job = lane.start_next(now)
            self._jobs_in_hand -= 1
            start = Start(
                next(self._ids),
                job,
                lane.webhook,
                now.wall,
                min(start_by, now.steady + _PACED_START_SECONDS) if paced else start_by,
                timeout,
                (lane.late_since or now.steady) + cost,
            )
            hold = self._slots.take(lane.account, lane, job.size, reserved, now.steady)
            self._flights[start.id] = _Flight(start, lane, hold, lane.successes)
            self._advance(lane, now)
            starts.append(start)
        return starts

    def may_still_start(self, start: Start) -> bool:
        """For one whose order could not be given at once, and so may have missed a recall."""
        lane = self._flights[start.id].lane
        waits = self._stopping or lane.stale_until or lane.pace.wait(start.at) > LONGEST_GAP
        return lane.webhook is start.webhook and not waits

    def seconds_to_next_timer(self, now: Moment) -> float:
        """Until `starts` may have more to give, if nothing else happens."""
        return (self._timers[0][0] - now.wall) / SECOND if self._timers else math.inf

    def recalls(self) -> list[int]:
        """The webhooks whose orders must not start any more."""
        recalls, self._recalls = self._recalls, []
        return recalls

    def finished(
        self, start_id: int, end: Outcome | NotSent, now: Moment
    ) -> tuple[Start, Attempt | None]:
        """Returns the start, and the attempt to be stored if it became one."""
        flight = self._flights.pop(start_id)
        lane, attempt = flight.lane, None
        lane.in_flight -= 1
        lane.active_at = now.steady
        took = None if isinstance(end, NotSent) else end.duration_ms / SECOND
        self._slots.give_back(flight.hold, took, now.steady)
        if isinstance(end, NotSent):
            self._note_not_sent(flight, end.fault, now)
        elif self._outage.is_ours(
            end, flight.start.webhook, lane.failing_since, flight.hold.since, now
        ):
            self._rest(flight, now)
        else:
            attempt = self._note_attempt(flight, end, now)
        self._advance(lane, now)
        return flight.start, attempt

    def _note_attempt(self, flight: _Flight, outcome: Outcome, now: Moment) -> Attempt:
        lane, (_, job, webhook, started_at, *_) = flight.lane, flight.start
        attempt = Attempt(
            job.delivery_id,
            job.delivery_pk,
            job.webhook_pk,
            job.generation,
            job.run,
            job.ticket,
            job.attempts + 1,
            webhook.url,
            started_at,
            now.wall,
            outcome,
            job.chain,
            job.event_pk,
            None if job.attempts or job.run else max(0, started_at - job.created_at),
        )
        if lane.webhook and lane.webhook.url == webhook.url:
            attempt.beside_a_success = lane.successes > flight.successes_before
            lane.note_outcome(outcome, flight.hold.since, now)
        # Storing it makes a retry due some time, or the next of its chain now.
        lane.look_again |= bool(outcome.error or job.chain)
        if outcome.error:
            # It goes on only after a turn, which may pause the webhook or save the pushback.
            policy = self._policy.with_schedule(webhook.retry_schedule)
            if outcome.pushback or may_pause(attempt, policy):
                self._doubt(lane)
            if outcome.pushback or (outcome.timed_out and lane.pace.width == 1):
                self._return_jobs(lane)  # which it took for a pace that it cannot keep
        return attempt

    def _note_not_sent(self, flight: _Flight, fault: str | None, now: Moment) -> None:
        lane, start = flight.lane, flight.start
        if fault:
            self._outage.note_fault(fault, now)
            self._rest(flight, now)
            return
        lane.pace.undo_start()
        if lane.webhook is start.webhook and lane.most_to_hold(now.wall):
            lane.late_since = lane.late_since or flight.hold.since
            lane.jobs.appendleft(start.job)
            self._jobs_in_hand += 1
        else:
            self._returned.append(start.job)
            lane.look_again = True

    def _rest(self, flight: _Flight, now: Moment) -> None:
        """After a fault on this side, which costs the delivery no attempt."""
        lane = flight.lane
        self._returned.append(flight.start.job)
        self._return_jobs(lane)
        lane.look_again = True
        if not lane.resting:
            lane.resting, lane.faults = True, lane.faults + 1
            lane.failing_since = lane.failing_since or now.wall
            self._resting.append((now.steady, lane))

    # Turns

    def seconds_to_next_turn(self, now: Moment, hears_all: bool) -> float:
        """`hears_all` says that other nodes' signals get here, so that it can poll less."""
        if self._polls or self.must_settle:
            return 0
        idle = hears_all and not self._lanes
        wait = self._news_at + (_IDLE_NEWS_SECONDS if idle else _NEWS_SECONDS) - now.steady
        if self._may_claim(now):
            wait = min(wait, self._claims.seconds_to_next(len(self._lanes), now))
        return max(0.0, wait)

    @property
    def must_settle(self) -> bool:
        """Whether a settlement must come before the next turn."""
        lease = self._lease
        return not self._in_step or self._holder != lease.holder or self._rewinds != lease.rewinds

    def plan(
        self, attempts: Sequence[Attempt], ticket: int, retention_time: int, now: Moment
    ) -> Turn:
        """`ticket` must never be used twice."""
        self._in_step = False  # until `apply`: nobody knows how much of a failed turn was kept
        collect_news = now.steady - self._news_at >= _NEWS_SECONDS
        if collect_news:
            self._review(now)
        self._fire_timers(now)
        self._turn += 1
        self._planned_at = now.steady
        self._signalled.clear()
        polls = {
            lane.pk: lane.poll(now, self._want(lane, now)) for lane in self._polls.take(now.steady)
        }
        returned, self._returned = self._returned, []
        turn = Turn(self._holder, ticket, now.wall, retention_time, attempts, returned, polls)
        turn.collect_news = collect_news
        turn.budget = min(_JOBS_PER_TURN, self._limits.jobs - self._jobs_in_hand)
        if self._may_claim(now):
            want_each = FEWEST_TO_TAKE if self._slots.scarce else MAX_IN_FLIGHT
            turn.claim = self._claims.plan(len(self._lanes), want_each, collect_news, now)
        if turn.claim and self._others_should_send:
            turn.claim.limit = 1  # to find out when it can send again
        return turn

    def settlement(self, attempts: Sequence[Attempt], now: Moment) -> Settlement:
        """Lets go of all that is not in flight, so that nothing unknown is left in the database."""
        lanes = list(self._lanes.values())
        paces = {lane.pk: lane.pace.saved(lane.lags) for lane in lanes if lane.has_news}
        kept = [one.start.job for one in self._flights.values() if one.lane.state is not State.GONE]
        holder, self._holder, self._rewinds = self._holder, self._lease.holder, self._lease.rewinds
        for lane in lanes:
            self._return_jobs(lane)
            lane.unstored.clear()
            if lane.in_flight and holder == self._holder:
                # After a failover, the same revision may stand for other settings.
                lane.revision = _UNKNOWN_REVISION
                self._doubt(lane)
                self._advance(lane, now)
            else:
                self._drop(lane, now)
        self._returned.clear()
        self._claims.note_all_released()
        self._in_step, self._news_at = False, -math.inf
        return Settlement(holder, now.wall, attempts, kept, paces)

    def apply(self, turn: Turn | Settlement, report: Report, now: Moment) -> None:
        if isinstance(turn, Turn):
            self._apply_turn(turn, report, now)
        self._in_step = True

    def _apply_turn(self, turn: Turn, report: Report, now: Moment) -> None:
        self._note_stored(turn, report, now)
        polls = dict(turn.polls)
        for claimed in report.claimed:
            pk = claimed.webhook_pk
            # It was free, as after a failover, so whatever was held of it is void.
            if pk in self._lanes:
                self._drop(self._lanes[pk], now)
            polls.pop(pk, None)
            if result := report.lanes.get(pk):
                lane = self._lanes[pk] = Lane(claimed, self._slots.join(claimed.account_pk), now)
                lane.look_again = pk in self._signalled
                if self._signalled.get(pk):
                    self._doubt(lane)
                self._update(lane, None, result, now)
        for pk, poll in polls.items():
            if result := report.lanes.get(pk):
                self._update(self._lanes[pk], poll, result, now)
            else:
                self._drop(self._lanes[pk], now)
        for pk, revision in report.news.items():
            if pk in self._lanes and pk not in report.lanes:
                self._note_news(self._lanes[pk], revision, now)
        self._claims.note_report(turn, report, now)
        if turn.collect_news:
            self._news_at = self._planned_at
            # The second bound keeps deliveries moving while the database is slow.
            self._cleared_until = max(
                self._news_at + _CLEARANCE_SECONDS, now.steady + _NEWS_SECONDS
            )

    @property
    def _others_should_send(self) -> bool:
        census = self._lease.census
        return 0 < census.able_workers < census.workers and self.cannot_send is not None

    def _may_claim(self, now: Moment) -> bool:
        if self._stopping or (self._lanes and self._others_should_send):
            return False
        return self._lease.last_start(self._limits.timeout) > now.steady

    def _note_stored(self, turn: Turn, report: Report, now: Moment) -> None:
        """A result that is refused keeps its place among the lane's attempts in flight."""
        if not turn.isolate:
            return
        refused = {id(one.attempt) for one in report.refused}
        for attempt in turn.attempts:
            if lane := self._lanes.get(attempt.webhook_pk):
                key = (attempt.delivery_pk, attempt.ticket)
                if id(attempt) in refused:
                    lane.unstored.add(key)
                    if len(lane.unstored) >= lane.pace.width:
                        self._outage.note_fault("the database refuses results", now)
                elif key in lane.unstored:
                    lane.unstored.remove(key)
                    self._doubt(lane)  # it may have paused the webhook
                self._advance(lane, now)

    def _note_news(self, lane: Lane, revision: int, now: Moment) -> None:
        lane.look_again = True
        if lane.revision not in (None, revision):
            self._doubt(lane)
        self._advance(lane, now)

    def _update(self, lane: Lane, poll: LanePoll | None, result: LaneResult, now: Moment) -> None:
        if lane.stale_until <= self._turn:
            lane.stale_until = 0
        if lane.revision != result.revision:
            # What is in hand may have been failed by a pause, or erased.
            self._return_jobs(lane)
            if lane.webhook:
                self._recalls.append(lane.pk)
            lane.follow(result.webhook)
        if poll and poll.pace and result.saved:
            lane.saved = poll.pace
        lane.due_at = result.due_at
        lane.failing_since = result.failing_since or (lane.failing_since if lane.faults else None)
        if result.jobs:
            lane.jobs += result.jobs
            lane.active_at = now.steady
            self._jobs_in_hand += len(result.jobs)
            # A lane's first jobs are taken before its rate is known.
            most = lane.most_to_hold(now.wall) if lane.webhook else 0
            if len(lane.jobs) > 2 * most:
                self._return_jobs(lane, keep=most)
        self._polls.remove(lane)
        self._advance(lane, now)

    def _review(self, now: Moment) -> None:
        """All that depends only on time passing, and need not be exact."""
        self._outage.review(now)
        self._slots.review(now.steady)
        self._end_rests(now)
        for lane in self._claims.to_let_go(self._lanes.values(), self._lease.census, now):
            self._let_go(lane, now)
        # Of thousands, only a part each time, as the next event waits for this.
        if not self._to_review:
            self._to_review += self._lanes.values()
        for _ in range(min(len(self._to_review), max(_FEWEST_REVIEWED, len(self._lanes) // 4))):
            if (lane := self._to_review.popleft()).state is not State.GONE:
                self._review_lane(lane, now)
        if len(self._timers) > 2 * len(self._lanes):
            timed = [lane for lane in self._lanes.values() if lane.timer_at is not None]
            self._timers = sorted((lane.timer_at or 0, lane.pk) for lane in timed)

    def _review_lane(self, lane: Lane, now: Moment) -> None:
        needed = FEWEST_TO_TAKE if lane.state is State.READY else 0
        if len(lane.jobs) > needed and now.steady - lane.active_at > _UNUSED_JOBS_SECONDS:
            self._return_jobs(lane, keep=needed)
        if lane.state is not State.READY:
            self._advance(lane, now)
        lane.note_lag(now)
        if lane.has_news or lane.may_be_released(now):
            self._polls.add(lane, now.steady)

    def _end_rests(self, now: Moment) -> None:
        """While the fault lasts, lanes that it has hit more than once try again one at a time."""
        tries = 1 if self.cannot_send else len(self._resting)
        resting, self._resting = self._resting, deque()
        for since, lane in resting:
            if lane.state is State.GONE:
                continue
            if self._others_should_send:
                self._let_go(lane, now)
            elif now.steady - since >= _REST_SECONDS and (lane.faults == 1 or tries > 0):
                tries -= lane.faults > 1
                lane.resting = False
                self._advance(lane, now)
            else:
                self._resting.append((since, lane))

    # Lanes

    def _advance(self, lane: Lane, now: Moment) -> None:
        before = lane.state
        if before is State.GONE:
            return
        state = lane.state = lane.state_at(now.wall)
        has_due = lane.has_due(now.wall)
        if state is State.READY:
            self._slots.wait(lane.account, lane, lane.has_backlog(now.wall), now.steady)
        elif before is State.READY:
            self._slots.withdraw(lane.account, lane)
        if state is State.PACED:
            self._set_timer(lane, now.wall + math.ceil(lane.pace.wait(now.wall)))
        elif not has_due and lane.due_at is not None:
            self._set_timer(lane, lane.due_at)
        if lane.stale_until or (has_due and lane not in self._polls and self._want(lane, now)):
            self._polls.add(lane, now.steady)

    def _want(self, lane: Lane, now: Moment) -> int:
        if self._stopping:
            return 0
        if not self._slots.scarce:
            return lane.want(now, MAX_IN_FLIGHT)
        # What it would get through in a second, on one slot.
        expected = self._slots.expected_seconds(lane.account, now.steady)
        return lane.want(now, max(FEWEST_TO_TAKE, int(1 / max(expected, 1 / MAX_IN_FLIGHT))))

    def _set_timer(self, lane: Lane, at: int) -> None:
        if lane.timer_at is None or at < lane.timer_at:
            lane.timer_at = at
            heapq.heappush(self._timers, (at, lane.pk))

    def _fire_timers(self, now: Moment) -> None:
        while self._timers and self._timers[0][0] <= now.wall:
            at, pk = heapq.heappop(self._timers)
            if (lane := self._lanes.get(pk)) and lane.timer_at == at:
                lane.timer_at = None
                self._advance(lane, now)

    def _doubt(self, lane: Lane) -> None:
        """Has it start nothing until a turn that is planned from now on has read its webhook."""
        lane.stale_until = self._turn + 1
        if lane.in_flight and lane.state is not State.GONE:
            self._recalls.append(lane.pk)

    def _return_jobs(self, lane: Lane, keep: int = 0) -> None:
        while len(lane.jobs) > keep:
            self._returned.append(lane.jobs.pop())
            self._jobs_in_hand -= 1
            lane.look_again = True

    def _let_go(self, lane: Lane, now: Moment) -> None:
        lane.leaving = True
        self._return_jobs(lane)
        self._advance(lane, now)

    def _drop(self, lane: Lane, now: Moment) -> None:
        self._return_jobs(lane)
        self._slots.withdraw(lane.account, lane)
        self._slots.leave(lane.account)
        self._polls.remove(lane)
        self._recalls.append(lane.pk)
        if lane.leaving:
            self._claims.note_left(lane.pk, now)
        elif lane.look_again:
            self._claims.note_woken(lane.pk)
        lane.state, lane.webhook = State.GONE, None
        del self._lanes[lane.pk]
