"""The shapes of request bodies and queries. The rules for their values are in the domain."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema

from hookwell.domain import names
from hookwell.domain.paging import DEFAULT_LIMIT, MAX_LIMIT, Paging
from hookwell.domain.records import DeliveryStatus, Scope
from hookwell.domain.urls import MAX_URL_LENGTH

ID_SCHEMA = {"anyOf": [{"type": "string", "pattern": f"^{names.ID_PATTERN}$"}, {"type": "integer"}]}


def _text_or_integer(value: object) -> str:
    if type(value) not in (str, int):
        raise ValueError("give a string or an integer")
    return str(value)


Id = Annotated[str, PlainValidator(_text_or_integer), WithJsonSchema(ID_SCHEMA)]
Instant = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
Url = Annotated[
    str,
    Field(
        description=f"Absolute https, at most {MAX_URL_LENGTH:,} characters, at a public address",
        examples=["https://example.com/hooks"],
    ),
]
Patterns = Annotated[
    list[str],
    Field(description="Exact types, and prefixes that end in *", examples=[["invoice.*"]]),
]
Headers = Annotated[dict[str, str], Field(description="Sent on every request; never shown again")]
NewSecret = Annotated[
    str | None, Field(description="16 to 255 printable ASCII characters; generated if left out")
]

# For a field that may be left out, but is never null.
_ABSENT: Any = None


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def given(self) -> Any:
        return self.model_dump(exclude_unset=True)


class AccountChanges(Body):
    name: str | None = None
    emails: list[str] = _ABSENT


class NewWebhook(Body):
    url: Url
    events: Patterns | None = None
    description: str | None = None
    headers: Headers | None = None
    secret: NewSecret = None


class WebhookChanges(Body):
    url: Url = _ABSENT
    events: Patterns = _ABSENT
    description: str | None = None
    headers: Headers = _ABSENT


class Rotation(Body):
    grace: str | None = Field(
        None,
        description="How long the old secret signs too; 0s ends all older ones",
        examples=["24h"],
    )
    secret: NewSecret = None


class NewToken(Body):
    scope: Scope
    account: Id | None = None
    name: str | None = None


class NewPortalLink(Body):
    read_only: bool = False
    actor: str | None = Field(None, description="Who will use it, for the webhooks' history")
    webhook: str | None = Field(None, description="The id of the webhook whose page to open")


class PageQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    cursor: str | None = Field(None, description="The next_cursor of the page before")
    limit: int = Field(DEFAULT_LIMIT, ge=1, description=f"More than {MAX_LIMIT} gives {MAX_LIMIT}")

    @property
    def paging(self) -> Paging:
        return Paging(self.cursor, self.limit)


class LogQuery(PageQuery):
    status: DeliveryStatus | None = None
    event: str | None = Field(None, description="An exact event type")
    since: Instant | None = Field(None, description="Created at or after")
    until: Instant | None = Field(None, description="Created before")
