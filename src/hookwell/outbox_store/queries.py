"""Queries on the outbox's rows, for the relay, for rejected rows and for erasures.

A row that cannot be published is "set aside", or rejected: it stays in the table with `rejected_at`
and `reason` set, until an operator retries or discards it.
"""

from collections.abc import Collection, Mapping
from string import whitespace
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    bindparam,
    case,
    cast,
    delete,
    func,
    select,
    update,
)

from hookwell.domain.event.events import MAX_SPACED_BYTES
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.outbox_store import health
from hookwell.outbox_store.rows import OutboxFault, OutboxRow, Rejection, has_tag
from hookwell.outbox_store.table import (
    REJECTED,
    WAITING,
    as_bytes,
    data_size,
    database_time,
    milliseconds,
    outbox,
    readable,
    short_bytes,
    text_columns,
)
from hookwell.store.db.paging import newest_matching
from hookwell.store.db.rows import among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import is_shared

_ROWS_AT_ONCE = 250
_BYTES_AT_ONCE = 4 * 1024 * 1024
_FIRST_WAITING = select(func.min(outbox.c.seq)).where(WAITING)
_ADVICE = "check the table's policies and triggers"


def first_waiting(conn: Connection) -> int | None:
    seq: int | None = conn.scalar(_FIRST_WAITING)
    return seq


def oldest(conn: Connection) -> list[OutboxRow]:
    """Returns the oldest waiting rows.

    It reads from the front each time, because a row with a lower `seq` may have committed since.
    """
    size = data_size(conn)
    front = select(outbox.c.seq, size).where(WAITING).order_by(outbox.c.seq)
    seqs, room = [], _BYTES_AT_ONCE
    for seq, length in conn.execute(front.limit(_ROWS_AT_ONCE)).all():
        if room > 0:
            seqs.append(seq)
            room -= length or 0
    data = case((size <= MAX_SPACED_BYTES, as_bytes(conn, "data")))
    texts = (short_bytes(conn, name) for name in text_columns(conn))
    rows = select(outbox.c.seq, size, data, *texts)
    chosen = rows.where(among(outbox.c.seq)).order_by(outbox.c.seq)
    return [OutboxRow(*row) for row in conn.execute(chosen, keys(seqs))]


def set_aside(conn: Connection, reasons: Mapping[int, str]) -> None:
    conn.execute(
        update(outbox)
        .where(outbox.c.seq == bindparam("which"))
        .values(rejected_at=database_time(conn), reason=bindparam("why")),
        [{"which": seq, "why": reason} for seq, reason in reasons.items()],
    )
    check_updated(conn, reasons, WAITING)


def check_updated(conn: Connection, seqs: Collection[int], unchanged: ColumnElement[bool]) -> None:
    """Raises if an UPDATE had no effect on some rows, which a policy or trigger can cause."""
    if conn.scalar(select(func.count()).where(among(outbox.c.seq), unchanged), keys(seqs)):
        raise OutboxFault(f"an UPDATE leaves rows unchanged; {_ADVICE}")


def remove(conn: Connection, seqs: Collection[int], *only: ColumnElement[bool]) -> int:
    """Deletes the rows, and returns how many of them still existed."""
    chosen = (among(outbox.c.seq), *only)
    removed = conn.execute(delete(outbox).where(*chosen), keys(seqs)).rowcount
    if removed < len(seqs) and conn.scalar(select(func.count()).where(*chosen), keys(seqs)):
        raise OutboxFault(f"rows stay after a DELETE; {_ADVICE}")
    return removed


def list_rejected(conn: Connection, paging: Paging, scan: Scan) -> Page[Rejection]:
    rows = Range([outbox.c.seq], test=REJECTED)
    return newest_matching(conn, _select(conn).where(REJECTED), rows, paging, scan, _rejection)


def find(conn: Connection, seq: int) -> Rejection | None:
    """Returns a row, whether it is rejected or waiting."""
    row = conn.execute(_select(conn).where(outbox.c.seq == seq)).first()
    return _rejection(*row) if row else None


def retry(conn: Connection, seq: int) -> bool:
    restored = update(outbox).values(rejected_at=None, reason=None)
    found = conn.execute(restored.where(outbox.c.seq == seq, REJECTED)).rowcount > 0
    check_updated(conn, [seq], REJECTED)
    return found


def discard(conn: Connection, seq: int) -> bool:
    return remove(conn, [seq], REJECTED) > 0


def _select(conn: Connection) -> Select[*tuple[Any, ...]]:
    # On SQLite, a time that was written by hand may not be parseable.
    at = case((REJECTED, func.coalesce(milliseconds(conn, outbox.c.rejected_at), 0)))
    texts = (short_bytes(conn, name) for name in ("reason", "id", "account", "event"))
    return select(outbox.c.seq, at, *texts)


def _rejection(seq: int, at: int | None, reason: bytes | None, *texts: bytes | None) -> Rejection:
    event_id, account, event = map(readable, texts)
    return Rejection(seq, event_id, account, event, readable(reason) or "", at)


class Match(NamedTuple):
    seq: int
    id: str
    waits: bool  # False if the row is rejected


def matching(conn: Connection, account: str, tag: str | None, event_id: str | None) -> list[Match]:
    """Returns the rows to erase, including those that were rejected for stray white space."""

    def trimmed(name: str) -> ColumnElement[str]:
        return func.ltrim(func.rtrim(cast(outbox.c[name], Text), whitespace), whitespace)

    if is_shared(conn):
        health.check_row_security(conn)  # a hidden row would be published later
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
