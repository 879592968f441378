"""A PostgreSQL connection that sends several statements in one round trip.

A *deferred* statement is not sent until a result is needed, SQLAlchemy runs a statement of its own,
or the transaction commits. The deferred statements are then sent together, in libpq's pipeline
mode. The server runs them in order, and each sees what had been committed when it started, exactly
as if they had been sent one by one. The only difference is that an error is raised later.

This does not use psycopg's own pipeline mode, which leaves the server waiting between statements
with no timeout. A node that froze or lost its network would then keep its locks. Only a sync
message starts the server's `idle_in_transaction_session_timeout`, but each sync costs both sides a
system call. So statements share a sync if they travel in one network packet, which arrives whole or
not at all. That can be expected only of a short exchange, because TCP cuts a long one at any byte.
"""

import contextlib
import select
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

import psycopg
from psycopg import abc
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import error_from_result
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

from hookwell.store.db.direct import Result

# After any other statement, psycopg may have deallocated all the prepared statements.
_ORDINARY = ("SELECT", "INSERT", "UPDATE", "DELETE", "SAVEPOINT", "RELEASE")
_PACKET_BYTES = 1100  # what fits in the smallest packet of IPv6, with the headers of TCP and TLS
_SHORT_EXCHANGE_BYTES = 8 * _PACKET_BYTES  # TCP sends about ten packets without waiting
_BYTES_PER_STATEMENT, _BYTES_PER_VALUE = 48, 6  # what the protocol's messages add

_Names = dict[tuple[object, ...], bytes]  # of prepared statements, by text and parameter types


class _Deferred(Result):
    __slots__ = ("formats", "name", "text", "types", "values")

    def __init__(
        self, text: str, values: Sequence[Any], adapter: abc.Transformer, names: _Names
    ) -> None:
        super().__init__()
        self.text = text
        self.values = adapter.dump_sequence(values, [PyFormat.AUTO] * len(values))
        self.types, self.formats = adapter.types, adapter.formats
        self.name = names.setdefault((text, self.types), b"hookwell_%d" % len(names))


class _Cursor(psycopg.Cursor[Any]):
    connection: "PipelinedConnection"

    def execute(self, *args: Any, **kwargs: Any) -> Self:
        super().execute(*args, **kwargs)
        if not (self.statusmessage or "").startswith(_ORDINARY):
            self.connection.prepared.clear()
        return self


