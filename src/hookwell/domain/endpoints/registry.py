"""Lists the kinds of endpoint, and finds the kind for a webhook.

A webhook's `format` selects the kind that builds its requests. Its URL can select another kind to
read the responses, because a customer can send a template or Slack's format to Discord's URL.
"""

import re

from hookwell.domain.endpoints.cloudevents import CloudEvents
from hookwell.domain.endpoints.discord import Discord
from hookwell.domain.endpoints.kind import EndpointKind
from hookwell.domain.endpoints.plain import PlainWebhook
from hookwell.domain.endpoints.request import RequestBuilder, Target
from hookwell.domain.endpoints.slack import Slack
from hookwell.domain.endpoints.teams import Teams

# By the value of the `format` option, in the order in which users see the formats.
KINDS: dict[str, EndpointKind] = {
    kind.name: kind for kind in (PlainWebhook(), CloudEvents(), Slack(), Teams(), Discord())
}


def request_builder(target: Target, brand: str) -> RequestBuilder:
    return KINDS[target.format].request_builder(target, brand)


def kind_at(url: str, body_format: str) -> EndpointKind:
    """Returns the kind that responds at this URL. If no kind knows the URL, the format decides."""
    known = _recognise(url)
    return known[0] if known else KINDS[body_format]


def suggest_format(url: str) -> str | None:
    """Returns the format that the URL expects, if it belongs to a known service."""
    known = _recognise(url)
    return known[1] if known else None


def advice_for(error: str) -> str | None:
    """Returns what the customer can do about an attempt's error, if a kind has advice for it."""
    advice = (item for kind in KINDS.values() for item in kind.advice.items())
    return next((text for part, text in advice if part in error), None)


def explain_permanent_failure(error: str) -> str:
    """Returns the words that complete "Paused because", given the error that caused the pause.

    Every kind is asked, because the webhook's URL and format may have been edited since.
    """
    reasons = (kind.explain_permanent_failure(error) for kind in KINDS.values())
    return next(filter(None, reasons), "the endpoint answered 410 Gone")


def _recognise(url: str) -> tuple[EndpointKind, str] | None:
    """Returns the kind that the URL belongs to, and the format that the URL expects."""
    for kind in KINDS.values():
        for pattern, body_format in kind.url_patterns.items():
            if re.match(f"https://{pattern}", url.strip(), re.IGNORECASE | re.ASCII):
                return kind, body_format
    return None
