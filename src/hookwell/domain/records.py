"""The records that the store returns. A `pk` is a row's internal number, and an `id` is public.

`store/schema.py` explains the columns behind them.
"""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.endpoints.message import Rendering
from hookwell.domain.webhook.options import WebhookOptions

T = TypeVar("T")

WebhookStatus = Literal["active", "paused", "deleted"]
PauseReason = Literal["manual", "gone", "failures"]
DeliveryStatus = Literal["pending", "delivered", "failed", "cancelled"]
Scope = Literal["admin", "application", "support", "publish", "metrics", "account"]
# The values of a delivery's `waiting_for` in the API.
Wait = Literal[
    "answer",
    "hold",
    "retry",
    "earlier_event",
    "hookwell",
    "pushback",
    "recovery",
    "rate_limit",
    "turn",
]
LagReason = Literal[
    "slow_endpoint", "rate_limit", "pushback", "earlier_event", "recovery", "hookwell"
]
# The groups of webhooks on the console's overview.
Trouble = Literal["failing", "lagging", "paused", "paused_by_hand"]
# The values of `state` in the API's search for webhooks.
WebhookState = Literal["failing", "lagging", "paused", "held"]
Change = dict[str, Any]  # an entry of a webhook's history, as JSON


@dataclass(slots=True)
class Account:
    pk: int
    id: str
    name: str | None
    emails: list[str]
    created_at: int


@dataclass(slots=True)
class Webhook(WebhookOptions):
    pk: int
    id: str
    account_pk: int
    account: str
    credentials: str  # encrypted
    status: WebhookStatus
    pause_reason: PauseReason | None
    paused_at: int | None
    failing_since: int | None
    last_error: str | None  # the error of the latest failed attempt
    consecutive_failures: int
    lagging_since: int | None
    lag_reason: LagReason | None
    filter_error: str | None  # why the filter last failed on an event; that event was sent
    filter_failed_at: int | None
    public_key: str | None  # for Ed25519 signatures
    tls_expires_at: int | None  # when the client certificate or the CA expires
    bare_body: bool  # the body is the event's data without the envelope, as `wire` specifies
    queueing_recovery: bool  # a recovery is queueing old events in order, so nothing is sent yet
    outage_at: int | None  # when its latest outage began
    halted_at: int | None  # set until the deliveries that a pause failed are stored as failed
    generation: int  # raised by a pause or deletion
    revision: int  # raised by every change that a worker must notice
    created_at: int
    filtered_last_day: int = 0  # how many events its filter left out

    @property
    def rendering(self) -> Rendering:
        """How a delivery that is created now is rendered."""
        return Rendering.of(self)

    @property
    def endpoint_key(self) -> EndpointKey:
        return EndpointKey(self.url)


@dataclass(slots=True)
class HistoryEntry:
    pk: int
    at: int
    actor: str
    change: Change


@dataclass(slots=True)
class Delivery:
    pk: int
    id: str
    webhook_id: str
    event_pk: int
    event_id: str
    event: str
    status: DeliveryStatus
    attempts: int
    extra_attempts: int  # how many of `attempts` were made ahead of the retry schedule
    attempts_left: int  # on the retry schedule
    last_status_code: int | None
    last_error: str | None
    next_attempt_at: int | None
    in_flight: bool
    waiting_for: Wait | None
    on_hold: bool  # a hold covers the time of its next attempt
    delivered_at: int | None  # the time of its first success
    rendering: Rendering
    test: bool
    erased: bool
    generation: int  # the webhook's generation when the delivery was last queued
    created_at: int


@dataclass(slots=True)
class LoggedAttempt:
    attempt: int
    url: str
    started_at: int
    duration_ms: int
    status_code: int | None
    error: str | None
    response: str | None
    payload: str | None = None  # None if it equals the delivery's; empty if nothing was sent


@dataclass(slots=True)
class StoredEvent:
    pk: int
    account_pk: int
    account: str
    id: str
    type: str
    ordering_key: str | None
    occurred_at: int
    accepted_at: int
    newest_webhook_pk: int | None
    stamp: int
    cancelled: bool
    traceparent: str | None
    data: bytes
    tags: list[str] = field(default_factory=list)

    @property
    def erased(self) -> bool:
        return not self.data


@dataclass(slots=True)
class EventType:
    pk: int
    name: str
    description: str | None
    schema: str | None  # JSON
    example: str | None  # JSON
    created_at: int
    updated_at: int


@dataclass(slots=True)
class EventAtWebhook:
    """An event's delivery to one webhook, or the reason that it has none."""

    webhook_id: str
    url: str
    delivery_id: str | None = None
    status: DeliveryStatus | None = None
    delivered_at: int | None = None
    skipped: Literal["paused", "not_subscribed", "filtered"] | None = None
    webhook_is_deleted: bool = False


class CannotSend(NamedTuple):
    """A problem on Hookwell's side that prevents sending. Deliveries wait until it ends."""

    since: int
    reason: str


class OverdueErasure(NamedTuple):
    """Erased data that is still in the SQLite file after its deadline."""

    since: int  # when it was erased
    reason: str


@dataclass(slots=True)
class Token:
    pk: int
    id: str
    scope: Scope
    account: str | None
    name: str | None
    created_at: int
    expires_at: int | None
    last_used_at: int | None

    @property
    def actor(self) -> str:
        return f"token:{self.id}"

    def has_expired(self, now: int) -> bool:
        return self.expires_at is not None and self.expires_at <= now


@dataclass(slots=True)
class AuditEntry:
    pk: int
    at: int
    actor: str
    actor_name: str | None
    action: str
    account: str | None
    target: str | None
    details: dict[str, Any] | None
    page: str | None = None  # the console's path for the target, if the target still exists


@dataclass(slots=True)
class SignIn:
    """A portal link, or a sign-in to the portal or the console."""

    kind: Literal["link", "used_link", "portal", "console"]
    account: str | None
    actor: str
    read_only: bool
    webhook_id: str | None  # the page that a link opens
    expires_at: int
    # The credential whose end also ends this. None for a console sign-in with the admin key.
    opened_by: str | None
    token: Token | None = None  # the token that opened it, directly or through the console

    @property
    def who(self) -> tuple[str | None, str, bool, str | None]:
        """A key that is equal for sign-ins of one person with the same rights and credential."""
        return self.account, self.actor, self.read_only, self.opened_by


@dataclass(slots=True)
class Page(Generic[T]):
    items: list[T]
    next_cursor: str | None
