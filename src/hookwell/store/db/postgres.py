"""Opens connections to PostgreSQL, and begins their transactions.

Each BEGIN also checks, in the same round trip, that the server is still the same primary. Checking
once per connection would miss a failover behind a pooler such as PgBouncer.

Behind a pooler no session state outlives a transaction, so the settings are sent with each BEGIN
and statements are not prepared.
"""

import math
import time
from typing import Any, cast

import psycopg
from sqlalchemy import Connection, Engine, QueuePool, create_engine, event, exc
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.pool import ConnectionPoolEntry

from hookwell.domain.errors import CannotStart
from hookwell.store.db import direct
from hookwell.store.db.database import APPLICATION_NAME, READERS, Database
from hookwell.store.db.pipeline import PipelinedConnection
from hookwell.store.db.pools import TIMEOUT_SECONDS, Pool
from hookwell.store.db.primary import SESSION_QUERY, Primary, Session, cut, session_after

_OLDEST_VERSION = 15
_WRITERS = 4
_HEARTBEAT_SECONDS = 3
_SETTINGS = {
    "application_name": APPLICATION_NAME,
    "statement_timeout": f"{TIMEOUT_SECONDS}s",
    # A frozen node must not keep its row locks.
    "idle_in_transaction_session_timeout": "5s",
    # Make every statement use an index. The statistics mostly describe the queue as empty, so the
    # planner would scan all of a sudden backlog. For the same reason, statements reach the queue
    # only by key or by probe, never by join, and a test counts the rows that they read under wrong
    # statistics. A bitmap scan would also leave dead index entries for later scans.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "jit": "off",
}
_SET = "SELECT " + ", ".join(
    [
        *(f"set_config('{name}', '{value}', {{local}})" for name, value in _SETTINGS.items()),
        # An accepted event must be on disk, even if the server's default is `off`.
        "set_config('synchronous_commit',"
        " replace(current_setting('synchronous_commit'), 'off', 'on'), {local})",
    ]
)
_SET_LOCALLY = _SET.format(local=True)
# A migration may take long, but a suspended command must still release its locks.
_LONG_RUNNING = [
    *(f"SET LOCAL {name} TO DEFAULT" for name in _SETTINGS),
    "SET LOCAL idle_in_transaction_session_timeout = '15s'",
]
_BEGIN_WRITING = ("BEGIN ISOLATION LEVEL READ COMMITTED",)
_BEGIN_READING = ("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",)


def open_postgres(url: str) -> Database:
    primary = Primary(url)
    return Database(
        readers=_pool(primary, _BEGIN_READING, READERS),
        writers=_pool(primary, _BEGIN_WRITING, _WRITERS),
        heartbeats=_pool(primary, _BEGIN_WRITING, 1, _HEARTBEAT_SECONDS),
        primary=primary,
    )


def open_outbox(url: str) -> tuple[Pool, Pool]:
    """Returns the read pool and the write pool of the application's database."""
    primary, in_utc = Primary(url, "outbox"), "SET LOCAL TimeZone = 'UTC'"
    readers = _pool(primary, (*_BEGIN_READING, in_utc), 2, name="outbox")
    return readers, _pool(primary, _BEGIN_WRITING, 1, name="outbox")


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
    primary: Primary,
    begin: tuple[str, ...],
    size: int,
    timeout: float = TIMEOUT_SECONDS,
    name: str = "database",
) -> Pool:
    engine = create_engine(
        "postgresql+psycopg://",
        creator=primary.connect,
        poolclass=QueuePool,
        pool_size=size,
        max_overflow=0,
        hide_parameters=True,
        use_native_hstore=False,
    )

    def check_primary(*session: Any) -> None:
        primary.confirm(Session(*session))

    def begin_transaction(conn: Connection, long_running: bool) -> direct.Result:
        connection = cast(PipelinedConnection, conn.connection.driver_connection)
        info = conn.info
        if "pooled" not in info:
            # The outbox is always treated as pooled. If a pooler went unnoticed there, our session
            # settings would apply to the application's queries.
            info["pooled"] = name == "outbox" or not apply_session_settings(connection)
        settings = [_SET_LOCALLY] if info["pooled"] else []
        settings += _LONG_RUNNING if long_running else []
        return connection.begin([*begin, *settings, SESSION_QUERY], check_primary)

    @event.listens_for(engine, "handle_error")
    def reconnect_after_failover(context: ExceptionContext) -> None:
        if direct.is_not_primary(context.original_exception):
            context.is_disconnect = True

    _discard_connections_together(engine)
    return Pool(engine, size, begin_transaction, cut, timeout, name)


def _discard_connections_together(engine: Engine) -> None:
    """Makes the pool replace all its connections after one of them is lost.

    They lead to the same server, so each would otherwise fail or hang when it is next used.
    SQLAlchemy does this only after errors in its own statements, which `direct` and BEGIN are not.
    """
    lost_at = -math.inf

    @event.listens_for(engine, "connect")
    def note_opening(connection: object, entry: ConnectionPoolEntry) -> None:
        entry.info["opened_at"] = time.monotonic()

    @event.listens_for(engine, "invalidate")
    def note_loss(connection: object, entry: ConnectionPoolEntry, error: object) -> None:
        nonlocal lost_at
        if entry.info.get("opened_at", lost_at) > lost_at:
            lost_at = time.monotonic()

    @event.listens_for(engine, "checkout")
    def replace_if_older(connection: object, entry: ConnectionPoolEntry, proxy: object) -> None:
        if entry.info["opened_at"] < lost_at:
            raise exc.DisconnectionError  # the pool then opens a new connection


def apply_session_settings(connection: psycopg.Connection[Any]) -> bool:
    """Applies the settings to the whole session. Behind a pooler it only returns False."""
    if session_after(connection, "").is_pooled(connection):
        return False
    connection.execute(_SET.format(local=False))
    connection.prepare_threshold = 1
    return True
