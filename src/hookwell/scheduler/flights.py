"""The attempts in flight. Each holds a slot from its start, and its end changes its lane."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Attempt, Policy, may_pause
from hookwell.domain.delivery.turns import Job
from hookwell.domain.http.outcomes import Filtered, Outcome
from hookwell.domain.http.send_requests import Message, NotSent, SendRequest
from hookwell.domain.records import Webhook
from hookwell.domain.times import SECOND
from hookwell.scheduler.held_lanes import HeldLanes
from hookwell.scheduler.lane import Lane, State
from hookwell.scheduler.moment import Moment
from hookwell.scheduler.outage import OutageDetector
from hookwell.scheduler.slots import Grant, Slots


class Start(NamedTuple):
    """An attempt to make. The scheduler must be told how it ended."""

    id: int
    job: Job
    webhook: Webhook
    at: int
    start_by: float
    timeout: int
    priority: float
    rate: float | None

    def send_request(self, message: Message) -> SendRequest:
        timing = (self.at, self.start_by, self.timeout, self.priority)
        return SendRequest(self.id, self.job.webhook_pk, message, *timing, rate=self.rate)


class _Flight(NamedTuple):
    start: Start
    lane: Lane
    grant: Grant[Lane]
    successes_before: int


class Flights:
    def __init__(
        self,
        held: HeldLanes,
        slots: Slots[Lane],
        outage: OutageDetector,
        policy: Policy,
        timeout: int,
    ) -> None:
        self._held, self._slots, self._outage = held, slots, outage
        self._policy, self._timeout = policy, timeout
        self._by_id: dict[int, _Flight] = {}
        self._ids = itertools.count(1)

    def __len__(self) -> int:
        return len(self._by_id)

    def starts(self) -> Iterator[Start]:
        return (flight.start for flight in self._by_id.values())

    def webhook_pks(self) -> set[int]:
        return {flight.lane.pk for flight in self._by_id.values()}

    def jobs_of_held_lanes(self) -> list[Job]:
        return [one.start.job for one in self._by_id.values() if one.lane.state is not State.GONE]

    def start(self, last_start: float, now: Moment) -> list[Start]:
        """All that get a slot now. No request may begin later than `last_start`."""
        starts: list[Start] = []
        if last_start <= now.steady:
            return starts
        while up := self._slots.next_up(now.steady):
            lane, reserved = up
            assert lane.webhook, "a lane has jobs only while it has its webhook"
            cost = self._slots.expected_cost(lane.account, now.steady)
            start_id = next(self._ids)
            start = Start(
                start_id,
                self._held.start_next(lane, start_id, now),
                lane.webhook,
                now.wall,
                last_start,
                lane.webhook.timeout or self._timeout,
                (lane.late_since or now.steady) + cost,
                lane.pace.rate,
            )
            grant = self._slots.take(lane.account, lane, start.job.size, reserved, now.steady)
            self._by_id[start_id] = _Flight(start, lane, grant, lane.successes)
            self._held.advance(lane, now)
            starts.append(start)
        return starts

    def renew(self, start_id: int, last_start: float, now: Moment) -> Start | None:
        """A start that has been prepared, as of now. None if it was called off meanwhile."""
        flight = self._by_id[start_id]
        lane, start = flight.lane, flight.start
        called_off = lane.webhook is not start.webhook or start_id <= lane.recalled_up_to
        if called_off or not lane.most_to_hold(now.wall) or last_start <= now.steady:
            return None
        start = start._replace(at=now.wall, start_by=last_start)
        self._by_id[start_id] = _Flight(start, *flight[1:])
        return start

    def finish(
        self, start_id: int, end: Outcome | NotSent, now: Moment
    ) -> tuple[Start, Attempt | None]:
        """Returns the start, and the attempt to be stored if it became one."""
        flight = self._by_id.pop(start_id)
        start, lane, attempt = flight.start, flight.lane, None
        lane.note_end(now)
        took = None if isinstance(end, NotSent) else end.duration_ms / SECOND
        self._slots.give_back(flight.grant, took, now.steady)
        if isinstance(end, NotSent):
            self._note_not_sent(flight, end.fault, now)
        elif isinstance(end, Filtered):
            lane.undo_start(start_id)
            lane.look_again |= bool(start.job.chain)
            attempt = _attempt(start, end, now)
        elif self._outage.is_ours(end, start.webhook, lane.failing_since, flight.grant.since, now):
            self._held.keep_unsent(lane, start.job)
            self._held.rest(lane, now)
        else:
            attempt = self._note_attempt(flight, end, now)
        self._held.advance(lane, now)
        return start, attempt

    def _note_attempt(self, flight: _Flight, outcome: Outcome, now: Moment) -> Attempt:
        lane, job, webhook = flight.lane, flight.start.job, flight.start.webhook
        attempt = _attempt(flight.start, outcome, now)
        if lane.webhook and lane.webhook.url == webhook.url:
            attempt.beside_a_success = lane.successes > flight.successes_before
            lane.note_outcome(outcome, flight.grant.since, now)
        # Storing it makes a retry due some time, or the next of its chain now.
        lane.look_again |= bool(outcome.error or job.chain)
        if outcome.error:
            # It goes on only after a turn, which may pause the webhook or save the pushback.
            policy = self._policy.with_schedule(webhook.retry_schedule)
            if outcome.pushback or may_pause(attempt, policy):
                self._held.mark_stale(lane)
            if outcome.pushback or (outcome.timed_out and lane.pace.width == 1):
                self._held.return_jobs(lane)  # which it took for a pace that it cannot keep
        return attempt

    def _note_not_sent(self, flight: _Flight, fault: str | None, now: Moment) -> None:
        lane, start = flight.lane, flight.start
        self._held.keep_unsent(lane, start.job)
        if fault:
            self._outage.note_fault(fault, now, start.webhook.url)
            self._held.rest(lane, now)
            return
        lane.undo_start(start.id)
        if lane.webhook is start.webhook and lane.most_to_hold(now.wall):
            lane.late_since = lane.late_since or flight.grant.since
        else:
            self._held.return_jobs(lane)


def _attempt(start: Start, outcome: Outcome, now: Moment) -> Attempt:
    job = start.job
    return Attempt(
        job.delivery_id,
        job.delivery_pk,
        job.webhook_pk,
        job.generation,
        job.run,
        job.ticket,
        job.attempts + 1,
        start.webhook.url,
        start.at,
        now.wall,
        outcome,
        job.chain,
        job.event_pk,
        None if job.attempts or job.run else max(0, start.at - job.created_at),
    )
