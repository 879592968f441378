"""The outbox rows that were set aside."""

from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.outbox_store import rejections
from hookwell.outbox_store.database import Outbox
from hookwell.outbox_store.rows import Rejection
from hookwell.runtime.context import Context
from hookwell.store.db.scans import Scan

_NOUN = "set-aside row"


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[Rejection]:
    return await _outbox(context, caller).read(rejections.list_rejected, paging, Scan())


async def find(context: Context, caller: Caller, seq: str) -> Rejection | None:
    """Also finds a row that waits to be read again."""
    return await _outbox(context, caller).read(rejections.find, _number(seq))


async def retry(context: Context, caller: Caller, seq: str) -> None:
    if not await _outbox(context, caller).write(rejections.retry, _number(seq)):
        raise NotFound(_NOUN)


async def discard(context: Context, caller: Caller, seq: str) -> None:
    if not await _outbox(context, caller).write(rejections.discard, _number(seq)):
        raise NotFound(_NOUN)


def _outbox(context: Context, caller: Caller) -> Outbox:
    caller.require()
    if context.outbox is None:
        raise Conflict("This server has no outbox. Set HOOKWELL_OUTBOX_URL.")
    return context.outbox


def _number(seq: str) -> int:
    if not is_whole_number(seq, most_digits=18):
        raise NotFound(_NOUN)
    return int(seq)
