"""The models of responses. Only the fields named here leave the server.

The class names, docstrings and descriptions are published in /docs and in generated clients.
"""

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
    """Encodes a response that contains `msgspec.Raw` JSON, which pydantic cannot pass through."""
    return Response(msgspec.json.encode(content), media_type="application/json")


class ErrorDetail(Shape):
    code: str
    message: str
    field: str | None = None


class ErrorReply(Shape):
    error: ErrorDetail


class Receipt(Shape):
    id: str
    deliveries: int = Field(
        description="How many webhooks get the event. For a duplicate, how many got the original"
    )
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
    last_error: str | None = Field(description="The error of the latest failed attempt")
    consecutive_failures: int
    lagging_since: Instant | None = Field(
        description="Set while a delivery that is not on hold has been due for over five minutes"
    )
    lag_reason: LagReason | None
    filter_error: str | None = Field(
        description="The filter's latest error. The event that caused it was sent"
    )
    filter_failed_at: Instant | None
    filtered_last_day: int = Field(description="How many events were filtered out in the last day")
    public_key: str | None = Field(description="The key (whpk_…) that verifies ed25519 signatures")
    tls_expires_at: Instant | None = Field(
        description="When the client certificate or the last CA expires, whichever is earlier"
    )
    created_at: Instant


class Secret(Shape):
    secret: str


class CreatedWebhook(Secret, Webhook):
    pass


class WebhookResult(Shape):
    """The result for one webhook of a batch. It has either `id` and `secret`, or `error`."""

    status: int = Field(description="The status that a request for only this webhook would get")
    id: str | None
    secret: str | None
    error: ErrorDetail | None


class OlderSecret(Secret):
    expires_at: Instant


class WebhookSecrets(Secret):
    """Each field has the format that is used to create a webhook."""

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
    attempts_left: int = Field(
        description="Remaining attempts in the retry schedule. 0 unless the delivery is pending"
    )
    last_status_code: int | None
    last_error: str | None
    next_attempt_at: Instant | None
    waiting_for: Wait | None
    on_hold: bool = Field(description="If true, the next attempt waits until a hold ends")
    delivered_at: Instant | None = Field(description="The time of the first successful attempt")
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
        description="The body that this attempt sent, if it differs from the delivery's "
        "`payload`. Empty if nothing was sent"
    )


class DeliveryDetail(Delivery):
    payload: str | None = Field(
        description="The exact body that was last sent. If none was, the body that would be "
        "sent. Null after an erasure"
    )
    attempt_log: list[Attempt]
    held_behind: str | None = Field(description="The earlier delivery that this one waits for")


class StoredEvent(Shape):
    id: str
    account: str
    event: str
    ordering_key: str | None
    tags: list[str]
    erased: bool = Field(description="If true, `data` is null")
    cancelled: bool = Field(description="If true, an admin cancelled the event for all webhooks")
    occurred_at: Instant
    created_at: Instant
    data: Any


class EventOutcome(Shape):
    """What happened to an event at one webhook.

    It has either `delivery_id` and `status`, or `skipped`.
    """

    webhook_id: str
    delivery_id: str | None = None
    status: DeliveryStatus | None = None
    skipped: Literal["paused", "not_subscribed", "filtered"] | None = None


class EventDetail(StoredEvent):
    outcomes: list[EventOutcome]
    traceparent: str | None = Field(description="Always null for a token with the scope `account`")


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
    matches: bool = Field(description="Whether the event matches the filter")
    body: str | None = Field(description="The exact request body. Null if the template fails")
    error: str | None
    event: str = Field(description="The type of the event that was used")
    warnings: list[str] = Field(
        description="Warnings about fields that no example or recent event has"
    )


class Token(Shape):
    id: str
    scope: Scope
    account: str | None
    name: str | None
    created_at: Instant
    expires_at: Instant | None
    last_used_at: Instant | None = Field(description="Can be up to a minute out of date")


class CreatedToken(Token):
    token: str


class AuditEntry(Shape):
    at: Instant
    actor: str
    actor_name: str | None = Field(description="The name of the actor's token")
    action: str
    account: str | None
    target: str | None
    summary: str = Field(description="A readable description of the action and its details")
    details: dict[str, Any] = Field(description="For example, a hold's reason or a token's name")
    link: str | None = Field(
        description="The URL of the target's page in the console, if the target still exists"
    )


class PortalLink(Shape):
    url: str
    expires_at: Instant


class Erased(Shape):
    erased: int = Field(description="How many events and outbox rows were erased")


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
    fault: str | None = Field(description="Why the outbox's rows cannot be read or removed")


class OverdueErasure(Shape):
    since: Instant = Field(description="When the data was erased")
    reason: str


class CannotSend(Shape):
    since: Instant
    reason: str


class Status(Shape):
    backlog: int
    own_delay_ms: int = Field(
        description="How long the oldest due delivery has waited for this service"
    )
    endpoint_delay_ms: int = Field(
        description="How long the oldest due delivery has waited for its endpoint"
    )
    failing_webhooks: int
    lagging_webhooks: int
    paused_webhooks: int
    succeeded_last_hour: int
    failed_last_hour: int
    workers: int
    outbox: OutboxStatus | None
    cannot_send: CannotSend | None = Field(
        description="Set while a problem on this server stops sending"
    )
    overdue_erasure: OverdueErasure | None = Field(
        description="Erased data that is still in the SQLite file after its deadline"
    )


class Health(Shape):
    status: Literal["ok", "failing"]
    checks: dict[str, Literal["ok", "failing"]]
