"""The rules of a delivery's life: what follows an attempt, and when it may be sent again.

These are pure functions. The store calls `judge` for each attempt, and writes down its decision.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

import msgspec

from hookwell.domain.delivery.timing import MAX_RETRY_AFTER
from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.errors import Conflict
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.records import Delivery, DeliveryStatus, PauseReason, Wait, Webhook
from hookwell.domain.times import HOUR

STUCK_AFTER = HOUR
# Stored as a delivery's streak if another attempt succeeded while its first failed attempt ran. No
# streak has this number, so the delivery's failure never counts toward a pause.
NO_STREAK = -1
MAX_EXTRA_ATTEMPTS = 20
EXPIRED_ERROR = "The delivery expired: it was overdue for longer than deliveries are kept."
ERASED_ERROR = "The event was erased."


@dataclass(frozen=True)
class Policy:
    """The settings that govern retries, pausing and retention. Durations are in milliseconds."""

    retry_schedule: tuple[int, ...]
    pause_after: int
    pause_on_gone: bool
    inactive_error: str
    retention: int
    audit_retention: int

    def with_schedule(self, own: Sequence[int] | None) -> Self:
        """Returns the policy with a webhook's own retry schedule, if the webhook has one."""
        return self if own is None else replace(self, retry_schedule=tuple(own))


class Attempt(msgspec.Struct, kw_only=True):
    """A finished attempt, on its way from the scheduler to the store."""

    delivery_id: str
    delivery_pk: int
    webhook_pk: int
    generation: int
    run: int  # numbers the delivery's series of attempts; a resend or replay starts a new series
    claim_token: int
    number: int
    endpoint_key: EndpointKey
    started_at: int
    finished_at: int
    outcome: Outcome
    chain: str | None = None  # the chain of its ordering key, if the webhook is ordered
    position: int | None = None  # its place in that chain, which is the event's pk
    waited: int | None = None  # for a delivery's first attempt, the time since the event arrived
    beside_a_success: bool = False  # another attempt to its webhook succeeded while it ran
    body: bytes | None = None  # None for the envelope; empty if the template failed
    templated: bool = False  # whether a template built that body, as opposed to a format


class ResultValidity(Enum):
    """What happened to the delivery while its attempt was in flight."""

    CURRENT = auto()
    LATE = auto()  # the webhook's endpoint changed, or this worker's lease expired
    TAKEN_OVER = auto()  # like LATE, and another worker has since claimed the delivery
    HALTED = auto()  # a pause or deletion failed the delivery
    ERASED = auto()
    CANCELLED = auto()
    SUPERSEDED = auto()  # the delivery was resent or replayed, or already has this result


class WebhookHealth(NamedTuple):
    """A webhook's recent failures, which decide when it is paused.

    A *streak* is the run of failed attempts between two successes. Streaks are numbered, so that a
    delivery can tell whether anything has succeeded since it first failed.
    """

    consecutive_failures: int = 0
    failing_since: int | None = None
    streak: int = 0

    def after_a_success(self) -> "WebhookHealth":
        return self if self.failing_since is None else WebhookHealth(streak=self.streak + 1)


class Extras(NamedTuple):
    """A delivery's extra attempts, which are made early and do not use up its retry schedule."""

    made: int = 0  # how many were made before this attempt
    scheduled_at: int | None = None  # if this attempt is extra, when the scheduled one is due

    def scheduled_among(self, attempts: int) -> int:
        """Returns how many attempts were scheduled ones, given the total including this one."""
        return attempts - self.made - (self.scheduled_at is not None)


NO_EXTRAS = Extras()


class Decision(NamedTuple):
    """The new state of a delivery and its webhook after an attempt."""

    status: DeliveryStatus
    last_error: str | None
    health: WebhookHealth
    retry_at: int | None = None
    pause: PauseReason | None = None
    streak: int | None = None  # stored on the delivery, and passed to `judge` for its next attempt


