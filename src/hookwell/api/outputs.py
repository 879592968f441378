"""The models of replies. Only the fields named here leave the server."""

from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar

import msgspec
from fastapi import Response
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    Json,
    PlainSerializer,
    TypeAdapter,
    WithJsonSchema,
    create_model,
)

from hookwell.domain.records import DeliveryStatus, LagReason, Page, PauseReason, Scope, Wait
from hookwell.domain.times import format_instant
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.options import OPTIONS

T = TypeVar("T")

Instant = Annotated[
    int, PlainSerializer(format_instant), WithJsonSchema({"type": "string", "format": "date-time"})
]


class Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Reply(Shape, Generic[T]):
    data: T


class ListReply(Shape, Generic[T]):
    data: list[T]
    next_cursor: str | None


def reply(data: object) -> dict[str, Any]:
    return {"data": data}


def list_reply(page: Page[Any]) -> dict[str, Any]:
    return {"data": page.items, "next_cursor": page.next_cursor}


def json_response(content: object) -> Response:
    """For a reply that holds `msgspec.Raw` JSON, which pydantic cannot pass on as it is."""
    return Response(msgspec.json.encode(content), media_type="application/json")


class ErrorDetail(Shape):
    code: str
    message: str
    field: str | None = None


class ErrorReply(Shape):
    error: ErrorDetail


class Receipt(Shape):
    id: str
    deliveries: int = Field(description="How many webhooks get the event, or got the original")
    duplicate: bool


class Account(Shape):
    id: str
    name: str | None
    emails: list[str]
    created_at: Instant


class _WebhookIds(Shape):
    id: str
    account: str


def _option_field(option: Option) -> Any:
    shown: Any = option.secret.public if option.secret else option.type.given
    if not is_dataclass(shown):
        schema = WithJsonSchema(TypeAdapter(shown).json_schema())
        shown = Annotated[option.stored, PlainSerializer(option.show), schema]
    return shown | None if option.nullable else shown


if TYPE_CHECKING:  # a type checker cannot follow `create_model`
    _WebhookOptions = _WebhookIds
else:
    _WebhookOptions = create_model(
        "WebhookOptions",
        __base__=_WebhookIds,
        **{option.attribute: _option_field(option) for option in OPTIONS.values()},
    )


class Webhook(_WebhookOptions):
    status: Literal["active", "paused"]
    pause_reason: PauseReason | None
    paused_at: Instant | None
    failing_since: Instant | None
    last_error: str | None = Field(description="Of its latest failed attempt")
    consecutive_failures: int
    lagging_since: Instant | None = Field(
        description="Set while a delivery that is not on hold has been due for over five minutes"
    )
    lag_reason: LagReason | None
    filter_error: str | None = Field(description="Why the filter last failed, and let an event by")
    filter_failed_at: Instant | None
    filtered_last_day: int = Field(
        description="How many events its filter left out in the last day"
    )
    public_key: str | None = Field(description="With the signature ed25519, as whpk_…")
    tls_expires_at: Instant | None = Field(
        description="When its client certificate or its last authority expires, whichever is first"
    )
    created_at: Instant


class Secret(Shape):
    secret: str


class CreatedWebhook(Secret, Webhook):
    pass


class OlderSecret(Secret):
    expires_at: Instant


class WebhookSecrets(Secret):
    """Each is spelled as creating a webhook takes it."""

    older_secrets: list[OlderSecret]
    signing_key: str | None
    headers: dict[str, str]
    auth: dict[str, str] | None
    tls: dict[str, str] | None


class ExportedWebhook(Shape):
    webhook: Webhook
    secrets: WebhookSecrets


class HistoryEntry(Shape):
    at: Instant
    actor: str
    change: dict[str, Any]


class Delivery(Shape):
    id: str
    webhook_id: str
    event_id: str
    event: str
    status: DeliveryStatus
    attempts: int
    attempts_left: int = Field(description="On its retry schedule; 0 unless it is pending")
    last_status_code: int | None
    last_error: str | None
    next_attempt_at: Instant | None
    waiting_for: Wait | None
    on_hold: bool = Field(description="If so, its next attempt is made only after a hold has ended")
    delivered_at: Instant | None = Field(description="The time of its first success")
    created_at: Instant


