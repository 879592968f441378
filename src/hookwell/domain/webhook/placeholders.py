"""Rejects a URL or header that contains template placeholders, which only a body can have."""

import re
from collections.abc import Mapping

from hookwell.domain.errors import Invalid, quoted

# Matches Jinja's two kinds of tag, and {data.id} as other products write it. It does not match JSON
# in a query string, or a GUID in braces.
_PLACEHOLDER = re.compile(
    r"\{\{[^{}]+\}\}"
    r"|\{%[-+ ]*(?:if|for|set) "
    r"|\{ *(?:data|event|event_id|account|occurred_at)(?:[.\[][^{} ]*)? *\}"
)
_MAX_SEARCHED_LENGTH = 8 * 1024  # another check rejects longer text
_REASON = (
    "has a placeholder in braces, which would be sent as it is written. "
    "An event's values can only go in the body, with a template."
)


def check_url(url: str, noun: str, field: str, entry: str | None = None) -> None:
    if _has_placeholder(url):
        raise Invalid(f"The {noun} {_REASON}", field, entry)


def in_headers(headers: Mapping[str, str | None]) -> list[Invalid]:
    """Returns an error for each value with a placeholder. None means an unchanged value."""
    return [
        Invalid(f"The value of {quoted(name)} {_REASON}", "headers", name)
        for name, value in headers.items()
        if value and _has_placeholder(value)
    ]


def _has_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.search(text, 0, _MAX_SEARCHED_LENGTH))
