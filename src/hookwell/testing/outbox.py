"""Reads an application's outbox in the same way as the server's relay, without changing it."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import datetime
from typing import Any

from hookwell.domain.errors import RequestError
from hookwell.domain.times import system_clock
from hookwell.outbox import check_connection, is_sqlalchemy
from hookwell.outbox_store.rows import OutboxRow, event_of
from hookwell.testing.records import PublishedEvent, as_published

# `*` is used because a table may lack the optional columns. The casts stop drivers from parsing a
# JSON column.
_SELECT = (
    "SELECT *, CAST(data AS text) AS data_text, CAST(tags AS text) AS tags_text "
    "FROM hookwell_outbox ORDER BY seq"
)


def outbox_events(connection: Any) -> list[PublishedEvent]:
    """Returns the events that this connection can see in the outbox, oldest first.

    Accepts the same connections as `hookwell.outbox.add`. Raises ValueError for a row that Hookwell
    would reject.
    """
    check_connection(connection, "outbox_events", asynchronous=False)
    if is_sqlalchemy(connection):
        return _events(connection.execute(_for_sqlalchemy()).mappings())
    with closing(connection.cursor()) as cursor:
        cursor.execute(_SELECT)
        return _events(_by_name(cursor.description, cursor.fetchall()))


async def outbox_events_async(connection: Any) -> list[PublishedEvent]:
    """Works like `outbox_events`, with the connections that `hookwell.outbox.add_async` accepts."""
    check_connection(connection, "outbox_events", asynchronous=True)
    if is_sqlalchemy(connection):
        return _events((await connection.execute(_for_sqlalchemy())).mappings())
    cursor = await connection.execute(_SELECT)
    return _events(_by_name(cursor.description, await cursor.fetchall()))


def _for_sqlalchemy() -> Any:
    from sqlalchemy import text

    return text(_SELECT)


def _by_name(description: Any, rows: Iterable[Any]) -> list[Mapping[str, Any]]:
    names = [column[0] for column in description]
    return [row if isinstance(row, Mapping) else dict(zip(names, row, strict=True)) for row in rows]


def _events(rows: Iterable[Mapping[str, Any]]) -> list[PublishedEvent]:
    return [_event({**row, "data": row["data_text"], "tags": row["tags_text"]}) for row in rows]


def _event(columns: Mapping[str, Any]) -> PublishedEvent:
    values = [_as_bytes(columns.get(name)) for name in OutboxRow._fields[2:]]
    row = OutboxRow(columns["seq"], len(values[0] or b""), *values)
    try:
        return as_published(event_of(row, system_clock()))
    except RequestError as error:
        raise ValueError(f"Hookwell would reject row {row.seq}: {error.message}") from None


def _as_bytes(value: object) -> bytes | None:
    if value is None or isinstance(value, bytes):
        return value
    return (value.isoformat() if isinstance(value, datetime) else str(value)).encode()
