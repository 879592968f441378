"""Erasing the events about one person, or a whole account, wherever they are."""

from collections.abc import Callable

from hookwell.actions.context import Context
from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.errors import Invalid, NotFound
from hookwell.store import Connection, accounts, erasures, outbox, sqlite

_ROWS_AT_ONCE = 500


async def erase_events(
    context: Context, caller: Caller, account: str, tag: str | None, event_id: str | None
) -> int:
    """Returns how many. After a failure midway, the same call again finishes the job."""
    caller.require()
    names.check_id(account, "account")
    erase: Callable[[Connection, str, str, int], erasures.Erased]
    if tag is not None and event_id is None:
        erase, key = erasures.erase_tagged, (tag := names.check_tag(tag))
    elif event_id is not None and tag is None:
        erase, key = erasures.erase_one, names.check_id(event_id, "event_id")
    else:
        raise Invalid("Give either a tag or an event_id.", "tag")
    # The outbox comes first: a row that leaves it meanwhile is an event by then.
    count, more = await _erase_from_outbox(context, account, tag, event_id), True
    while more:
        erased, woken, more = await context.database.write(erase, account, key, context.clock())
        context.signals.webhooks_changed(woken)
        count += erased
    if not context.settings.database_url:
        await context.database.write(sqlite.empty_the_wal)
    return count


async def erase_account(context: Context, caller: Caller, account: str) -> None:
    caller.require()
    names.check_id(account, "account")

    def mark(conn: Connection) -> list[int] | None:
        pk = accounts.lock(conn, [account]).get(account)
        return None if pk is None else accounts.erase(conn, pk, context.clock())

    rows = 0
    if table := context.outbox:
        for chunk in _chunks(await table.read(outbox.matching, account, None, None)):
            rows += await table.write(outbox.remove, chunk)
    webhook_pks = await context.database.write(mark)
    if webhook_pks is None and not rows:
        raise NotFound("account")
    context.signals.webhooks_changed(webhook_pks or ())
    context.authenticator.forget()


async def _erase_from_outbox(
    context: Context, account: str, tag: str | None, event_id: str | None
) -> int:
    if context.outbox is None:
        return 0
    count, rows = 0, await context.outbox.read(outbox.matching, account, tag, event_id)
    for chunk in _chunks(rows):
        # A relay may have read these already. With their ids taken, it cannot publish them.
        waiting = [row_id for row_id in chunk.values() if row_id is not None]
        if ids := list(filter(names.is_id, waiting)):
            count += await context.database.write(erasures.reserve, account, ids, context.clock())
        await context.outbox.write(outbox.remove, chunk)
        count += len(chunk) - len(ids)
    return count


def _chunks(rows: dict[int, str | None]) -> list[dict[int, str | None]]:
    items = list(rows.items())
    return [dict(items[at : at + _ROWS_AT_ONCE]) for at in range(0, len(items), _ROWS_AT_ONCE)]
