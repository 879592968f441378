"""Runs store functions from the event loop: each as one transaction, on a thread."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Concatenate, ParamSpec, TypeVar

import structlog
from sqlalchemy import Connection, Engine, exc, select

from hookwell.domain.errors import CannotStart, Unavailable
from hookwell.store.schema import encryption_keys

P = ParamSpec("P")
T = TypeVar("T")

READERS = 4
PATIENCE_SECONDS = 15

_TROUBLE_SECONDS = 3
_PROBE = select(encryption_keys).limit(1)
_AWAY = "The database is unavailable. Try again shortly."

log = structlog.get_logger()


class Pool:
    """Some connections, and as many threads."""

    def __init__(self, engine: Engine, size: int, name: str) -> None:
        self.engine = engine
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._failed_at = -math.inf

    @property
    def failed_lately(self) -> bool:
        return time.monotonic() - self._failed_at < _TROUBLE_SECONDS

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def transact() -> T:
            with self.engine.begin() as conn:
                return work(conn, *args, **kwargs)

        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, transact)
        except (exc.OperationalError, exc.InterfaceError) as error:
            raise self._unavailable(str(error.orig)) from None
        except TimeoutError:
            raise self._unavailable(f"no answer within {PATIENCE_SECONDS}s") from None

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _unavailable(self, reason: str) -> Unavailable:
        if not self.failed_lately:
            log.error("database unavailable", reason=reason)
        self._failed_at = time.monotonic()
        return Unavailable(_AWAY)


class Database:
    def __init__(self, reader: Engine, writer: Engine, writers: int) -> None:
        self.readers = Pool(reader, READERS, "read")
        self.writers = Pool(writer, writers, "write")
        self.read = self.readers.run
        self._free_writers = asyncio.Semaphore(writers)
        self._ordinary_writes = asyncio.Semaphore(math.ceil(writers / 2))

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
            with self.writers.engine.begin() as conn:
                return work(conn, *args, **kwargs)
        except exc.DBAPIError as error:
            reason = " ".join(str(error.orig).split())
            raise CannotStart(f"Cannot use the database: {reason}.") from None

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
        self.readers.close()
        self.writers.close()


@asynccontextmanager
async def _holding(semaphore: asyncio.Semaphore) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await semaphore.acquire()
    except TimeoutError:
        raise Unavailable(_AWAY) from None
    try:
        yield
    finally:
        semaphore.release()
