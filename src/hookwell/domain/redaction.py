"""What some callers are not shown.

Read-only ones see no URL paths and answers, which may hold credentials. Only staff see staff names.
"""

from dataclasses import replace

from hookwell.domain.access import STAFF_ACTOR, Caller, support_actor
from hookwell.domain.http.urls import without_path
from hookwell.domain.records import EventAtWebhook, HistoryEntry, LoggedAttempt, Webhook


def webhook(caller: Caller, shown: Webhook) -> Webhook:
    return replace(shown, url=without_path(shown.url)) if caller.read_only else shown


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
    if move := change.get("fields", {}).get("url"):
        change["fields"] = change["fields"] | {
            "url": {end: without_path(move[end]) for end in move}
        }
    return replace(shown, change=change)
