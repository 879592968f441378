"""When a webhook is lagging, and why."""

from typing import NamedTuple

from hookwell.domain.records import LagReason, Webhook
from hookwell.domain.times import MINUTE, SECOND

LAGGING_AFTER = 5 * MINUTE

_UNCLAIMED_AFTER = MINUTE


class Overdue(NamedTuple):
    """Since when a webhook's oldest delivery of each kind has been due, if that is too long."""

    ready: int | None  # a new event or a retry
    behind: int | None  # waits for an earlier event with its ordering key
    recovered: int | None

    @property
    def oldest(self) -> int:
        return min(filter(None, self))


class Flow(NamedTuple):
    """What is known of how fast a webhook's deliveries go out."""

    unclaimed_since: int | None  # it has had work since then, and no worker has taken it up
    limited_by_endpoint: bool  # by its answers or the webhook's limits, and not by the workers
    concurrency: int  # how many attempts may be open, which timeouts lower
    pushback: bool
    duration_ms: float | None  # the average of its latest attempts
    rate_limit: float | None
    max_in_flight: int
    ordered: bool


def lag_reason(late: Overdue, flow: Flow, *, own_outage: bool, now: int) -> LagReason:
    if late.ready is None and late.recovered is None:
        return "earlier_event"
    if own_outage or now - (flow.unclaimed_since or now) > _UNCLAIMED_AFTER:
        return "hookwell"
    if flow.pushback:
        return "pushback"
    if late.ready is None:
        return "recovery"
    if flow.rate_limit is not None:
        reachable = flow.concurrency * SECOND >= flow.rate_limit * (flow.duration_ms or 0)
        timed_out = flow.concurrency == 1 < flow.max_in_flight
        return "rate_limit" if reachable and not timed_out else "slow_endpoint"
    return "slow_endpoint" if flow.limited_by_endpoint or flow.ordered else "hookwell"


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
