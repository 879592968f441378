"""What the API takes and gives.

Replies ignore unknown fields, and states are plain strings, so a newer server's still parse.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, timezone
from typing import Any, Generic, Literal, TypedDict, TypeVar
from uuid import UUID

import msgspec
from msgspec import Struct, field

T = TypeVar("T")

Id = str | int | UUID
Time = datetime | str
Scope = Literal["admin", "application", "support", "publish", "metrics", "account"]
Format = Literal["envelope", "cloudevents", "slack", "teams", "discord"]


class _EventBasics(TypedDict):
    account: Id
    event: str
    data: object


class NewEvent(_EventBasics, total=False):
    id: Id | None
    occurred_at: Time | None
    ordering_key: Id | None
    tags: Sequence[str] | None
    traceparent: str | None


class AccountFields(TypedDict, total=False):
    name: str | None
    emails: Sequence[str]
    dry_run: bool


class WebhookFields(TypedDict, total=False):
    events: Sequence[str]
    description: str | None
    headers: Mapping[str, str]
    max_in_flight: int
    rate_limit: float | None
    ordered: bool
    retry_schedule: Sequence[str] | None
    wire: Mapping[str, Any] | None
    filter: str | None
    template: str | None
    format: Format
    auth: Mapping[str, Any] | None
    tls: Mapping[str, Any] | None
    signature: Literal["hmac", "ed25519"]
    timeout: str | None


class WebhookChanges(WebhookFields, total=False):
    url: str


class PreviewFields(TypedDict, total=False):
    data: object
    tags: Sequence[str | int]
    filter: str | None
    template: str | None
    format: Format


class Page(Struct, Generic[T]):
    data: list[T]
    next_cursor: str | None


class Receipt(Struct):
    id: str
    deliveries: int
    duplicate: bool


class Event(Struct, kw_only=True):
    id: str
    account: str
    event: str
    ordering_key: str | None
    tags: list[str]
    erased: bool
    cancelled: bool = False  # an older server leaves it out
    occurred_at: datetime
    created_at: datetime
    raw_data: msgspec.Raw = msgspec.field(name="data")
    """The JSON as it was published, token for token."""

    @property
    def data(self) -> Any:
        return json.loads(bytes(self.raw_data))


class Outcome(Struct, omit_defaults=True):
    webhook_id: str
    delivery_id: str | None = None
    status: str | None = None
    skipped: str | None = None
    """Why the webhook has no delivery, such as paused or filtered."""


class EventDetail(Event, kw_only=True):
    outcomes: list[Outcome]
    traceparent: str | None = None


class FeedPage(Struct):
    data: list[Event]
    next_cursor: str


class EventType(Struct):
    name: str
    description: str | None
    raw_schema: msgspec.Raw = msgspec.field(name="schema")
    raw_example: msgspec.Raw = msgspec.field(name="example")
    """Both are the JSON as it was registered, token for token."""
    created_at: datetime
    updated_at: datetime

    @property
    def schema(self) -> Any:
        return json.loads(bytes(self.raw_schema))

    @property
    def example(self) -> Any:
        return json.loads(bytes(self.raw_example))


class Account(Struct):
    id: str
    name: str | None
    emails: list[str]
    created_at: datetime


class Webhook(Struct, kw_only=True):
    id: str
    account: str
    url: str
    description: str | None
    events: list[str]
    header_names: list[str]
    status: str
    pause_reason: str | None
    paused_at: datetime | None
    failing_since: datetime | None
    last_error: str | None
    consecutive_failures: int
    max_in_flight: int
    rate_limit: int | float | None
    ordered: bool
    retry_schedule: list[str] | None
    wire: dict[str, Any] | None
    created_at: datetime
    # An older server leaves out the rest.
    filter: str | None = None
    filter_error: str | None = None
    filter_failed_at: datetime | None = None
    filtered_last_day: int = 0
    template: str | None = None
    format: str = "envelope"
    auth: dict[str, str] | None = None
    tls: dict[str, str] | None = None
    tls_expires_at: datetime | None = None
    signature: str = "hmac"
    public_key: str | None = None
    timeout: str | None = None
    lagging_since: datetime | None = None
    lag_reason: str | None = None
    """slow_endpoint, rate_limit, pushback, earlier_event, recovery or hookwell."""


class CreatedWebhook(Webhook):
    secret: str


class WebhookSecrets(Struct):
    """Each is spelled as `create_webhook` takes it."""

    secret: str
    older_secrets: list[dict[str, str]]
    signing_key: str | None
    headers: dict[str, str]
    auth: dict[str, str] | None
    tls: dict[str, str] | None


class ExportedWebhook(Struct):
    webhook: Webhook
    secrets: WebhookSecrets


class HistoryEntry(Struct):
    at: datetime
    actor: str
    change: dict[str, Any]


class Ping(Struct):
    success: bool
    status_code: int | None
    duration_ms: int
    error: str | None
    response: str | None


class Preview(Struct):
    matches: bool
    body: str | None
    error: str | None
    event: str | None = None  # the type that was used
    warnings: list[str] = []


class Delivery(Struct, kw_only=True):
    id: str
    webhook_id: str
    event_id: str
    event: str
    status: str
    attempts: int
    attempts_left: int = 0
    """On its retry schedule, which extra attempts do not use up. 0 unless it is pending."""
    last_status_code: int | None
    last_error: str | None
    next_attempt_at: datetime | None
    waiting_for: str | None
    """answer, hold, retry, earlier_event, hookwell, pushback, recovery, rate_limit or turn."""
    on_hold: bool = False
    """Whether its next attempt is made only after a hold has ended."""
    delivered_at: datetime | None = None
    """The time of its first success, even if a resend has failed since."""
    created_at: datetime


class Attempt(Struct):
    attempt: int
    url: str
    started_at: datetime
    duration_ms: int
    status_code: int | None
    error: str | None
    response: str | None
    payload: str | None = None
    """What it sent: None for the delivery's own `payload`, and "" if its template failed."""


