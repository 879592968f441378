"""Creating, reading and changing webhooks."""

from collections.abc import Callable, Mapping
from typing import Any, NotRequired, TypedDict

from hookwell.actions.context import Context
from hookwell.actions.targets import check_url
from hookwell.domain import discretion, flow, names, signing
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, Forbidden, Invalid, NotFound
from hookwell.domain.headers import check_headers
from hookwell.domain.paging import Paging
from hookwell.domain.records import HistoryEntry, Page, Webhook
from hookwell.domain.subscriptions import EVERYTHING, check_patterns
from hookwell.domain.times import format_duration, parse_duration
from hookwell.domain.urls import parse_url
from hookwell.domain.vault import Credentials
from hookwell.store import Connection, accounts, history, keys, lanes, webhooks

MAX_DESCRIPTION_LENGTH = 1000


class Fields(TypedDict):
    url: NotRequired[str]
    events: NotRequired[list[str]]
    description: NotRequired[str | None]
    headers: NotRequired[Mapping[str, str | None]]  # None keeps the value that a name has
    max_in_flight: NotRequired[int]
    rate_limit: NotRequired[float | None]
    ordered: NotRequired[bool]
    retry_schedule: NotRequired[list[str] | None]


def find(
    conn: Connection,
    caller: Caller,
    webhook_id: str,
    *,
    for_update: bool = False,
    even_deleted: bool = False,
    noun: str = "webhook",
) -> Webhook:
    """The one way from an id to a webhook, so that none gets around the check of its owner."""
    caller.require("account")
    if for_update:
        caller.require_full_access()
    webhook = webhooks.find(conn, names.existing_uuid(webhook_id, noun), for_update=for_update)
    if webhook is None or (webhook.status == "deleted" and not even_deleted):
        raise NotFound(noun)
    caller.require_owner(webhook.account, noun)
    return discretion.webhook(caller, webhook)


async def create(
    context: Context, caller: Caller, account: str, fields: Fields, secret: str | None
) -> tuple[Webhook, str]:
    caller.require_owner(account, "account")
    caller.require_full_access()
    names.check_id(account, "account")
    secret = signing.choose_secret(secret)
    headers = _merged(context, fields.get("headers", {}), held={})
    credentials = Credentials([signing.Secret(secret)], headers)
    values = {"events": list(EVERYTHING), **await _checked(context, caller, fields)}

    def save(conn: Connection) -> Webhook:
        now, limit = context.clock(), context.settings.max_webhooks
        account_pk = accounts.lock_or_create(conn, account, now)
        if webhooks.count(conn, account_pk) >= limit:
            raise Conflict(f"An account has at most {limit:,} webhooks. Delete one first.")
        webhook = webhooks.create(
            conn, account_pk, now, **values, **_sealed(conn, context, credentials)
        )
        created = {"kind": "created", "url": webhook.url, "events": webhook.events}
        history.add(conn, webhook.pk, caller.actor, created, now)
        return webhook

    return await context.database.write(save), secret


async def get(
    context: Context, caller: Caller, webhook_id: str, *, even_deleted: bool = False
) -> Webhook:
    return await context.database.read(find, caller, webhook_id, even_deleted=even_deleted)


async def list_of(context: Context, caller: Caller, account: str, paging: Paging) -> Page[Webhook]:
    caller.require_owner(account, "account")
    names.check_id(account, "account")
    page = await context.database.read(webhooks.list_page, account, paging)
    return Page([discretion.webhook(caller, one) for one in page.items], page.next_cursor)


async def edit(context: Context, caller: Caller, webhook_id: str, fields: Fields) -> Webhook:
    caller.require_full_access()
    await get(context, caller, webhook_id)  # a stranger must not cause a name lookup
    checked, given = await _checked(context, caller, fields), fields.get("headers")

    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        values = {name: new for name, new in checked.items() if new != getattr(webhook, name)}
        changes = {name: _difference(webhook, name, new) for name, new in values.items()}
        if "url" in values and (given is None or None in given.values()):
            _keep_headers_at_their_origin(webhook, values["url"])
        if "ordered" in values:
            values["unordered_at"] = None if values["ordered"] else now
        held = context.vault.open(webhook.credentials)
        # Recorded even if the values are the same, or the history would confirm a guess at them.
        if given is not None and given != dict.fromkeys(held.headers):
            headers = _merged(context, given, held.headers)
            values |= _sealed(conn, context, Credentials(held.secrets, headers))
            changes["header_names"] = {"from": webhook.header_names, "to": list(headers)}
        if changes:
            webhooks.change(conn, webhook.pk, **values)
            history.add(conn, webhook.pk, caller.actor, {"kind": "edited", "fields": changes}, now)
        if changes.keys() & {"url", "max_in_flight"}:
            lanes.widen(conn, webhook.pk)

    return await _change(context, caller, webhook_id, save)


