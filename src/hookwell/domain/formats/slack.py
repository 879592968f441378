"""A message for a Slack incoming webhook, and what its answer means.

It is all rich text, where a mention or a link is an element of its own and no text is parsed.
"""

import re

from hookwell.domain.formats.fields import Field, cut
from hookwell.domain.formats.summary import Summary
from hookwell.domain.http.answers import Answer
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import Endpoint

# Slack documents no total for blocks, but refuses them from about 13,000 characters.
ROOM = 7000

_FIELDS_IN_TEXT, _SHORT_LABEL, _SHORT_VALUE = 6, 30, 60

# The plain text is parsed: by Slack, and as Markdown by the services that imitate it. Markup is
# replaced by characters that look like it. An underscore inside a word is never markup.
_MARKUP = re.compile(r"[<>&*~`|]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
_HARMLESS = dict(zip("<>&*~`|_", "\u2039\u203a\uff06\u2217\u223c\u02cb\u2223\u02cd", strict=True))
# A zero-width space after these breaks up links, mentions and emoji, but not numbers and times.
_LINK_OR_MENTION = re.compile(r"[@#]|\](?=\()|\.(?![0-9\s])|:(?![0-9]{2}\b|\s)")
_REMOVED = ("no_service", "no_active_hooks", "no_team", "team_disabled", "invalid_token")


def body(summary: Summary) -> dict[str, object]:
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


def read_answer(outcome: Outcome, answer: Answer, endpoint: Endpoint) -> None:
    if outcome.status_code in (403, 404) and answer.text().strip() in _REMOVED:
        outcome.mark_removed_at("Slack")


def _plain_text(summary: Summary) -> str:
    """For notifications, and for services that take Slack's messages but show no blocks."""
    fields = [
        f"{cut(label, _SHORT_LABEL)}: {cut(value, _SHORT_VALUE)}"
        for label, value in summary.fields[:_FIELDS_IN_TEXT]
    ]
    more = ["…"] if len(summary.fields) > _FIELDS_IN_TEXT else []
    title = f"{'Test event' if summary.test else 'Event'} {summary.event_type}"
    text = _MARKUP.sub(lambda found: _HARMLESS[found[0]], " · ".join([title, *fields, *more]))
    return _LINK_OR_MENTION.sub("\\g<0>\u200b", text)


def _lines(fields: list[Field], label_style: str) -> list[dict[str, object]]:
    elements: list[dict[str, object]] = []
    for number, (label, value) in enumerate(fields, start=1):
        end = "\n" if number < len(fields) else ""
        elements += [_text(f"{label}:", label_style), {"type": "text", "text": f" {value}{end}"}]
    return elements


def _text(text: str, style: str) -> dict[str, object]:
    return {"type": "text", "text": text, "style": {style: True}}
