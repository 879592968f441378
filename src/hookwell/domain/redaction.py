"""Hides from a record what the caller may not see. Each function is named for its record.

Read-only callers see no URL paths, endpoint responses, templates or bodies made by a template,
because any of these may contain a credential. Only staff see the names of staff.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hookwell.domain.access import STAFF_ACTOR, Caller, support_actor
from hookwell.domain.http.echoes import HIDDEN as HIDDEN
from hookwell.domain.http.urls import without_path
from hookwell.domain.records import EventAtWebhook, HistoryEntry, LoggedAttempt, Webhook


def webhook(caller: Caller, shown: Webhook) -> Webhook:
    if not caller.read_only:
        return shown
    return replace(shown, **{name: hide(getattr(shown, name)) for name, hide in _OPTIONS.items()})


def templated_body(caller: Caller, shown: str) -> str:
    """Hides a body that a webhook's template made, or would make, from a read-only caller."""
    return HIDDEN if caller.read_only and shown else shown


def event_at_webhook(caller: Caller, shown: EventAtWebhook) -> EventAtWebhook:
    return replace(shown, url=without_path(shown.url)) if caller.read_only else shown


def attempt(caller: Caller, shown: LoggedAttempt) -> LoggedAttempt:
    return replace(shown, url=without_path(shown.url), response=None) if caller.read_only else shown


def actor(caller: Caller, shown: str, brand: str) -> str:
    return support_actor(brand) if shown.startswith(STAFF_ACTOR) and not caller.is_staff else shown


def history_entry(caller: Caller, shown: HistoryEntry, brand: str) -> HistoryEntry:
    shown = replace(shown, actor=actor(caller, shown.actor, brand))
    if not caller.read_only:
        return shown
    change = dict(shown.change)
    if "url" in change:
        change["url"] = without_path(change["url"])
    for name, hide in _OPTIONS.items():
        if move := change.get("fields", {}).get(name):
            hidden = move | {end: hide(move[end]) for end in ("from", "to")}
            change["fields"] = change["fields"] | {name: hidden}
    return replace(shown, change=change)


def _auth_without_path(auth: dict[str, str] | None) -> dict[str, str] | None:
    """Hides the token URL's path and the extra parameters, which may both contain a key."""
    if auth and "token_url" in auth:
        hidden = {"parameters": HIDDEN} if "parameters" in auth else {}
        return auth | {"token_url": without_path(auth["token_url"])} | hidden
    return auth


# The options that are hidden, in a webhook and in its history.
_OPTIONS: dict[str, Callable[[Any], Any]] = {
    "url": without_path,
    "auth": _auth_without_path,
    "template": lambda text: text and HIDDEN,
}
