"""Stores and lists the history of changes to each webhook."""

import json
from collections.abc import Mapping

from sqlalchemy import JSON, Connection, delete, insert, select

from hookwell.domain.paging import Paging
from hookwell.domain.records import Change, HistoryEntry, Page
from hookwell.store.db import direct
from hookwell.store.db.paging import newest_first
from hookwell.store.db.rows import NUMBER, TEXT, Rows
from hookwell.store.schema import history

MAX_ENTRIES = 200  # for each webhook

_SELECT = select(history.c.pk, history.c.at, history.c.actor, history.c.change)
_entries = Rows("new_history", webhook_pk=NUMBER, at=NUMBER, actor=TEXT, change=JSON())
_INSERT = insert(history).from_select(_entries.c.keys(), select(_entries.table))


def start(conn: Connection, changes: Mapping[int, Change], actor: str, now: int) -> None:
    """Adds the first entry of each new webhook. `changes` is keyed by the webhook's pk."""
    rows = [(pk, now, actor, json.dumps(change)) for pk, change in changes.items()]
    direct.execute(conn, _INSERT, _entries.of(rows))


def add(conn: Connection, webhook_pk: int, actor: str, change: Change, now: int) -> None:
    """Adds an entry, and removes the oldest if the history is full. The webhook must be locked."""
    conn.execute(insert(history).values(webhook_pk=webhook_pk, at=now, actor=actor, change=change))
    own = history.c.webhook_pk == webhook_pk
    surplus = select(history.c.pk).where(own).order_by(history.c.pk.desc()).offset(MAX_ENTRIES)
    conn.execute(delete(history).where(own, history.c.pk <= surplus.limit(1).scalar_subquery()))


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
