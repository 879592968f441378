"""Builds the details that an audit entry stores, and the text that describes an entry.

Entries are kept after their events are erased. So they contain no tag or event id of a selection,
which may identify a person, and no URL path, which may be a credential.
"""

from typing import Any, NamedTuple

from hookwell.domain.delivery.holds import NEVER, Hold
from hookwell.domain.jobs.selection import RecoverySpan
from hookwell.domain.records import AuditEntry, Token
from hookwell.domain.times import format_instant, parse_instant

Details = dict[str, Any]

NOT_KEPT = "[not kept]"

_HEADLINES = {
    "account.saved": "Saved the account",
    "account.deleted": "Deleted the account",
    "events.erased": "Erased events",
    "webhook.created": "Created a webhook",
    "webhook.edited": "Edited a webhook",
    "webhook.paused": "Paused a webhook",
    "webhook.resumed": "Resumed a webhook",
    "webhook.deleted": "Deleted a webhook",
    "webhook.pinged": "Pinged a webhook",
    "webhook.tested": "Queued a test event",
    "secret.read": "Read a webhook's secret",
    "secret.rotated": "Rotated a webhook's secret",
    "secret.exported": "Exported a webhook's secrets",
    "delivery.resent": "Resent a delivery",
    "delivery.replayed": "Replayed a delivery",
    "delivery.retried": "Retried a delivery early",
    "recovery.started": "Started a recovery",
    "cancellation.started": "Cancelled deliveries",
    "hold.placed": "Placed a hold",
    "hold.lifted": "Lifted a hold",
    "event_type.saved": "Saved an event type",
    "event_type.deleted": "Deleted an event type",
    "token.created": "Created a token",
    "token.revoked": "Revoked a token",
    "portal.link_created": "Created a portal link",
    "portal.signed_in": "Signed in to the portal",
    "portal.signed_out": "Signed out of the portal",
    "portal.all_signed_out": "Ended all sign-ins to the portal",
    "console.signed_in": "Signed in to the console",
    "console.signed_out": "Signed out of the console",
    "outbox.retried": "Retried an outbox row",
    "outbox.discarded": "Discarded an outbox row",
    "outbox.erased": "Erased the account's outbox rows",
    "database.rekeyed": "Encrypted all secrets with a new key",
}
_LABELS = {
    "origin": "Endpoint",
    "fields": "Changed",
    "event": "Event type",
    "since": "Published from",
    "missed": "With missed events",
    "filtered": "With filtered events",
    "failed": "With failed deliveries",
    "total": "Deliveries",
    "expires_at": "Expires",
}
_TIMES = {"from", "since", "until", "expires_at"}


class Fact(NamedTuple):
    label: str
    text: str
    instant: int | None  # set if the value is a time


def of_hold(hold: Hold) -> Details:
    return {
        "webhook": hold.webhook,
        "from": format_instant(hold.starts_at) if hold.starts_at > hold.created_at else None,
        "until": _time(hold.ends_at),
        "reason": hold.reason,
    }


def of_token(token: Token) -> Details:
    return {"name": token.name, "scope": token.scope, "expires_at": _time(token.expires_at)}


def of_selection(webhook_id: str | None, span: RecoverySpan, now: int) -> Details:
    return {
        "webhook": webhook_id,
        "event": span.event,
        "event_id": span.event_id and NOT_KEPT,
        "tag": span.tag and NOT_KEPT,
        "since": _time(span.since) if span.since < span.until else None,
        "until": _time(span.until) if span.until <= now else None,
    }


def of_recovery(webhook_id: str | None, span: RecoverySpan, resume: bool, now: int) -> Details:
    """Returns the selection, and those options of the recovery that differ from their defaults."""
    return of_selection(webhook_id, span, now) | {
        "missed": None if span.missed else False,
        "filtered": span.filtered or None,
        "failed": None if span.with_failed else False,
        "resume": resume or None,
    }


def headline(entry: AuditEntry) -> str:
    text = _HEADLINES.get(entry.action, entry.action)
    if not entry.action.startswith("hold."):
        return text
    if entry.account is None:
        return f"{text} on everything"
    if entry.details is None:  # it is unknown whether the hold was on a webhook
        return text
    return f"{text} on {'a webhook' if 'webhook' in entry.details else 'an account'}"


def facts(entry: AuditEntry) -> list[Fact]:
    return [
        Fact(
            _LABELS.get(name, name.replace("_", " ").capitalize()),
            _text(value),
            parse_instant(value, name) if name in _TIMES else None,
        )
        for name, value in (entry.details or {}).items()
    ]


def summary(entry: AuditEntry) -> str:
    listed = "; ".join(f"{fact.label}: {fact.text}" for fact in facts(entry))
    return f"{headline(entry)}. {listed}" if listed else headline(entry)


def _time(instant: int | None) -> str | None:
    return format_instant(instant) if instant and instant < NEVER else None


def _text(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case list():
            return ", ".join(value)
    return str(value)
