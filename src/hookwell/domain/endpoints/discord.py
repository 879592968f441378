"""A Discord webhook, which takes a message with one embed.

Discord reads the whole embed as Markdown. So an event's text goes in code spans, where nothing can
be a mention, a link or markup.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

import msgspec

from hookwell.domain.endpoints.chat import OPTIONAL_PORT, ChatService, EventSummary, mark_removed
from hookwell.domain.endpoints.chat_fields import cut
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.responses import MAX_RESPONSE_BYTES, Response
from hookwell.domain.http.urls import Endpoint
from hookwell.domain.times import MAX_DURATION, SECOND

_HOST = rf"(?:(?:ptb|canary)\.)?discord(?:app)?\.com{OPTIONAL_PORT}"
_WEBHOOK_URL = rf"{_HOST}/api(?:/v\d+)?/webhooks/\d+/[\w-]+"
_END_OF_PATH = "/?(?:[?#]|$)"

_MAX_TYPE_LENGTH = 248  # a title has at most 256 characters, including "Test: " and two backticks
_MAX_INLINE_LENGTH = 30  # fields up to this length are shown side by side

_INVALID_TOKEN = 50027  # one of Discord's error codes
_SECONDS = re.compile(r"\d{1,9}(\.\d+)?", re.ASCII)
_VERSION_8_OR_LATER = re.compile(r"/api/v([89]|[1-9]\d+)/")


class _DiscordError(msgspec.Struct):
    code: int = 0
    retry_after: int | float | None = None


class Discord(ChatService):
    name = "discord"
    label = "Discord message"
    url_patterns: ClassVar[Mapping[str, str]] = {
        f"{_WEBHOOK_URL}/slack{_END_OF_PATH}": "slack",  # this URL accepts only Slack's format
        f"{_WEBHOOK_URL}{_END_OF_PATH}": name,
    }
    # An embed's texts may have 6,000 characters together, including the title and the facts.
    max_field_characters = 4800

    def build_chat_message(self, summary: EventSummary) -> dict[str, object]:
        event_type = _code_span(cut(summary.event_type, _MAX_TYPE_LENGTH))
        facts = (f"{label}: {_code_span(value)}" for label, value in summary.facts)
        embed: dict[str, object] = {
            "title": f"Test: {event_type}" if summary.test else event_type,
            "description": "\n".join(facts),
            "fields": [
                {
                    "name": _code_span(label),
                    "value": _code_span(value),
                    "inline": max(len(label), len(value)) <= _MAX_INLINE_LENGTH,
                }
                for label, value in summary.fields
            ],
        }
        if summary.notices:
            embed["footer"] = {"text": " ".join(summary.notices)}
        return {"embeds": [embed], "allowed_mentions": {"parse": []}}

    def request_url(self, saved: Endpoint) -> Endpoint:
        """Adds wait=true. Without it, Discord responds with 204 even if it drops the message."""
        path, _, query = saved.target.partition("?")
        kept = [pair for pair in query.split("&") if pair and pair.partition("=")[0] != "wait"]
        return replace(saved, target=f"{path}?{'&'.join([*kept, 'wait=true'])}")

    def read_response(self, response: Response, url: Endpoint, now: int) -> Outcome:
        outcome, status = super().read_response(response, url, now), response.status
        try:
            error = msgspec.json.decode(response.content(MAX_RESPONSE_BYTES), type=_DiscordError)
        except (ValueError, RecursionError):
            error = _DiscordError()
        # Discord blocks a sender that keeps calling a deleted webhook, which would stop the
        # messages of every other customer too.
        if status == 404 or (status == 401 and error.code == _INVALID_TOKEN):
            mark_removed(outcome, "Discord")
        elif status == 429:
            outcome.retry_after = _requested_wait(outcome.retry_after, response, error, url)
        return outcome


def _requested_wait(
    from_header: int, response: Response, error: _DiscordError, url: Endpoint
) -> int:
    """Returns how many milliseconds Discord asks to wait.

    `from_header` is the result of reading Retry-After as seconds. Discord gives that header in
    milliseconds before version 8 of its API, and for a URL without a version.
    X-RateLimit-Reset-After is always in seconds, but covers only this webhook's own limit.
    """
    reset = _SECONDS.fullmatch(response.header("x-ratelimit-reset-after"))
    if not reset and error.retry_after is None:
        return from_header  # the response is from a proxy in front of Discord, which uses seconds
    asked = from_header / SECOND if error.retry_after is None else error.retry_after
    if _VERSION_8_OR_LATER.search(url.target) or asked % 1:
        asked *= SECOND
    return round(min(max(asked, float(reset[0]) * SECOND if reset else 0), MAX_DURATION))


def _code_span(text: str) -> str:
    """Wraps text in backticks. A backtick cannot be escaped there, so a lookalike replaces it."""
    return "`" + text.replace("`", "\u02cb") + "`"
