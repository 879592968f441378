"""Runs transactions on the application's database, and checks that the outbox is usable."""

import asyncio
import contextlib
import copy
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, exc

from hookwell.domain.errors import Unavailable
from hookwell.outbox_store.health import check_columns_and_rights, count_rows
from hookwell.outbox_store.rows import OutboxFault, OutboxState
from hookwell.store.db import sqlite
from hookwell.store.db.pools import Pool, reason_of
from hookwell.store.db.scans import Scan
from hookwell.store.db.sharing import SERVER, Readers, Requester

P = ParamSpec("P")
T = TypeVar("T")
_CHECK_VALID_SECONDS = 5


@dataclass
class _Checks:
    """What is known of the outbox's health. All handles to the outbox share it."""

    inode: int | None = None  # of the SQLite file that was opened
    running: asyncio.Task[None] | None = None
    passed_at: float = -math.inf


class Outbox:
    """A handle to the outbox. Every failure raises `Unavailable`, even a missing table or grant."""

    def __init__(self, url: str) -> None:
        self._file = Path(url.removeprefix("sqlite:///")) if url.startswith("sqlite:") else None
        if self._file:
            pools = sqlite.open_outbox(self._file)
        else:
            from hookwell.store.db import postgres  # imported late, because it loads psycopg

            pools = postgres.open_outbox(url)
        self._readers, self._writer = pools
        self._reading = Readers(self._readers, self._writer)
        self._requester = SERVER
        self._checks = _Checks()

    def on_behalf_of(self, requester: Requester) -> "Outbox":
        """Returns a handle to the same connections, whose reads are the requester's."""
        handle = copy.copy(self)
        handle._requester = requester
        return handle

    async def works(self, within: float) -> bool:
        """Returns whether rows can be read and removed.

        If the check takes more than `within` seconds, the previous result is used.
        """
        if self._checks.running is None or self._checks.running.done():
            self._checks.running = asyncio.create_task(self.on_behalf_of(SERVER)._check())
        await asyncio.wait([self._checks.running], timeout=within)
        passed = time.monotonic() - self._checks.passed_at < _CHECK_VALID_SECONDS
        # A trigger or policy that blocks deletion is noticed only when rows are removed.
        return passed and not self._writer.failed_recently

    async def state(self, within: float) -> OutboxState:
        """Returns the outbox's health. The rows are counted even if they cannot be removed."""
        state = OutboxState()
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(within):
                works = await self.works(within)
                state = await self.read(count_rows, Scan())
                if works:
                    return state
        failed = self._writer if self._writer.failed_recently else self._readers
        fault = failed.last_failure if failed.failed_recently else None
        return state._replace(reachable=False, fault=fault or f"no response within {within}s")

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        self._check_the_file()
        reading = self._reading.read(self._requester, lambda conn: work(conn, *args, **kwargs))
        return await _errors_as_outages(self._readers, reading)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await _errors_as_outages(self._writer, self._writer.run(work, *args, **kwargs))

    def close(self) -> None:
        self._readers.close()
        self._writer.close()

    def _check_the_file(self) -> None:
        """Fails if the SQLite file was replaced, because the connections would read the old one."""
        if self._file is None:
            return
        try:
            inode = self._file.stat().st_ino
        except OSError as error:
            raise self._readers.unavailable(f"{self._file}: {error.strerror}") from None
        self._checks.inode = self._checks.inode or inode
        if inode != self._checks.inode:
            raise self._readers.unavailable(f"{self._file} was replaced; restart Hookwell")

    async def _check(self) -> None:
        try:
            await self.read(check_columns_and_rights)
        except Unavailable:
            self._checks.passed_at = -math.inf
        else:
            self._checks.passed_at = time.monotonic()


async def _errors_as_outages(pool: Pool, work: Awaitable[T]) -> T:
    try:
        return await work
    except exc.DBAPIError as error:
        raise pool.unavailable(reason_of(error)) from None
    except OutboxFault as error:
        raise pool.unavailable(str(error)) from None
