"""The rows that were set aside because they could not be published."""

from sqlalchemy import (
    Connection,
    delete,
    select,
    update,
)

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.outbox_store.rows import Rejection
from hookwell.outbox_store.table import REJECTED, milliseconds, outbox, readable, short_bytes
from hookwell.store.db.paging import newest_passing
from hookwell.store.db.scans import Scan


def list_rejected(conn: Connection, paging: Paging, scan: Scan) -> Page[Rejection]:
    def rejection(
        seq: int, at: int | None, reason: bytes | None, *texts: bytes | None
    ) -> Rejection:
        event_id, account, event = map(readable, texts)
        return Rejection(seq, event_id, account, event, readable(reason) or "", at or 0)

    texts = (short_bytes(conn, name) for name in ("reason", "id", "account", "event"))
    query = select(outbox.c.seq, milliseconds(conn, outbox.c.rejected_at), *texts).where(REJECTED)
    return newest_passing(conn, query, outbox.c.seq, REJECTED, paging, scan, rejection)


def retry(conn: Connection, seq: int) -> bool:
    restored = update(outbox).values(rejected_at=None, reason=None)
    return conn.execute(restored.where(outbox.c.seq == seq, REJECTED)).rowcount > 0


def discard(conn: Connection, seq: int) -> bool:
    return conn.execute(delete(outbox).where(outbox.c.seq == seq, REJECTED)).rowcount > 0
