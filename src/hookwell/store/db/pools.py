"""Connections with as many threads, and what their failures mean."""

import asyncio
import math
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import structlog
from sqlalchemy import Connection, Engine, exc

from hookwell.domain.errors import Unavailable
from hookwell.store.db import direct

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 15

_TROUBLE_SECONDS = 3
_TRIES = 4
# Another node made the same account first, or the two locked each other out.
_LOST_A_RACE = {"23505", "40P01"}
# The failures that any statement would meet, as opposed to those that one statement causes.
_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_INTERRUPT,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_POSTGRES_OUTAGES = (
    "08",  # the connection
    "40",  # conflicts with other transactions
    "53000",  # resources: in general, disk, memory and connections
    "53100",
    "53200",
    "53300",
    "55P03",  # a lock was not to be had
    "57",  # timeouts, cancelling and shutdowns
    "58",  # the operating system
    "XX001",  # corrupt data or index
    "XX002",
)

log = structlog.get_logger()


class Pool:
    def __init__(
        self,
        engine: Engine,
        size: int,
        begin: Callable[[Connection, bool], None],
        interrupt: Callable[[Any], None],
        patience: float = PATIENCE_SECONDS,
        name: str = "database",
    ) -> None:
        """`interrupt` frees the thread that is waiting on the given driver connection."""
        self.engine = engine
        self.size = size
        self._begin = begin
        self._interrupt = interrupt
        self._patience = patience
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._name = name
        self._failed_at = -math.inf
        self.last_failure: str | None = None
        self._running: set[_Transaction[Any]] = set()

    @property
    def failed_lately(self) -> bool:
        return time.monotonic() - self._failed_at < _TROUBLE_SECONDS

    @property
    def in_use(self) -> int:
        return len(self._running)

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`work` may be run again after a rollback. After Unavailable it may have committed."""
        transaction = _Transaction(self, lambda conn: work(conn, *args, **kwargs))
        loop = asyncio.get_running_loop()
        self._running.add(transaction)
        try:
            async with asyncio.timeout(self._patience):
                return await loop.run_in_executor(self._threads, transaction.run)
        except exc.DBAPIError as error:
            if not is_outage(error):
                raise
            raise self.unavailable(reason_of(error)) from None
        except TimeoutError:
            transaction.abandon(self._interrupt)
            raise self.unavailable(f"no answer within {self._patience}s") from None
        except asyncio.CancelledError:
            transaction.abandon(self._interrupt)
            raise
        finally:
            self._running.discard(transaction)

    @contextmanager
    def transaction(self, *, long_running: bool = False) -> Iterator[Connection]:
        """Opens a transaction on the calling thread. `long_running` lifts the time limits."""
        with self.engine.connect() as conn, conn.begin():
            self.send_begin(conn, long_running)
            yield conn

    def send_begin(self, conn: Connection, long_running: bool = False) -> None:
        """Sends BEGIN. SQLAlchemy's `begin()` does not, because the drivers are in autocommit mode.

        SQLAlchemy's "begin" event could do this, but any such listener slows every statement.
        """
        try:
            self._begin(conn, long_running)
        except conn.dialect.loaded_dbapi.Error as error:
            raise direct.wrap_error(conn, error) from error

    def close(self) -> None:
        for transaction in self._running:  # or a hanging one would be waited for without end
            transaction.abandon(self._interrupt)
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def unavailable(self, reason: str) -> Unavailable:
        if not self.failed_lately:
            log.error(f"{self._name} unavailable", reason=reason)
        self._failed_at, self.last_failure = time.monotonic(), reason
        return unavailable_error(self._name)


class _Transaction(Generic[T]):
    def __init__(self, pool: Pool, work: Callable[[Connection], T]) -> None:
        self._pool = pool
        self._work = work
        self._lock = threading.Lock()
        self._in_use: object = None
        self._abandoned = False
        self._begun = False

    def run(self) -> T:
        for _ in range(_TRIES - 1):
            try:
                return self._try()
            except exc.DBAPIError as error:
                was_stale = error.connection_invalidated and not self._begun
                if not (was_stale or _state(error) in _LOST_A_RACE):
                    raise
        return self._try()

    def abandon(self, interrupt: Callable[[Any], None]) -> None:
        with self._lock:
            self._abandoned = True
            if self._in_use is not None:
                interrupt(self._in_use)

    def _try(self) -> T:
        self._begun = False
        with self._pool.engine.connect() as conn:
            with self._lock:
                if self._abandoned:
                    raise unavailable_error()
                self._in_use = conn.connection.driver_connection
            try:
                with conn.begin():
                    self._pool.send_begin(conn)
                    self._begun = True
                    return self._work(conn)
            finally:
                with self._lock:
                    self._in_use = None


def unavailable_error(name: str = "database") -> Unavailable:
    return Unavailable(f"The {name} is unavailable. Try again shortly.")


def reason_of(error: exc.DBAPIError) -> str:
    """The first line alone: PostgreSQL's further ones quote the statement's data."""
    return str(error.orig).partition("\n")[0].strip().rstrip(".")


def _state(error: exc.DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


def is_outage(error: exc.DBAPIError) -> bool:
    if error.connection_invalidated:
        return True
    if isinstance(error.orig, sqlite3.Error):
        # The higher bytes only refine the result code. Python's own complaints have none.
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    if state := _state(error):
        return state.startswith(_POSTGRES_OUTAGES)
    return isinstance(error, exc.OperationalError | exc.InterfaceError)