class DeliveryDetail(Delivery, kw_only=True):
    payload: str | None
    held_behind: str | None
    attempt_log: list[Attempt]


class Untried(Struct):
    """Why deliveries had no attempt in a recovery."""

    cancelled: int = 0
    erased: int = 0
    filtered: int = 0
    stopped: int = 0
    """The webhook was paused or deleted."""
    held_behind: int = 0
    """Still pending, behind an earlier event with the same ordering key that has failed."""
    other: int = 0


class Recovery(Struct):
    id: str | None
    status: str
    total: int
    done: int
    failed: int
    missed: int
    waiting: int
    earlier: int
    delivered: int | None = None
    failed_again: int | None = None
    exact: bool = True
    """False if counting ran out of time, and there are at least `total`."""
    untried: Untried = msgspec.field(default_factory=Untried)
    left_out: int = 0
    """How many more the `left_out_webhooks` lack, which stay paused."""
    left_out_webhooks: int = 0
    others_exact: bool = True
    """False if counting ran out of time, and `earlier` and `left_out` may be too low."""
    expired_until: datetime | None = None
    """Undelivered events that were accepted up to this time have passed RETENTION, and are gone."""
    filtered: int = 0
    """Of the total: events that the filter left out. Only those that meet it now are sent."""


class Token(Struct):
    id: str
    scope: str
    account: str | None
    name: str | None
    created_at: datetime
    expires_at: datetime | None
    last_used_at: datetime | None


class CreatedToken(Token):
    token: str


class AuditEntry(Struct):
    at: datetime
    actor: str
    actor_name: str | None
    action: str
    account: str | None
    target: str | None
    # An older server leaves out the rest.
    summary: str = ""
    details: dict[str, Any] = msgspec.field(default_factory=dict)
    link: str | None = None


class PortalLink(Struct):
    url: str
    expires_at: datetime


class About(Struct):
    brand: str
    version: str
    scope: str
    account: str | None
    max_webhooks: int


class OutboxStatus(Struct):
    reachable: bool
    waiting: int
    oldest_ms: int
    rejected: int
    fault: str | None = None
    """Why its rows cannot be read or removed."""


class OverdueErasure(Struct):
    """Erased data that is still in the SQLite file after its deadline."""

    since: datetime
    reason: str


class CannotSend(Struct):
    """A fault of Hookwell's own, for which deliveries wait."""

    since: datetime
    reason: str


class Status(Struct):
    backlog: int
    own_delay_ms: int
    endpoint_delay_ms: int
    failing_webhooks: int
    paused_webhooks: int
    succeeded_last_hour: int
    failed_last_hour: int
    workers: int
    outbox: OutboxStatus | None
    # An older server leaves out the rest.
    cannot_send: CannotSend | None = None
    lagging_webhooks: int = 0
    overdue_erasure: OverdueErasure | None = None


class RejectedRow(Struct):
    seq: int
    id: str | None
    account: str | None
    event: str | None
    reason: str
    rejected_at: datetime


class Health(Struct):
    status: str
    checks: dict[str, str]


class OpenSelection(TypedDict, total=False):
    """A selection without its start, for the calls that require one."""

    account: Id
    webhook: Id
    event: str
    event_id: Id
    tag: str
    until: Time


class Selection(OpenSelection, total=False):
    since: Time


class Cancellation(Struct):
    id: str | None
    status: str
    total: int
    exact: bool
    """False if counting ran out of time, and there are at least `total`."""
    done: int


class Hold(Struct):
    id: str
    account: str | None
    """None for a hold on everything."""
    webhook: str | None
    from_: datetime = field(name="from")
    until: datetime | None
    reason: str | None
    actor: str | None
    by_operator: bool
    created_at: datetime

    @property
    def has_begun(self) -> bool:
        # One that began when it was placed has begun even if this machine's clock is behind.
        return self.from_ <= max(self.created_at, datetime.now(timezone.utc))
