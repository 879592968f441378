"""An Adaptive Card for a Teams workflow or connector, and what its answer means.

It is all text runs: unlike text blocks and fact sets, they are not read as Markdown. A mention
would need an entity beside the card's body.
"""

import re

from hookwell.domain.formats.fields import Field
from hookwell.domain.formats.summary import Summary
from hookwell.domain.http.answers import Answer
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import Endpoint

# A message may have 28 KB, which Teams counts in UTF-16: 14,000 characters of JSON.
ROOM = 5000
NOT_POSTED = "did not post the message"
NOT_CONFIRMED = "the rest of its answer did not arrive, so the message may not have been posted"

# Even a text run replaces {{DATE(...)}} and {{TIME(...)}}, unless a space breaks them.
_FUNCTION = re.compile(r"\{\{(?=DATE|TIME)", re.IGNORECASE)
_INNER_STATUS = re.compile(r"HTTP error ([45]\d\d)\b", re.ASCII)
_OTHER_FAILURE = re.compile(r"message delivery failed|^(System|Microsoft)\.[\w.]+Exception\b")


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


def read_answer(outcome: Outcome, answer: Answer, endpoint: Endpoint) -> None:
    """A connector answers 200 even if it could not post, and reports the error in the body."""
    text = answer.text()
    inner = _INNER_STATUS.search(text)
    if outcome.error is None and (inner or _OTHER_FAILURE.search(text)):
        reported = f": it reported HTTP error {inner[1]}" if inner else ""
        outcome.error = f"Teams answered {outcome.status_code}, but {NOT_POSTED}{reported}."
        outcome.pushback = bool(inner and inner[1] == "429")
    elif outcome.status_code == 200 and answer.broke_off:
        outcome.error = f"Teams answered 200, but {NOT_CONFIRMED}."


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
