"""The phrases and number formats that templates use."""

import math
from collections.abc import Callable
from typing import Any

import msgspec

from hookwell.actions.overviews import COUNTED_AT_MOST
from hookwell.domain.delivery.tallies import Tally
from hookwell.domain.event.events import depth_of
from hookwell.domain.http.urls import without_path
from hookwell.domain.numbers import counted
from hookwell.domain.records import Webhook
from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND, format_instant

CONFIRMATIONS = {
    "created": "Webhook added. Put this secret in your endpoint, then send a test event.",
    "saved": "Changes saved.",
    "paused": "Sending is paused. Deliveries that were waiting are marked as failed.",
    "resumed": "Sending is resumed. New events will be delivered.",
    "deleted": "Webhook deleted.",
    "rotated": "This is the new secret. Put it in your endpoint.",
    "resent": "The delivery is being sent again.",
    "recovering": "The recovery has begun. It goes on if you leave this page.",
    "retried": "The row will be read again. It comes back here if it is still wrong.",
    "discarded": "Row discarded.",
    "revoked": "Token revoked.",
}

_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
_MAX_READABLE_BYTES = 4 * 1024 * 1024


def in_words(duration: int) -> str:
    for unit, size in _UNITS.items():
        if duration >= 2 * size or duration == size:
            return counted(duration // size, unit)
    return "a moment"


def elapsed(milliseconds: int) -> str:
    return f"{milliseconds} ms" if milliseconds < SECOND else f"{milliseconds / SECOND:.1f} s"


def in_utc(instant: int) -> str:
    return format_instant(instant)[:19].replace("T", " ") + " UTC"


def success_rate(tally: Tally) -> str:
    # Rounded down, so that 100% means no failure.
    return f"{math.floor(1000 * tally.succeeded / tally.total) / 10:g}%"


def state_of(webhook: Webhook) -> str:
    return "failing" if webhook.status == "active" and webhook.failing_since else webhook.status


def pause_cause(reason: str) -> str:
    return {
        "manual": "Paused by hand",
        "gone": "Paused because the endpoint answered 410 Gone",
        "failures": "Paused because too many deliveries in a row failed",
    }[reason]


def wait_cause(wait: str) -> str:
    return {
        "answer": "Being sent now",
        "retry": "Waiting for its retry",
        "earlier_event": "Waiting for an earlier event",
        "hookwell": "Delayed by a fault on our side",
        "pushback": "Waiting, as the endpoint asked us to slow down",
        "recovery": "Waiting for a recovery",
        "rate_limit": "Waiting for the rate limit",
        "turn": "Waiting its turn",
    }[wait]


def at_least(count: int) -> str:
    return "At least " if count >= COUNTED_AT_MOST else ""


def actor_name(actor: str) -> str:
    kind, _, name = actor.partition(":")
    if kind == "portal":
        return f"{name} (portal)" if name else "Portal"
    return {"system": "Automatic", "admin": "Provider"}.get(kind, "API token")


def readable(payload: str) -> str | None:
    """Returns the JSON indented, or None if the indentation would make it enormous."""
    data = payload.encode()
    lines = data.count(b",") + 2 * (data.count(b"[") + data.count(b"{"))
    if 2 * lines * depth_of(data) > _MAX_READABLE_BYTES:
        return None
    return msgspec.json.format(payload, indent=2)


FILTERS: dict[str, Callable[..., Any]] = {
    "number": lambda count: f"{count:,}",
    "instant": format_instant,
}
FILTERS |= {
    function.__name__: function
    for function in (
        counted,
        in_words,
        elapsed,
        in_utc,
        success_rate,
        state_of,
        pause_cause,
        wait_cause,
        at_least,
        actor_name,
        readable,
        without_path,
    )
}
