"""Searches and exports the webhooks of all accounts. Only staff may do this."""

from typing import NamedTuple

from hookwell.domain import names, redaction
from hookwell.domain.access import Caller
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, Webhook, WebhookState
from hookwell.runtime.context import Context
from hookwell.store.admin import audit, webhooks
from hookwell.store.db.scans import Scan


async def search(
    context: Context,
    caller: Caller,
    paging: Paging,
    *,
    state: WebhookState | None = None,
    account: str | None = None,
) -> Page[Webhook]:
    caller.require("support")
    if account is not None:
        names.check_id(account, "account")
    now = context.clock()
    page = await context.database.read(webhooks.search, state, account, paging, Scan(), now)
    return Page([redaction.webhook(caller, one) for one in page.items], page.next_cursor)


class Opened(NamedTuple):
    webhook: Webhook
    credentials: Credentials


async def export_with_secrets(
    context: Context, caller: Caller, paging: Paging, account: str | None = None
) -> Page[Opened]:
    """Returns webhooks with their decrypted credentials, to move them to another server."""
    caller.require()
    if account is not None:
        names.check_id(account, "account")
    now = context.clock()
    page = await context.database.read(webhooks.search, None, account, paging, Scan(), now)
    opened = [Opened(one, context.vault.open(one.credentials).as_of(now)) for one in page.items]

    if opened:
        await context.database.write(
            audit.add_for_webhooks, caller, "secret.exported", page.items, now
        )
    return Page(opened, page.next_cursor)
