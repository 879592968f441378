"""Starts attempts when their lanes get slots, and applies each attempt's outcome to its lane."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from hookwell.domain.delivery.cycles import Claim
from hookwell.domain.delivery.lifecycle import Attempt, Policy, may_pause
from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.endpoints.message import Message
from hookwell.domain.http.outcomes import Filtered, Outcome
from hookwell.domain.http.send_requests import NotSent, SendRequest
from hookwell.domain.records import Webhook
from hookwell.domain.times import SECOND
from hookwell.scheduler.lane import Lane, LaneState
from hookwell.scheduler.own_outage import OutageDetector
from hookwell.scheduler.owned_lanes import OwnedLanes
from hookwell.scheduler.slots import SlotGrant, Slots


class Start(NamedTuple):
    """The decision to make one attempt. Its end must be reported to `Scheduler.finished`."""

    id: int
    claim: Claim
    webhook: Webhook
    at: int  # The wall-clock time of the start.
    start_by: float  # The permit at that time, on the monotonic clock.
    timeout: int
    priority: float  # The executor serves the lowest value first.
    rate: float | None  # The lane's limit in requests a second, which the executor enforces too.

    def send_request(self, message: Message) -> SendRequest:
        timing = (self.at, self.start_by, self.timeout, self.priority)
        return SendRequest(self.id, self.claim.webhook_pk, message, *timing, rate=self.rate)


class _OpenAttempt(NamedTuple):
    start: Start
    lane: Lane
    grant: SlotGrant[Lane]
    successes_before: int  # The lane's count of successes when this attempt started.


class AttemptsInFlight:
    def __init__(
        self,
        owned: OwnedLanes,
        slots: Slots[Lane],
        outage: OutageDetector,
        policy: Policy,
        timeout: int,
    ) -> None:
        self._owned, self._slots, self._outage = owned, slots, outage
        self._policy, self._timeout = policy, timeout
        self._by_id: dict[int, _OpenAttempt] = {}
        self._ids = itertools.count(1)

    def __len__(self) -> int:
        return len(self._by_id)

    def starts(self) -> Iterator[Start]:
        return (opened.start for opened in self._by_id.values())

    def webhook_pks(self) -> set[int]:
        return {opened.lane.pk for opened in self._by_id.values()}

    def claims_of_owned_lanes(self) -> list[Claim]:
        return [
            one.start.claim
            for one in self._by_id.values()
            if one.lane.state is not LaneState.DROPPED
        ]

    def start(self, last_start: float, now: ClockReading) -> list[Start]:
        """Starts an attempt for each lane that gets a slot. `last_start` is the permit."""
        starts: list[Start] = []
        if last_start <= now.monotonic:
            return starts
        while up := self._slots.next_up(now.monotonic):
            lane, reserved = up
            assert lane.webhook, "a lane has claims only while it has its webhook"
            cost = self._slots.expected_cost(
                lane.account, now.monotonic, lane.has_backlog(now.wall)
            )
            start_id = next(self._ids)
            start = Start(
                start_id,
                self._owned.start_next(lane, start_id, now),
                lane.webhook,
                now.wall,
                last_start,
                lane.webhook.timeout or self._timeout,
                (lane.late_since or now.monotonic) + cost,
                lane.limits.rate,
            )
            grant = self._slots.acquire(
                lane.account, lane, start.claim.size, reserved, now.monotonic
            )
            self._by_id[start_id] = _OpenAttempt(start, lane, grant, lane.successes)
            self._owned.advance(lane, now)
            starts.append(start)
        return starts

    def renew(self, start_id: int, last_start: float, now: ClockReading) -> Start | None:
        """Updates the times of a start that has been prepared. Returns None if it must not go."""
        opened = self._by_id[start_id]
        lane, start = opened.lane, opened.start
        called_off = lane.webhook is not start.webhook or start_id <= lane.recalled_up_to
        if called_off or not lane.max_unstarted_claims(now.wall) or last_start <= now.monotonic:
            return None
        start = start._replace(at=now.wall, start_by=last_start)
        self._by_id[start_id] = _OpenAttempt(start, *opened[1:])
        return start

    def finish(
        self, start_id: int, end: Outcome | NotSent, now: ClockReading
    ) -> tuple[Start, Attempt | None]:
        """Frees the slot. Returns the start, and the attempt to store if it counts as one."""
        opened = self._by_id.pop(start_id)
        start, lane, attempt = opened.start, opened.lane, None
        lane.note_end(now)
        took = None if isinstance(end, NotSent) else end.duration_ms / SECOND
        self._slots.release(opened.grant, took, now.monotonic)
        if isinstance(end, NotSent):
            self._note_not_sent(opened, end.fault, now)
        elif isinstance(end, Filtered):
            lane.undo_start(start_id)
            lane.may_have_more |= bool(start.claim.chain)
            attempt = _attempt(start, end, now)
        elif self._outage.is_ours(end, start.webhook, lane.failing_since, opened.grant.since, now):
            self._owned.keep_unsent(lane, start.claim)
            self._owned.back_off(lane, now)
        else:
            attempt = self._note_attempt(opened, end, now)
        lane.limits.allowance.forget(start_id)
        self._owned.advance(lane, now)
        return start, attempt

    def _note_attempt(self, opened: _OpenAttempt, outcome: Outcome, now: ClockReading) -> Attempt:
        lane, claim, webhook = opened.lane, opened.start.claim, opened.start.webhook
        attempt = _attempt(opened.start, outcome, now)
        if lane.webhook and lane.webhook.endpoint_key == webhook.endpoint_key:
            attempt.beside_a_success = lane.successes > opened.successes_before
            lane.note_outcome(
                opened.start.id, outcome, opened.grant.since, opened.start.timeout, now
            )
        # Storing the result schedules a retry, or makes the next delivery of its chain due.
        lane.may_have_more |= bool(outcome.error or claim.chain)
        if outcome.error:
            # The lane waits for a cycle, which may pause the webhook or save the new rate.
            policy = self._policy.with_schedule(webhook.retry_schedule)
            if outcome.throttled or may_pause(attempt, policy):
                self._owned.require_reload(lane)
            if outcome.throttled or (outcome.timed_out and lane.limits.concurrency == 1):
                # They were claimed for a rate that the lane cannot keep up.
                self._owned.return_claims(lane)
        return attempt

    def _note_not_sent(self, opened: _OpenAttempt, fault: str | None, now: ClockReading) -> None:
        lane, start = opened.lane, opened.start
        self._owned.keep_unsent(lane, start.claim)
        if fault:
            self._outage.note_fault(fault, now, start.webhook.endpoint_key)
            self._owned.back_off(lane, now)
            return
        lane.undo_start(start.id)
        if lane.webhook is start.webhook and lane.max_unstarted_claims(now.wall):
            lane.late_since = lane.late_since or opened.grant.since
        else:
            self._owned.return_claims(lane)


def _attempt(start: Start, outcome: Outcome, now: ClockReading) -> Attempt:
    claim = start.claim
    return Attempt(
        delivery_id=claim.delivery_id,
        delivery_pk=claim.delivery_pk,
        webhook_pk=claim.webhook_pk,
        generation=claim.generation,
        run=claim.run,
        claim_token=claim.claim_token,
        number=claim.attempts + 1,
        endpoint_key=start.webhook.endpoint_key,
        started_at=start.at,
        finished_at=now.wall,
        outcome=outcome,
        chain=claim.chain,
        position=claim.event_pk,
        waited=None if claim.attempts or claim.run else max(0, start.at - claim.created_at),
    )
