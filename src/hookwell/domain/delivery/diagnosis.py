"""When a webhook is lagging, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.notices import PauseForecast
from hookwell.domain.records import LagReason, Webhook
from hookwell.domain.times import MINUTE, SECOND

LAGGING_AFTER = 5 * MINUTE

_UNOWNED_AFTER = MINUTE


class Overdue(NamedTuple):
    """Since when a webhook's oldest delivery of each kind has been due, if that is too long."""

    ready: int | None  # a new event or a retry
    behind: int | None  # waits for an earlier event with its ordering key
    recovered: int | None

    @property
    def oldest(self) -> int:
        return min(filter(None, self))


class Throughput(NamedTuple):
    """What is known of how fast a webhook's deliveries go out."""

    unowned_since: int | None  # it has had work since then, and no worker has taken it up
    limited_by_endpoint: bool  # by its answers or the webhook's limits, and not by the workers
    concurrency: int  # how many attempts may be open, which timeouts lower
    backpressure: bool
    duration_ms: float | None  # the average of its latest attempts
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
        reachable = throughput.concurrency * SECOND >= throughput.rate_limit * (
            throughput.duration_ms or 0
        )
        timed_out = throughput.concurrency == 1 < throughput.max_in_flight
        return "rate_limit" if reachable and not timed_out else "slow_endpoint"
    return "slow_endpoint" if throughput.limited_by_endpoint or throughput.ordered else "hookwell"


def explain_lag(webhook: Webhook) -> str:
    """The reason and what to do about it, for the webhook's owner."""
    match webhook.lag_reason:
        case "slow_endpoint":
            limit = (
                "This webhook is ordered, so events with the same key go one at a time."
                if webhook.ordered
                else f"You can also allow more requests at once than {webhook.max_in_flight}."
            )
            return (
                "The endpoint answers too slowly for the number of events. "
                f"Have it answer first and do its work afterwards. {limit}"
            )
        case "rate_limit":
            return "There are more events than the webhook's rate limit allows. Raise or remove it."
        case "pushback":
            return (
                "The endpoint answers 429 or 503 to ask for fewer requests, so they are sent more "
                "slowly. Let it accept more, or subscribe to fewer events."
            )
        case "earlier_event":
            return (
                "This webhook is ordered, and events wait for an earlier one with the same key "
                "that has failed. They follow once it is delivered or runs out of retries."
            )
        case "recovery":
            return "A recovery is still sending older events."
    return "The delay is on our side. You do not need to do anything."


class PendingDelivery(NamedTuple):
    attempts: int  # without the extra ones
    due_at: int
    counts: bool  # toward a pause, should it fail for good


def forecast_pause(
    policy: Policy,
    failures: int,
    oldest: Sequence[PendingDelivery],
    now: int,
    *,
    there_are_more: bool,
) -> PauseForecast:
    """The times are the earliest that the schedule allows: order, pace and Retry-After add to them.

    `failures` is how many deliveries count toward a pause already.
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
    # An event that is published now would make up the number.
    of_a_new_event = None if there_are_more else now + sum(schedule)
    pause_at = counting[needed - 1] if len(counting) >= needed else of_a_new_event
    return PauseForecast(retries_end_at, needed, pause_at)