async def pause(context: Context, caller: Caller, webhook_id: str) -> Webhook:
    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        if webhook.status == "active":
            webhooks.pause(conn, webhook.pk, "manual", caller.actor, now)

    return await _change(context, caller, webhook_id, save)


async def resume(context: Context, caller: Caller, webhook_id: str) -> Webhook:
    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        if webhook.status == "paused":
            webhooks.resume(conn, webhook.pk, caller.actor, now)

    return await _change(context, caller, webhook_id, save)


async def delete(context: Context, caller: Caller, webhook_id: str) -> None:
    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        webhooks.remove(conn, webhook.pk, caller.actor, now)

    await _change(context, caller, webhook_id, save)


async def reveal_secret(context: Context, caller: Caller, webhook_id: str) -> str:
    caller.require_full_access()
    webhook = await get(context, caller, webhook_id)
    return context.vault.open(webhook.credentials).secrets[0].text


async def rotate_secret(
    context: Context, caller: Caller, webhook_id: str, grace: str | None, secret: str | None
) -> str:
    caller.require("account")
    period = signing.DEFAULT_GRACE if grace is None else parse_duration(grace, "grace")
    new = signing.choose_secret(secret)

    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        held = context.vault.open(webhook.credentials)
        rotated = Credentials(signing.rotate(held.secrets, new, period, now), held.headers)
        webhooks.change(conn, webhook.pk, **_sealed(conn, context, rotated))
        change = {"kind": "secret_rotated", "grace": format_duration(period)}
        history.add(conn, webhook.pk, caller.actor, change, now)

    await _change(context, caller, webhook_id, save)
    return new


async def list_history(
    context: Context, caller: Caller, webhook_id: str, paging: Paging
) -> Page[HistoryEntry]:
    def read(conn: Connection) -> Page[HistoryEntry]:
        return history.list_page(conn, find(conn, caller, webhook_id, even_deleted=True).pk, paging)

    page = await context.database.read(read)
    return Page([discretion.history_entry(caller, one) for one in page.items], page.next_cursor)


async def _change(
    context: Context,
    caller: Caller,
    webhook_id: str,
    save: Callable[[Connection, Webhook, int], None],
) -> Webhook:
    """Makes a change under the webhook's lock, and tells whoever is sending to it."""

    def transact(conn: Connection) -> Webhook:
        webhook, now = find(conn, caller, webhook_id, for_update=True), context.clock()
        save(conn, webhook, now)
        lanes.wake(conn, [webhook.pk], now)
        return webhooks.load(conn, [webhook.pk])[webhook.pk]

    changed = await context.database.write(transact)
    context.signals.webhooks_changed([changed.pk])
    return changed


async def _checked(context: Context, caller: Caller, fields: Fields) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    if "events" in fields:
        checked["events"] = check_patterns(fields["events"])
    if "description" in fields:
        limit = MAX_DESCRIPTION_LENGTH
        checked["description"] = names.check_label(fields["description"], "description", limit)
    if "max_in_flight" in fields:
        checked["max_in_flight"] = flow.check_max_in_flight(fields["max_in_flight"])
    if "rate_limit" in fields:
        checked["rate_limit"] = flow.check_rate_limit(fields["rate_limit"])
    if "ordered" in fields:
        checked["ordered"] = fields["ordered"]
    if "retry_schedule" in fields:
        if caller.scope != "admin":
            raise Forbidden("Only an admin sets a webhook's own schedule.", "retry_schedule")
        checked["retry_schedule"] = flow.check_retry_schedule(fields["retry_schedule"])
    if "url" in fields:
        checked["url"] = await check_url(context, caller, fields["url"])
    return checked


def _difference(webhook: Webhook, name: str, new: Any) -> dict[str, Any]:
    ends = {"from": getattr(webhook, name), "to": new}
    if name == "retry_schedule":
        return {end: waits and list(map(format_duration, waits)) for end, waits in ends.items()}
    return ends


def _merged(
    context: Context, given: Mapping[str, str | None], held: Mapping[str, str]
) -> dict[str, str]:
    headers = {
        name: held.get(name, "") if value is None else value for name, value in given.items()
    }
    return check_headers(headers, context.settings.brand)


def _keep_headers_at_their_origin(webhook: Webhook, url: str) -> None:
    # Otherwise whoever may edit the URL could have the write-only values sent to themselves.
    if webhook.header_names and parse_url(url).origin != parse_url(webhook.url).origin:
        raise Invalid(
            "The URL moves to another origin: give the custom headers' values again, or drop them.",
            "headers",
        )


def _sealed(conn: Connection, context: Context, credentials: Credentials) -> dict[str, Any]:
    keys.register(conn, context.vault)
    return {
        "credentials": context.vault.seal(credentials),
        "header_names": list(credentials.headers),
    }
