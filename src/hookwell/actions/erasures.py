"""Erases the events about one person, or a whole account, from the database and the outbox."""

from collections.abc import Callable
from typing import Any, TypeVar

from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.audit import NOT_KEPT
from hookwell.domain.errors import Invalid, NotFound
from hookwell.outbox_store import queries
from hookwell.outbox_store.queries import Match, matching
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit
from hookwell.store.events import erasures

T = TypeVar("T")

_ROWS_AT_ONCE = 500


class _Erasure:
    """Runs the transactions of one erasure.

    The first one adds the audit entry, so nothing is ever erased without an entry.
    """

    def __init__(
        self, context: Context, caller: Caller, account: str, event_id: str | None
    ) -> None:
        self._context = context
        self._entry = (caller, "events.erased", account, event_id)
        self._details = {"tag": NOT_KEPT} if event_id is None else None
        self._has_begun = False

    async def write(self, work: Callable[..., T], *args: Any) -> T:
        def transact(conn: Connection) -> T:
            if not self._has_begun:
                audit.add(conn, *self._entry, self._context.clock(), self._details)
            return work(conn, *args)

        result = await self._context.database.write(transact)
        self._has_begun = True
        return result


async def erase_events(
    context: Context, caller: Caller, account: str, tag: str | None, event_id: str | None
) -> int:
    """Returns how many events were erased. After a failure, repeat the call to finish."""
    caller.require_provider(account)
    names.check_id(account, "account")
    erase: Callable[[Connection, str, str, int], erasures.Erased]
    if tag is not None and event_id is None:
        erase, key = erasures.erase_tagged, (tag := names.check_tag(tag))
    elif event_id is not None and tag is None:
        erase, key = erasures.erase_one, names.check_id(event_id, "event_id")
    else:
        raise Invalid("Give either a tag or an event_id.", "tag")
    erasure = _Erasure(context, caller, account, event_id)
    # Erase from the outbox first. A row that is published meanwhile is then erased as an event.
    count, more = await _erase_from_outbox(context, erasure, account, tag, event_id), True
    if tag is not None:  # the tags of a large publish may not be stored yet
        await context.publisher.expander.expand_all_of(context.database, account)
    while more:
        erased, woken, more = await erasure.write(erase, account, key, context.clock())
        context.signals.webhooks_changed(woken)
        count += erased
    if overwriter := context.database.overwriter:
        await context.database.write(overwriter.empty_the_wal)
    return count


async def erase_account(context: Context, caller: Caller, account: str) -> None:
    caller.require_provider(account)
    names.check_id(account, "account")

    def mark(conn: Connection) -> list[int] | None:
        # If the outbox had rows for the account, a relay may be creating it just now.
        if rows:
            accounts.lock_or_create(conn, account, context.clock())
        pk = accounts.lock(conn, [account]).get(account)
        if pk is None:
            return None
        audit.add(conn, caller, "account.deleted", account, None, context.clock())
        return accounts.erase(conn, pk, context.clock())

    rows = await _in_outbox(context, account, None, None)
    if rows:  # the outbox is another database, so its removal needs its own entry
        await context.database.write(
            audit.add, caller, "outbox.erased", account, None, context.clock()
        )
    for chunk in _chunks(rows):
        await _remove(context, chunk)
    webhook_pks = await context.database.write(mark)
    if webhook_pks is None:
        raise NotFound("account")
    context.signals.webhooks_changed(webhook_pks)
    context.authenticator.forget()


async def _erase_from_outbox(
    context: Context, erasure: _Erasure, account: str, tag: str | None, event_id: str | None
) -> int:
    def reserve(conn: Connection, rows: list[Match]) -> int:
        """Uses up the rows' ids, so that a relay that has already read them cannot publish them."""
        valid = [row for row in rows if names.is_id(row.id)]
        reserved = erasures.reserve(conn, account, [row.id for row in valid], context.clock())
        # A waiting row whose id already existed has just been published, and is counted then.
        return len(rows) - sum(row.waits and row.id not in reserved for row in valid)

    count = 0
    for chunk in _chunks(await _in_outbox(context, account, tag, event_id)):
        count += await erasure.write(reserve, chunk)
        await _remove(context, chunk)
    return count


async def _in_outbox(
    context: Context, account: str, tag: str | None, event_id: str | None
) -> list[Match]:
    outbox = context.outbox
    return await outbox.read(matching, account, tag, event_id) if outbox else []


async def _remove(context: Context, rows: list[Match]) -> None:
    assert context.outbox, "the rows came from it"
    await context.outbox.write(queries.remove, [row.seq for row in rows])


def _chunks(rows: list[Match]) -> list[list[Match]]:
    return [rows[at : at + _ROWS_AT_ONCE] for at in range(0, len(rows), _ROWS_AT_ONCE)]
