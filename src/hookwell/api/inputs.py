"""The models of request bodies and queries. The rules for their values are in the domain."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    create_model,
)

from hookwell.domain import names
from hookwell.domain.endpoints.wire import Algorithm, BodyKind, Encoding, Key, Wire
from hookwell.domain.http.credentials import AuthType
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.paging import DEFAULT_LIMIT, MAX_LIMIT, Paging
from hookwell.domain.records import DeliveryStatus, PauseReason, Scope
from hookwell.domain.times import parse_instant
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.options import OPTIONS

# The examples in /docs share these, so that one finds what another has made.
EXAMPLE_ACCOUNT = "acme"
EXAMPLE_TYPE = "invoice.paid"
EXAMPLE_DATA = {"invoice": "inv_1001", "amount": 4200}
EXAMPLE_TAG = "user:42"

_LOST_PLUS = re.compile(r"\A([0-9-]{8,10}[Tt ][0-9:.,]+ ?) (?=[0-9])")


def _text_or_integer(value: object) -> str:
    if type(value) not in (str, int):
        raise ValueError("give a string or an integer")
    return str(value)


def _only_digits(value: object) -> object:
    if isinstance(value, str) and not is_whole_number(value):
        raise ValueError("give a whole number, in digits")
    return value


Count = Annotated[int, Field(ge=1), BeforeValidator(_only_digits)]
# An integer is taken for its digits. The schemas leave that out, as Go and Java have no unions.
Text = Annotated[str, PlainValidator(_text_or_integer), WithJsonSchema({"type": "string"})]
Id = Annotated[Text, WithJsonSchema({"type": "string", "pattern": f"^{names.ID_PATTERN}$"})]
Instant = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
NewSecret = Annotated[
    str | None,
    Field(description="16 to 255 printable ASCII characters, or from 1 with wire; else generated"),
]

# For a field that may be left out, but is never null.
_ABSENT: Any = None


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def given(self) -> Any:
        return self.model_dump(exclude_unset=True)


def example(**body: Any) -> ConfigDict:
    """What "Try it out" in /docs sends. Without one it makes up a value for every field."""
    return ConfigDict(json_schema_extra={"examples": [body]})


class AccountChanges(Body):
    model_config = example(name="Acme Inc.", emails=["ops@example.com"])

    name: str | None = None
    emails: list[str] = _ABSENT
    dry_run: bool = Field(False, description="Run every check, and store nothing")


class WireFormat(Body):
    """Templates know {id}, {event}, {event_id}, {timestamp}, {attempt}, {account}, {occurred_at}
    and {url}.
    """

    body: BodyKind = Wire.body
    signed: str = Field(Wire.signed, description="What is signed; also knows {body}")
    algorithm: Algorithm = Wire.algorithm
    encoding: Encoding = Wire.encoding
    headers: dict[str, str] = Field(
        {},
        description="Templates, which also know {signature}. They may set Content-Type, User-Agent",
        examples=[{"X-Acme-Signature": "sha256={signature}"}],
    )
    key: Key = Field(Wire.key, description="The secret's text, or what its base64 stands for")


class Authentication(Body):
    """For basic, a username and password. For oauth2, the rest."""

    type: AuthType
    username: str | None = None
    password: str | None = None
    token_url: str | None = None
    client_id: str | None = None
    client_secret: str | None = None
    scope: str | None = Field(None, description="Optional")
    audience: str | None = Field(None, description="Optional")
    parameters: str | None = Field(
        None, description="Optional. Up to 10 further form-encoded fields, such as resource=urn:x"
    )


class Certificates(Body):
    client_certificate: str | None = Field(None, description="Followed by its intermediates")
    client_key: str | None = Field(None, description="Without a passphrase")
    ca: str | None = Field(None, description="Trusted instead of the public authorities")


# The model for each option whose value is an object with members of its own.
OBJECT_MODELS: dict[str, type[Body]] = {
    "wire": WireFormat,
    "auth": Authentication,
    "tls": Certificates,
}


def _option_field(option: Option, *, creating: bool) -> Any:
    description = option.description
    if option.admin_only:
        description = "; ".join(
            filter(None, [description, "only for the scopes admin and application"])
        )
    examples = None if option.example is None else [option.example]
    documented = Field(description=description, examples=examples)
    given: Any = OBJECT_MODELS.get(option.name, option.type.given)
    if option.nullable:
        return Annotated[given | None, documented], None
    given = Annotated[given, documented]
    if creating and option.required:
        return given, ...
    if creating and isinstance(option.default, list | dict):
        return given | None, None  # many languages write an unset list or map as null
    return given, _ABSENT


def _options_model(name: str, *, creating: bool) -> type[Body]:
    fields = {one.name: _option_field(one, creating=creating) for one in OPTIONS.values()}
    return create_model(name, __base__=Body, **fields)


if TYPE_CHECKING:  # a type checker cannot follow `create_model`
    _NewOptions = Body
    _ChangedOptions = Body
else:
    _NewOptions = _options_model("NewOptions", creating=True)
    _ChangedOptions = _options_model("ChangedOptions", creating=False)


class WebhookChanges(_ChangedOptions):
    model_config = example(events=["invoice.*", "customer.created"])


class RetiringSecret(Body):
    secret: str
    expires_at: Instant = Field(description="When it stops signing")


class NewWebhook(_NewOptions):
    model_config = example(url=OPTIONS["url"].example, events=OPTIONS["events"].example)

    secret: NewSecret = None
    id: str | None = Field(None, description="A UUID. A repeat gives 200, and other fields 409")
    status: Literal["active", "paused"] | None = None
    pause_reason: PauseReason | None = Field(None, description="If paused; by default manual")
    older_secrets: list[RetiringSecret] | None = Field(
        None, description="Those that still sign, newest first; only for admin and application"
    )
    signing_key: str | None = Field(
        None, description="For ed25519, as an export gives it; only for admin and application"
    )
    restore: bool = Field(
        False,
        description="Accept a host without an address, an expired certificate and a short secret; "
        "only for admin and application",
    )
    dry_run: bool = Field(False, description="Run every check, answer 200 and store nothing")

    def options(self) -> dict[str, Any]:
        return self.model_dump(include=set(OPTIONS), exclude_none=True)


class Rotation(Body):
    model_config = example(grace="24h")

    grace: str | None = Field(
        None,
        description="How long the old secret signs too; 0s ends all older ones",
        examples=["24h"],
    )
    secret: NewSecret = None


class Erasure(Body):
    model_config = example(tag=EXAMPLE_TAG)

    tag: Text | None = None
    event_id: Id | None = None


class EventTypeFields(Body):
    model_config = example(
        description="An invoice was paid in full",
        schema={"type": "object", "properties": {"amount": {"type": "integer"}}},
        example=EXAMPLE_DATA,
    )

    description: str | None = None
    schema_: dict[str, Any] | bool | None = Field(
        None, alias="schema", description="A JSON Schema that the data of each event must meet"
    )
    example: Any = Field(None, description="An example of the data")
    dry_run: bool = Field(False, description="Run every check, and store nothing")


class NewToken(Body):
    model_config = example(scope="publish", name="Billing service")

    scope: Scope
    account: Id | None = Field(None, description="Needed for account, and limits publish")
    name: str | None = Field(None, description="Who or what will use it, for the audit log")
    expires_in: str | None = Field(None, description="By default never", examples=["90d"])


class NewPortalLink(Body):
    model_config = example(actor="ops@example.com")

    read_only: bool = Field(False, description="Always so for the scope support")
    actor: str | None = Field(None, description="Who will use it, for the webhooks' history")
    webhook: str | None = Field(None, description="The id of the webhook whose page to open")


class FeedQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    after: str | None = Field(None, description="A next_cursor, or now. By default the oldest kept")
    wait: str = Field("0s", description="How long to wait for an event, up to 30s")
    limit: Count = DEFAULT_LIMIT


class PageQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    cursor: str | None = Field(None, description="The next_cursor of the page before")
    limit: Count = Field(DEFAULT_LIMIT, description=f"More than {MAX_LIMIT} gives {MAX_LIMIT}")

    @property
    def paging(self) -> Paging:
        return Paging(self.cursor, self.limit)


class EventQuery(PageQuery):
    event: str | None = Field(None, description="An event type, or a prefix such as invoice.*")
    since: Instant | None = Field(None, description="Created at or after")
    until: Instant | None = Field(None, description="Created before")

    @property
    def filters(self) -> dict[str, Any]:
        span = {"since": instant(self.since, "since"), "until": instant(self.until, "until")}
        return {"event": self.event, **span}


class TagQuery(EventQuery):
    tag: str | None = Field(None, description="An exact tag")


class LogQuery(EventQuery):
    status: DeliveryStatus | None = None


class AuditQuery(PageQuery):
    actor: str | None = Field(None, description="As an entry gives it, or a token's name")
    account: str | None = None
    action: str | None = Field(None, description="An action, or a prefix such as webhook.*")
    target: str | None = Field(None, description="Only entries about this, such as a hold's id")
    since: Instant | None = Field(None, description="At or after")
    until: Instant | None = Field(None, description="Before")


def instant(text: str | None, field: str) -> int | None:
    if text is None:
        return None
    # In a query, the + of an offset arrives as a space unless the client escaped it.
    return parse_instant(_LOST_PLUS.sub(r"\1+", text), field)
