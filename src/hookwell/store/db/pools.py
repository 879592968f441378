"""Runs transactions on a pool of connections and threads, and classifies their errors."""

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

TIMEOUT_SECONDS = 15

_RECENT_FAILURE_SECONDS = 3
_TRIES = 4
# A unique violation (another node created the same account first) and a deadlock.
_RETRYABLE_STATES = {"23505", "40P01"}
# An outage is a failure that any statement would have, not one that a statement causes.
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
    "08",  # connection errors
    "40",  # conflicts with other transactions
    "53000",  # insufficient resources: in general, then disk, memory and connections
    "53100",
    "53200",
    "53300",
    "55P03",  # a lock was not available
    "57",  # timeouts, cancellations and shutdowns
    "58",  # operating system errors
    "XX001",  # corrupt data or index
    "XX002",
)

log = structlog.get_logger()


class Pool:
    """A fixed number of connections, each with a thread.

    `begin` sends BEGIN on a connection, or defers it and returns its result. `interrupt` frees a
    thread that is blocked on a driver connection. Use `run` or `transaction`, because
    `engine.begin()` alone sends no BEGIN.
    """

    def __init__(
        self,
        engine: Engine,
        size: int,
        begin: Callable[[Connection, bool], direct.Result | None],
        interrupt: Callable[[Any], None],
        timeout: float = TIMEOUT_SECONDS,
        name: str = "database",
    ) -> None:
        self.engine = engine
        self.size = size
        self._begin = begin
        self._interrupt = interrupt
        self._timeout = timeout
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._name = name
        self._failed_at = -math.inf
        self.last_failure: str | None = None
        self._running: set[_Transaction[Any]] = set()

    @property
    def failed_recently(self) -> bool:
        return time.monotonic() - self._failed_at < _RECENT_FAILURE_SECONDS

    @property
    def in_use(self) -> int:
        return len(self._running)

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `work` in a transaction on one of the threads, and commits.

        `work` may be called again after a rollback, so it must have no other side effects. An
        outage or a timeout raises `Unavailable`, and the transaction may then have committed.
        """
        transaction = _Transaction(self, lambda conn: work(conn, *args, **kwargs))
        loop = asyncio.get_running_loop()
        self._running.add(transaction)
        try:
            async with asyncio.timeout(self._timeout):
                return await loop.run_in_executor(self._threads, transaction.run)
        except exc.DBAPIError as error:
            if not is_outage(error):
                raise
            raise self.unavailable(reason_of(error)) from None
        except TimeoutError:
            transaction.abandon(self._interrupt)
            raise self.unavailable(f"no response within {self._timeout}s") from None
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
            direct.flush(conn)
            yield conn

    def send_begin(self, conn: Connection, long_running: bool = False) -> direct.Result | None:
        """Sends BEGIN. SQLAlchemy's `begin()` does not, because the drivers are in autocommit mode.

        SQLAlchemy's "begin" event could do this, but any such listener slows every statement.
        """
        try:
            return self._begin(conn, long_running)
        except conn.dialect.loaded_dbapi.Error as error:
            raise direct.wrap_error(conn, error) from error

    def close(self) -> None:
        for transaction in self._running:  # otherwise shutdown could wait forever
            transaction.abandon(self._interrupt)
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def unavailable(self, reason: str) -> Unavailable:
        """Records and logs an outage, and returns the error to raise."""
        if not self.failed_recently:
            log.error(f"{self._name} unavailable", reason=reason)
        self._failed_at, self.last_failure = time.monotonic(), reason
        return unavailable_error(self._name)


class _Transaction(Generic[T]):
    """One call of `Pool.run`. It retries after a stale connection or a lost race."""

    def __init__(self, pool: Pool, work: Callable[[Connection], T]) -> None:
        self._pool = pool
        self._work = work
        self._lock = threading.Lock()
        self._in_use: object = None
        self._abandoned = False
        self._begin: direct.Result | None = None

    def run(self) -> T:
        for _ in range(_TRIES - 1):
            try:
                return self._try()
            except exc.DBAPIError as error:
                had_begun = self._begin is not None and self._begin.has_arrived
                was_stale = error.connection_invalidated and not had_begun
                if not (was_stale or _state(error) in _RETRYABLE_STATES):
                    raise
        return self._try()

    def abandon(self, interrupt: Callable[[Any], None]) -> None:
        with self._lock:
            self._abandoned = True
            if self._in_use is not None:
                interrupt(self._in_use)

    def _try(self) -> T:
        self._begin = None
        with self._pool.engine.connect() as conn:
            with self._lock:
                if self._abandoned:
                    raise unavailable_error()
                self._in_use = conn.connection.driver_connection
            try:
                with conn.begin():
                    self._begin = self._pool.send_begin(conn)
                    return self._work(conn)
            finally:
                with self._lock:
                    self._in_use = None


def unavailable_error(name: str = "database") -> Unavailable:
    return Unavailable(f"The {name} is unavailable. Try again shortly.")


def reason_of(error: exc.DBAPIError) -> str:
    """Returns only the error's first line, because PostgreSQL's other lines quote row data."""
    return str(error.orig).partition("\n")[0].strip().rstrip(".")


def _state(error: exc.DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


def is_outage(error: exc.DBAPIError) -> bool:
    """Returns whether the database as a whole is failing, rather than this one statement."""
    if error.connection_invalidated:
        return True
    if isinstance(error.orig, sqlite3.Error):
        # The higher bytes only refine the result code. Errors raised by Python itself have no code.
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    if state := _state(error):
        return state.startswith(_POSTGRES_OUTAGES)
    return isinstance(error, exc.OperationalError | exc.InterfaceError)
