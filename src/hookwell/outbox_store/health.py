"""Whether the outbox can be used, and how many rows it holds."""

from sqlalchemy import (
    Connection,
    select,
)

from hookwell.outbox_store import row_security
from hookwell.outbox_store.rows import OutboxState
from hookwell.outbox_store.table import REJECTED, WAITING, database_time, milliseconds, outbox
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import is_shared


def check_columns_and_rights(conn: Connection) -> None:
    required = [column for column in outbox.c if column.name != "traceparent"]
    conn.execute(select(*required).limit(0)).all()
    # Planning needs the rights and writes nothing. SQLite has no rights, and can crash on an
    # EXPLAIN that it prepared before the schema changed.
    if is_shared(conn):
        conn.exec_driver_sql(
            "EXPLAIN UPDATE hookwell_outbox SET rejected_at = NULL, reason = NULL;"
            " EXPLAIN DELETE FROM hookwell_outbox"
        )
        row_security.check(conn)


def count_rows(conn: Connection, scan: Scan) -> OutboxState:
    rejected = scan.count(conn, "rejected", Range([outbox.c.seq], test=REJECTED))
    waiting = scan.count(conn, "waiting", Range([outbox.c.seq], [WAITING]))
    now = database_time(conn)
    age = milliseconds(conn, now) - milliseconds(conn, outbox.c.created_at)
    oldest_ms = conn.scalar(select(age).where(WAITING).order_by(outbox.c.seq).limit(1))
    return OutboxState(True, waiting, max(0, oldest_ms or 0), rejected)
