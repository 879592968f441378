"""Each webhook's change history."""

from sqlalchemy import Connection, insert, select

from hookwell.domain.paging import Paging
from hookwell.domain.records import Change, HistoryEntry, Page
from hookwell.store.db.paging import newest_first
from hookwell.store.schema import history


def add(conn: Connection, webhook_pk: int, actor: str, change: Change, now: int) -> None:
    conn.execute(insert(history).values(webhook_pk=webhook_pk, at=now, actor=actor, change=change))


def list_page(conn: Connection, webhook_pk: int, paging: Paging) -> Page[HistoryEntry]:
    query = select(history.c.pk, history.c.at, history.c.actor, history.c.change).where(
        history.c.webhook_pk == webhook_pk
    )
    return newest_first(conn, query, history.c.pk, paging, HistoryEntry)
