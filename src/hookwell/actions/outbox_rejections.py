"""The outbox rows that were set aside."""

from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.event.outbox_rows import Rejection
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.outbox_store import table
from hookwell.runtime.context import Context
from hookwell.store.db.scans import Scan

_NOUN = "set-aside row"


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[Rejection]:
    return await _table(context, caller).read(table.list_rejected, paging, Scan())


async def retry(context: Context, caller: Caller, seq: str) -> None:
    if not await _table(context, caller).write(table.retry, _number(seq)):
        raise NotFound(_NOUN)


async def discard(context: Context, caller: Caller, seq: str) -> None:
    if not await _table(context, caller).write(table.discard, _number(seq)):
        raise NotFound(_NOUN)


def _table(context: Context, caller: Caller) -> table.Outbox:
    caller.require()
    if context.outbox is None:
        raise Conflict("This server has no outbox. Set HOOKWELL_OUTBOX_URL.")
    return context.outbox


def _number(seq: str) -> int:
    if not is_whole_number(seq, most_digits=18):
        raise NotFound(_NOUN)
    return int(seq)
