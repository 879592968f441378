"""Finding the rows that an erasure must remove."""

from string import whitespace
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Text,
    cast,
    func,
    select,
)

from hookwell.outbox_store import row_security
from hookwell.outbox_store.rows import has_tag
from hookwell.outbox_store.table import WAITING, outbox, readable, short_bytes
from hookwell.store.db.sql import is_shared


class Match(NamedTuple):
    seq: int
    id: str
    waits: bool  # or else it is set aside


def matching(conn: Connection, account: str, tag: str | None, event_id: str | None) -> list[Match]:
    """Returns the rows to erase, including those that were set aside for stray white space."""

    def trimmed(name: str) -> ColumnElement[str]:
        return func.ltrim(func.rtrim(cast(outbox.c[name], Text), whitespace), whitespace)

    if is_shared(conn):
        row_security.check(conn)  # a hidden row would be published later
    query = select(outbox.c.seq, short_bytes(conn, "id"), WAITING, short_bytes(conn, "tags"))
    query = query.where(trimmed("account") == account)
    if event_id is not None:
        query = query.where(trimmed("id") == event_id)
    if tag is not None:
        query = query.where(outbox.c.tags.is_not(None))
    return [
        Match(seq, readable(row_id) or "", waits)
        for seq, row_id, waits, tags in conn.execute(query)
        if tag is None or has_tag(tags or b"", tag)
    ]
