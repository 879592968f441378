"""The arguments that the client accepts and the models that it returns.

Most models are generated from the server's OpenAPI document, and re-exported here. This module
adds the arguments that accept more than JSON does, such as a UUID for an id.

Models ignore unknown fields and keep statuses as plain strings, so the client can read the
responses of a newer server.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timezone
from typing import Generic, Literal, TypedDict, TypeVar
from uuid import UUID

from msgspec import Struct

from hookwell.client.generated_models import *  # noqa: F403
from hookwell.client.generated_models import Event, Format, HoldFields, WebhookFields

T = TypeVar("T")

Id = str | int | UUID
Time = datetime | str


class _RequiredEventFields(TypedDict):
    account: Id
    event: str
    data: object


class NewEvent(_RequiredEventFields, total=False):
    """One event for `publish_batch`."""

    id: Id | None
    occurred_at: Time | None
    ordering_key: Id | None
    tags: Sequence[str] | None
    traceparent: str | None


class _RequiredWebhookFields(TypedDict):
    account: Id
    url: str


class NewWebhook(_RequiredWebhookFields, WebhookFields, total=False):
    """One webhook for `create_webhooks`."""

    id: Id | None
    secret: str | None
    status: Literal["active", "paused"] | None
    pause_reason: Literal["manual", "gone", "failures"] | None
    older_secrets: Sequence[Mapping[str, str]] | None
    signing_key: str | None
    restore: bool


class AccountFields(TypedDict, total=False):
    """The fields that `put_account` accepts."""

    name: str | None
    emails: Sequence[str]
    dry_run: bool


class _AccountId(TypedDict):
    id: Id


class NewAccount(_AccountId, total=False):
    """One account for `put_accounts`."""

    name: str | None
    emails: Sequence[str]


class PreviewFields(TypedDict, total=False):
    """The event data and the unsaved options that `preview_webhook` can try."""

    data: object
    tags: Sequence[str | int]
    filter: str | None
    template: str | None
    format: Format


class OpenSelection(TypedDict, total=False):
    """A `Selection` without `since`, for the methods where `since` is a required argument."""

    account: Id
    webhook: Id
    event: str
    event_id: Id
    tag: str
    until: Time


class Selection(OpenSelection, total=False):
    """The conditions that an event must meet to be selected."""

    since: Time


class Page(Struct, Generic[T]):
    """One page of a list. `next_cursor` is None on the last page."""

    data: list[T]
    next_cursor: str | None


class FeedPage(Struct):
    """One page of an account's feed. Pass `next_cursor` as `after` to read the next page."""

    data: list[Event]
    next_cursor: str


class Hold(HoldFields):
    """A period during which deliveries wait. `account` is None for a hold on everything."""

    @property
    def has_begun(self) -> bool:
        # Comparing with `created_at` gives the right result even if the local clock is behind.
        return self.from_ <= max(self.created_at, datetime.now(timezone.utc))
