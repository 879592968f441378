"""A Microsoft Teams workflow or connector, which takes an Adaptive Card.

The card contains only text runs. Teams reads text blocks and fact sets as Markdown, but not text
runs. An event's data cannot become a mention, because a mention needs an entity outside the card's
body.
"""

import re
from collections.abc import Mapping
from typing import ClassVar

from hookwell.domain.endpoints.chat import OPTIONAL_PORT, ChatService, EventSummary
from hookwell.domain.endpoints.chat_fields import Field
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.responses import Response
from hookwell.domain.http.urls import Endpoint

_NOT_POSTED = "did not post the message"
_NOT_CONFIRMED = "the rest of its answer did not arrive, so the message may not have been posted"

# Teams evaluates {{DATE(...)}} and {{TIME(...)}} even in a text run, unless a space breaks them up.
_FUNCTION = re.compile(r"\{\{(?=DATE|TIME)", re.IGNORECASE)
_INNER_STATUS = re.compile(r"HTTP error ([45]\d\d)\b", re.ASCII)
_OTHER_FAILURE = re.compile(r"message delivery failed|^(System|Microsoft)\.[\w.]+Exception\b")


class Teams(ChatService):
    name = "teams"
    label = "Teams message"
    url_patterns: ClassVar[Mapping[str, str]] = {
        rf"[\w.-]+\.api\.powerplatform\.com{OPTIONAL_PORT}/powerautomate/automations/": name,
        rf"[\w.-]+\.logic\.azure\.(?:com|us){OPTIONAL_PORT}/workflows/": name,
        rf"(?:[\w.-]+\.webhook|outlook)\.office(?:365)?\.(?:com|us){OPTIONAL_PORT}/webhook": name,
    }
    # A message may have 28 KB. Teams counts that in UTF-16, so it is 14,000 characters of JSON.
    max_field_characters = 5000
    # A connector responds with 200 even if it could not post, and reports the error in the body.
    reports_errors_in_2xx = True
    advice: ClassVar[Mapping[str, str]] = {
        f"{_NOT_POSTED}: it reported HTTP error 429": "Teams is limiting messages, so they are now "
        "sent more slowly. To stay under its limit, set a rate limit or a filter in the settings.",
        _NOT_CONFIRMED: "If this keeps happening, check the status of Teams.",
        _NOT_POSTED: "Check in Teams that the channel and its webhook still exist. If the URL is "
        "that of a connector, replace it with a workflow's.",
    }

    def build_chat_message(self, summary: EventSummary) -> dict[str, object]:
        title = [_run(summary.event_type, size="medium", weight="bolder")]
        if summary.test:
            title.insert(0, _run("Test: ", size="medium", weight="bolder", color="warning"))
        card = {
            "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
            "type": "AdaptiveCard",
            "version": "1.2",
            "body": [
                _line(title),
                _group([_field(field) for field in summary.fields]),
                *(_line([_run(notice, italic=True)]) for notice in summary.notices),
                _group([_fact(fact) for fact in summary.facts]),
            ],
        }
        attachment = {
            "contentType": "application/vnd.microsoft.card.adaptive",
            "contentUrl": None,
            "content": card,
        }
        return {"type": "message", "attachments": [attachment]}

    def read_response(self, response: Response, url: Endpoint, now: int) -> Outcome:
        outcome, text = super().read_response(response, url, now), response.text()
        inner = _INNER_STATUS.search(text)
        if outcome.error is None and (inner or _OTHER_FAILURE.search(text)):
            reported = f": it reported HTTP error {inner[1]}" if inner else ""
            outcome.error = f"Teams answered {response.status}, but {_NOT_POSTED}{reported}."
            outcome.throttled = bool(inner and inner[1] == "429")
        elif response.status == 200 and response.incomplete:
            outcome.error = f"Teams answered 200, but {_NOT_CONFIRMED}."
        return outcome


def _field(field: Field) -> dict[str, object]:
    return _line([_run(f"{field.label}: ", weight="bolder"), _run(field.value)])


def _fact(fact: Field) -> dict[str, object]:
    return _line([_run(f"{fact.label}: {fact.value}", size="small", isSubtle=True)])


def _group(lines: list[dict[str, object]]) -> dict[str, object]:
    return {"type": "Container", "separator": True, "items": lines}


def _line(runs: list[dict[str, object]]) -> dict[str, object]:
    return {"type": "RichTextBlock", "spacing": "none", "inlines": runs}


def _run(text: str, **style: object) -> dict[str, object]:
    if "{{" in text:
        text = _FUNCTION.sub("{ {", text)
    return {"type": "TextRun", "text": text, **style}
