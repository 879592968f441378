"""A Slack incoming webhook.

The message's blocks contain only rich text. Slack does not parse rich text, because a mention or a
link is an element of its own there, so an event's data cannot become either.
"""

import re
from collections.abc import Mapping
from typing import ClassVar

from hookwell.domain.endpoints.chat import OPTIONAL_PORT, ChatService, EventSummary, mark_removed
from hookwell.domain.endpoints.chat_fields import Field, cut
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.responses import Response
from hookwell.domain.http.urls import Endpoint

_FIELDS_IN_TEXT, _SHORT_LABEL, _SHORT_VALUE = 6, 30, 60

# Slack does parse the message's `text`, and services that imitate Slack parse it as Markdown. So
# each markup character there is replaced by one that looks like it. An underscore inside a word is
# never markup, and stays.
_MARKUP = re.compile(r"[<>&*~`|]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
_LOOKALIKES = dict(zip("<>&*~`|_", "\u2039\u203a\uff06\u2217\u223c\u02cb\u2223\u02cd", strict=True))
# A zero-width space after each match breaks up links, mentions and emoji, but not numbers or times.
_LINK_OR_MENTION = re.compile(r"[@#]|\](?=\()|\.(?![0-9\s])|:(?![0-9]{2}\b|\s)")
# The response bodies with which Slack says that a webhook will never work again.
_REMOVED_CODES = ("no_service", "no_active_hooks", "no_team", "team_disabled", "invalid_token")


class Slack(ChatService):
    name = "slack"
    label = "Slack message"
    url_patterns: ClassVar[Mapping[str, str]] = {
        rf"hooks\.slack(?:-gov)?\.com{OPTIONAL_PORT}/services/": name
    }
    # Slack documents no limit for all blocks together, but rejects about 13,000 characters or more.
    max_field_characters = 7000

    def build_chat_message(self, summary: EventSummary) -> dict[str, object]:
        title = f"Test: {summary.event_type}" if summary.test else summary.event_type
        notices = [_text(f"\n{notice}", "italic") for notice in summary.notices]
        parts = [
            ("rich_text_section", [_text(title, "bold")]),
            ("rich_text_quote", [*_lines(summary.fields, "bold"), *notices]),
            ("rich_text_section", _lines(summary.facts, "italic")),
        ]
        return {
            "text": _plain_text(summary),
            "mrkdwn": False,
            "unfurl_links": False,
            "unfurl_media": False,
            "blocks": [
                {"type": "rich_text", "elements": [{"type": kind, "elements": elements}]}
                for kind, elements in parts
            ],
        }

    def read_response(self, response: Response, url: Endpoint, now: int) -> Outcome:
        outcome = super().read_response(response, url, now)
        if response.status in (403, 404) and response.text().strip() in _REMOVED_CODES:
            mark_removed(outcome, "Slack")
        return outcome


def _plain_text(summary: EventSummary) -> str:
    """Returns the text for notifications, and for Slack-compatible services without blocks."""
    fields = [
        f"{cut(label, _SHORT_LABEL)}: {cut(value, _SHORT_VALUE)}"
        for label, value in summary.fields[:_FIELDS_IN_TEXT]
    ]
    more = ["…"] if len(summary.fields) > _FIELDS_IN_TEXT else []
    title = f"{'Test event' if summary.test else 'Event'} {summary.event_type}"
    text = _MARKUP.sub(lambda found: _LOOKALIKES[found[0]], " · ".join([title, *fields, *more]))
    return _LINK_OR_MENTION.sub("\\g<0>\u200b", text)


def _lines(fields: list[Field], label_style: str) -> list[dict[str, object]]:
    elements: list[dict[str, object]] = []
    for number, (label, value) in enumerate(fields, start=1):
        end = "\n" if number < len(fields) else ""
        elements += [_text(f"{label}:", label_style), {"type": "text", "text": f" {value}{end}"}]
    return elements


def _text(text: str, style: str) -> dict[str, object]:
    return {"type": "text", "text": text, "style": {style: True}}
