"""An Adaptive Card for a Teams workflow or connector.

It is all text runs: unlike text blocks and fact sets, they are not read as Markdown. A mention
would need an entity beside the card's body.
"""

import re

from hookwell.domain.formats.fields import Field
from hookwell.domain.formats.summary import Summary

# A message may have 28 KB, which Teams counts in UTF-16: 14,000 characters of JSON.
ROOM = 5000

# Even a text run replaces {{DATE(...)}} and {{TIME(...)}}, unless a space breaks them.
_FUNCTION = re.compile(r"\{\{(?=DATE|TIME)", re.IGNORECASE)


def body(summary: Summary) -> dict[str, object]:
    mark = [_run("Test: ", size="medium", weight="bolder", color="warning")] if summary.test else []
    card = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [
            _line([*mark, _run(summary.event_type, size="medium", weight="bolder")]),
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


def _field(field: Field) -> dict[str, object]:
    return _line([_run(f"{field.label}: ", weight="bolder"), _run(field.value)])


def _fact(fact: Field) -> dict[str, object]:
    return _line([_run(f"{fact.label}: {fact.value}", size="small", isSubtle=True)])


def _group(lines: list[dict[str, object]]) -> dict[str, object]:
    return {"type": "Container", "separator": True, "items": lines}


def _line(runs: list[dict[str, object]]) -> dict[str, object]:
    return {"type": "RichTextBlock", "spacing": "none", "inlines": runs}


def _run(text: str, **look: object) -> dict[str, object]:
    if "{{" in text:
        text = _FUNCTION.sub("{ {", text)
    return {"type": "TextRun", "text": text, **look}
