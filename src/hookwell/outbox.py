"""Adds an event to the outbox table, inside the application's own database transaction.

These functions never commit. The event is published if and only if the caller commits.
"""

import inspect
import sqlite3
from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypedDict

import msgspec
from typing_extensions import Unpack

from hookwell.client.encoding import encode_data, format_time
from hookwell.domain.errors import RequestError
from hookwell.domain.event.events import Event, Publication, accept
from hookwell.domain.names import new_event_id
from hookwell.domain.times import format_instant, system_clock

_COLUMNS = ("account", "event", "data", "id", "occurred_at", "ordering_key", "tags")


class Options(TypedDict, total=False):
    id: str | int | None
    occurred_at: datetime | str | None
    ordering_key: str | int | None
    tags: Sequence[str] | None
    traceparent: str | None


def add(
    connection: Any, account: str | int, event: str, data: object, **options: Unpack[Options]
) -> str:
    """Adds an event to the outbox, and returns its id.

    `connection` is a DB-API or Django connection, or a SQLAlchemy session or connection. Raises
    ValueError or TypeError if the event is invalid.
    """
    check_connection(connection, "hookwell.outbox.add", asynchronous=False)
    row = _row(account, event, data, options)
    if is_sqlalchemy(connection):
        connection.execute(_for_sqlalchemy(row), row)
        return str(row["id"])
    mark = (
        "?"
        if isinstance(getattr(connection, "driver_connection", connection), sqlite3.Connection)
        else "%s"
    )
    cursor = connection.cursor()
    try:
        cursor.execute(_insert(dict.fromkeys(row, mark)), list(row.values()))
    finally:
        cursor.close()
    return str(row["id"])


async def add_async(
    connection: Any, account: str | int, event: str, data: object, **options: Unpack[Options]
) -> str:
    """Works like `add`, with an asynchronous psycopg or SQLAlchemy connection or session."""
    check_connection(connection, "hookwell.outbox.add", asynchronous=True)
    row = _row(account, event, data, options)
    if is_sqlalchemy(connection):
        await connection.execute(_for_sqlalchemy(row), row)
    else:
        await connection.execute(_insert(dict.fromkeys(row, "%s")), list(row.values()))
    return str(row["id"])


def check_connection(connection: Any, function: str, *, asynchronous: bool) -> None:
    """Raises TypeError for an engine, or for a connection of the wrong kind (sync or async)."""
    # A SQLAlchemy 1.4 engine would run the statement, but in a separate transaction.
    if hasattr(connection, "raw_connection"):
        raise TypeError("This is an engine. Pass the session or connection of your transaction.")
    if inspect.iscoroutinefunction(getattr(connection, "commit", None)) != asynchronous:
        raise TypeError(
            "Pass an asynchronous psycopg or SQLAlchemy connection, or a session."
            if asynchronous
            else f"This connection is asynchronous. Use `await {function}_async`."
        )


def checked_event(
    account: str | int,
    event: str,
    data: object,
    *,
    id: str | int | None = None,  # noqa: A002 - as in the API
    occurred_at: datetime | str | None = None,
    ordering_key: str | int | None = None,
    tags: Sequence[str] | None = None,
    traceparent: str | None = None,
) -> Event:
    """Validates an event with the server's own rules. Raises ValueError or TypeError."""
    if isinstance(tags, str):
        raise TypeError("tags must be a list of strings, not a single string.")
    if account is None:
        raise TypeError("account cannot be None.")
    now, time = (
        system_clock(),
        format_time(occurred_at) if isinstance(occurred_at, datetime) else occurred_at,
    )
    event_id, raw = new_event_id(now) if id is None else id, msgspec.Raw(encode_data(data))
    publication = Publication(
        account, event, raw, event_id, time, ordering_key, list(tags or ()), traceparent
    )
    try:
        return accept(publication, now)
    except RequestError as error:
        raise ValueError(error.message) from None


def _row(account: str | int, event: str, data: object, options: Options) -> dict[str, str | None]:
    checked = checked_event(account, event, data, **options)
    values = (
        checked.account,
        checked.type,
        checked.data.decode(),
        checked.id,
        format_instant(checked.occurred_at) if options.get("occurred_at") else None,
    )
    tags_json = msgspec.json.encode(sorted(checked.tags)).decode() if checked.tags else None
    row = dict(zip(_COLUMNS, (*values, checked.ordering_key, tags_json), strict=True))
    if checked.traceparent:  # This column is optional, so the table may not have it.
        row["traceparent"] = checked.traceparent
    return row


def _insert(marks: dict[str, str]) -> str:
    return f"INSERT INTO hookwell_outbox ({', '.join(marks)}) VALUES ({', '.join(marks.values())})"


def is_sqlalchemy(connection: Any) -> bool:
    return hasattr(connection, "scalar")


def _for_sqlalchemy(row: dict[str, str | None]) -> Any:
    from sqlalchemy import text

    # Drivers differ in how they bind a time, but all accept a literal. `format_instant` produced
    # this value, so it is safe to put in the SQL.
    time = f"'{row['occurred_at']}'" if row["occurred_at"] else "NULL"
    return text(_insert({name: f":{name}" for name in row} | {"occurred_at": time}))