class Attempt(Shape):
    attempt: int
    url: str
    started_at: Instant
    duration_ms: int
    status_code: int | None
    error: str | None
    response: str | None
    payload: str | None = Field(
        description="What it sent, unless that is the delivery's payload; empty if nothing"
    )


class DeliveryDetail(Delivery):
    payload: str | None = Field(
        description="The exact body that was last sent, or else would be; null once erased"
    )
    attempt_log: list[Attempt]
    held_behind: str | None = Field(description="The earlier delivery that it waits for")


class StoredEvent(Shape):
    id: str
    account: str
    event: str
    ordering_key: str | None
    tags: list[str]
    erased: bool = Field(description="If so, the data is null")
    cancelled: bool = Field(description="An admin has cancelled it for all webhooks")
    occurred_at: Instant
    created_at: Instant
    data: Any


class Outcome(Shape):
    """It has either a delivery_id and a status, or skipped."""

    webhook_id: str
    delivery_id: str | None = None
    status: DeliveryStatus | None = None
    skipped: Literal["paused", "not_subscribed", "filtered"] | None = None


class EventDetail(StoredEvent):
    outcomes: list[Outcome]
    traceparent: str | None = Field(description="Always null for an account's own token")


class FeedReply(Shape):
    data: list[StoredEvent]
    next_cursor: str


class Requeued(Shape):
    requeued: bool


class Ping(Shape):
    success: bool
    status_code: int | None
    duration_ms: int
    error: str | None
    response: str | None


class Preview(Shape):
    matches: bool = Field(description="Whether the filter lets the event through")
    body: str | None = Field(description="The exact body; null if the template fails")
    error: str | None
    event: str = Field(description="The type of the event that was used")
    warnings: list[str] = Field(description="On fields that no example or recent event has")


class Token(Shape):
    id: str
    scope: Scope
    account: str | None
    name: str | None
    created_at: Instant
    expires_at: Instant | None
    last_used_at: Instant | None = Field(description="Up to a minute behind")


class CreatedToken(Token):
    token: str


class AuditEntry(Shape):
    at: Instant
    actor: str
    actor_name: str | None = Field(description="The name of the actor's token")
    action: str
    account: str | None
    target: str | None
    summary: str = Field(description="What was done, in words, with its details")
    details: dict[str, Any] = Field(description="Such as a hold's reason, or a token's name")
    link: str | None = Field(description="To the console's page of its target, while that exists")


class PortalLink(Shape):
    url: str
    expires_at: Instant


class Erased(Shape):
    erased: int = Field(description="How many events, and rows of the outbox")


class EventType(Shape):
    name: str
    description: str | None
    schema_: Json[Any] | None = Field(alias="schema")
    example: Json[Any] | None
    created_at: Instant
    updated_at: Instant


class Rejection(Shape):
    seq: int = Field(validation_alias="pk")
    id: str | None
    account: str | None
    event: str | None
    reason: str
    rejected_at: Instant


class About(Shape):
    brand: str
    version: str
    scope: Scope
    account: str | None
    max_webhooks: int


class OutboxStatus(Shape):
    reachable: bool
    waiting: int
    oldest_ms: int
    rejected: int
    fault: str | None = Field(description="Why its rows cannot be read or removed")


class OverdueErasure(Shape):
    since: Instant = Field(description="When the data was erased")
    reason: str


class CannotSend(Shape):
    since: Instant
    reason: str


class Status(Shape):
    backlog: int
    own_delay_ms: int = Field(description="Of the oldest due delivery that waits for this service")
    endpoint_delay_ms: int = Field(description="Of the oldest that waits for its endpoint")
    failing_webhooks: int
    lagging_webhooks: int
    paused_webhooks: int
    succeeded_last_hour: int
    failed_last_hour: int
    workers: int
    outbox: OutboxStatus | None
    cannot_send: CannotSend | None = Field(description="A fault here, for which deliveries wait")
    overdue_erasure: OverdueErasure | None = Field(
        description="Erased data that is still in the SQLite file after its deadline"
    )


class Health(Shape):
    status: Literal["ok", "failing"]
    checks: dict[str, Literal["ok", "failing"]]
