"""Stores and lists the history of changes to each webhook."""

import json
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, bindparam, delete, insert, select

from hookwell.domain.paging import Paging
from hookwell.domain.records import Change, HistoryEntry, Page
from hookwell.store.db import direct
from hookwell.store.db.paging import newest_first
from hookwell.store.db.rows import Packed, Rows
from hookwell.store.schema import history

MAX_ENTRIES = 200  # for each webhook

_SELECT = select(history.c.pk, history.c.at, history.c.actor, history.c.change)
_new = Rows(
    "changes", **{name: history.c[name].type for name in ("webhook_pk", "at", "actor", "change")}
)
_ADD = insert(history).from_select(_new.c.keys(), select(_new.table))
_NEWEST_SURPLUS = (
    select(history.c.pk)
    .where(history.c.webhook_pk == _new.c.webhook_pk)
    .order_by(history.c.pk.desc())
    .offset(MAX_ENTRIES)
    .limit(1)
)
_SURPLUS = Packed(
    select(_new.c.webhook_pk, _NEWEST_SURPLUS.scalar_subquery()), tuple[int, int | None]
)
_TRIM = delete(history).where(
    history.c.webhook_pk == bindparam("webhook"), history.c.pk <= bindparam("last")
)


def start(conn: Connection, changes: Mapping[int, Change], actor: str, now: int) -> None:
    """Adds the first entry of each new webhook. `changes` is keyed by the webhook's pk."""
    rows = [(pk, now, actor, json.dumps(change)) for pk, change in changes.items()]
    direct.execute(conn, _ADD, _new.of(rows))


def add(conn: Connection, webhook_pk: int, actor: str, change: Change, now: int) -> None:
    add_to_each(conn, [webhook_pk], actor, change, now)


def add_to_each(
    conn: Connection, webhook_pks: Iterable[int], actor: str, change: Change, now: int
) -> None:
    """Adds an entry, and removes the oldest if a history is full. The webhooks must be locked."""
    rows = _new.of([(pk, now, actor, json.dumps(change)) for pk in webhook_pks])
    direct.execute(conn, _ADD, rows)
    for webhook_pk, last in _SURPLUS.all(conn, rows):
        if last is not None:
            direct.execute(conn, _TRIM, {"webhook": webhook_pk, "last": last})


def list_page(conn: Connection, webhook_pk: int, paging: Paging) -> Page[HistoryEntry]:
    query = _SELECT.where(history.c.webhook_pk == webhook_pk)
    return newest_first(conn, query, history.c.pk, paging, HistoryEntry)


def newest_pk(conn: Connection, webhook_pk: int) -> int:
    """Returns the pk of the webhook's newest entry, or 0 if it has none."""
    return next((one.pk for one in list_page(conn, webhook_pk, Paging(limit=1)).items), 0)


def after(conn: Connection, webhook_pk: int, pk: int, limit: int) -> list[HistoryEntry]:
    """Returns the entries after this pk, oldest first."""
    query = _SELECT.where(history.c.webhook_pk == webhook_pk, history.c.pk > pk)
    return [HistoryEntry(*row) for row in conn.execute(query.order_by(history.c.pk).limit(limit))]
