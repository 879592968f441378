"""The rows that were set aside because they could not be published."""

from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    case,
    func,
    select,
    update,
)

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.outbox_store import waiting
from hookwell.outbox_store.rows import Rejection
from hookwell.outbox_store.table import REJECTED, milliseconds, outbox, readable, short_bytes
from hookwell.store.db.paging import newest_passing
from hookwell.store.db.scans import Range, Scan


def list_rejected(conn: Connection, paging: Paging, scan: Scan) -> Page[Rejection]:
    rows = Range([outbox.c.seq], test=REJECTED)
    return newest_passing(conn, _select(conn).where(REJECTED), rows, paging, scan, _rejection)


def find(conn: Connection, seq: int) -> Rejection | None:
    """Also finds a row that waits to be read again."""
    row = conn.execute(_select(conn).where(outbox.c.seq == seq)).first()
    return _rejection(*row) if row else None


def retry(conn: Connection, seq: int) -> bool:
    restored = update(outbox).values(rejected_at=None, reason=None)
    found = conn.execute(restored.where(outbox.c.seq == seq, REJECTED)).rowcount > 0
    waiting.check_updated(conn, [seq], REJECTED)
    return found


def discard(conn: Connection, seq: int) -> bool:
    return waiting.remove(conn, [seq], REJECTED) > 0


def _select(conn: Connection) -> Select[*tuple[Any, ...]]:
    # On SQLite, a time that someone has written by hand may be unreadable.
    at = case((REJECTED, func.coalesce(milliseconds(conn, outbox.c.rejected_at), 0)))
    texts = (short_bytes(conn, name) for name in ("reason", "id", "account", "event"))
    return select(outbox.c.seq, at, *texts)


def _rejection(seq: int, at: int | None, reason: bytes | None, *texts: bytes | None) -> Rejection:
    event_id, account, event = map(readable, texts)
    return Rejection(seq, event_id, account, event, readable(reason) or "", at)
