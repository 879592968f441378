"""A message with one embed, for a Discord webhook.

Discord reads Markdown in all of it, so an event's text goes in code spans, where nothing is a
mention, a link or markup.
"""

from hookwell.domain.formats.fields import cut
from hookwell.domain.formats.summary import Summary

# An embed's texts may have 6,000 characters together, with the title and the facts.
ROOM = 4800

_MAX_TYPE = 248  # a title has 256 characters
_NARROW = 30  # fields up to this length stand side by side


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


def _code(text: str) -> str:
    """Nothing escapes a backtick inside a span, so a letter that looks like one stands for it."""
    return "`" + text.replace("`", "\u02cb") + "`"
