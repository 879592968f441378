"""Finding the primary among the servers that a PostgreSQL URL names."""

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

_DEFAULTS = {"connect_timeout": 3, "keepalives_idle": 30, "keepalives_interval": 10}
# libpq ends a password at its first / or @, and errors would show the rest as a host or database.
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
    """The result of SESSION_QUERY. Behind a pooler it holds for one transaction."""

    standby: bool
    read_only: bool
    pid: int
    server: str  # when it was started, which tells servers apart whatever their addresses

    def is_pooled(self, connection: psycopg.BaseConnection[Any]) -> bool:
        """A pooler greets its clients with a made-up process id."""
        return self.pid != connection.info.backend_pid

    def require_writable(self) -> None:
        if self.standby or self.read_only:
            kind = "a standby" if self.standby else "read-only"
            raise NotPrimary(f"the server is {kind}, and Hookwell needs the primary")


class NotPrimary(psycopg.errors.ReadOnlySqlTransaction):
    pass


class Primary:
    """Shared by all connections to one database, so that they agree on the server."""

    def __init__(self, url: str, name: str = "database") -> None:
        self._parameters = _parse(url, name)
        self._server: str | None = None
        self.address: dict[str, Any] = {}  # the connection parameters that last led to it

    def connect(self) -> psycopg.Connection[Any]:
        """Starts where the primary last was, so that a silent host is not waited for again."""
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
        # A primary that was replaced may go on taking writes from the connections that it has.
        if session.server != self._server:
            raise NotPrimary("another server has become the primary")


def cut(connection: psycopg.Connection[Any]) -> None:
    """Frees the thread that waits on it. A request to cancel would travel the same dead way."""
    with (
        contextlib.suppress(OSError, psycopg.Error),
        socket.socket(fileno=os.dup(connection.fileno())) as twin,
    ):
        twin.shutdown(socket.SHUT_RDWR)


def session_after(connection: psycopg.Connection[Any], statements: str) -> Session:
    """In the same round trip as the statements."""
    cursor = connection.execute(f"{statements}; {SESSION_QUERY}")
    return Session(*cursor.set_result(-1).fetchall()[0])


def _connect_if_writable(address: dict[str, Any]) -> tuple[psycopg.Connection[Any], Session]:
    connection = psycopg.connect(**address | SESSION_OPTIONS)
    try:
        # A pooler lets clients in while its server is away, and then keeps them waiting.
        with _deadline(connection, timeout_from_conninfo(address)):
            # Leaving in mid-transaction makes a pooler drop its own connection to a wrong server.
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
    # libpq's own message may quote the password.
    with contextlib.suppress(psycopg.ProgrammingError, UnicodeError):
        parameters: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        # A pooler answers libpq's test for a primary from memory. So that is left to choose only
        # among the hosts of a service file, which nobody else sees.
        in_a_file = "service" in parameters or "PGSERVICE" in os.environ
        parameters["target_session_attrs"] = "read-write" if in_a_file else "any"
        timeout_from_conninfo(parameters)
        if _PORTS.fullmatch(parameters.get("port", "")) and not _SPLIT_PASSWORD.match(url):
            return parameters
    raise CannotStart(
        f"The {name} URL is not valid. Check its ports and parameters, "
        "and percent-encode the symbols in its password and names."
    )
