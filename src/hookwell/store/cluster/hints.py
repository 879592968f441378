"""Tells other nodes which lanes have new work, using PostgreSQL's NOTIFY and LISTEN.

A lost hint only delays that work until the next poll.
"""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import psycopg
from sqlalchemy import Connection, bindparam, func, select

from hookwell.store.db.pools import unavailable_error
from hookwell.store.db.primary import SESSION_OPTIONS, SESSION_QUERY, Primary, Session

_CHANNEL = "hookwell"
_MAX_LANES = 350  # A payload is limited to 8,000 bytes.
_RESPONSE_SECONDS = 3
# NOTIFY keeps a global lock while it commits. An asynchronous commit makes that brief.
_SEND = select(
    func.set_config("synchronous_commit", "off", True), func.pg_notify(_CHANNEL, bindparam("hint"))
)


class BehindAPooler(Exception):
    """LISTEN needs its own server connection, which a connection pooler does not give it."""


def send(conn: Connection, sender: str, webhook_pks: Iterable[int]) -> None:
    conn.execute(_SEND, {"hint": " ".join([sender, *map(str, islice(webhook_pks, _MAX_LANES))])})


class Listener:
    def __init__(self, primary: Primary, me: str, on_hint: Callable[[list[int]], None]) -> None:
        self._primary = primary
        self._me = me
        self._on_hint = on_hint
        self._connection: psycopg.AsyncConnection[Any] | None = None

    async def listen(self, seconds: float) -> None:
        """Passes on other nodes' hints for this many seconds, connecting first if necessary."""
        try:
            connection = await self._checked_connection()
            async for notice in connection.notifies(timeout=seconds):
                sender, *pks = notice.payload.split() or [self._me]
                if sender != self._me:
                    self._on_hint([int(pk) for pk in pks if pk.isdecimal()])
        except (psycopg.Error, TimeoutError):
            await self.close()
            raise unavailable_error() from None

    async def close(self) -> None:
        if self._connection is not None:
            await self._connection.close()
            self._connection = None

    async def _checked_connection(self) -> psycopg.AsyncConnection[Any]:
        fresh = self._connection is None
        # Every heartbeat keeps the primary's address up to date.
        parameters = self._primary.address | SESSION_OPTIONS
        connection = self._connection or await psycopg.AsyncConnection.connect(**parameters)
        self._connection = connection
        async with asyncio.timeout(_RESPONSE_SECONDS):
            (row,) = await (await connection.execute(SESSION_QUERY)).fetchall()
            session = Session(*row)
            if session.is_pooled(connection):
                await self.close()
                raise BehindAPooler
            self._primary.confirm(session)
            if fresh:
                await connection.execute(f"LISTEN {_CHANNEL}")
        return connection
