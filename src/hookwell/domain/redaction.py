"""What some callers are not shown.

Read-only ones see no URL paths and answers, which may hold credentials. Only staff see staff names.
"""

from dataclasses import replace

from hookwell.domain.access import STAFF_ACTOR, Caller, support_actor
from hookwell.domain.http.urls import without_path
from hookwell.domain.records import EventAtWebhook, HistoryEntry, LoggedAttempt, Webhook


def webhook(caller: Caller, shown: Webhook) -> Webhook:
    if not caller.read_only:
        return shown
    return replace(shown, url=without_path(shown.url), auth=_auth_without_path(shown.auth))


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
    for name, hide in (("url", without_path), ("auth", _auth_without_path)):
        if move := change.get("fields", {}).get(name):
            hidden = move | {end: hide(move[end]) for end in ("from", "to")}
            change["fields"] = change["fields"] | {name: hidden}
    return replace(shown, change=change)


def _auth_without_path(auth: dict[str, str] | None) -> dict[str, str] | None:
    if auth and "token_url" in auth:
        return auth | {"token_url": without_path(auth["token_url"])}
    return auth
