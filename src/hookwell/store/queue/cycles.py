"""A turn: all that a worker has to tell and ask the database, in one transaction."""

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
from hookwell.store.jobs import cancellations
from hookwell.store.queue import claiming, holds, lanes, pending, results


def run_cycle(conn: Connection, cycle: Cycle, policy: Policy) -> CycleReport:
    owner, now = cycle.owner, cycle.now
    wait_for_exclusive(conn, Exclusive.CYCLE, owner)
    touched = [one.webhook_pk for some in (cycle.attempts, cycle.returned) for one in some]
    webhooks.lock(conn, [*touched, *cycle.polls])
    pending.put_back(conn, cycle.returned)
    record = results.record_isolating_errors if cycle.isolate else results.record
    pauses, rejected = record(conn, owner, cycle.attempts, policy, now)
    # Before the news: a cancellation that ends in between has by then changed the webhooks.
    cancelled = cancellations.lanes_of_worker(conn, owner) if cycle.check_changes else set()
    woken = lanes.collect_wakeups(conn, owner) if cycle.check_changes else {}
    # An erased account's lanes can be removed at once, and so leave no news.
    erased = accounts.erasures(conn) if cycle.check_changes else cycle.erased_accounts
    revisions = lanes.revisions(conn, owner) if erased != cycle.erased_accounts else None

    polls, acquired = dict(cycle.polls), []
    if cycle.lane_request:
        acquired = lanes.acquire(conn, owner, cycle.lane_request, now)
        polls |= {one.webhook_pk: _first_poll(one, cycle.lane_request, cycle) for one in acquired}
    # Locked before the survey, so that nothing is published between finding a lane empty and
    # releasing it. A lane that is being published to right now is left for another turn.
    locked = lanes.try_lock(conn, [pk for pk, poll in polls.items() if poll.release or poll.limits])
    snapshots = pending.snapshot_lanes(conn, owner, polls, now) if polls else {}
    found = claiming.claim_from_lanes(conn, cycle, polls, snapshots, policy)

    # What was learnt of an endpoint may be void if its webhook has changed since.
    current = [
        pk for pk in locked & found.keys() if polls[pk].revision in (None, found[pk].revision)
    ]
    limits_by_lane = {pk: limits for pk in current if (limits := polls[pk].limits)}
    lanes.save_limits(conn, owner, limits_by_lane)
    for pk in limits_by_lane:
        found[pk].saved = True

    idle = {pk for pk in current if polls[pk].release and not found[pk].claims}
    idle -= {one.attempt.webhook_pk for one in rejected}
    released = {pk: found.pop(pk).due_at for pk in idle}
    # The queue may show as taken what the worker does not have: what a publish is just handing
    # off, or after a failover, what it has long finished with.
    if forgotten := [pk for pk in idle if snapshots[pk].has_claims]:
        pending.put_back_all(conn, forgotten)
        released |= dict.fromkeys(forgotten, now)
    lanes.release(conn, owner, released, now)
    left_due = [pk for pk, due_at in released.items() if due_at == now]
    report = CycleReport(pauses, rejected, acquired, found, woken, left_due)
    if cycle.may_release or cycle.check_changes:
        report.first_due = lanes.first_due(conn)
    report.on_hold = {pk for pk in found if snapshots[pk].on_hold}
    report.cancelled, report.erased_accounts, report.revisions = cancelled, erased, revisions
    if cycle.check_changes:  # what was taken earlier may since have been held
        report.on_hold.update(holds.lanes_of_worker(conn, owner, now))
    return report


def check(conn: Connection, wanted: ChangeCheck) -> CycleReport:
    """Only reads. It covers every lane, as a turn may have collected news and not yet told it."""
    cancelled = cancellations.lanes_of_worker(conn, wanted.owner)  # first, as in a turn
    revisions = lanes.revisions(conn, wanted.owner)
    on_hold = set(holds.lanes_of_worker(conn, wanted.owner, wanted.now))
    return CycleReport(on_hold=on_hold, cancelled=cancelled, revisions=revisions)


def reconcile(conn: Connection, reconciliation: Reconciliation, policy: Policy) -> CycleReport:
    owner, now, in_flight = reconciliation.owner, reconciliation.now, reconciliation.in_flight
    wait_for_exclusive(conn, Exclusive.CYCLE, owner)  # the last turn may still be committing
    owned = lanes.owned_by(conn, owner)
    webhooks.lock(conn, [*owned, *(one.webhook_pk for one in reconciliation.attempts)])
    pauses, rejected = results.record_isolating_errors(
        conn, owner, reconciliation.attempts, policy, now
    )
    lanes.lock(conn, owned)  # first, as a publish may be taking from them
    pending.put_back_all(conn, owned, keep=in_flight)
    lanes.save_limits(conn, owner, reconciliation.limits_by_lane)
    lanes.free(conn, set(owned) - {claim.webhook_pk for claim in in_flight}, now)
    return CycleReport(pauses, rejected)


def _first_poll(lane: AcquiredLane, lane_request: LaneRequest, cycle: Cycle) -> LanePoll:
    if lane.limits.backpressure_rate and lane.limits.next_start_at > cycle.now + LONGEST_GAP:
        return LanePoll(lane.account_pk, want=0, revision=UNKNOWN_REVISION)
    want = min(lane.limits.concurrency, lane_request.want_each)
    # Varied, or a lane that is held for one poll at a time would always favour one line.
    return LanePoll(lane.account_pk, want, rotation=cycle.claim_token, release=True)
