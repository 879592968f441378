"""What becomes of a webhook if its attempts go on failing."""

from collections.abc import Sequence
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.notices import Outlook


class Waiting(NamedTuple):
    attempts: int  # without the extra ones
    due_at: int
    counts: bool  # toward a pause, should it fail for good


def outlook(
    policy: Policy, failures: int, oldest: Sequence[Waiting], now: int, *, there_are_more: bool
) -> Outlook:
    """The times are the earliest that the schedule allows: order, pace and Retry-After add to them.

    `failures` is how many deliveries count toward a pause already.
    """
    schedule = policy.retry_schedule
    ends = sorted(
        (max(one.due_at, now) + sum(schedule[one.attempts :]), one.counts) for one in oldest
    )
    retries_end_at = ends[0][0] if ends else None
    if not policy.pause_after:
        return Outlook(retries_end_at, None, None)
    needed = max(1, policy.pause_after - failures)
    counting = [end for end, counts in ends if counts]
    # An event that is published now would make up the number.
    of_a_new_event = None if there_are_more else now + sum(schedule)
    pause_at = counting[needed - 1] if len(counting) >= needed else of_a_new_event
    return Outlook(retries_end_at, needed, pause_at)
