"""Lists, retries and discards the outbox rows that could not be published."""

from collections.abc import Callable

from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.outbox_store import queries
from hookwell.outbox_store.database import Outbox
from hookwell.outbox_store.rows import Rejection
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import audit
from hookwell.store.db.scans import Scan

_NOUN = "set-aside row"
_DISCARDED = "outbox.discarded"


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[Rejection]:
    return await _outbox(context, caller).read(queries.list_rejected, paging, Scan())


async def find(context: Context, caller: Caller, seq: str) -> Rejection | None:
    """Returns a rejected row, or a row that was retried and is waiting again."""
    return await _outbox(context, caller).read(queries.find, _number(seq))


async def retry(context: Context, caller: Caller, seq: str) -> None:
    await _change(context, caller, seq, queries.retry, "outbox.retried")


async def discard(context: Context, caller: Caller, seq: str) -> None:
    await _change(context, caller, seq, queries.discard, _DISCARDED)


async def was_discarded(context: Context, caller: Caller, seq: int) -> bool:
    """Returns whether a row that does not exist any more was discarded, rather than published."""
    caller.require("support")
    wanted = audit.AuditFilter(action=_DISCARDED, target=str(seq))
    page = await context.database.read(audit.list_page, wanted, Paging(limit=1), Scan())
    return bool(page.items)


async def get(context: Context, caller: Caller, seq: str) -> Rejection:
    row = await find(context, caller, seq)
    if row is None or row.rejected_at is None:
        raise NotFound(_NOUN)
    return row


async def _change(
    context: Context, caller: Caller, seq: str, work: Callable[[Connection, int], bool], action: str
) -> None:
    """Adds the audit entry and then changes the row.

    No transaction spans both databases, so this order ensures that every change has an entry.
    """
    caller.require()
    row = await get(context, caller, seq)
    account = row.account if row.account and names.is_id(row.account) else None
    await context.database.write(audit.add, caller, action, account, str(row.pk), context.clock())
    if not await _outbox(context, caller).write(work, row.pk):
        raise NotFound(_NOUN)


def _outbox(context: Context, caller: Caller) -> Outbox:
    caller.require("support")
    if context.outbox is None:
        raise Conflict("This server has no outbox. Set HOOKWELL_OUTBOX_URL.")
    return context.outbox


def _number(seq: str) -> int:
    if not is_whole_number(seq, most_digits=18):
        raise NotFound(_NOUN)
    return int(seq)
