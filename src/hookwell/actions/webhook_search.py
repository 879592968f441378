"""Finding webhooks over all accounts."""

from hookwell.domain import names, redaction
from hookwell.domain.access import Caller
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, Webhook, WebhookState
from hookwell.runtime.context import Context
from hookwell.store.admin import webhooks
from hookwell.store.db.scans import Scan


async def find(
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
