"""The Jinja filters and label tables that turn values into text for the pages."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from hookwell.actions.overviews import COUNTED_AT_MOST
from hookwell.domain.delivery.counters import AttemptCounts
from hookwell.domain.delivery.diagnosis import explain_lag
from hookwell.domain.endpoints import registry
from hookwell.domain.errors import RequestError
from hookwell.domain.event.events import depth_of
from hookwell.domain.http.certificates import describe, first_expiry
from hookwell.domain.http.urls import without_path
from hookwell.domain.jobs.selection import RecoveryCounts
from hookwell.domain.numbers import counted
from hookwell.domain.records import LagReason, LoggedAttempt, Scope, Trouble, Webhook
from hookwell.domain.redaction import HIDDEN
from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND, format_instant, parse_duration
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.option_types import Choice, Duration, EventPatterns, Rate, Schedule
from hookwell.domain.webhook.options import ENVELOPE, OPTIONS

# In the order in which the forms show the fields. The error summary uses the same order.
FIELD_LABELS = {
    **{name: OPTIONS[name].label for name in ("url", "description", "events", "headers")},
    **{name: OPTIONS[name].label for name in ("filter", "format", "template", "auth")},
    "auth_username": "Username",
    "auth_password": "Password",
    "auth_token_url": "Token URL",
    "auth_client_id": "Client id",
    "auth_client_secret": "Client secret",
    "auth_scope": "Scope",
    "auth_audience": "Audience",
    "auth_parameters": "Extra parameters",
    "tls_remove": "Removing the client certificate",
    "tls_client_certificate": "Client certificate",
    "tls_client_key": "Client key",
    "tls_ca": "CA certificate",
    **{name: option.label for name, option in OPTIONS.items()},
    "since": "From",
    "until": "Until",
    "scope": "Scope",
    "target": "Id",
    "event": "Event type",
    "event_id": "Event id",
    "key": "Admin key or token",
    "expires_in": "Expires in",
}
BODIES = {
    **{name: kind.label for name, kind in registry.KINDS.items()},
    "template": "Your own template",
}
AUTH_TYPES = {"basic": "Basic authentication", "oauth2": "OAuth2"}
SCOPES: dict[Scope, str] = {
    "publish": "publishes events",
    "account": "manages one account's webhooks",
    "application": "publishes events, and manages accounts and their webhooks",
    "support": "reads everything except secrets",
    "metrics": "reads the metrics",
    "admin": "has the same access as the admin key",
}
TROUBLES: dict[Trouble, str] = {
    "failing": "Failing",
    "lagging": "Lagging",
    "paused": "Paused automatically",
    "paused_by_hand": "Paused manually",
}

_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
_MAX_READABLE_BYTES = 4 * 1024 * 1024


def in_words(duration: int) -> str:
    """Formats a duration roughly, such as 3 hours."""
    for unit, size in _UNITS.items():
        if duration >= 2 * size or duration == size:
            return counted(duration // size, unit)
    return "a moment"


def elapsed(milliseconds: int) -> str:
    return f"{milliseconds} ms" if milliseconds < SECOND else f"{milliseconds / SECOND:.1f} s"


def in_utc(instant: int) -> str:
    return format_instant(instant)[:19].replace("T", " ") + " UTC"


def datetime_local(instant: int) -> str:
    """Formats a time as the value of a datetime-local field, in UTC."""
    return format_instant(instant).removesuffix("Z").removesuffix(".000").removesuffix(":00")


def success_rate(counts: AttemptCounts) -> str:
    # Rounded down, so that 100% means no failure.
    return f"{math.floor(1000 * counts.succeeded / counts.total) / 10:g}%"


def state_of(webhook: Webhook) -> str:
    if webhook.status == "active" and webhook.failing_since:
        return "failing"
    return "lagging" if webhook.lagging_since else webhook.status


def lag_cause(reason: LagReason) -> str:
    return {
        "slow_endpoint": "The endpoint responds too slowly",
        "rate_limit": "More events than its rate limit allows",
        "pushback": "The endpoint asks for fewer requests",
        "earlier_event": "Events are waiting for an earlier one that failed",
        "recovery": "A recovery is sending older events",
        "hookwell": "A delay on our side",
    }[reason]


def pause_cause(reason: str, last_error: str | None = None) -> str:
    if reason == "gone":
        return f"Paused because {registry.explain_permanent_failure(last_error or '')}"
    return {
        "manual": "Paused manually",
        "failures": "Paused because too many deliveries in a row failed",
    }[reason]


def wait_cause(wait: str) -> str:
    return {
        "answer": "Being sent now",
        "hold": "Waiting for a hold to end",
        "retry": "Waiting for its retry",
        "earlier_event": "Waiting for an earlier event",
        "hookwell": "Delayed by a problem on our side",
        "pushback": "Waiting, because the endpoint asked us to slow down",
        "recovery": "Waiting for a recovery",
        "rate_limit": "Waiting for the rate limit",
        "turn": "Waiting in the queue",
    }[wait]


def in_form_order(errors: Sequence[RequestError]) -> list[RequestError]:
    fields = [None, *FIELD_LABELS]
    return sorted(errors, key=lambda one: fields.index(one.field) if one.field in fields else 0)


def bounded(count: int) -> str:
    """Formats a count whose query stops at a limit, such as 10,000+."""
    return f"{COUNTED_AT_MOST:,}+" if count >= COUNTED_AT_MOST else f"{count:,}"


def losses(lost: RecoveryCounts) -> str:
    kinds = [
        (lost.failed, "delivery failed", "deliveries failed"),
        (lost.missed, "event was missed during a pause", "events were missed during a pause"),
    ]
    return " and ".join(
        f"{bounded(count)} {one if count == 1 else many}" for count, one, many in kinds if count
    )


def exact_duration(text: str) -> str:
    """Formats a duration in API format, such as 7d, in words."""
    return exact_words(parse_duration(text))


def exact_words(duration: int) -> str:
    """Formats a duration without rounding, such as 90 minutes."""
    for unit, size in _UNITS.items():
        if duration >= size and not duration % size and not duration == size == DAY:
            return counted(duration // size, unit)
    return counted(duration, "millisecond") if duration else "no time"


def subscribed(patterns: Sequence[str]) -> str:
    return "all events" if "*" in patterns else ", ".join(patterns)


def option_value(shown: Any, option: Option) -> str:
    """Formats an option's value, which is in API format, in words."""
    match option.type, shown:
        case EventPatterns(), _:
            return subscribed(shown)
        case Schedule() | Duration(), None:
            return "the default"
        case Schedule(), _:
            return ", ".join(map(exact_duration, shown)) or "no retries"
        case Duration(), _:
            return exact_duration(shown)
        case Choice(), _:
            return BODIES.get(shown, str(shown))
        case Rate(), None:
            return "no limit"
        case _, bool():
            return "on" if shown else "off"
        case _, int() | float():
            return f"{shown:,}"
        case _, list():
            return ", ".join(shown) or "none"
    return str(shown or "none")


