"""The scheduler's entry point, which plans dispatch cycles and applies their reports.

The dispatcher tells the scheduler what has happened:

| Method             | What happened                                          |
|--------------------|--------------------------------------------------------|
| `woken`, `changed` | A webhook has new work, or has been changed.           |
| `apply`            | A cycle or a reconciliation has committed.             |
| `handed_off`       | A publish has claimed its deliveries for this worker.  |
| `checked`          | A read-only check for changes has ended.               |
| `finished`         | An attempt has ended, or its request was not sent.     |

It then asks what to do next:

| Method                   | Question                                      |
|--------------------------|-----------------------------------------------|
| `plan`, `reconciliation` | What should the next transaction do?          |
| `plan_handoff`           | Which deliveries may a publish claim?         |
| `plan_check`             | Is a read-only check for changes needed?      |
| `starts`                 | Which attempts should start now?              |
| `recalls`                | Which webhooks' unsent requests must stop?    |
| `permit`                 | Until when may the executor write requests?   |
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hookwell.domain.delivery.cycles import (
    FEWEST_TO_CLAIM,
    UNKNOWN_REVISION,
    ChangeCheck,
    Claim,
    Cycle,
    CycleReport,
    Handoff,
    Reconciliation,
)
from hookwell.domain.delivery.lifecycle import Attempt, Policy
from hookwell.domain.delivery.timing import CHECK_SECONDS, ClockReading, Lease
from hookwell.domain.records import CannotSend
from hookwell.domain.times import SECOND
from hookwell.domain.webhook.options import INITIAL_CONCURRENCY
from hookwell.scheduler.in_flight import AttemptsInFlight, Start
from hookwell.scheduler.lane import Lane
from hookwell.scheduler.own_outage import OutageDetector
from hookwell.scheduler.owned_lanes import OwnedLanes
from hookwell.scheduler.ownership import Ownership, with_a_backlog
from hookwell.scheduler.permit import Permit
from hookwell.scheduler.slots import Slots

# A cycle checks for changes every CHECK_SECONDS. A worker without lanes checks only this often.
_IDLE_CHECK_SECONDS = 1.0
# A new event may have to wait for a whole cycle, so cycles are kept small. One lane adds as much
# time to a cycle as several claims do. While many accounts are waiting for slots, more lanes would
# mostly join that wait, so a cycle handles fewer of them.
_CLAIMS_PER_CYCLE = 256
# A cycle may poll this many lanes, and also acquire this many.
_LANES_PER_CYCLE, _LANES_WHILE_CROWDED = 128, 48


@dataclass(frozen=True)
class SchedulerLimits:
    """The capacity of one worker. `timeout` is the server's default, in milliseconds."""

    slots: int
    timeout: int
    lanes: int = 8192
    claims: int = 8192  # Above this many unstarted claims, each lane gets one claim at a time.


