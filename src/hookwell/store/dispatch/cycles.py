"""Runs a worker's transactions: the dispatch cycle, the read-only check and the reconciliation.

The scheduler plans each of them. `domain/delivery/cycles.py` describes the plans and the report.
"""

from sqlalchemy import Connection

from hookwell.domain.delivery.cycles import (
    UNKNOWN_REVISION,
    AcquiredLane,
    ChangeCheck,
    Cycle,
    CycleReport,
    LanePoll,
    LaneRequest,
    Reconciliation,
)
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.timing import LONGEST_GAP
from hookwell.store.admin import accounts, webhooks
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.dispatch import claiming, results
from hookwell.store.jobs import cancellations
from hookwell.store.queue import holds, lanes, pending


def run_cycle(conn: Connection, cycle: Cycle, policy: Policy) -> CycleReport:
    """Stores results, checks for changes, acquires lanes, claims, and releases idle lanes."""
    owner, now = cycle.owner, cycle.now
    wait_for_exclusive(conn, Exclusive.CYCLE, owner)
    touched = [one.webhook_pk for some in (cycle.attempts, cycle.returned) for one in some]
    webhooks.lock.defer(conn, [*touched, *cycle.polls])
    pending.put_back(conn, cycle.returned)
    record = results.record_isolating_errors if cycle.isolate else results.record
    pauses, rejected = record(conn, owner, cycle.attempts, policy, now)
    # Cancellations are read before wake-ups. A cancellation that ends between the two reads has by
    # then woken its lanes, so one of the reads sees it.
    cancelled = cancellations.lanes_of_worker(conn, owner) if cycle.check_changes else set()
    woken = lanes.collect_wakeups(conn, owner) if cycle.check_changes else {}
    # An erased account's lanes can be deleted at once, and then leave no wake-up.
    erased = accounts.erasures(conn) if cycle.check_changes else cycle.erased_accounts
    revisions = lanes.revisions(conn, owner) if erased != cycle.erased_accounts else None

    polls, acquired = dict(cycle.polls), []
    if cycle.lane_request:
        acquired = lanes.acquire(conn, owner, cycle.lane_request, now)
        polls |= {one.webhook_pk: _first_poll(one, cycle.lane_request, cycle) for one in acquired}
    # Lock before the snapshot, so that nothing is published between finding a lane empty and
    # releasing it. A lane that a publish has locked is left for a later cycle.
    locked = lanes.try_lock.defer(
        conn, [pk for pk, poll in polls.items() if poll.release or poll.limits]
    )
    first_due = lanes.first_due(conn) if cycle.may_release or cycle.check_changes else None
    snapshots = pending.snapshot_lanes(conn, owner, polls, now) if polls else {}
    found = claiming.claim_from_lanes(conn, cycle, polls, snapshots, policy)

    # What was learned about an endpoint may be wrong if its webhook has changed since.
    current = [
        pk for pk in locked() & found.keys() if polls[pk].revision in (None, found[pk].revision)
    ]
    limits_by_lane = {pk: limits for pk in current if (limits := polls[pk].limits)}
    lanes.save_limits(conn, owner, limits_by_lane)
    for pk in limits_by_lane:
        found[pk].saved = True

    idle = {pk for pk in current if polls[pk].release and not found[pk].claims}
    idle -= {one.attempt.webhook_pk for one in rejected}
    released = {pk: found.pop(pk).due_at for pk in idle}
    # The queue may show claims that the worker does not have. A publish may be handing them off
    # right now, or a failover may have restored claims that finished long ago.
    if forgotten := [pk for pk in idle if snapshots[pk].has_claims]:
        pending.put_back_all(conn, forgotten)
        released |= dict.fromkeys(forgotten, now)
    lanes.release(conn, owner, released, now)
    left_due = [pk for pk, due_at in released.items() if due_at == now]
    report = CycleReport(pauses, rejected, acquired, found, woken, left_due)
    if first_due:
        report.first_due = min([first_due(), *(at for at in released.values() if at is not None)])
    report.on_hold = {pk for pk in found if snapshots[pk].on_hold}
    report.cancelled, report.erased_accounts, report.revisions = cancelled, erased, revisions
    if cycle.check_changes:  # A new hold may also cover lanes that this cycle did not poll.
        report.on_hold.update(holds.lanes_of_worker(conn, owner, now))
    return report


def check(conn: Connection, wanted: ChangeCheck) -> CycleReport:
    """Reads what has changed in the worker's lanes, without writing.

    It reads the revision of every lane, because a running cycle may have cleared a wake-up that the
    scheduler has not heard of yet.
    """
    cancelled = cancellations.lanes_of_worker(conn, wanted.owner)  # First, as in `run_cycle`.
    revisions = lanes.revisions(conn, wanted.owner)
    on_hold = set(holds.lanes_of_worker(conn, wanted.owner, wanted.now))
    return CycleReport(on_hold=on_hold, cancelled=cancelled, revisions=revisions)


def reconcile(conn: Connection, reconciliation: Reconciliation, policy: Policy) -> CycleReport:
    """Stores the results, and frees every claim and lane that has no attempt in flight."""
    owner, now, in_flight = reconciliation.owner, reconciliation.now, reconciliation.in_flight
    wait_for_exclusive(conn, Exclusive.CYCLE, owner)  # The last cycle may still be committing.
    owned = lanes.owned_by(conn, owner)
    webhooks.lock(conn, [*owned, *(one.webhook_pk for one in reconciliation.attempts)])
    pauses, rejected = results.record_isolating_errors(
        conn, owner, reconciliation.attempts, policy, now
    )
    lanes.lock(conn, owned)  # Lock first, because a publish may be claiming from these lanes.
    pending.put_back_all(conn, owned, keep=in_flight)
    lanes.save_limits(conn, owner, reconciliation.limits_by_lane)
    lanes.free(conn, set(owned) - {claim.webhook_pk for claim in in_flight}, now)
    return CycleReport(pauses, rejected)


def _first_poll(lane: AcquiredLane, lane_request: LaneRequest, cycle: Cycle) -> LanePoll:
    """Returns the poll for a new lane. It claims nothing if backpressure has stopped the lane."""
    if lane.limits.backpressure_rate and lane.limits.next_start_at > cycle.now + LONGEST_GAP:
        return LanePoll(lane.account_pk, want=0, revision=UNKNOWN_REVISION)
    want = min(lane.limits.concurrency, lane_request.want_each)
    # The rotation varies. Otherwise a lane that is released after each poll would always favour the
    # same tier.
    return LanePoll(lane.account_pk, want, rotation=cycle.claim_token, release=True)
