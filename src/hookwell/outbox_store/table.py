"""The outbox: a table in the application's database, which may hold anything."""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from pathlib import Path
from string import whitespace
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    LargeBinary,
    Text,
    bindparam,
    case,
    cast,
    column,
    delete,
    exc,
    extract,
    func,
    literal_column,
    select,
    table,
    update,
)

from hookwell.domain.errors import Unavailable
from hookwell.domain.event.events import MAX_SPACED_BYTES
from hookwell.domain.event.outbox_rows import OutboxRow, OutboxState, Rejection, has_tag
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.domain.times import DAY, SECOND
from hookwell.store.db import postgres, sqlite
from hookwell.store.db.fair_semaphore import working_for
from hookwell.store.db.paging import newest_first, newest_passing
from hookwell.store.db.pools import Pool, reason_of
from hookwell.store.db.readers import Readers
from hookwell.store.db.rows import among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.db.sql import is_shared

P = ParamSpec("P")
T = TypeVar("T")

_ROWS_AT_ONCE = 250
_BYTES_AT_ONCE = 4 * 1024 * 1024
_MAX_FIELD_BYTES = 64 * 1024  # far more than any valid one has
_UNIX_EPOCH_IN_JULIAN_DAYS = 2440587.5
_CHECK_HOLDS_SECONDS = 5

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
    created_at   {time} NOT NULL DEFAULT {now},
    rejected_at  {time}, -- set by Hookwell, with the reason, on a row that it cannot publish
    reason       text
);
CREATE INDEX hookwell_outbox_waiting ON hookwell_outbox (seq) WHERE rejected_at IS NULL;
"""
_DIALECTS = {
    "postgresql": {
        "serial": "bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
        "random": "gen_random_uuid()::text",
        "time": "timestamptz",
        "now": "clock_timestamp()",
    },
    "sqlite": {
        "serial": "integer PRIMARY KEY AUTOINCREMENT",
        "random": "(lower(hex(randomblob(16))))",
        "time": "text",
        "now": "(strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))",
    },
}
_TEXTS = OutboxRow._fields[3:]
_outbox = table(
    "hookwell_outbox",
    column("seq", BigInteger),
    *map(column, ("data", *_TEXTS, "created_at", "rejected_at", "reason")),
)
_WAITING = _outbox.c.rejected_at.is_(None)
_REJECTED = _outbox.c.rejected_at.is_not(None)
# SQL_ASCII holds any bytes, and one that is not UTF-8 would fail the whole statement.
_ENCODING = literal_column(
    "CAST(CASE getdatabaseencoding() WHEN 'SQL_ASCII' THEN 'SQL_ASCII' ELSE 'UTF8' END AS name)",
    Text,
)
_FIRST_WAITING = select(func.min(_outbox.c.seq)).where(_WAITING)


class _NotRemoved(Exception):
    pass


class Match(NamedTuple):
    seq: int
    id: str
    waits: bool  # or else it is set aside


def schema_sql(dialect: str) -> str:
    return _DEFINITION.format_map(_DIALECTS[dialect])


class Outbox:
    """Any failure there is Unavailable here, a missing table or right included."""

    def __init__(self, url: str) -> None:
        if url.startswith("sqlite:"):
            pools = sqlite.open_outbox(Path(url.removeprefix("sqlite:///")))
        else:
            pools = postgres.open_outbox(url)
        self._readers, self._writer = pools
        self._reading = Readers(self._readers, self._writer)
        self._checking: asyncio.Task[None] | None = None
        self._passed_at = -math.inf

    async def works(self, within: float) -> bool:
        """Whether rows can be read and removed. If that takes longer, whether they lately could."""
        if self._checking is None or self._checking.done():
            with working_for(None):
                self._checking = asyncio.create_task(self._check())
        await asyncio.wait([self._checking], timeout=within)
        passed = time.monotonic() - self._passed_at < _CHECK_HOLDS_SECONDS
        # A trigger or a policy shows only when there are rows to remove.
        return passed and not self._writer.failed_lately

    async def state(self, within: float) -> OutboxState:
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(within):
                if await self.works(within):
                    return await self.read(_state, Scan())
        return OutboxState(reachable=False)

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await _reported(self._readers, self._reading.read(work, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await _reported(self._writer, self._writer.run(work, *args, **kwargs))

    def close(self) -> None:
        self._readers.close()
        self._writer.close()

    async def _check(self) -> None:
        try:
            await self.read(_check_columns_and_rights)
        except Unavailable:
            self._passed_at = -math.inf
        else:
            self._passed_at = time.monotonic()


def first_waiting(conn: Connection) -> int | None:
    seq: int | None = conn.scalar(_FIRST_WAITING)
    return seq


def oldest(conn: Connection) -> list[OutboxRow]:
    """Always from the front: a row with a lower number may have committed since the last look."""
    size = _size(conn)
    front = select(_outbox.c.seq, size).where(_WAITING).order_by(_outbox.c.seq)
    seqs, room = [], _BYTES_AT_ONCE
    for seq, length in conn.execute(front.limit(_ROWS_AT_ONCE)).all():
        if room > 0:
            seqs.append(seq)
            room -= length or 0
    data = case((size <= MAX_SPACED_BYTES, _bytes(conn, "data")))
    rows = select(_outbox.c.seq, size, data, *(_field(conn, name) for name in _TEXTS))
    chosen = rows.where(among(_outbox.c.seq)).order_by(_outbox.c.seq)
    return [OutboxRow._make(row) for row in conn.execute(chosen, keys(seqs))]


def settle(conn: Connection, done: Collection[int], reasons: Mapping[int, str]) -> int:
    """Removes some rows and sets others aside. Returns how many of the first were still there."""
    if reasons:
        now = literal_column(_DIALECTS[conn.dialect.name]["now"], Text)
        conn.execute(
            update(_outbox)
            .where(_outbox.c.seq == bindparam("which"))
            .values(rejected_at=now, reason=bindparam("why")),
            [{"which": seq, "why": reason} for seq, reason in reasons.items()],
        )
    return remove(conn, done)


def remove(conn: Connection, seqs: Collection[int]) -> int:
    chosen = among(_outbox.c.seq)
    removed = conn.execute(delete(_outbox).where(chosen), keys(seqs)).rowcount
    if removed < len(seqs) and conn.scalar(select(func.count()).where(chosen), keys(seqs)):
        raise _NotRemoved("rows stay after a DELETE; check the table's policies and triggers")
    return removed


def list_rejected(conn: Connection, paging: Paging, scan: Scan) -> Page[Rejection]:
    def rejection(
        seq: int, at: int | None, reason: bytes | None, *texts: bytes | None
    ) -> Rejection:
        event_id, account, event = map(_readable, texts)
        return Rejection(seq, event_id, account, event, _readable(reason) or "", at or 0)

    texts = (_field(conn, name) for name in ("reason", "id", "account", "event"))
    query = select(_outbox.c.seq, _milliseconds(conn, _outbox.c.rejected_at), *texts)
    query = query.where(newest_passing(conn, _outbox.c.seq, _REJECTED, paging, scan), _REJECTED)
    return newest_first(conn, query, _outbox.c.seq, paging, rejection)


def retry(conn: Connection, seq: int) -> bool:
    restored = update(_outbox).values(rejected_at=None, reason=None)
    return conn.execute(restored.where(_outbox.c.seq == seq, _REJECTED)).rowcount > 0


def discard(conn: Connection, seq: int) -> bool:
    return conn.execute(delete(_outbox).where(_outbox.c.seq == seq, _REJECTED)).rowcount > 0


def matching(conn: Connection, account: str, tag: str | None, event_id: str | None) -> list[Match]:
    """The rows that an erasure is about, also those set aside for stray white space."""

    def trimmed(name: str) -> ColumnElement[str]:
        return func.ltrim(func.rtrim(cast(_outbox.c[name], Text), whitespace), whitespace)

    query = select(_outbox.c.seq, _field(conn, "id"), _WAITING, _field(conn, "tags"))
    query = query.where(trimmed("account") == account)
    if event_id is not None:
        query = query.where(trimmed("id") == event_id)
    if tag is not None:
        query = query.where(_outbox.c.tags.is_not(None))
    return [
        Match(seq, _readable(row_id) or "", waits)
        for seq, row_id, waits, tags in conn.execute(query)
        if tag is None or has_tag(tags or b"", tag)
    ]


async def _reported(pool: Pool, work: Awaitable[T]) -> T:
    try:
        return await work
    except exc.DBAPIError as error:
        raise pool.unavailable(reason_of(error)) from None
    except _NotRemoved as error:
        raise pool.unavailable(str(error)) from None


def _check_columns_and_rights(conn: Connection) -> None:
    conn.execute(select(_outbox).limit(0)).all()
    # Planning needs the rights and writes nothing. SQLite has no rights, and can crash on an
    # EXPLAIN that it prepared before the schema changed.
    if is_shared(conn):
        conn.exec_driver_sql(
            "EXPLAIN UPDATE hookwell_outbox SET rejected_at = NULL, reason = NULL;"
            " EXPLAIN DELETE FROM hookwell_outbox"
        )


def _state(conn: Connection, scan: Scan) -> OutboxState:
    rejected = scan.count(conn, "rejected", Range([_outbox.c.seq], test=_REJECTED))
    waiting = scan.count(conn, "waiting", Range([_outbox.c.seq], [_WAITING]))
    now = literal_column(_DIALECTS[conn.dialect.name]["now"], Text)
    age = _milliseconds(conn, now) - _milliseconds(conn, _outbox.c.created_at)
    oldest_ms = conn.scalar(select(age).where(_WAITING).order_by(_outbox.c.seq).limit(1))
    return OutboxState(True, waiting, max(0, oldest_ms or 0), rejected)


def _bytes(conn: Connection, name: str) -> ColumnElement[bytes]:
    value = _outbox.c[name]
    if not is_shared(conn):
        return cast(value, LargeBinary)
    # JSON spells a time as RFC 3339 does, and has no trouble with those that Python cannot hold.
    text = func.btrim(cast(func.to_json(value), Text), '"') if name == "occurred_at" else value
    return func.convert_to(cast(text, Text), _ENCODING, type_=LargeBinary)


def _field(conn: Connection, name: str) -> ColumnElement[bytes]:
    return func.substr(_bytes(conn, name), 1, _MAX_FIELD_BYTES, type_=LargeBinary)


def _size(conn: Connection) -> ColumnElement[int]:
    if is_shared(conn):
        return func.octet_length(cast(_outbox.c.data, Text), type_=BigInteger)
    return func.length(_bytes(conn, "data"), type_=BigInteger)


def _milliseconds(conn: Connection, at: ColumnElement[Any]) -> ColumnElement[int]:
    if is_shared(conn):
        return cast(extract("epoch", at) * SECOND, BigInteger)
    return cast(func.round((func.julianday(at) - _UNIX_EPOCH_IN_JULIAN_DAYS) * DAY), BigInteger)


def _readable(text: bytes | None) -> str | None:
    return None if text is None else text.decode(errors="replace")[:1000]