class Scheduler:
    def __init__(self, limits: SchedulerLimits, policy: Policy, lease: Lease) -> None:
        self._limits, self._lease = limits, lease
        self._slots = Slots[Lane](limits.slots, limits.timeout / SECOND)
        self._owned = OwnedLanes(self._slots)
        self._lanes = self._owned.by_pk
        self._ownership = Ownership(limits.lanes)
        self._outage = OutageDetector(limits.timeout / SECOND)
        self._in_flight = AttemptsInFlight(
            self._owned, self._slots, self._outage, policy, limits.timeout
        )
        self.finished = self._in_flight.finish  # This runs for every attempt, so it has no wrapper.

        # These are the lease's values at the last reconciliation.
        self._owner, self._rewinds = lease.owner, lease.rewinds
        self._in_sync = True  # False while the result of the last transaction is unknown.
        # True if a publish with a handoff may or may not have committed.
        self._lost_a_handoff = False
        self._planned_at = self._checked_at = -math.inf
        self._permit = Permit()
        self._erased_accounts = 0
        self._cycle_failed = False  # True from a failed cycle until the next one that succeeds.
        # The lanes that were signalled since the last cycle was planned, which that cycle may be
        # acquiring. The value is True if the webhook was changed, and False if it only has new
        # work.
        self._signalled: dict[int, bool] = {}

    @property
    def cannot_send(self) -> CannotSend | None:
        return self._outage.cannot_send

    @property
    def in_flight(self) -> int:
        return len(self._in_flight)

    def awaits_attempts(self, longest_timeout: float) -> bool:
        """Returns whether an attempt with at most this timeout is in flight."""
        return any(start.timeout <= longest_timeout for start in self._in_flight.starts())

    def busy_lanes(self, now: ClockReading) -> int | None:
        """Returns the number of lanes with a backlog, or None if this worker is stopping."""
        return None if self._owned.stopping else len(with_a_backlog(self._lanes.values(), now))

    def stop(self) -> None:
        """Stops claiming and starting. Each lane is released as soon as its own attempts end."""
        self._owned.stopping = True
        self._owned.recalls += self._in_flight.webhook_pks()

    # Signals

    def woken(self, webhook_pks: Iterable[int], now: ClockReading) -> None:
        """Notes that these webhooks have new work."""
        not_owned = []
        for pk in webhook_pks:
            if lane := self._lanes.get(pk):
                lane.may_have_more = True
                self._owned.advance(lane, now)
            else:
                self._signalled.setdefault(pk, False)
                not_owned.append(pk)
        self._ownership.note_woken(not_owned)

    def changed(self, webhook_pks: Iterable[int], now: ClockReading) -> None:
        """Ensures that no further attempt starts with the old settings of these webhooks."""
        for pk in webhook_pks:
            self._signalled[pk] = True
            if lane := self._lanes.get(pk):
                self._owned.require_reload(lane)
                self._owned.advance(lane, now)

    # Attempts

    def starts(self, now: ClockReading) -> list[Start]:
        """Returns the attempts to start now. The caller must report each one to `finished`."""
        self._owned.fire_timers(now)
        return self._in_flight.start(self.permit(), now)

    def prepared(self, start_id: int, now: ClockReading) -> Start | None:
        """Returns the start with updated times, after its request has been prepared.

        Returns None if the request must not be sent after all. The caller must then report
        `NotSent` to `finished`.
        """
        return self._in_flight.renew(start_id, self.permit(), now)

    def permit(self) -> float:
        """Returns the last monotonic time at which the executor may write a request.

        A check for changes or a heartbeat can extend this time. The caller must send the `recalls`
        to the executor before it sends the permit.
        """
        if self._owned.stopping or self._ownership_in_doubt:
            return -math.inf
        return min(self._permit.until, self._lease.last_start(self._limits.timeout))

    def seconds_to_next_timer(self, now: ClockReading) -> float:
        """Returns when to call `starts` and `plan_check` again if nothing else happens."""
        return min(self._owned.seconds_to_next_timer(now), self._seconds_to_next_check(now))

    def recalls(self) -> list[int]:
        """Returns and forgets the webhooks whose unsent requests must be stopped."""
        recalls, self._owned.recalls = self._owned.recalls, []
        return recalls

    # Read-only checks for changes, which run while cycles are late

    def plan_check(self, now: ClockReading) -> ChangeCheck | None:
        """Returns a check if one is due. The caller must then report its end to `checked`."""
        if self._seconds_to_next_check(now) > 0:
            return None
        self._permit.begin_read(now.monotonic)
        return ChangeCheck(self._owner, now.wall)

    def checked(self, report: CycleReport | None, now: ClockReading) -> None:
        """Applies a check's report, which is None if the read failed."""
        if self._permit.end_read(report is not None, now.monotonic) and report:
            self._note_changes(report, now)

    def cycle_failed(self) -> None:
        """Stops the read-only checks, so that the permit expires and sending stops.

        A database with a full disk still answers reads, but it cannot store results.
        """
        self._cycle_failed = True

    def _seconds_to_next_check(self, now: ClockReading) -> float:
        has_work = self._owned.unstarted_claims or self._in_flight
        if not has_work or self._cycle_failed or self._owned.stopping:
            return math.inf
        return self._permit.seconds_to_next_read(now.monotonic)

    # Handoffs (see `Handoff` for how they work)

    def plan_handoff(
        self, accounts: Iterable[str], claim_token: int, now: ClockReading
    ) -> Handoff | None:
        """Returns what a publish to these accounts may claim. The token must be a new one."""
        if self._budget <= 0 or self._ownership_in_doubt:
            return None
        quotas = self._owned.plan_handoff(accounts, now)
        if not quotas:
            return None
        return Handoff(self._owner, claim_token, now.monotonic, quotas, self._budget)

    def handed_off(
        self, handoff: Handoff, claims: Sequence[Claim] | None, now: ClockReading
    ) -> None:
        """Accepts a publish's claims. `claims` is None if it is unknown whether it committed."""
        if claims is None:
            self._lost_a_handoff = True
        else:
            self.woken(self._owned.accept_handoff(claims, handoff.planned_at, now), now)

    # Dispatch cycles

    @property
    def _budget(self) -> int:
        """The number of deliveries that the next cycle or handoff may claim."""
        return min(_CLAIMS_PER_CYCLE, self._limits.claims - self._owned.unstarted_claims)

    def seconds_to_next_cycle(self, now: ClockReading, receives_remote_wakeups: bool) -> float:
        """Returns the wait. An idle worker polls less often if other nodes can wake it."""
        if self._owned.need_a_cycle or self.must_reconcile:
            return 0
        idle = receives_remote_wakeups and not self._lanes
        wait = self._checked_at + (_IDLE_CHECK_SECONDS if idle else CHECK_SECONDS) - now.monotonic
        if self._may_acquire(now) and not self._others_should_send:
            wait = min(wait, self._ownership.seconds_to_next(len(self._lanes), now))
        return max(0.0, wait)

    @property
    def must_reconcile(self) -> bool:
        """Whether a reconciliation must run before the next cycle."""
        return not self._in_sync or self._lost_a_handoff or self._ownership_in_doubt

    @property
    def _ownership_in_doubt(self) -> bool:
        """Whether the lease, or commits in the database, were lost since the last reconciliation.

        Another node may then own this worker's lanes, or a cycle may have claimed a delivery a
        second time. No attempt starts until the worker has reconciled.
        """
        return self._owner != self._lease.owner or self._rewinds != self._lease.rewinds

    def plan(self, claim_token: int, retention_time: int, now: ClockReading) -> Cycle:
        """Returns the next cycle, without the results to store. The token must be a new one."""
        # If `apply` does not follow, the cycle may or may not have committed.
        self._in_sync = False
        check_changes = now.monotonic - self._checked_at >= CHECK_SECONDS
        if check_changes:
            self._review(now)
        self._owned.fire_timers(now)
        self._planned_at = now.monotonic
        self._signalled.clear()
        crowded = self._slots.scarce and self._slots.accounts_waiting >= _LANES_WHILE_CROWDED
        most = _LANES_WHILE_CROWDED if crowded else _LANES_PER_CYCLE
        polls = self._owned.plan_polls(most, now)
        returned, self._owned.returned = self._owned.returned, []
        cycle = Cycle(
            self._owner, claim_token, now.wall, retention_time, returned=returned, polls=polls
        )
        cycle.check_changes, cycle.erased_accounts = check_changes, self._erased_accounts
        cycle.budget = self._budget
        if self._others_should_send:
            # Acquire a single lane from time to time, to find out when this node can send again.
            if check_changes and not self._in_flight and self._may_acquire(now):
                cycle.lane_request = self._ownership.plan(len(self._lanes), 1, True, now, limit=1)
        elif self._may_acquire(now):
            want_each = FEWEST_TO_CLAIM if self._slots.scarce else INITIAL_CONCURRENCY
            cycle.lane_request = self._ownership.plan(
                len(self._lanes), want_each, check_changes, now, most
            )
        return cycle

    def reconciliation(self, attempts: Sequence[Attempt], now: ClockReading) -> Reconciliation:
        """Gives up all claims and lanes that have no attempt in flight.

        Afterwards the worker and the database agree on what the worker has.
        """
        lanes = list(self._lanes.values())
        limits_by_lane = {
            lane.pk: lane.limits.saved(lane.lags) for lane in lanes if lane.has_unsaved_limits
        }
        kept = self._in_flight.claims_of_owned_lanes()
        owner, self._owner, self._rewinds = self._owner, self._lease.owner, self._lease.rewinds
        for lane in lanes:
            self._owned.return_claims(lane)
            lane.unstored.clear()
            if lane.in_flight and owner == self._owner:
                # After a failover, the same revision number may stand for different settings.
                self._force_reload(lane, now)
            else:
                self._drop(lane, now)
        self._owned.returned.clear()
        self._ownership.note_all_released()
        self._in_sync, self._lost_a_handoff, self._checked_at = False, False, -math.inf
        return Reconciliation(owner, now.wall, attempts, kept, limits_by_lane)

    def apply(self, cycle: Cycle | Reconciliation, report: CycleReport, now: ClockReading) -> None:
        if isinstance(cycle, Cycle):
            self._apply_cycle(cycle, report, now)
        self._in_sync, self._cycle_failed = True, False

    def _apply_cycle(self, cycle: Cycle, report: CycleReport, now: ClockReading) -> None:
        self._note_stored(cycle, report, now)
        polls = dict(cycle.polls)
        for acquired in report.acquired:
            pk = acquired.webhook_pk
            # A lane that is already in memory can be acquired again only if the database has lost
            # its owner and its claims. The copy in memory is then out of date.
            if pk in self._lanes:
                self._drop(self._lanes[pk], now)
            polls.pop(pk, None)
            if result := report.lanes.get(pk):
                lane = self._owned.add(acquired, now)
                lane.may_have_more = pk in self._signalled
                if self._signalled.get(pk):
                    self._owned.require_reload(lane)
                self._owned.update(lane, None, result, now)
        for pk, poll in polls.items():
            if result := report.lanes.get(pk):
                self._owned.update(self._lanes[pk], poll, result, now)
            else:
                self._drop(self._lanes[pk], now)
        for pk, revision in report.woken.items():
            if pk in self._lanes and pk not in report.lanes:
                self._note_woken(self._lanes[pk], revision, now)
        self._note_changes(report, now)
        self._ownership.note_report(cycle, report, now)
        self._permit.note_cycle(self._planned_at, cycle.check_changes)
        if cycle.check_changes:
            self._checked_at, self._erased_accounts = self._planned_at, report.erased_accounts

    def _note_changes(self, report: CycleReport, now: ClockReading) -> None:
        """Stops the lanes that an edit, a cancellation or a hold has affected."""
        if report.revisions is not None:
            for pk, lane in self._lanes.items():
                if lane.revision not in (None, report.revisions.get(pk)) and pk not in report.lanes:
                    self._owned.require_reload(lane)
                    self._owned.advance(lane, now)
        for lane in filter(None, map(self._lanes.get, report.cancelled)):
            self._force_reload(lane, now)  # This returns the lane's claims to the queue.
        for lane in filter(None, map(self._lanes.get, report.on_hold)):
            self._owned.recall(lane)
            self._owned.drain(lane, now)

    @property
    def _others_should_send(self) -> bool:
        """Whether this worker cannot send, and should leave its lanes to a worker that can."""
        census = self._lease.census
        return 0 < census.able_workers < census.workers and self.cannot_send is not None

    def _may_acquire(self, now: ClockReading) -> bool:
        return (
            not self._owned.stopping
            and self._lease.last_start(self._limits.timeout) > now.monotonic
        )

    def _note_stored(self, cycle: Cycle, report: CycleReport, now: ClockReading) -> None:
        """Tracks the results that the database has rejected.

        Each counts toward its lane's concurrency until it is stored. So if the database rejects all
        of a webhook's results, that webhook stops sending.
        """
        if not cycle.isolate:
            return
        rejected = {id(one.attempt) for one in report.rejected}
        for attempt in cycle.attempts:
            if lane := self._lanes.get(attempt.webhook_pk):
                key = (attempt.delivery_pk, attempt.claim_token)
                if id(attempt) in rejected:
                    lane.unstored.add(key)
                    if len(lane.unstored) >= lane.limits.concurrency:
                        self._outage.note_fault("the database is rejecting results", now)
                elif key in lane.unstored:
                    lane.unstored.remove(key)
                    self._owned.require_reload(lane)  # The result may have paused the webhook.
                self._owned.advance(lane, now)

    def _force_reload(self, lane: Lane, now: ClockReading) -> None:
        """Reloads the lane's webhook even if its revision has not changed."""
        lane.revision = UNKNOWN_REVISION
        self._owned.require_reload(lane)
        self._owned.advance(lane, now)

    def _note_woken(self, lane: Lane, revision: int, now: ClockReading) -> None:
        lane.may_have_more = True
        if lane.revision not in (None, revision):
            self._owned.require_reload(lane)
        self._owned.advance(lane, now)

    def _review(self, now: ClockReading) -> None:
        """Does the periodic work that needs no exact timing, with each check for changes."""
        self._outage.review(now)
        self._slots.review(now.monotonic)
        if self._others_should_send:
            self._owned.drain_lanes_in_backoff(now)
        self._owned.end_backoffs(self.cannot_send is not None, now)
        # Release lanes one by one, so that other nodes need not wait for the slowest attempt.
        if self._owned.stopping:
            draining = [lane for lane in self._lanes.values() if not lane.draining]
        else:
            draining = self._ownership.lanes_to_drain(self._lanes.values(), self._lease.census, now)
        for lane in draining:
            self._owned.drain(lane, now)
        self._owned.review(now)

    def _drop(self, lane: Lane, now: ClockReading) -> None:
        self._owned.drop(lane)
        if lane.draining:
            self._ownership.note_left(lane.pk, now)
        elif lane.may_have_more:
            self._ownership.note_woken([lane.pk])
