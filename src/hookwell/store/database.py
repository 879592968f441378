"""Runs store functions from the event loop: each as one transaction, on a thread."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, exc, select

from hookwell.domain.errors import DatabaseAway, Unavailable
from hookwell.store.pools import PATIENCE_SECONDS, Pool, away, reason_of
from hookwell.store.schema import encryption_keys

P = ParamSpec("P")
T = TypeVar("T")

READERS = 4

_PROBE = select(encryption_keys).limit(1)


class Database:
    def __init__(self, readers: Pool, writers: Pool, heartbeats: Pool | None = None) -> None:
        self.readers = readers
        self.writers = writers
        # Only where there are other nodes. Apart from the rest, so that load cannot end a lease.
        self.heartbeats = heartbeats
        self.read = readers.run
        self._free_writers = asyncio.Semaphore(writers.size)
        self._ordinary_writes = asyncio.Semaphore(math.ceil(writers.size / 2))

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        # These queue among themselves first, so a flood of them cannot hold up publishing.
        async with _holding(self._ordinary_writes), self.writer() as writer:
            return await writer.run(work, *args, **kwargs)

    def run_at_start(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Blocks for as long as it takes, and turns a failure into one line for the operator."""
        try:
            with self.writers.engine.execution_options(unhurried=True).begin() as conn:
                return work(conn, *args, **kwargs)
        except exc.DBAPIError as error:
            raise DatabaseAway(f"Cannot use the database: {reason_of(error)}.") from None

    async def answers(self) -> bool:
        try:
            await self.read(lambda conn: conn.execute(_PROBE).all())
        except Unavailable:
            return False
        # A full disk still answers reads.
        return not self.writers.failed_lately

    @asynccontextmanager
    async def writer(self) -> AsyncIterator[Pool]:
        """Waits for a free writer, so that the caller can give it all that gathered meanwhile."""
        async with _holding(self._free_writers):
            yield self.writers

    def close(self) -> None:
        for pool in filter(None, (self.readers, self.writers, self.heartbeats)):
            pool.close()


@asynccontextmanager
async def _holding(semaphore: asyncio.Semaphore) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await semaphore.acquire()
    except TimeoutError:
        raise away() from None
    try:
        yield
    finally:
        semaphore.release()
