"""Defines the outbox table, and expressions that read its columns whatever they contain."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    LargeBinary,
    Text,
    cast,
    column,
    extract,
    func,
    literal_column,
    table,
    text,
)

from hookwell.domain.times import DAY, SECOND
from hookwell.outbox_store.rows import OutboxRow
from hookwell.store.db.sql import is_shared

_MAX_FIELD_BYTES = 64 * 1024  # far more than any valid value needs
_UNIX_EPOCH_IN_JULIAN_DAYS = 2440587.5

_DEFINITION = """\
CREATE TABLE hookwell_outbox (
    seq          {serial},
    account      text NOT NULL,
    event        text NOT NULL,
    data         text NOT NULL, -- JSON
    id           text NOT NULL DEFAULT {random},
    occurred_at  {time},
    ordering_key text,
    tags         text, -- a JSON array of texts
    traceparent  text,
    created_at   {time} NOT NULL DEFAULT {now},
    rejected_at  {time}, -- set by Hookwell, with the reason, on a row that it cannot publish
    reason       text
);
CREATE INDEX hookwell_outbox_waiting ON hookwell_outbox (seq) WHERE rejected_at IS NULL;
{statistics}"""
_NO_STATISTICS = """\
-- ANALYZE would keep samples of these columns, also after an erasure.
ALTER TABLE hookwell_outbox
    ALTER account SET STATISTICS 0, ALTER data SET STATISTICS 0, ALTER id SET STATISTICS 0,
    ALTER ordering_key SET STATISTICS 0, ALTER tags SET STATISTICS 0,
    ALTER traceparent SET STATISTICS 0, ALTER reason SET STATISTICS 0;
"""
_DIALECTS = {
    "postgresql": {
        "serial": "bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
        "random": "gen_random_uuid()::text",
        "time": "timestamptz",
        "now": "clock_timestamp()",
        "statistics": _NO_STATISTICS,
    },
    "sqlite": {
        "serial": "integer PRIMARY KEY AUTOINCREMENT",
        "random": "(lower(hex(randomblob(16))))",
        "time": "text",
        "now": "(strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))",
        "statistics": "",
    },
}
_HAS_TRACEPARENT = {
    "postgresql": text(
        "SELECT 1 FROM pg_attribute"
        " WHERE attrelid = to_regclass('hookwell_outbox') AND attname = 'traceparent'"
    ),
    "sqlite": text("SELECT 1 FROM pragma_table_info('hookwell_outbox') WHERE name = 'traceparent'"),
}
_TEXT_COLUMNS = OutboxRow._fields[3:]
outbox = table(
    "hookwell_outbox",
    column("seq", BigInteger),
    *map(column, ("data", *_TEXT_COLUMNS, "created_at", "rejected_at", "reason")),
)
WAITING = outbox.c.rejected_at.is_(None)
REJECTED = outbox.c.rejected_at.is_not(None)
# A SQL_ASCII database accepts any bytes. Converting invalid ones would fail the whole statement.
_ENCODING = literal_column(
    "CAST(CASE getdatabaseencoding() WHEN 'SQL_ASCII' THEN 'SQL_ASCII' ELSE 'UTF8' END AS name)",
    Text,
)


def schema_sql(dialect: str) -> str:
    return _DEFINITION.format_map(_DIALECTS[dialect])


def text_columns(conn: Connection) -> tuple[str, ...]:
    """Returns the table's text columns. `traceparent` is optional, and may be added at any time."""
    has_all = conn.scalar(_HAS_TRACEPARENT[conn.dialect.name])
    return _TEXT_COLUMNS if has_all else _TEXT_COLUMNS[:-1]


def as_bytes(conn: Connection, name: str) -> ColumnElement[bytes]:
    value = outbox.c[name]
    if not is_shared(conn):
        return cast(value, LargeBinary)
    # to_json formats a time as RFC 3339, and also handles times that Python cannot represent.
    formatted = func.btrim(cast(func.to_json(value), Text), '"') if name == "occurred_at" else value
    return func.convert_to(cast(formatted, Text), _ENCODING, type_=LargeBinary)


def short_bytes(conn: Connection, name: str) -> ColumnElement[bytes]:
    return func.substr(as_bytes(conn, name), 1, _MAX_FIELD_BYTES, type_=LargeBinary)


def data_size(conn: Connection) -> ColumnElement[int]:
    if is_shared(conn):
        return func.octet_length(cast(outbox.c.data, Text), type_=BigInteger)
    return func.length(as_bytes(conn, "data"), type_=BigInteger)


def milliseconds(conn: Connection, at: ColumnElement[Any]) -> ColumnElement[int]:
    if is_shared(conn):
        return cast(extract("epoch", at) * SECOND, BigInteger)
    return cast(func.round((func.julianday(at) - _UNIX_EPOCH_IN_JULIAN_DAYS) * DAY), BigInteger)


def readable(text: bytes | None) -> str | None:
    return None if text is None else text.decode(errors="replace")[:1000]


def database_time(conn: Connection) -> ColumnElement[str]:
    return literal_column(_DIALECTS[conn.dialect.name]["now"], Text)
