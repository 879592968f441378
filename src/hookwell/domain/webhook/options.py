"""Declares each webhook option once, with its type, limits, default and who may set it.

Validation, the column in `store/schema.py`, the history and its wording, the API's models, import
and export, and the command line's flags are all derived from `OPTIONS`.

To add an option:

1. Add an attribute to `WebhookOptions`, annotated with an `Option` (see `declaration.py`). The
   `Webhook` record inherits the attribute.
2. Add its column to `webhooks` in a migration, in `store/migrations/versions/`.
3. Run `python -m tests.languages.generate`, which updates the clients' models.
4. Use the attribute where it takes effect, and document it in docs/reference/api.md.

Some options need more:

- A new type of value needs a class in `option_types.py`.
- An object with members needs a model in `OBJECT_MODELS`, in `api/inputs.py`.
- A secret needs a `SecretType` in `secret_types.py` and a member of `Credentials`. It is then
  encrypted and never shown, and must be given again when the URL moves to another origin.
- An option that the executor needs must be added to `Target`, in `domain/endpoints/request.py`,
  and be set where `executor/client.py` creates the target.
- An option that must stay fixed for a delivery through its retries belongs in `Rendering`, in
  `domain/endpoints/message.py`.
- An option that changes where requests go belongs in `EndpointKey`, in
  `domain/endpoints/endpoint_key.py`.
- A rule that involves two options belongs in `actions/webhook/options.py`, in both `check_new` and
  `plan_edit`.
- An option in the portal's form needs an entry in `portal/forms/fields.py` and a field in
  `portal/templates/portal/webhook_form/`.

`tests/domain/test_options.py` and `tests/store/test_schema.py` fail until the client, the API's
models and the migration agree with the declaration.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from hookwell.domain.endpoints.message import ENVELOPE as ENVELOPE
from hookwell.domain.endpoints.registry import KINDS
from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.http.urls import MAX_URL_LENGTH
from hookwell.domain.times import SECOND
from hookwell.domain.webhook import option_types as types
from hookwell.domain.webhook import secret_types
from hookwell.domain.webhook.declaration import Flag, Option, read_options

INITIAL_CONCURRENCY = 32  # A webhook starts with this many requests at once, if its ceiling allows.
DEFAULT_MAX_IN_FLIGHT = 512
MAX_IN_FLIGHT = 1024
MAX_TIMEOUT = 60 * SECOND
FORMATS = tuple(KINDS)


@dataclass(slots=True)
class WebhookOptions:
    """The part of the `Webhook` record that users set. Each annotation has the stored type."""

    url: Annotated[
        str,
        Option(
            types.Url(),
            label="URL",
            flag=Flag("The URL that requests are sent to."),
            description=(
                f"An https URL with a public address, of at most {MAX_URL_LENGTH:,} characters"
            ),
            example="https://example.com/hooks",
        ),
    ]
    events: Annotated[
        list[str],
        Option(
            types.EventPatterns(),
            default=list(EVERYTHING),
            label="Event types",
            flag=Flag(
                "An event type, or a prefix such as invoice.*. Can be repeated.",
                "--event",
                repeatable=True,
            ),
            description="The event types to send: exact types, or prefixes that end in *",
            example=["invoice.*"],
        ),
    ]
    description: Annotated[
        str | None,
        Option(
            types.FreeText(max_length=1000),
            label="Description",
            flag=Flag("A note about what the webhook is for."),
        ),
    ]
    header_names: Annotated[
        list[str],
        Option(
            secret_types.CustomHeaders(),
            name="headers",
            default={},
            label="Custom headers",
            flag=Flag(
                'A header for every request, as "Name: value". Can be repeated.',
                "--header",
                repeatable=True,
            ),
            description="Headers to send with every request. Their values are never shown again",
        ),
    ]
    max_in_flight: Annotated[
        int,
        Option(
            types.WholeNumber(1, MAX_IN_FLIGHT),
            default=DEFAULT_MAX_IN_FLIGHT,
            former_defaults=(32,),
            label="Requests at once",
            flag=Flag("The maximum number of concurrent requests."),
            description=(
                f"The maximum number of concurrent requests, from 1 to {MAX_IN_FLIGHT:,}. "
                f"The default is {DEFAULT_MAX_IN_FLIGHT}. A webhook gets more than "
                f"{INITIAL_CONCURRENCY} only while it has a backlog and its endpoint keeps up"
            ),
        ),
    ]
    rate_limit: Annotated[
        float | None,
        Option(
            types.Rate(1, 1_000_000),
            label="Requests per second",
            flag=Flag("The maximum number of requests per second."),
            description="The maximum number of requests per second, 1 or more",
        ),
    ]
    ordered: Annotated[
        bool,
        Option(
            types.Boolean(),
            default=False,
            label="Delivery in order",
            flag=Flag(
                "Send events with the same ordering key one at a time, in order.",
                "--ordered/--unordered",
            ),
            description="Sends events with the same ordering_key one at a time, oldest first",
        ),
    ]
    retry_schedule: Annotated[
        list[int] | None,
        Option(
            types.Schedule(max_waits=50),
            admin_only="own schedule",
            label="Retry schedule",
            flag=Flag("The waits between attempts, such as 1m,5m,1h.", metavar="WAITS"),
            description="The waits between attempts, instead of the server's retry schedule",
            example=["1m", "1h"],
        ),
    ]
    wire: Annotated[
        dict[str, Any] | None,  # the fields of a `Wire`
        Option(
            types.WireType(),
            admin_only="wire format",
            label="Request format",
            flag=Flag("The body and signature headers of an earlier sender, as JSON."),
            description="The body and signature headers of an earlier sender",
        ),
    ]
    filter: Annotated[
        str | None,
        Option(
            types.Jinja(),
            label="Filter",
            flag=Flag("Send only events that match this expression.", metavar="EXPRESSION"),
            description="A Jinja expression. An event that does not match it gets no delivery",
            example='data.total > 1000 and data.region == "EU"',
        ),
    ]
    template: Annotated[
        str | None,
        Option(
            types.Jinja(),
            label="Template",
            flag=Flag("The body, as a Jinja template."),
            description="The body, as a Jinja template whose values come out as JSON",
            example='{"text": {{ "Paid: " ~ data.total }} }',
        ),
    ]
    format: Annotated[
        str,
        Option(
            types.Choice(FORMATS),
            default=ENVELOPE,
            label="Body",
            flag=Flag(f"A built-in body: {', '.join(FORMATS)}.", metavar="NAME"),
            description="A built-in body. Only envelope can be combined with a template",
        ),
    ]
    auth: Annotated[
        dict[str, str] | None,  # without the password or client secret
        Option(
            secret_types.AuthType(),
            label="Authentication",
            flag=Flag("Basic authentication, or OAuth2 client credentials."),
            description="The password or client secret is never shown. Omit it to keep it",
        ),
    ]
    tls: Annotated[
        dict[str, str] | None,  # without the client key
        Option(
            secret_types.TlsType(),
            label="TLS",
            flag=Flag("A client certificate with its key, or a private CA."),
            description="Certificates and key in PEM. The key is never shown. Omit it to keep it",
        ),
    ]
    signature: Annotated[
        str,
        Option(
            types.Choice(("hmac", "ed25519")),
            default="hmac",
            label="Signature",
            flag=Flag("hmac, or ed25519 to sign with a key pair too.", metavar="KIND"),
            description="With ed25519, requests also carry a v1a signature; see public_key",
        ),
    ]
    timeout: Annotated[
        int | None,
        Option(
            types.Duration(SECOND, MAX_TIMEOUT),
            admin_only="timeout",
            label="Timeout",
            flag=Flag("The timeout of each attempt, from 1s to 60s.", metavar="DURATION"),
            description="The timeout of each attempt, from 1s to 60s, instead of the server's",
            example="30s",
        ),
    ]

    @property
    def has_own_body(self) -> bool:
        """Whether the evaluator builds the body, from a template or a built-in format."""
        return self.template is not None or self.format != ENVELOPE


OPTIONS = read_options(WebhookOptions)
SECRET_OPTIONS = [(option, option.secret) for option in OPTIONS.values() if option.secret]
