"""The rows that wait to be published: reading the oldest, and removing or setting them aside."""

from collections.abc import Collection, Mapping

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    func,
    select,
    update,
)

from hookwell.domain.event.events import MAX_SPACED_BYTES
from hookwell.outbox_store.rows import OutboxFault, OutboxRow
from hookwell.outbox_store.table import (
    WAITING,
    as_bytes,
    data_size,
    database_time,
    outbox,
    short_bytes,
    text_columns,
)
from hookwell.store.db.rows import among, keys

_ROWS_AT_ONCE = 250
_BYTES_AT_ONCE = 4 * 1024 * 1024
_FIRST_WAITING = select(func.min(outbox.c.seq)).where(WAITING)
_ADVICE = "check the table's policies and triggers"


def first_waiting(conn: Connection) -> int | None:
    seq: int | None = conn.scalar(_FIRST_WAITING)
    return seq


def oldest(conn: Connection) -> list[OutboxRow]:
    """Reads from the front each time, as a row with a lower `seq` may have committed since."""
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
    if conn.scalar(select(func.count()).where(among(outbox.c.seq), unchanged), keys(seqs)):
        raise OutboxFault(f"an UPDATE leaves rows unchanged; {_ADVICE}")


def remove(conn: Connection, seqs: Collection[int], *only: ColumnElement[bool]) -> int:
    """Returns how many of the rows were still there."""
    chosen = (among(outbox.c.seq), *only)
    removed = conn.execute(delete(outbox).where(*chosen), keys(seqs)).rowcount
    if removed < len(seqs) and conn.scalar(select(func.count()).where(*chosen), keys(seqs)):
        raise OutboxFault(f"rows stay after a DELETE; {_ADVICE}")
    return removed
