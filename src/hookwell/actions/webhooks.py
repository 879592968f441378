"""Creating, reading and changing webhooks."""

from collections.abc import Callable
from typing import NamedTuple

from hookwell.actions.webhook_options import (
    Fields,
    check_fields,
    check_headers_apart,
    difference,
    keep_headers_at_their_origin,
    merge_headers,
    seal,
)
from hookwell.domain import names, redaction
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.http import signing
from hookwell.domain.paging import Paging
from hookwell.domain.records import HistoryEntry, Page, Webhook
from hookwell.domain.times import format_duration, parse_duration
from hookwell.domain.vault import Credentials
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, webhooks
from hookwell.store.db.sql import rehearsed
from hookwell.store.log import history
from hookwell.store.queue import lanes


class Created(NamedTuple):
    webhook: Webhook
    secret: str
    is_new: bool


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
    return redaction.webhook(caller, webhook)


async def create(
    context: Context,
    caller: Caller,
    account: str,
    fields: Fields,
    secret: str | None = None,
    *,
    webhook_id: str | None = None,
    paused: bool = False,
    dry_run: bool = False,
) -> Created:
    caller.require_owner(account, "account")
    caller.require_full_access()
    names.check_id(account, "account")
    if webhook_id is not None:
        webhook_id = names.check_uuid(webhook_id, "id")
        # Before the checks: its host may have ceased to resolve since it was made.
        if existing := await context.database.read(_made_before, context, account, webhook_id):
            return existing
    chosen = signing.choose_secret(secret)
    headers = merge_headers(context, fields.get("headers", {}), held={})
    credentials = Credentials([signing.Secret(chosen)], headers)
    values = {"events": list(EVERYTHING), **await check_fields(context, caller, fields)}
    check_headers_apart(headers, values.get("wire"), "wire")

    def save(conn: Connection) -> Created:
        now, limit = context.clock(), context.settings.max_webhooks
        account_pk = accounts.lock_or_create(conn, account, now)
        if webhook_id and (existing := _made_before(conn, context, account, webhook_id)):
            return existing
        if webhooks.count(conn, account_pk) >= limit:
            raise Conflict(f"An account has at most {limit:,} webhooks. Delete one first.")
        sealed = seal(conn, context, credentials)
        webhook = webhooks.create(conn, account_pk, now, webhook_id, paused, **values, **sealed)
        created = {"kind": "created", "url": webhook.url, "events": webhook.events}
        history.add(conn, webhook.pk, caller.actor, created, now)
        return Created(webhook, chosen, is_new=not dry_run)

    return await context.database.write(rehearsed(save) if dry_run else save)


async def get(
    context: Context, caller: Caller, webhook_id: str, *, even_deleted: bool = False
) -> Webhook:
    return await context.database.read(find, caller, webhook_id, even_deleted=even_deleted)


async def list_of(context: Context, caller: Caller, account: str, paging: Paging) -> Page[Webhook]:
    caller.require_owner(account, "account")
    names.check_id(account, "account")
    page = await context.database.read(webhooks.list_page, account, paging)
    return Page([redaction.webhook(caller, one) for one in page.items], page.next_cursor)


async def edit(context: Context, caller: Caller, webhook_id: str, fields: Fields) -> Webhook:
    caller.require_full_access()
    await get(context, caller, webhook_id)  # a stranger must not cause a name lookup
    checked, given = await check_fields(context, caller, fields), fields.get("headers")

    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        values = {name: new for name, new in checked.items() if new != getattr(webhook, name)}
        changes = {name: difference(webhook, name, new) for name, new in values.items()}
        changes.pop("bare_body", None)
        if "url" in values and (given is None or None in given.values()):
            keep_headers_at_their_origin(webhook, values["url"])
        if "ordered" in values:
            values["unordered_at"] = None if values["ordered"] else now
        held = context.vault.open(webhook.credentials)
        # Recorded even if the values are the same, or the history would confirm a guess at them.
        if given is not None and given != dict.fromkeys(held.headers):
            headers = merge_headers(context, given, held.headers)
            values |= seal(conn, context, Credentials(held.secrets, headers))
            changes["header_names"] = {"from": webhook.header_names, "to": list(headers)}
        if changes.keys() & {"wire", "header_names"}:
            check_headers_apart(
                values.get("header_names", webhook.header_names),
                values.get("wire", webhook.wire),
                "wire" if "wire" in values else "headers",
            )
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
        webhooks.change(conn, webhook.pk, **seal(conn, context, rotated))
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
    return Page([redaction.history_entry(caller, one) for one in page.items], page.next_cursor)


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


def _made_before(
    conn: Connection, context: Context, account: str, webhook_id: str
) -> Created | None:
    if not webhooks.id_is_taken(conn, webhook_id):
        return None
    found = webhooks.find(conn, webhook_id)
    if found is None or found.account != account or found.status == "deleted":
        raise Conflict(
            "This id is not free: it is of a deleted webhook, or another account's.", "id"
        )
    return Created(found, context.vault.open(found.credentials).secrets[0].text, is_new=False)
