"""The models of request bodies and queries. `domain/` has the rules for their values.

The descriptions and the models' docstrings are published in /docs and in the TypeScript types.
"""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SkipValidation,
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

# The examples in /docs share these values, so one request finds what another has created.
EXAMPLE_ACCOUNT = "acme"
EXAMPLE_TYPE = "invoice.paid"
EXAMPLE_DATA = {"invoice": "inv_1001", "amount": 4200}
EXAMPLE_TAG = "user:42"

MAX_BATCH_ITEMS = 100  # of accounts or webhooks

_OPERATORS_ONLY = "Needs the scope `admin` or `application`"
_LOST_PLUS = re.compile(r"\A([0-9-]{8,10}[Tt ][0-9:.,]+ ?) (?=[0-9])")


def _text_or_integer(value: object) -> str:
    if type(value) not in (str, int):
        raise ValueError("give a string or an integer")
    return str(value)


def _only_digits(value: object) -> object:
    if isinstance(value, str) and not is_whole_number(value):
        raise ValueError("give a whole number, using only digits")
    return value


Count = Annotated[int, Field(ge=1), BeforeValidator(_only_digits)]
# An integer is accepted and converted to a string. The schema does not say so, because Go and Java
# have no union types.
Text = Annotated[str, PlainValidator(_text_or_integer), WithJsonSchema({"type": "string"})]
Id = Annotated[Text, WithJsonSchema({"type": "string", "pattern": f"^{names.ID_PATTERN}$"})]
Instant = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
NewSecret = Annotated[
    str | None,
    Field(
        description="The signing secret: 16 to 255 printable ASCII characters, or 1 to 255 "
        "with `wire`. By default one is generated"
    ),
]

# The default of a field that may be omitted but cannot be null.
_ABSENT: Any = None


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def given(self) -> Any:
        return self.model_dump(exclude_unset=True)


def example(**body: Any) -> ConfigDict:
    """Sets the body that "Try it out" in /docs sends, in place of made-up values."""
    return ConfigDict(json_schema_extra={"examples": [body]})


class AccountDetails(Body):
    name: str | None = None
    emails: list[str] = _ABSENT


class AccountChanges(AccountDetails):
    model_config = example(name="Acme Inc.", emails=["ops@example.com"])

    dry_run: bool = Field(False, description="Validate the request, and store nothing")


class BatchAccount(AccountDetails):
    id: Text


class AccountBatch(Body):
    model_config = example(accounts=[{"id": EXAMPLE_ACCOUNT, "name": "Acme Inc."}])

    # The route validates each item, so that an error can name its position.
    accounts: list[SkipValidation[BatchAccount]] = Field(max_length=MAX_BATCH_ITEMS)
    dry_run: bool = Field(False, description="Validate the accounts, and store nothing")


class WireFormat(Body):
    """A custom format for requests and signatures.

    Its templates can use {id}, {event}, {event_id}, {timestamp}, {attempt}, {account},
    {occurred_at} and {url}.
    """

    body: BodyKind = Wire.body
    signed: str = Field(
        Wire.signed, description="The template of the text to sign. It can also use {body}"
    )
    algorithm: Algorithm = Wire.algorithm
    encoding: Encoding = Wire.encoding
    headers: dict[str, str] = Field(
        {},
        description="A template for each header. They can also use {signature}, "
        "and can replace Content-Type and User-Agent",
        examples=[{"X-Acme-Signature": "sha256={signature}"}],
    )
    key: Key = Field(
        Wire.key, description="Whether the signing key is the secret's text or its decoded base64"
    )


class Authentication(Body):
    """The type `basic` uses `username` and `password`. The type `oauth2` uses the other fields."""

    type: AuthType
    username: str | None = None
    password: str | None = None
    token_url: str | None = None
    client_id: str | None = None
    client_secret: str | None = None
    scope: str | None = Field(None, description="Optional")
    audience: str | None = Field(None, description="Optional")
    parameters: str | None = Field(
        None, description="Optional. Up to 10 more form-encoded fields, such as resource=urn:x"
    )


class Certificates(Body):
    client_certificate: str | None = Field(
        None, description="In PEM format, followed by its intermediate certificates"
    )
    client_key: str | None = Field(None, description="In PEM format, without a passphrase")
    ca: str | None = Field(None, description="CA certificates to trust instead of the public CAs")


# The model of each option whose value is an object with named fields.
OBJECT_MODELS: dict[str, type[Body]] = {
    "wire": WireFormat,
    "auth": Authentication,
    "tls": Certificates,
}


def _option_field(option: Option, *, creating: bool) -> Any:
    description = option.description
    if option.admin_only:
        description = ". ".join(filter(None, [description, _OPERATORS_ONLY]))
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
    expires_at: Instant = Field(description="When this secret stops signing")