def judge(
    attempt: Attempt,
    validity: ResultValidity,
    health: WebhookHealth,
    policy: Policy,
    streak: int | None = None,
    extras: Extras = NO_EXTRAS,
) -> Decision | None:
    """Decides whether a delivery is delivered, retried or failed, and if its webhook is paused.

    Returns None if the attempt should only be logged. `streak` is the webhook's streak in which
    this run of the delivery first failed, or None if it has not failed before.
    """
    outcome = attempt.outcome
    if validity is ResultValidity.SUPERSEDED:
        return None
    # A late result says nothing about the webhook as it is now.
    current = validity is ResultValidity.CURRENT
    if outcome.error is None:
        return Decision("delivered", None, health.after_a_success() if current else health)
    if validity is ResultValidity.TAKEN_OVER:
        return None
    if validity is ResultValidity.HALTED:
        return Decision("failed", policy.inactive_error, health)
    if validity is ResultValidity.CANCELLED:
        return Decision("cancelled", outcome.error, health)
    if validity is ResultValidity.ERASED:
        return Decision("failed", ERASED_ERROR, health)
    if current and health.failing_since is None:
        health = health._replace(failing_since=attempt.started_at)
    if current and streak is None:
        streak = NO_STREAK if attempt.beside_a_success else health.streak
    permanent = current and policy.pause_on_gone and outcome.permanent
    if not permanent and (retry_at := _retry_at(attempt, policy, extras)) is not None:
        return Decision("pending", outcome.error, health, retry_at=retry_at, streak=streak)
    if not current:
        return Decision("failed", outcome.error, health)

    # The failure counts toward a pause only if nothing succeeded since this delivery first failed.
    counts_toward_pause = streak == health.streak
    health = health._replace(consecutive_failures=health.consecutive_failures + counts_toward_pause)
    if permanent:
        return Decision("failed", outcome.error, health, pause="gone")
    if counts_toward_pause and 0 < policy.pause_after <= health.consecutive_failures:
        return Decision("failed", outcome.error, health, pause="failures")
    return Decision("failed", outcome.error, health)


def _retry_at(attempt: Attempt, policy: Policy, extras: Extras) -> int | None:
    """Returns when the next attempt is due, or None if the retry schedule is used up."""
    requested_wait = min(attempt.outcome.retry_after, MAX_RETRY_AFTER)
    if extras.scheduled_at is not None:
        return max(
            extras.scheduled_at, attempt.finished_at + requested_wait if requested_wait else 0
        )
    made = extras.scheduled_among(attempt.number)
    if made > len(policy.retry_schedule):
        return None
    return attempt.finished_at + max(policy.retry_schedule[made - 1], requested_wait)


def attempts_left(policy: Policy, scheduled_made: int) -> int:
    """Returns how many scheduled attempts a pending delivery has left.

    That is at least one, even if its schedule was shortened.
    """
    return max(1, len(policy.retry_schedule) + 1 - scheduled_made)


def may_pause(attempt: Attempt, policy: Policy) -> bool:
    """Returns whether the attempt would pause a webhook that needs just one more failure.

    It ignores extra attempts, so it can return a false positive, but never a false negative.
    """
    one_failure_from_pause = WebhookHealth(consecutive_failures=policy.pause_after)
    decision = judge(attempt, ResultValidity.CURRENT, one_failure_from_pause, policy)
    return bool(decision and decision.pause)


def waiting_for(
    webhook: Webhook,
    due_at: int,
    *,
    claimed: bool,
    behind: bool,
    on_hold: bool,
    cannot_send: bool,
    backpressure: bool,
    now: int,
) -> Wait:
    """Returns why a pending delivery has not finished, as a value of the API's `waiting_for`."""
    if claimed:
        return "answer"
    if on_hold and (behind or due_at <= now):
        return "hold"
    if behind:
        return "earlier_event"
    if due_at > now:
        return "retry"
    if cannot_send:
        return "hookwell"
    if webhook.queueing_recovery:
        return "recovery"
    if backpressure:
        return "pushback"
    return "turn" if webhook.rate_limit is None else "rate_limit"


def check_active(webhook: Webhook) -> None:
    if webhook.status == "paused":
        raise Conflict("The webhook is paused. Resume it first.")
    if webhook.status == "deleted":
        raise Conflict("The webhook is deleted.")


def check_may_retry_now(delivery: Delivery) -> None:
    """Raises `Conflict` unless the delivery may have an extra attempt."""
    if delivery.waiting_for != "retry":
        raise Conflict("The delivery is not waiting for a retry.")
    if delivery.extra_attempts >= MAX_EXTRA_ATTEMPTS:
        raise Conflict(
            f"The delivery has had {MAX_EXTRA_ATTEMPTS} extra attempts, which is the limit. "
            "Its scheduled retries will still be made."
        )


def check_may_send_again(webhook: Webhook, delivery: Delivery, now: int) -> None:
    """Raises `Conflict` if the webhook is inactive, or the delivery is pending and not stuck."""
    check_active(webhook)
    if delivery.next_attempt_at is None:
        return
    if delivery.in_flight:
        raise Conflict("The delivery is being sent right now, or is about to be sent.")
    if now <= delivery.next_attempt_at + STUCK_AFTER:
        raise Conflict(
            "The delivery is still pending. It can be sent again once it has finished, "
            "or is more than an hour overdue."
        )
