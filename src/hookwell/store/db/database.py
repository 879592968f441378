"""Runs store functions from the event loop: each as one transaction, on a thread."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, exc, select

from hookwell.domain.errors import DatabaseAway, Unavailable
from hookwell.fair_semaphore import FairSemaphore
from hookwell.store.db import permission
from hookwell.store.db.pools import Pool, reason_of
from hookwell.store.db.readers import Readers
from hookwell.store.db.writers import Purpose, Writers
from hookwell.store.maintenance.scrub import Scrubber
from hookwell.store.schema import encryption_keys

if TYPE_CHECKING:
    from hookwell.store.db.primary import Primary

P = ParamSpec("P")
T = TypeVar("T")

READERS = 4
APPLICATION_NAME = "hookwell"  # of its connections, as PostgreSQL lists them

_PROBE = select(encryption_keys).limit(1)


class Database:
    def __init__(
        self,
        readers: Pool,
        writers: Pool,
        heartbeats: Pool | None = None,
        scrubber: Scrubber | None = None,
        primary: "Primary | None" = None,
    ) -> None:
        self.readers = readers
        self.writers = writers
        # Only where there are other nodes. Apart from the rest, so that load cannot end a lease.
        self.heartbeats = heartbeats
        self.scrubber = scrubber  # only on SQLite
        self.primary = primary  # only on PostgreSQL
        reading = Readers(readers, writers)
        self.read, self.acquire_reader = reading.read, reading.acquire
        self.give_way = reading.give_way
        self._gate = Writers(writers.size)
        self._for_requests = FairSemaphore(self._gate.most_for_one)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        async with self._for_requests.acquire_for_request(), self._gate.one_for("other"):
            await permission.confirm()
            return await self.writers.run(work, *args, **kwargs)

    def run_at_start(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Blocks for as long as it takes, and turns a failure into one line for the operator."""
        try:
            with self.writers.engine.connect() as conn:
                conn.info["unhurried"] = True  # for the next transaction
                with conn.begin():
                    return work(conn, *args, **kwargs)
        except exc.DBAPIError as error:
            raise DatabaseAway(f"Cannot use the database: {reason_of(error)}.") from None

    async def answers(self) -> bool:
        try:
            await self.read(lambda conn: conn.execute(_PROBE).all())
        except (Unavailable, exc.DBAPIError):
            return False
        # A full disk still answers reads.
        return not self.writers.failed_lately

    @asynccontextmanager
    async def writer(self, purpose: Purpose) -> AsyncIterator[Pool]:
        """Waits for a free writer, so that the caller can give it all that gathered meanwhile."""
        async with self._gate.one_for(purpose):
            yield self.writers

    def close(self) -> None:
        for pool in filter(None, (self.readers, self.writers, self.heartbeats)):
            pool.close()
        if self.scrubber:
            self.scrubber.close()