class NewWebhookFields(_NewOptions):
    secret: NewSecret = None
    id: str | None = Field(
        None,
        description="A UUID of your choice. Repeating the request returns 200. "
        "Using the same id with different fields returns 409",
    )
    status: Literal["active", "paused"] | None = None
    pause_reason: PauseReason | None = Field(
        None, description="Used if `status` is paused. By default it is manual"
    )
    older_secrets: list[RetiringSecret] | None = Field(
        None, description=f"Earlier secrets that still sign, newest first. {_OPERATORS_ONLY}"
    )
    signing_key: str | None = Field(
        None, description=f"The ed25519 private key from an export. {_OPERATORS_ONLY}"
    )
    restore: bool = Field(
        False,
        description="Skip the checks that a working webhook can fail later, and so accept a host "
        f"that does not resolve, an expired certificate or a short secret. {_OPERATORS_ONLY}",
    )

    def options(self) -> dict[str, Any]:
        return self.model_dump(include=set(OPTIONS), exclude_none=True)


class NewWebhook(NewWebhookFields):
    model_config = example(url=OPTIONS["url"].example, events=OPTIONS["events"].example)

    dry_run: bool = Field(False, description="Validate the request, return 200 and store nothing")


class BatchWebhook(NewWebhookFields):
    account: Text


class WebhookBatch(Body):
    model_config = example(webhooks=[{"account": EXAMPLE_ACCOUNT, "url": OPTIONS["url"].example}])

    # The route validates each item, so that an invalid one fails alone.
    webhooks: list[SkipValidation[BatchWebhook]] = Field(max_length=MAX_BATCH_ITEMS)
    dry_run: bool = Field(False, description="Validate the webhooks, and store nothing")


class Rotation(Body):
    model_config = example(grace="24h")

    grace: str | None = Field(
        None,
        description="How long the old secret also signs. 0s ends all older secrets now",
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
        None, alias="schema", description="A JSON Schema that the data of each event must match"
    )
    example: Any = Field(None, description="An example of the event's data")
    dry_run: bool = Field(False, description="Validate the request, and store nothing")


class NewToken(Body):
    model_config = example(scope="publish", name="Billing service")

    scope: Scope
    account: Id | None = Field(
        None,
        description="Required for the scope `account`. Limits a `publish` token to one account",
    )
    name: str | None = Field(
        None, description="Who or what will use the token. The audit log shows it"
    )
    expires_in: str | None = Field(
        None,
        description="How long the token is valid. By default it never expires",
        examples=["90d"],
    )


class NewPortalLink(Body):
    model_config = example(actor="ops@example.com")

    read_only: bool = Field(
        False, description="A link created with the scope `support` is always read-only"
    )
    actor: str | None = Field(
        None, description="Who will use the link. A webhook's history shows this name"
    )
    webhook: str | None = Field(
        None, description="The id of a webhook. The link then opens its page"
    )


class FeedQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    after: str | None = Field(
        None,
        description="A `next_cursor`, or `now`. By default the feed starts at the oldest "
        "retained event",
    )
    wait: str = Field("0s", description="How long to wait for an event, up to 30s")
    limit: Count = DEFAULT_LIMIT


class PageQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    cursor: str | None = Field(None, description="The `next_cursor` of the previous page")
    limit: Count = Field(
        DEFAULT_LIMIT, description=f"The page size. A page has at most {MAX_LIMIT} items"
    )

    @property
    def paging(self) -> Paging:
        return Paging(self.cursor, self.limit)


class EventQuery(PageQuery):
    event: str | None = Field(None, description="An event type, or a prefix such as invoice.*")
    since: Instant | None = Field(None, description="Only items created at or after this time")
    until: Instant | None = Field(None, description="Only items created before this time")

    @property
    def filters(self) -> dict[str, Any]:
        span = {"since": instant(self.since, "since"), "until": instant(self.until, "until")}
        return {"event": self.event, **span}


class TagQuery(EventQuery):
    tag: str | None = Field(None, description="Only events with exactly this tag")


class LogQuery(EventQuery):
    status: DeliveryStatus | None = None


class AuditQuery(PageQuery):
    actor: str | None = Field(None, description="An entry's `actor`, or a token's name")
    account: str | None = None
    action: str | None = Field(None, description="An action, or a prefix such as webhook.*")
    target: str | None = Field(
        None, description="Only entries with this target, such as a hold's id"
    )
    since: Instant | None = Field(None, description="Only entries at or after this time")
    until: Instant | None = Field(None, description="Only entries before this time")


def instant(text: str | None, field: str) -> int | None:
    if text is None:
        return None
    # In a query, the + of an offset arrives as a space unless the client escaped it.
    return parse_instant(_LOST_PLUS.sub(r"\1+", text), field)
