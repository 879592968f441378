"""Connections to PostgreSQL. Behind a pooler, no state outlives a transaction."""

import contextlib
import os
import socket
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, QueuePool, create_engine, event
from sqlalchemy.pool import ConnectionPoolEntry

from hookwell.domain.errors import CannotStart
from hookwell.store.database import READERS, Database
from hookwell.store.pools import PATIENCE_SECONDS, Pool

APPLICATION_NAME = "hookwell"
BACKEND_PID = "SELECT pg_backend_pid()"

_OLDEST_VERSION = 15
_WRITERS = 4
_HEARTBEAT_SECONDS = 3
_DEFAULTS = {"connect_timeout": 3, "keepalives_idle": 30, "keepalives_interval": 10}
_SETTINGS = {
    "application_name": APPLICATION_NAME,
    "statement_timeout": f"{PATIENCE_SECONDS}s",
    # A frozen node must not keep its row locks.
    "idle_in_transaction_session_timeout": "5s",
    # Every statement enters by an index, whatever the statistics say: those of a queue are mostly
    # wrong. A bitmap scan would also leave dead index entries for the next one to wade through.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "jit": "off",
}
_SET_LOCALLY = "".join(f"; SET LOCAL {name} = '{value}'" for name, value in _SETTINGS.items())
# A migration may take long, but a command that was suspended must still let go of its locks.
_UNHURRIED = "".join(f"; SET LOCAL {name} TO DEFAULT" for name in _SETTINGS)
_UNHURRIED += "; SET LOCAL idle_in_transaction_session_timeout = '15s'"
_KEEP_DURABLE = (
    "; SELECT set_config('synchronous_commit',"
    " replace(current_setting('synchronous_commit'), 'off', 'on'), {local})"
)
_BEGIN_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED"
_BEGIN_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"


def open_postgres(url: str) -> Database:
    parameters = connection_parameters(url)
    return Database(
        readers=_pool(parameters, _BEGIN_READING, READERS),
        writers=_pool(parameters, _BEGIN_WRITING, _WRITERS),
        heartbeats=_pool(parameters, _BEGIN_WRITING, 1, _HEARTBEAT_SECONDS),
    )


def open_outbox(url: str) -> tuple[Pool, Pool]:
    """The readers and the writer of the application's database."""
    parameters, in_utc = connection_parameters(url), "; SET LOCAL TimeZone = 'UTC'"
    readers = _pool(parameters, _BEGIN_READING + in_utc, 2, name="outbox")
    return readers, _pool(parameters, _BEGIN_WRITING, 1, name="outbox")


def connection_parameters(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # libpq's own message may quote the password.
        raise CannotStart(
            "The database URL is not valid. Check its parameters, and percent-encode the password."
        ) from None
    return (
        _DEFAULTS
        | given
        | {"client_encoding": "utf8", "autocommit": True, "prepare_threshold": None}
    )


def is_pooled(connection: psycopg.BaseConnection[Any], backend_pid: list[Any]) -> bool:
    """A pooler greets its clients with a made-up process id. Takes the result of BACKEND_PID."""
    return backend_pid != [(connection.info.backend_pid,)]


def check_server(conn: Connection) -> None:
    query = "SELECT current_setting('server_version_num')::int, current_setting('server_encoding')"
    version, encoding = conn.exec_driver_sql(query).one()
    if version // 10_000 < _OLDEST_VERSION:
        raise CannotStart(
            f"Hookwell needs PostgreSQL {_OLDEST_VERSION} or newer; this is {version // 10_000}."
        )
    if encoding != "UTF8":
        raise CannotStart(f"The database's encoding is {encoding}. Create it with ENCODING 'UTF8'.")


def _pool(
    parameters: dict[str, Any],
    begin: str,
    size: int,
    patience: float = PATIENCE_SECONDS,
    name: str = "database",
) -> Pool:
    engine = create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(**parameters),
        poolclass=QueuePool,
        pool_size=size,
        max_overflow=0,
        hide_parameters=True,
        use_native_hstore=False,
    )

    @event.listens_for(engine, "connect")
    def _settle_in(connection: psycopg.Connection[Any], record: ConnectionPoolEntry) -> None:
        pid = connection.execute(BACKEND_PID).fetchall()
        # Should a pooler go unnoticed, our settings must not reach the application's queries.
        record.info["pooled"] = name == "outbox" or is_pooled(connection, pid)
        if not record.info["pooled"]:
            connection.execute(
                _SET_LOCALLY.replace(" LOCAL", "") + _KEEP_DURABLE.format(local=False)
            )
            connection.prepare_threshold = 1

    @event.listens_for(engine, "begin")
    def _begin(conn: Connection) -> None:
        unhurried = conn.get_execution_options().get("unhurried")
        settings = _SET_LOCALLY + _KEEP_DURABLE.format(local=True) if conn.info["pooled"] else ""
        conn.exec_driver_sql(begin + settings + (_UNHURRIED if unhurried else ""))

    return Pool(engine, size, _cut, patience, name)


def _cut(connection: psycopg.Connection[Any]) -> None:
    """A request to cancel would travel the same dead way as the statement."""
    with (
        contextlib.suppress(OSError, psycopg.Error),
        socket.socket(fileno=os.dup(connection.fileno())) as twin,
    ):
        twin.shutdown(socket.SHUT_RDWR)
