"""The life of a delivery: what follows an attempt, and when it may be sent again."""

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
NO_STREAK = -1
MAX_EXTRA_ATTEMPTS = 20
EXPIRED_ERROR = "The delivery expired: it was overdue for longer than deliveries are kept."
ERASED_ERROR = "The event was erased."


@dataclass(frozen=True)
class Policy:
    retry_schedule: tuple[int, ...]
    pause_after: int
    pause_on_gone: bool
    inactive_error: str
    retention: int
    audit_retention: int

    def with_schedule(self, own: Sequence[int] | None) -> Self:
        return self if own is None else replace(self, retry_schedule=tuple(own))


class Attempt(msgspec.Struct, kw_only=True):
    delivery_id: str
    delivery_pk: int
    webhook_pk: int
    generation: int
    run: int
    claim_token: int
    number: int
    endpoint_key: EndpointKey
    started_at: int
    finished_at: int
    outcome: Outcome
    chain: str | None = None  # on an ordered webhook, with its event's place in it
    position: int | None = None
    waited: int | None = None  # since its event was accepted, if it is the very first attempt
    beside_a_success: bool = False  # another attempt to its webhook succeeded while it ran
    body: bytes | None = None  # unless it was the envelope; empty if the template made none
    templated: bool = False  # whether a template made that body, and not a format


class ResultValidity(Enum):
    """What happened to the delivery while its attempt was in flight."""

    CURRENT = auto()
    LATE = auto()  # the webhook got another URL, or this worker was given up for dead
    TAKEN_OVER = auto()  # as LATE, and another worker has taken the delivery
    HALTED = auto()  # a pause or deletion failed the delivery
    ERASED = auto()
    CANCELLED = auto()
    SUPERSEDED = auto()  # it was resent or replayed, or has had this attempt's result already


class WebhookHealth(NamedTuple):
    """A streak is the failed attempts between two successes. A webhook's streaks are numbered."""

    consecutive_failures: int = 0
    failing_since: int | None = None
    streak: int = 0

    def after_a_success(self) -> "WebhookHealth":
        return self if self.failing_since is None else WebhookHealth(streak=self.streak + 1)


class Extras(NamedTuple):
    """An extra attempt is made ahead of the retry schedule, and uses none of it up."""

    made: int = 0  # before this attempt
    scheduled_at: int | None = None  # if this attempt is extra: when the scheduled one is due

    def scheduled_among(self, attempts: int) -> int:
        """How many of these attempts, of which this one is the last, were scheduled ones."""
        return attempts - self.made - (self.scheduled_at is not None)


NO_EXTRAS = Extras()


class Decision(NamedTuple):
    status: DeliveryStatus
    last_error: str | None
    health: WebhookHealth
    retry_at: int | None = None
    pause: PauseReason | None = None
    streak: int | None = None  # for the delivery to keep until its next attempt


def judge(
    attempt: Attempt,
    validity: ResultValidity,
    health: WebhookHealth,
    policy: Policy,
    streak: int | None = None,
    extras: Extras = NO_EXTRAS,
) -> Decision | None:
    """What becomes of the delivery and its webhook. None means: log the attempt and no more.

    `streak` is the one in which this run of the delivery first failed, if it has.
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
    gone = current and policy.pause_on_gone and outcome.permanent
    if not gone and (retry_at := _retry_at(attempt, policy, extras)) is not None:
        return Decision("pending", outcome.error, health, retry_at=retry_at, streak=streak)
    if not current:
        return Decision("failed", outcome.error, health)

    # The failure counts toward a pause only if nothing succeeded since this delivery first failed.
    counts = streak == health.streak
    health = health._replace(consecutive_failures=health.consecutive_failures + counts)
    if gone:
        return Decision("failed", outcome.error, health, pause="gone")
    if counts and 0 < policy.pause_after <= health.consecutive_failures:
        return Decision("failed", outcome.error, health, pause="failures")
    return Decision("failed", outcome.error, health)


def _retry_at(attempt: Attempt, policy: Policy, extras: Extras) -> int | None:
    """When the next attempt is due after this one has failed. None if the schedule has run out."""
    asked = min(attempt.outcome.retry_after, MAX_RETRY_AFTER)
    if extras.scheduled_at is not None:
        return max(extras.scheduled_at, attempt.finished_at + asked if asked else 0)
    made = extras.scheduled_among(attempt.number)
    if made > len(policy.retry_schedule):
        return None
    return attempt.finished_at + max(policy.retry_schedule[made - 1], asked)


def attempts_left(policy: Policy, scheduled_made: int) -> int:
    """For a pending delivery, which has one left even if its schedule has been shortened."""
    return max(1, len(policy.retry_schedule) + 1 - scheduled_made)


def may_pause(attempt: Attempt, policy: Policy) -> bool:
    """Whether the attempt could pause a webhook that needs just one more failure.

    It assumes that none of the delivery's attempts were extra, which errs on the safe side.
    """
    nearly_paused = WebhookHealth(consecutive_failures=policy.pause_after)
    verdict = judge(attempt, ResultValidity.CURRENT, nearly_paused, policy)
    return bool(verdict and verdict.pause)


def waiting_for(
    webhook: Webhook,
    due_at: int,
    *,
    claimed: bool,
    behind: bool,
    on_hold: bool,
    cannot_send: bool,
    pushback: bool,
    now: int,
) -> Wait:
    """What keeps a pending delivery from having finished."""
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
    if pushback:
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
    """Raises `Conflict` if the webhook or an unfinished attempt rules out a resend or replay."""
    check_active(webhook)
    if delivery.next_attempt_at is None:
        return
    if delivery.in_flight:
        raise Conflict("The delivery is being sent right now, or is next in line.")
    if now <= delivery.next_attempt_at + STUCK_AFTER:
        raise Conflict(
            "The delivery is still pending. It can be sent again once it has finished, "
            "or is more than an hour overdue."
        )
