"""Refuses a URL or a header that was written as if it were a template. Only a body can be one."""

import re
from collections.abc import Mapping

from hookwell.domain.errors import Invalid, quoted

# Jinja's two kinds of tag, and {data.id} as other products write it. JSON in a query and a GUID in
# braces are none of these.
_PLACEHOLDER = re.compile(
    r"\{\{[^{}]+\}\}"
    r"|\{%[-+ ]*(?:if|for|set) "
    r"|\{ *(?:data|event|event_id|account|occurred_at)(?:[.\[][^{} ]*)? *\}"
)
_LONGEST_SEARCHED = 8 * 1024  # a longer text is refused for its length
_REASON = (
    "has a placeholder in braces, which would be sent as it is written. "
    "An event's values can only go in the body, with a template."
)


def check_url(url: str, noun: str, field: str, entry: str | None = None) -> None:
    if _has_one(url):
        raise Invalid(f"The {noun} {_REASON}", field, entry)


def in_headers(headers: Mapping[str, str | None]) -> list[Invalid]:
    """A value that is None keeps the stored one."""
    return [
        Invalid(f"The value of {quoted(name)} {_REASON}", "headers", name)
        for name, value in headers.items()
        if value and _has_one(value)
    ]


def _has_one(text: str) -> bool:
    return bool(_PLACEHOLDER.search(text, 0, _LONGEST_SEARCHED))
