"""A webhook's options, each declared once.

Validation, columns, history, the API's models, import and export and the command line all read
`OPTIONS`. docs/architecture.md says what else a new option needs.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.http.urls import MAX_URL_LENGTH
from hookwell.domain.webhook import option_types as types
from hookwell.domain.webhook.option import Flag, Option, read_options

DEFAULT_MAX_IN_FLIGHT = 32
MAX_IN_FLIGHT = 256


@dataclass(slots=True)
class WebhookOptions:
    """The part of the `Webhook` record that users set. Each type is that of the stored value."""

    url: Annotated[
        str,
        Option(
            types.Url(),
            label="URL",
            flag=Flag("Where to send."),
            description=(
                f"Absolute https, at most {MAX_URL_LENGTH:,} characters, at a public address"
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
            flag=Flag("A type, or a prefix like invoice.*. Repeat it.", "--event", repeatable=True),
            description="Exact types, and prefixes that end in *",
            example=["invoice.*"],
        ),
    ]
    description: Annotated[
        str | None,
        Option(types.Text(longest=1000), label="Description", flag=Flag("A note for people.")),
    ]
    header_names: Annotated[
        list[str],
        Option(
            types.CustomHeaders(),
            name="headers",
            default={},
            label="Custom headers",
            flag=Flag('"Name: value", sent every time. Repeat it.', "--header", repeatable=True),
            description="Sent on every request; never shown again",
        ),
    ]
    max_in_flight: Annotated[
        int,
        Option(
            types.WholeNumber(1, MAX_IN_FLIGHT),
            default=DEFAULT_MAX_IN_FLIGHT,
            label="Requests at once",
            flag=Flag("Attempts open at once."),
            description=(
                f"Attempts open at once, 1 to {MAX_IN_FLIGHT}; {DEFAULT_MAX_IN_FLIGHT} at first"
            ),
        ),
    ]
    rate_limit: Annotated[
        float | None,
        Option(
            types.Rate(1, 1_000_000),
            label="Requests per second",
            flag=Flag("Attempts per second."),
            description="Attempts started per second; 1 or more",
        ),
    ]
    ordered: Annotated[
        bool,
        Option(
            types.Boolean(),
            default=False,
            label="Delivery in order",
            flag=Flag("One at a time per ordering key.", "--ordered/--unordered"),
            description="One at a time per ordering_key, in the order accepted",
        ),
    ]
    retry_schedule: Annotated[
        list[int] | None,
        Option(
            types.Schedule(most_waits=50),
            admin_only="own schedule",
            label="Retry schedule",
            flag=Flag("Such as 1m,5m,1h.", metavar="WAITS"),
            description="Waits instead of the server's",
            example=["1m", "1h"],
        ),
    ]
    wire: Annotated[
        dict[str, Any] | None,  # the fields of a `Wire`
        Option(
            types.WireFormat(),
            admin_only="wire format",
            label="Request format",
            flag=Flag("An earlier sender's format."),
            description="An existing format",
        ),
    ]


OPTIONS = read_options(WebhookOptions)
SECRET_OPTIONS = [(option, option.secret) for option in OPTIONS.values() if option.secret]
