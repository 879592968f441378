"""A message with one embed, for a Discord webhook, and what its answer means.

Discord reads Markdown in all of it, so an event's text goes in code spans, where nothing is a
mention, a link or markup.
"""

import re
from dataclasses import replace

import msgspec

from hookwell.domain.formats.fields import cut
from hookwell.domain.formats.summary import Summary
from hookwell.domain.http.answers import MAX_RESPONSE_BYTES, Answer
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import Endpoint
from hookwell.domain.times import MAX_DURATION, SECOND

# An embed's texts may have 6,000 characters together, with the title and the facts.
ROOM = 4800

_MAX_TYPE = 248  # a title has 256 characters
_NARROW = 30  # fields up to this length stand side by side

_INVALID_TOKEN = 50027
_SECONDS = re.compile(r"\d{1,9}(\.\d+)?", re.ASCII)
_VERSION_8_OR_LATER = re.compile(r"/api/v([89]|[1-9]\d+)/")


class _Error(msgspec.Struct):
    code: int = 0
    retry_after: int | float | None = None


def body(summary: Summary) -> dict[str, object]:
    embed: dict[str, object] = {
        "title": ("Test: " if summary.test else "") + _code(cut(summary.event_type, _MAX_TYPE)),
        "description": "\n".join(f"{label}: {_code(value)}" for label, value in summary.facts),
        "fields": [
            {
                "name": _code(label),
                "value": _code(value),
                "inline": max(len(label), len(value)) <= _NARROW,
            }
            for label, value in summary.fields
        ],
    }
    if summary.notices:
        embed["footer"] = {"text": " ".join(summary.notices)}
    return {"embeds": [embed], "allowed_mentions": {"parse": []}}


def with_confirmation(endpoint: Endpoint) -> Endpoint:
    """Without wait=true, Discord answers 204 even for a message that it does not save."""
    path, _, query = endpoint.target.partition("?")
    kept = [one for one in query.split("&") if one and one.partition("=")[0] != "wait"]
    return replace(endpoint, target=f"{path}?{'&'.join([*kept, 'wait=true'])}")


def read_answer(outcome: Outcome, answer: Answer, endpoint: Endpoint) -> None:
    """Discord blocks a sender that keeps using a dead webhook, and so all of its customers."""
    try:
        error = msgspec.json.decode(answer.content(MAX_RESPONSE_BYTES), type=_Error)
    except (ValueError, RecursionError):
        error = _Error()
    if outcome.status_code == 404 or (outcome.status_code == 401 and error.code == _INVALID_TOKEN):
        outcome.mark_removed_at("Discord")
    elif outcome.status_code == 429:
        outcome.retry_after = _wait(outcome.retry_after, answer, error, endpoint)


def _wait(from_header: int, answer: Answer, error: _Error, endpoint: Endpoint) -> int:
    """Before version 8, and in a URL without a version, Retry-After counts milliseconds.

    X-RateLimit-Reset-After is always in seconds, but covers only this webhook's own limit.
    """
    reset = _SECONDS.fullmatch(answer.header("x-ratelimit-reset-after"))
    if not reset and error.retry_after is None:
        return from_header  # the answer is from a proxy, which counts seconds
    asked = from_header / SECOND if error.retry_after is None else error.retry_after
    if _VERSION_8_OR_LATER.search(endpoint.target) or asked % 1:
        asked *= SECOND
    return round(min(max(asked, float(reset[0]) * SECOND if reset else 0), MAX_DURATION))


def _code(text: str) -> str:
    """Nothing escapes a backtick inside a span, so a letter that looks like one stands for it."""
    return "`" + text.replace("`", "\u02cb") + "`"
