"""Decides how many deliveries a cycle claims from each lane and tier, and claims them.

Accounts get equal shares of the cycle's budget. Most lanes have only one event, so a second round
gives what they left over to the busy lanes.
"""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection

from hookwell.domain.delivery.cycles import (
    FEWEST_TO_CLAIM,
    Claim,
    Cycle,
    LanePoll,
    LaneResult,
)
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.tiers import NEW_TIER, share_out
from hookwell.store.admin import webhooks
from hookwell.store.dispatch import expiry
from hookwell.store.jobs import cancellations
from hookwell.store.queue import pending
from hookwell.store.queue.pending import LaneSnapshot, LaneTier

_Portions = dict[int, dict[int, int]]  # How many to claim, by webhook pk and tier.


def claim_from_lanes(
    conn: Connection,
    cycle: Cycle,
    polls: Mapping[int, LanePoll],
    snapshots: Mapping[int, LaneSnapshot],
    policy: Policy,
) -> dict[int, LaneResult]:
    expired_before = cycle.retention_time - policy.retention
    expiry.expire(conn, cycle.owner, snapshots, expired_before, cycle.now)
    claims, portions = _claim_within_budget(conn, cycle, polls, snapshots, expired_before)
    if claims and next(iter(snapshots.values())).cancelling:
        for pk in cancellations.cancel_among(conn, claims, cycle.now):
            del portions[pk]  # The lane must not look empty just because claims were cancelled.
    outdated = [
        pk
        for pk, snapshot in snapshots.items()
        if snapshot.revision != polls[pk].revision
        and (pk in claims or polls[pk].revision is not None)
    ]
    current = webhooks.load(conn, outdated) if outdated else {}
    return {
        pk: LaneResult(
            snapshot.revision,
            snapshot.failing_since,
            claims.get(pk, ()),
            _left_due(snapshot, portions.get(pk, {}), len(claims.get(pk, ())), cycle.now),
            current.get(pk),
            saved=False,
        )
        for pk, snapshot in snapshots.items()
    }


def _claim_within_budget(
    conn: Connection,
    cycle: Cycle,
    polls: Mapping[int, LanePoll],
    snapshots: Mapping[int, LaneSnapshot],
    earliest: int,
) -> tuple[dict[int, list[Claim]], _Portions]:
    """Returns the claims, and how many were asked for from each lane and tier."""

    def claim_due(portions: _Portions) -> dict[int, list[Claim]]:
        counts = {
            LaneTier(pk, snapshots[pk].generation, tier): count
            for pk, portion in portions.items()
            for tier, count in portion.items()
        }
        return pending.claim_due(conn, counts, cycle.claim_token, earliest, cycle.now)

    due = {pk: snapshot.due_tiers(cycle.now) for pk, snapshot in snapshots.items()}
    wants = {pk: polls[pk].want for pk in due if due[pk] and polls[pk].want}
    alone = len({polls[pk].account_pk for pk in wants}) == 1
    portions = _share(cycle.budget, wants, polls, due, alone)
    claims = claim_due(portions)
    unmet = {
        pk: wants[pk] - len(claimed)
        for pk, claimed in claims.items()
        if sum(portions[pk].values()) <= len(claimed) < wants[pk]
    }
    left = cycle.budget - sum(map(len, claims.values()))
    if unmet and left > cycle.budget // 2:  # Otherwise the cycle is long enough already.
        further = _share(left, unmet, polls, due, alone)
        for pk, claimed in claim_due(further).items():
            claims[pk] += claimed
        for pk, portion in further.items():
            portions[pk] = Counter(portions[pk]) + Counter(portion)
    return claims, portions


def _share(
    budget: int,
    wants: Mapping[int, int],
    polls: Mapping[int, LanePoll],
    due_tiers: Mapping[int, list[int]],
    alone: bool,
) -> _Portions:
    lanes_of = Counter(polls[pk].account_pk for pk in wants)
    # No account may fill a cycle that others could be waiting for. In each round, an account gets
    # half of the budget if it is alone, and otherwise at most a quarter.
    parts = 2 if alone else max(4, len(lanes_of))
    fewest = FEWEST_TO_CLAIM if budget > 0 else 1
    portions = {}
    for pk, want in wants.items():
        poll = polls[pk]
        share = max(fewest, budget // parts // lanes_of[poll.account_pk])
        shares = share_out(min(want, share), due_tiers[pk], poll.rotation)
        portions[pk] = {tier: _power_of_two(count) for tier, count in shares.items()}
    return portions


def _left_due(
    snapshot: LaneSnapshot, portion: Mapping[int, int], claimed: int, now: int
) -> int | None:
    """Returns when the lane next has work, judging by the snapshot from before the claims.

    The time is never in the past, so a lane that is released with a backlog goes behind the lanes
    that are already waiting.
    """
    if snapshot.on_hold:
        return NEVER
    # Only the tier of new events can be known to be empty. A retry tier may still contain
    # deliveries that are due later.
    drained = portion.keys() == {NEW_TIER} and 0 < claimed < portion[NEW_TIER]
    times = [due for tier, due in snapshot.first_due.items() if tier != NEW_TIER or not drained]
    return max(min(times), now) if times else None


def _power_of_two(count: int) -> int:
    """Rounds up. SQLite needs one statement for each distinct count, so this keeps them few."""
    return 1 << (count - 1).bit_length()