class PipelinedConnection(psycopg.Connection[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cursor_factory = _Cursor
        self.prepared: set[bytes] = set()  # the names that are known to exist on the server
        self._names: _Names = {}
        self._deferred: list[_Deferred] = []
        self._check_begin: tuple[_Deferred, Callable[..., None]] | None = None

    def begin(self, statements: Sequence[str], check: Callable[..., None]) -> Result:
        """Defers the statements that begin a transaction, and returns the last one's result.

        `check` is called with the columns of that result, and can raise. Until it has returned,
        only statements that do not write are sent.
        """
        self._adapter = Transformer(self)
        self._deferred = [_Deferred(text, (), self._adapter, self._names) for text in statements]
        self._check_begin = (self._deferred[-1], check)
        return self._deferred[-1]

    def defer(self, text: str, values: Sequence[Any], *, writes: bool) -> Result:
        if writes and self._check_begin:
            self.flush()
        self._deferred.append(statement := _Deferred(text, values, self._adapter, self._names))
        return statement

    def flush(self) -> None:
        """Sends the deferred statements and waits for their results. Raises the first error."""
        if not self._deferred:
            return
        statements, self._deferred = self._deferred, []
        check_begin, self._check_begin = self._check_begin, None
        errors: list[psycopg.Error] = []
        try:
            self._exchange(statements, errors)
        except psycopg.Error as error:
            self.close()  # some results are unread
            errors.append(error)
        except BaseException:
            self.close()
            raise
        if errors:
            self.prepared.clear()
        if check_begin and check_begin[0].rows:
            check_begin[1](*check_begin[0].rows[0])
        if errors:
            raise errors[0]

    def cursor(self, *args: Any, **kwargs: Any) -> Any:
        self.flush()
        return super().cursor(*args, **kwargs)

    def commit(self) -> None:
        if not self._deferred:
            return super().commit()
        try:
            self.defer("COMMIT", (), writes=True)
            self.flush()
        except psycopg.Error:
            with contextlib.suppress(psycopg.Error):
                self.rollback()
            raise

    def rollback(self) -> None:
        self._deferred, self._check_begin = [], None
        if self.pgconn.transaction_status != TransactionStatus.IDLE:
            self.prepared.clear()
            super().rollback()

    def _exchange(self, statements: list[_Deferred], errors: list[psycopg.Error]) -> None:
        pgconn = self.pgconn
        pgconn.enter_pipeline_mode()
        awaited = []
        for packet in self._packets(statements):
            awaited.append([result for statement in packet for result in self._send(statement)])
            pgconn.pipeline_sync()
        while pgconn.flush():
            self._wait(select.POLLIN | select.POLLOUT)
        for results in map(iter, awaited):
            for received in self._results_until_sync():
                if received.status == ExecStatus.FATAL_ERROR:
                    errors.append(error_from_result(received))
                elif not errors:
                    self._load(received, next(results))
        pgconn.exit_pipeline_mode()

    def _packets(self, statements: list[_Deferred]) -> Iterator[list[_Deferred]]:
        """Groups the statements that can share a sync message."""
        sizes = [self._size_of(statement) for statement in statements]
        limit = _PACKET_BYTES if sum(sizes) <= _SHORT_EXCHANGE_BYTES else 0
        packet: list[_Deferred] = []
        room = limit
        for statement, size in zip(statements, sizes, strict=True):
            if packet and size > room:
                yield packet
                packet, room = [], limit
            packet.append(statement)
            room -= size
        yield packet

    def _size_of(self, statement: _Deferred) -> int:
        size = _BYTES_PER_STATEMENT
        if statement.name not in self.prepared:
            size += _BYTES_PER_STATEMENT + len(statement.text)
        return size + sum([_BYTES_PER_VALUE + len(value or b"") for value in statement.values])

    def _send(self, statement: _Deferred) -> list[Result]:
        """Sends the statement's commands, and returns an object for each command's result."""
        pgconn, types, formats = self.pgconn, statement.types, statement.formats
        if self.prepare_threshold is None:  # behind a pooler
            pgconn.send_query_params(statement.text.encode(), statement.values, types, formats)
            return [statement]
        name, preparation = statement.name, []
        if name not in self.prepared:
            pgconn.send_close_prepared(name)  # this is not an error if the name does not exist
            pgconn.send_prepare(name, statement.text.encode(), types)
            self.prepared.add(name)
            preparation = [Result(), Result()]
        pgconn.send_query_prepared(name, statement.values, formats)
        return [*preparation, statement]

    def _load(self, received: PGresult, result: Result) -> None:
        if received.status == ExecStatus.TUPLES_OK:
            self._adapter.set_pgresult(received)
            result.rows = self._adapter.load_rows(0, received.ntuples, tuple)
        result.rowcount, result.has_arrived = received.command_tuples or 0, True

    def _results_until_sync(self) -> Iterator[PGresult]:
        pgconn = self.pgconn
        while True:
            while pgconn.is_busy():
                self._wait(select.POLLIN)
            if (result := pgconn.get_result()) is None:
                if pgconn.status == ConnStatus.BAD:
                    raise psycopg.OperationalError("the connection is lost")
            elif result.status == ExecStatus.PIPELINE_SYNC:
                return
            else:
                yield result

    def _wait(self, events: int) -> None:
        poller = select.poll()
        poller.register(self.pgconn.socket, events)
        poller.poll()
        self.pgconn.consume_input()
