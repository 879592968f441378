"""Finds the primary among the servers that a PostgreSQL URL names, and detects failovers."""

import contextlib
import os
import re
import socket
import threading
from collections.abc import Iterator
from typing import Any, NamedTuple

import psycopg
from psycopg.conninfo import conninfo_attempts, conninfo_to_dict, timeout_from_conninfo

from hookwell.domain.errors import CannotStart
from hookwell.domain.http.urls import bracketed
from hookwell.store.db.pipeline import PipelinedConnection

_DEFAULTS = {"connect_timeout": 3, "keepalives_idle": 30, "keepalives_interval": 10}
# libpq ends a password at its first / or @, and its errors would show the rest of the password as a
# host or database name.
_SPLIT_PASSWORD = re.compile(r"[a-z]+://((?=[^?]*:)[^/@]*[/@][^?]*|[^/@]*[?&]password=[^/@]*)@")
_PORTS = re.compile(r"[0-9]{0,5}(,[0-9]{0,5})*")

SESSION_OPTIONS: dict[str, Any] = {
    "client_encoding": "utf8",
    "autocommit": True,
    "prepare_threshold": None,
}
SESSION_QUERY = (
    "SELECT pg_is_in_recovery(), current_setting('default_transaction_read_only') = 'on',"
    " pg_backend_pid(), extract(epoch FROM pg_postmaster_start_time())::text"
)


class Session(NamedTuple):
    """The result of `SESSION_QUERY`. Behind a pooler it is valid for only one transaction."""

    standby: bool
    read_only: bool
    pid: int
    server: str  # its start time, which tells servers apart even at the same address

    def is_pooled(self, connection: psycopg.BaseConnection[Any]) -> bool:
        """Detects a pooler, which gives its clients a made-up process id when they connect."""
        return self.pid != connection.info.backend_pid

    def require_writable(self) -> None:
        if self.standby or self.read_only:
            kind = "a standby" if self.standby else "read-only"
            raise NotPrimary(f"the server is {kind}, and Hookwell needs the primary")


class NotPrimary(psycopg.errors.ReadOnlySqlTransaction):
    pass


class Primary:
    """The current primary. All connections to one database share it, so they use one server."""

    def __init__(self, url: str, name: str = "database") -> None:
        self._parameters = _parse(url, name)
        self._server: str | None = None
        self.address: dict[str, Any] = {}  # the parameters of the last successful connection

    def connect(self) -> PipelinedConnection:
        """Connects to the primary. It tries the last known address first, to avoid a dead host."""
        addresses: list[dict[str, Any]] = conninfo_attempts(self._parameters)
        reasons = []
        for address in sorted(addresses, key=lambda one: one != self.address):
            try:
                connection, session = _connect_if_writable(address)
            except psycopg.Error as error:
                reasons.append(_reason(address, error))
            else:
                self.address, self._server = address, session.server
                return connection
        raise psycopg.OperationalError("; ".join(reasons))

    def confirm(self, session: Session) -> None:
        session.require_writable()
        # A primary that was replaced may still accept writes on its existing connections.
        if session.server != self._server:
            raise NotPrimary("another server has become the primary")


def cut(connection: psycopg.Connection[Any]) -> None:
    """Shuts down the connection's socket, to free the thread that is blocked on it.

    A cancel request would not help, because it would go to the same unresponsive server.
    """
    with (
        contextlib.suppress(OSError, psycopg.Error),
        socket.socket(fileno=os.dup(connection.fileno())) as twin,
    ):
        twin.shutdown(socket.SHUT_RDWR)


def session_after(connection: psycopg.Connection[Any], statements: str) -> Session:
    """Runs the statements and `SESSION_QUERY` in one round trip."""
    cursor = connection.execute(f"{statements}; {SESSION_QUERY}")
    return Session(*cursor.set_result(-1).fetchall()[0])


def _connect_if_writable(address: dict[str, Any]) -> tuple[PipelinedConnection, Session]:
    connection = PipelinedConnection.connect(**address | SESSION_OPTIONS)
    try:
        # A pooler accepts clients while its server is down, and then keeps them waiting.
        with _deadline(connection, timeout_from_conninfo(address)):
            # Disconnecting inside a transaction makes a pooler drop its connection to a wrong
            # server.
            session = session_after(connection, "BEGIN")
            session.require_writable()
            connection.execute("COMMIT")
    except BaseException:
        connection.close()
        raise
    return connection, session


@contextlib.contextmanager
def _deadline(connection: psycopg.Connection[Any], seconds: float) -> Iterator[None]:
    timer = threading.Timer(seconds, cut, [connection])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def _reason(address: dict[str, Any], error: psycopg.Error) -> str:
    reason = str(error).partition("\n")[0].rpartition("failed: ")[2].strip().rstrip(".")
    host = address.get("host") or address.get("hostaddr")
    return f"{bracketed(host)}:{address.get('port') or 5432}: {reason}" if host else reason


def _parse(url: str, name: str) -> dict[str, Any]:
    # The error is suppressed because libpq's message may quote the password.
    with contextlib.suppress(psycopg.ProgrammingError, UnicodeError):
        parameters: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        # A pooler answers libpq's check for a primary from its cache. So libpq's check is used only
        # for the hosts of a service file, which this code cannot see.
        in_a_file = "service" in parameters or "PGSERVICE" in os.environ
        parameters["target_session_attrs"] = "read-write" if in_a_file else "any"
        timeout_from_conninfo(parameters)
        if _PORTS.fullmatch(parameters.get("port", "")) and not _SPLIT_PASSWORD.match(url):
            return parameters
    raise CannotStart(
        f"The {name} URL is not valid. Check its ports and parameters, "
        "and percent-encode the symbols in its password and names."
    )
