"""Runs store functions from the event loop, each as one transaction on a thread."""

import copy
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, exc, select

from hookwell.domain.errors import DatabaseUnreachable, Unavailable
from hookwell.store.db.pools import Pool, reason_of
from hookwell.store.db.sharing import SERVER, Purpose, Readers, Requester, Writers
from hookwell.store.db.sqlite_file.overwrite import Overwriter
from hookwell.store.schema import encryption_keys

if TYPE_CHECKING:
    from hookwell.store.db.primary import Primary

P = ParamSpec("P")
T = TypeVar("T")

READERS = 4
APPLICATION_NAME = "hookwell"  # the name under which PostgreSQL lists our connections

_PROBE = select(encryption_keys).limit(1)


class Database:
    """A handle to the connection pools.

    The server has one handle for its own work, and each request gets another from `on_behalf_of`.
    """

    def __init__(
        self,
        readers: Pool,
        writers: Pool,
        heartbeats: Pool | None = None,
        overwriter: Overwriter | None = None,
        primary: "Primary | None" = None,
    ) -> None:
        self.readers = readers
        self.writers = writers
        # Only on PostgreSQL. Heartbeats have their own connection, so load cannot make a lease
        # expire.
        self.heartbeats = heartbeats
        self.overwriter = overwriter  # only on SQLite
        self.primary = primary  # only on PostgreSQL
        self.requester = SERVER
        self._reading = Readers(readers, writers)
        self._writing = Writers(writers.size)
        self.give_way = self._reading.give_way

    def on_behalf_of(self, requester: Requester) -> "Database":
        """Returns a handle to the same connections, whose transactions are the requester's."""
        handle = copy.copy(self)
        handle.requester = requester
        return handle

    def for_tenant(self, tenant: Hashable) -> "Database":
        """Returns a handle that waits as this tenant, and checks the same token as this one."""
        return self.on_behalf_of(replace(self.requester, tenant=tenant))

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Calls `work(conn, *args, **kwargs)` in a read-only transaction."""
        return await self._reading.read(self.requester, lambda conn: work(conn, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Calls `work(conn, *args, **kwargs)` in a transaction, and commits. See `Pool.run`."""
        writing = self._writing
        async with self.requester.wait_in(writing.for_requests), writing.acquire("other"):
            await self.requester.confirm()
            return await self.writers.run(work, *args, **kwargs)

    def acquire_reader(self) -> AbstractAsyncContextManager[None]:
        """Charges the block to the tenant as a read. Use it for slow processing of a result."""
        return self.requester.wait_in(self._reading.for_requests)

    def run_at_start(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a write transaction on this thread with no time limit, as a migration needs.

        A database error is raised as a one-line message for the operator.
        """
        try:
            with self.writers.transaction(long_running=True) as conn:
                return work(conn, *args, **kwargs)
        except exc.DBAPIError as error:
            raise DatabaseUnreachable(f"Cannot use the database: {reason_of(error)}.") from None

    async def is_available(self) -> bool:
        try:
            await self.read(lambda conn: conn.execute(_PROBE).all())
        except (Unavailable, exc.DBAPIError):
            return False
        # Reads still succeed when the disk is full.
        return not self.writers.failed_recently

    @asynccontextmanager
    async def writer(self, purpose: Purpose) -> AsyncIterator[Pool]:
        """Waits for a free write connection, so the caller can then commit all its queued work."""
        async with self._writing.acquire(purpose):
            yield self.writers

    def close(self) -> None:
        for pool in filter(None, (self.readers, self.writers, self.heartbeats)):
            pool.close()
        if self.overwriter:
            self.overwriter.close()
