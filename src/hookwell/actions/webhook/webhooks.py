"""Reads and changes webhooks. `creation.py` creates them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hookwell.actions.webhook import repeats
from hookwell.actions.webhook.options import GivenOptions, check_given, plan_edit
from hookwell.actions.webhook.secrets import seal
from hookwell.domain import names, redaction
from hookwell.domain.access import MANAGERS, Caller
from hookwell.domain.endpoints.wire import check_key
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.http import signing
from hookwell.domain.paging import Paging
from hookwell.domain.records import HistoryEntry, Page, Webhook
from hookwell.domain.times import format_duration, parse_duration
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit, webhooks
from hookwell.store.dispatch import takeovers
from hookwell.store.log import history
from hookwell.store.publish import kept_filters
from hookwell.store.queue import lanes

HISTORY_ENTRIES = history.MAX_ENTRIES

# Changing one of these options clears the webhook's `last_error`.
_CAN_FIX_AN_ERROR = {
    "url",
    "headers",
    "wire",
    "template",
    "format",
    "auth",
    "tls",
    "signature",
    "timeout",
}


class Versioned(NamedTuple):
    """A webhook for an edit form. The form returns `version` as `seen`, to detect other edits."""

    webhook: Webhook
    version: int  # the pk of the newest entry in its history
    edits: list[HistoryEntry]  # the edits since the version `seen`, oldest first


def find(
    conn: Connection,
    caller: Caller,
    webhook_id: str,
    *,
    for_update: bool = False,
    even_deleted: bool = False,
    noun: str = "webhook",
) -> Webhook:
    """Finds a webhook and checks that the caller may use it. Do every lookup by id with this."""
    caller.require(*MANAGERS)
    if for_update:
        caller.require_full_access()
    webhook = webhooks.find(conn, names.existing_uuid(webhook_id, noun), for_update=for_update)
    if webhook is None or (webhook.status == "deleted" and not even_deleted):
        raise NotFound(noun)
    caller.require_owner(webhook.account, noun)
    return redaction.webhook(caller, webhook)


async def get(
    context: Context, caller: Caller, webhook_id: str, *, even_deleted: bool = False
) -> Webhook:
    return await context.database.read(find, caller, webhook_id, even_deleted=even_deleted)


async def get_versioned(
    context: Context, caller: Caller, webhook_id: str, seen: int | None = None
) -> Versioned:
    def read(conn: Connection) -> Versioned:
        pk = find(conn, caller, webhook_id).pk
        version = history.newest_pk(conn, pk)  # read first, so the webhook is at least this new
        webhook = find(conn, caller, webhook_id)
        edits = _changes_since(conn, webhook, seen, "edited")
        return Versioned(webhook, version, _as_shown(context, caller, edits))

    return await context.database.read(read)


async def list_of(context: Context, caller: Caller, account: str, paging: Paging) -> Page[Webhook]:
    caller.require_owner(account, "account")
    names.check_id(account, "account")
    page = await context.database.read(webhooks.list_page, account, paging)
    return Page([redaction.webhook(caller, one) for one in page.items], page.next_cursor)


async def edit(
    context: Context,
    caller: Caller,
    webhook_id: str,
    options: GivenOptions,
    *,
    seen: int | None = None,
    dry_run: bool = False,
) -> Webhook:
    """Changes the given options. Fails if the webhook was edited after the version `seen`."""
    caller.require_full_access()
    found = await get(context, caller, webhook_id)  # check access before any DNS lookup
    checked = await check_given(context, caller, options, saved=found)

    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        if _changes_since(conn, webhook, seen, "edited"):
            raise Conflict("Someone else has just saved this webhook. Save again to see how.")
        columns, changes = plan_edit(conn, context, webhook, options, checked)
        if dry_run:
            return
        if changes.keys() & _CAN_FIX_AN_ERROR:
            columns["last_error"] = None  # the former settings caused it
        if "filter" in changes:
            kept_filters.keep_before_edit(conn, webhook, now)
            columns |= {"filter_error": None, "filter_failed_at": None}
        if "timeout" in changes and webhook.timeout:
            takeovers.note_former_timeout(conn, webhook.pk, webhook.timeout)
        if "ordered" in changes:
            columns["unordered_at"] = None if columns["ordered"] else now
        if changes:
            repeats.note_edit(conn, webhook, changes)
            webhooks.change(conn, webhook.pk, **columns)
            history.add(conn, webhook.pk, caller.actor, {"kind": "edited", "fields": changes}, now)
            audit.add_for_webhook(
                conn, caller, "webhook.edited", webhook, now, fields=sorted(changes)
            )
        if changes.keys() & {"url", "max_in_flight"}:
            lanes.reset_limits(conn, [webhook.pk])

    # The account's lock makes each publish happen entirely before or after a change of filter.
    account_pks = [found.account_pk] if "filter" in options else []
    return await _change(context, caller, webhook_id, save, account_pks)


async def pause(context: Context, caller: Caller, webhook_id: str) -> Webhook:
    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        if webhook.status == "active":
            webhooks.pause(conn, webhook.pk, "manual", caller.actor, now)
            audit.add_for_webhook(conn, caller, "webhook.paused", webhook, now)

    return await _change(context, caller, webhook_id, save)


async def resume(context: Context, caller: Caller, webhook_id: str) -> Webhook:
    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        if webhook.status == "paused":
            webhooks.resume(conn, [webhook.pk], caller.actor, now)
            audit.add_for_webhook(conn, caller, "webhook.resumed", webhook, now)

    return await _change(context, caller, webhook_id, save)


async def delete(context: Context, caller: Caller, webhook_id: str) -> None:
    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        webhooks.remove(conn, webhook.pk, caller.actor, now)
        audit.add_for_webhook(conn, caller, "webhook.deleted", webhook, now)

    await _change(context, caller, webhook_id, save)


async def reveal_secret(context: Context, caller: Caller, webhook_id: str) -> str:
    caller.require_full_access()

    def read(conn: Connection) -> str:
        webhook = find(conn, caller, webhook_id)
        audit.add_for_webhook(conn, caller, "secret.read", webhook, context.clock())
        return context.vault.open(webhook.credentials).secrets[0].text

    return await context.database.write(read)


def ends_of_older_secrets(context: Context, webhook: Webhook) -> list[int]:
    """Returns when each older secret stops signing, starting with the most recent secret."""
    stored, now = context.vault.open(webhook.credentials).secrets, context.clock()
    return [one.expires_at for one in stored if one.expires_at and one.is_live(now)]


async def rotate_secret(
    context: Context,
    caller: Caller,
    webhook_id: str,
    grace: str | None,
    secret: str | None,
    *,
    seen: int | None = None,
) -> str:
    """Returns the new secret. Fails if someone has rotated the secret since the version `seen`."""
    caller.require(*MANAGERS)
    caller.require_full_access()
    period = signing.DEFAULT_GRACE if grace is None else parse_duration(grace, "grace")
    new = signing.new_secret() if secret is None else secret

    def save(conn: Connection, webhook: Webhook, now: int) -> None:
        if _changes_since(conn, webhook, seen, "secret_rotated"):
            raise Conflict("Someone else made a new secret while this page was open.")
        signing.check_secret(new, any_length=webhook.wire is not None)
        check_key(webhook.wire, new, "secret")
        stored = context.vault.open(webhook.credentials)
        rotated = stored.replacing(secrets=signing.rotate(stored.secrets, new, period, now))
        webhooks.change(conn, webhook.pk, **seal(conn, context, rotated))
        change = {"kind": "secret_rotated", "grace": format_duration(period)}
        history.add(conn, webhook.pk, caller.actor, change, now)
        audit.add_for_webhook(conn, caller, "secret.rotated", webhook, now, grace=change["grace"])

    await _change(context, caller, webhook_id, save)
    return new


async def list_history(
    context: Context, caller: Caller, webhook_id: str, paging: Paging
) -> Page[HistoryEntry]:
    def read(conn: Connection) -> Page[HistoryEntry]:
        return history.list_page(conn, find(conn, caller, webhook_id, even_deleted=True).pk, paging)

    page = await context.database.read(read)
    return Page(_as_shown(context, caller, page.items), page.next_cursor)


async def _change(
    context: Context,
    caller: Caller,
    webhook_id: str,
    save: Callable[[Connection, Webhook, int], None],
    accounts_to_lock: Sequence[int] = (),
) -> Webhook:
    """Makes a change under the webhook's lock, and notifies the worker that owns its lane."""

    def transact(conn: Connection) -> Webhook:
        accounts.lock_by_pk(conn, accounts_to_lock)
        webhook, now = find(conn, caller, webhook_id, for_update=True), context.clock()
        save(conn, webhook, now)
        lanes.wake(conn, [webhook.pk], now)
        return webhooks.load(conn, [webhook.pk])[webhook.pk]

    changed = await context.database.write(transact)
    context.signals.webhooks_changed([changed.pk])
    return changed


def _as_shown(context: Context, caller: Caller, entries: list[HistoryEntry]) -> list[HistoryEntry]:
    return [redaction.history_entry(caller, one, context.settings.brand) for one in entries]


def _changes_since(
    conn: Connection, webhook: Webhook, seen: int | None, kind: str
) -> list[HistoryEntry]:
    entries = [] if seen is None else history.after(conn, webhook.pk, seen, HISTORY_ENTRIES)
    if len(entries) == HISTORY_ENTRIES:
        raise Conflict("This webhook has changed many times since the page was opened.")
    return [entry for entry in entries if entry.change["kind"] == kind]
