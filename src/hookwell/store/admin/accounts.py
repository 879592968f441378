"""Queries for accounts. Lock an account's row to publish to it or to add anything to it."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Text,
    and_,
    cast,
    delete,
    insert,
    or_,
    select,
    update,
)

from hookwell.domain.paging import Paging
from hookwell.domain.records import Account, Page
from hookwell.store.admin import sign_ins, webhooks
from hookwell.store.db import direct
from hookwell.store.db.paging import newest_first, newest_matching
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import RowLocker
from hookwell.store.log import gauges
from hookwell.store.schema import accounts, counters, tokens

_SELECT = select(
    accounts.c.pk, accounts.c.id, accounts.c.name, accounts.c.emails, accounts.c.created_at
).where(accounts.c.id.is_not(None))

_named = Rows("named", id=TEXT)
# Selects the pks of the accounts whose ids are passed with `named(...)`.
NAMED = select(accounts.c.pk).where(accounts.c.id.in_(select(_named.c.id)))
_LOCK_BY_ID = Packed(
    NAMED.with_only_columns(accounts.c.id, accounts.c.pk)
    .order_by(accounts.c.pk)
    .with_for_update(key_share=True),
    tuple[str, int],
)
ERASURES = "accounts erased"
_ERASURES = select(counters.c.total).where(counters.c.name == ERASURES)
_CREATE = insert(accounts).returning(accounts.c.id, accounts.c.pk)
_details = Rows("details", pk=NUMBER, name=TEXT, emails=JSON())
_SAVE_DETAILS = (
    update(accounts)
    .where(accounts.c.pk == _details.c.pk)
    .values(name=_details.c.name, emails=_details.c.emails)
)

lock_by_pk = RowLocker(accounts.c.pk)


def find(conn: Connection, account: str) -> Account | None:
    row = conn.execute(_SELECT.where(accounts.c.id == account)).first()
    return Account(*row) if row else None


def find_all(conn: Connection, ids: Iterable[str]) -> dict[str, Account]:
    rows = conn.execute(_SELECT.where(accounts.c.id.in_(select(_named.c.id))), named(ids))
    return {row.id: Account(*row) for row in rows}


def id_of(conn: Connection, pk: int) -> str | None:
    account: str | None = conn.scalar(select(accounts.c.id).where(accounts.c.pk == pk))
    return account


def list_page(
    conn: Connection, paging: Paging, scan: Scan, containing: str = "", *, unreachable: bool = False
) -> Page[Account]:
    """Returns a page of accounts, optionally those whose id or name contains a text.

    An account whose id equals the text is listed first, and only there. `unreachable` keeps only
    the accounts that have a webhook but no email address to notify.
    """
    tests: list[ColumnElement[bool]] = [accounts.c.id.is_not(None)]
    if unreachable:
        tests += [cast(accounts.c.emails, Text) == "[]", webhooks.any_of(accounts.c.pk)]
    elif not containing:
        return newest_first(conn, _SELECT, accounts.c.pk, paging, Account)
    exact = _SELECT.where(*tests, accounts.c.id == containing)
    if containing:
        texts = (accounts.c.id, accounts.c.name)
        tests.append(or_(*(text.icontains(containing, autoescape=True) for text in texts)))
        tests.append(accounts.c.id != containing)
    rows = Range([accounts.c.pk], test=and_(*tests))
    page = newest_matching(conn, _SELECT, rows, paging, scan, Account)
    if not paging.cursor:
        page.items[:0] = (Account(*row) for row in conn.execute(exact))
    return page


def lock(conn: Connection, ids: Iterable[str]) -> dict[str, int]:
    """Locks the accounts that exist, and returns their pks by id."""
    return defer_lock(conn, ids)()


def defer_lock(conn: Connection, ids: Iterable[str]) -> Callable[[], dict[str, int]]:
    locked = _LOCK_BY_ID.defer(conn, named(ids))
    return lambda: dict(locked())


def named(ids: Iterable[str]) -> dict[str, Any]:
    return _named.of([(one,) for one in ids])


def create(conn: Connection, ids: Iterable[str], now: int) -> dict[str, int]:
    rows = [{"id": one, "emails": [], "created_at": now} for one in sorted(ids)]
    return dict(conn.execute(_CREATE, rows).all()) if rows else {}


def lock_or_create(conn: Connection, account: str, now: int) -> int:
    return lock_or_create_all(conn, [account], now)[account]


def lock_or_create_all(conn: Connection, ids: Collection[str], now: int) -> dict[str, int]:
    locked = lock(conn, ids)
    return locked | create(conn, set(ids) - locked.keys(), now)


def change(conn: Connection, pk: int, **values: Any) -> None:
    conn.execute(update(accounts).where(accounts.c.pk == pk).values(values))


def save_details(conn: Connection, changed: Iterable[Account]) -> None:
    """Stores the names and email addresses of these accounts, which must be locked."""
    rows = [(one.pk, one.name, json.dumps(one.emails)) for one in changed]
    direct.execute(conn, _SAVE_DETAILS, _details.of(rows))


def probe_window(conn: Connection, pk: int) -> tuple[int, int]:
    """Returns when the account's current minute of pings and tests began, and their count."""
    window = select(accounts.c.probes_since, accounts.c.probes).where(accounts.c.pk == pk)
    since, count = conn.execute(window).one()
    return since, count


def erasures(conn: Connection) -> int:
    """Returns how many accounts have been erased so far."""
    return sum(total for (total,) in direct.rows(conn, _ERASURES, {}))


def erase(conn: Connection, pk: int, now: int) -> list[int]:
    """Hides the account and everything it owns, and returns the pks of its webhooks.

    The rows are deleted later, in short transactions, by `maintenance/sweeps.py`.
    """
    change(conn, pk, id=None, name=None, emails=[])
    conn.execute(delete(tokens).where(tokens.c.account_pk == pk))
    sign_ins.end_all(conn, pk)
    gauges.add(conn, {ERASURES: 1})
    return webhooks.erase_all(conn, pk, now)
