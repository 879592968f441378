"""The outbox rows that were set aside."""

from hookwell.actions.context import Context
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.outbox import Rejection
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.store import outbox

_NOUN = "set-aside row"


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[Rejection]:
    return await _table(context, caller).read(outbox.list_rejected, paging)


async def retry(context: Context, caller: Caller, seq: str) -> None:
    if not await _table(context, caller).write(outbox.retry, _number(seq)):
        raise NotFound(_NOUN)


async def discard(context: Context, caller: Caller, seq: str) -> None:
    if not await _table(context, caller).write(outbox.discard, _number(seq)):
        raise NotFound(_NOUN)


def _table(context: Context, caller: Caller) -> outbox.Outbox:
    caller.require()
    if context.outbox is None:
        raise Conflict("This server has no outbox. Set HOOKWELL_OUTBOX_URL.")
    return context.outbox


def _number(seq: str) -> int:
    if not (seq.isascii() and seq.isdigit() and len(seq) < 19):
        raise NotFound(_NOUN)
    return int(seq)
