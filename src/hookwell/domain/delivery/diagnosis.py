"""Explains a webhook's trouble to its owner: why it is lagging, and when it will be paused."""

from collections.abc import Sequence
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.notices import PauseForecast
from hookwell.domain.records import LagReason, Webhook
from hookwell.domain.times import MINUTE, SECOND

LAGGING_AFTER = 5 * MINUTE

_UNOWNED_AFTER = MINUTE


class Overdue(NamedTuple):
    """The due time of a webhook's oldest delivery of each kind, or None if it is not overdue."""

    ready: int | None  # A new event or a retry.
    behind: int | None  # A delivery that waits for an earlier event with the same ordering key.
    recovered: int | None

    @property
    def oldest(self) -> int:
        return min(filter(None, self))


class Throughput(NamedTuple):
    """What is known about how fast a webhook's deliveries are sent."""

    unowned_since: int | None  # Since when its lane has been due without a worker acquiring it.
    # Limited by its responses or the webhook's limits, and not by workers.
    limited_by_endpoint: bool
    concurrency: int  # How many attempts may be open. Timeouts lower this.
    backpressure: bool
    duration_ms: float | None  # The average duration of its latest attempts.
    rate_limit: float | None
    max_in_flight: int
    ordered: bool


def lag_reason(late: Overdue, throughput: Throughput, *, own_outage: bool, now: int) -> LagReason:
    if late.ready is None and late.recovered is None:
        return "earlier_event"
    if own_outage or now - (throughput.unowned_since or now) > _UNOWNED_AFTER:
        return "hookwell"
    if throughput.backpressure:
        return "pushback"
    if late.ready is None:
        return "recovery"
    if throughput.rate_limit is not None:
        duration = throughput.duration_ms or 0
        reachable = throughput.concurrency * SECOND >= throughput.rate_limit * duration
        timed_out = throughput.concurrency == 1 < throughput.max_in_flight
        return "rate_limit" if reachable and not timed_out else "slow_endpoint"
    return "slow_endpoint" if throughput.limited_by_endpoint or throughput.ordered else "hookwell"


def explain_lag(webhook: Webhook) -> str:
    """Returns the reason for the lag and what to do about it, for the webhook's owner."""
    match webhook.lag_reason:
        case "slow_endpoint":
            limit = (
                "This webhook is ordered, so events with the same key are sent one at a time."
                if webhook.ordered
                else f"You can also allow more than {webhook.max_in_flight} requests at once."
            )
            return (
                "The endpoint responds too slowly for the number of events. "
                f"Make it respond first and do its work afterwards. {limit}"
            )
        case "rate_limit":
            return "There are more events than the webhook's rate limit allows. Raise or remove it."
        case "pushback":
            return (
                "The endpoint responds with 429 or 503 to ask for fewer requests, so they are sent "
                "more slowly. Let it accept more requests, or subscribe to fewer events."
            )
        case "earlier_event":
            return (
                "This webhook is ordered, and events are waiting for a failed event with the same "
                "key. They are sent after that event is delivered or runs out of retries."
            )
        case "recovery":
            return "A recovery is still sending older events."
    return "The delay is on our side. You do not need to do anything."


class PendingDelivery(NamedTuple):
    attempts: int  # Extra attempts are not included.
    due_at: int
    counts: bool  # Whether it counts toward a pause if it runs out of retries.


def forecast_pause(
    policy: Policy,
    failures: int,
    oldest: Sequence[PendingDelivery],
    now: int,
    *,
    there_are_more: bool,
) -> PauseForecast:
    """Predicts when retries run out and when the webhook is paused, if attempts keep failing.

    The times are the earliest that the schedule allows. Ordering, rate limits and Retry-After can
    make them later. `failures` is the number of deliveries that already count toward a pause.
    """
    schedule = policy.retry_schedule
    ends = sorted(
        (max(one.due_at, now) + sum(schedule[one.attempts :]), one.counts) for one in oldest
    )
    retries_end_at = ends[0][0] if ends else None
    if not policy.pause_after:
        return PauseForecast(retries_end_at, None, None)
    needed = max(1, policy.pause_after - failures)
    counting = [end for end, counts in ends if counts]
    # If too few deliveries are pending, assume that new events are published now.
    of_a_new_event = None if there_are_more else now + sum(schedule)
    pause_at = counting[needed - 1] if len(counting) >= needed else of_a_new_event
    return PauseForecast(retries_end_at, needed, pause_at)