def options_in_use(webhook: Webhook) -> list[str]:
    tls = webhook.tls or {}
    labels = (
        webhook.filter and "Filter",
        webhook.template and "Template",
        webhook.format != ENVELOPE and BODIES[webhook.format],
        webhook.auth and AUTH_TYPES[webhook.auth["type"]],
        "client_certificate" in tls and "Client certificate",
        "ca" in tls and "Private CA",
        webhook.public_key and "Public-key signature",
        webhook.timeout and f"Timeout of {exact_words(webhook.timeout)}",
    )
    return [label for label in labels if isinstance(label, str) and label]


def attempt_names(attempts: Sequence[LoggedAttempt]) -> list[str]:
    """Returns a heading for each attempt.

    A recovery or replay starts counting from 1 again, and a crash can repeat a number.
    """
    has_runs = any(one.attempt == 1 for one in attempts[1:])
    names, run, before = [], 0, 0
    for one in attempts:
        run += one.attempt == 1 or not run
        name = f"Run {run}, attempt {one.attempt}" if has_runs else f"Attempt {one.attempt}"
        names.append(f"{name}, repeated" if 1 < one.attempt == before else name)
        before = one.attempt
    return names


def actor_name(actor: str) -> str:
    kind, _, name = actor.partition(":")
    if kind == "portal":
        return f"{name} (portal)" if name else "Portal"
    if kind == "staff":
        return f"{name} (staff)"
    return {"system": "Automatic", "admin": "Provider"}.get(kind, "API token")


def indent_json(payload: str) -> str | None:
    """Returns the JSON indented, or None if the indentation would make it enormous."""
    data = payload.encode()
    lines = data.count(b",") + 2 * (data.count(b"[") + data.count(b"{"))
    if payload == HIDDEN or 2 * lines * depth_of(data) > _MAX_READABLE_BYTES:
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
        lag_cause,
        explain_lag,
        pause_cause,
        wait_cause,
        in_form_order,
        bounded,
        losses,
        exact_duration,
        exact_words,
        options_in_use,
        subscribed,
        option_value,
        attempt_names,
        datetime_local,
        actor_name,
        indent_json,
        without_path,
    )
}


WARNING_PERIOD = 30 * DAY


class ExpiringCertificate(NamedTuple):
    member: str  # client_certificate or ca
    subject: str
    expires_at: int


def expiring_certificates(webhook: Webhook, now: int) -> list[ExpiringCertificate]:
    """Returns the webhook's certificates that have expired or expire within 30 days."""
    found = []
    # The stored expiry time avoids parsing the certificates of most webhooks.
    if webhook.tls and (webhook.tls_expires_at or 0) <= now + WARNING_PERIOD:
        for member, text in webhook.tls.items():
            if (end := first_expiry({member: text}).at) <= now + WARNING_PERIOD:
                subject = next(one.subject for one in describe(text) if one.expires_at == end)
                found.append(ExpiringCertificate(member, subject, end))
    return found
