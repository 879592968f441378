"""A message for a Slack incoming webhook.

It is all rich text, where a mention or a link is an element of its own and no text is parsed.
"""

from hookwell.domain.formats.fields import Field
from hookwell.domain.formats.summary import Summary

# Slack documents no total for blocks, but refuses them from about 13,000 characters.
ROOM = 7000

# A notification's text is parsed. Of the characters that a type may have, these could make a
# link, an emoji or italics, so they get a zero-width space or become a space.
_UNPARSED = str.maketrans({".": ".\u200b", ":": ":\u200b", "_": " "})


def body(summary: Summary) -> dict[str, object]:
    title = f"Test: {summary.event_type}" if summary.test else summary.event_type
    notices = [_text(f"\n{notice}", "italic") for notice in summary.notices]
    parts = [
        ("rich_text_section", [_text(title, "bold")]),
        ("rich_text_quote", [*_lines(summary.fields, "bold"), *notices]),
        ("rich_text_section", _lines(summary.facts, "italic")),
    ]
    return {
        "text": f"{'Test event' if summary.test else 'Event'} "
        + summary.event_type.translate(_UNPARSED),
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
        "blocks": [
            {"type": "rich_text", "elements": [{"type": kind, "elements": elements}]}
            for kind, elements in parts
        ],
    }


def _lines(fields: list[Field], label_style: str) -> list[dict[str, object]]:
    elements: list[dict[str, object]] = []
    for number, (label, value) in enumerate(fields, start=1):
        end = "\n" if number < len(fields) else ""
        elements += [_text(f"{label}:", label_style), {"type": "text", "text": f" {value}{end}"}]
    return elements


def _text(text: str, style: str) -> dict[str, object]:
    return {"type": "text", "text": text, "style": {style: True}}
