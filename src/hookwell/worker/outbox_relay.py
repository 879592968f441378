"""Publishes the rows of the application's outbox table, oldest first, and then removes them.

It polls ten times a second on every node that delivers, if an outbox is configured.

The relay keeps no lock and no cursor. Each row has an event id, so publishing a row twice is
harmless, and a crash or a second relay only causes repeated work. To avoid that work, a node that
notices another relay stands by, and takes over when the first row stays in the table for a second.

An erasure reserves the ids of waiting rows before it removes the rows. A relay that has already
read those rows therefore cannot publish them.
"""

import asyncio
import contextlib
import time

import structlog

from hookwell.domain.access import ADMIN
from hookwell.domain.errors import RequestError, Unavailable
from hookwell.domain.event.events import Event, IdTaken
from hookwell.outbox_store import queries
from hookwell.outbox_store.database import Outbox
from hookwell.outbox_store.rows import OutboxRow, event_of
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts

_POLL_SECONDS = 0.1
_STANDBY_SECONDS = 1.0
_AFTER_FAILURE_SECONDS = 1.0
_CHECK_SECONDS = 2.0

log = structlog.get_logger()


class _AccountErased(Exception):
    """An account was erased after the rows were read, and publishing them could recreate it."""


class OutboxRelay:
    name = "outbox"
    stuck_after_seconds = 90.0

    def __init__(self, context: Context, outbox: Outbox) -> None:
        self._context = context
        self._outbox = outbox
        self._standing_by = False
        self._first_seen: int | None = None
        self._check_at = 0.0
        self.wake = asyncio.Event()

    async def round(self) -> float:
        # An outage of the application's database must not make this node unhealthy.
        with contextlib.suppress(Unavailable):
            return await (self._stand_by() if self._standing_by else self._relay())
        return _AFTER_FAILURE_SECONDS

    async def _stand_by(self) -> float:
        before, self._first_seen = self._first_seen, await self._outbox.read(queries.first_waiting)
        self._standing_by = before is None or before != self._first_seen
        return _STANDBY_SECONDS if self._standing_by else 0

    async def _relay(self) -> float:
        if await self._outbox.read(queries.first_waiting) is None:
            # This check logs a problem that makes the table look empty, such as hidden rows.
            if time.monotonic() >= self._check_at:
                self._check_at = time.monotonic() + _CHECK_SECONDS
                await self._outbox.works(_POLL_SECONDS)
            return _POLL_SECONDS
        erasures = await self._context.database.read(accounts.erasures)
        rows = await self._outbox.read(queries.oldest)
        events, reasons = await asyncio.to_thread(_parse_rows, rows, self._context.clock())
        try:
            await self._publish(events, reasons, erasures)
        except _AccountErased:
            return 0
        done = [row.seq for row in rows if row.seq not in reasons]
        removed = await self._outbox.write(queries.remove, done)
        if reasons:
            await self._outbox.write(queries.set_aside, reasons)
        for seq in reasons:
            log.warning("outbox row set aside", seq=seq, see="hookwell outbox rejected")
        # If some rows were already gone, another node is relaying too.
        if removed < len(done) and self._context.settings.database_url:
            self._standing_by, self._first_seen = True, None
        return 0

    async def _publish(
        self, events: dict[int, Event], reasons: dict[int, str], erasures: int
    ) -> None:
        """Publishes the rows as one request, so that none is stored ahead of an earlier one.

        A rejected row is removed from `events`, and its error is added to `reasons`.
        """

        def check_no_erasure(conn: Connection) -> None:
            if accounts.erasures(conn) != erasures:
                raise _AccountErased

        while events:
            try:
                await self._context.publisher.publish(
                    ADMIN, list(events.values()), check_no_erasure
                )
            except RequestError as error:
                if error.index is None:
                    raise
                seq = list(events)[error.index]
                del events[seq]
                # The row of an erased event is dropped. Setting it aside would keep erased data.
                if not (isinstance(error, IdTaken) and error.erased):
                    reasons[seq] = error.message
            else:
                return


def _parse_rows(rows: list[OutboxRow], now: int) -> tuple[dict[int, Event], dict[int, str]]:
    events, reasons = {}, {}
    for row in rows:
        try:
            events[row.seq] = event_of(row, now)
        except RequestError as error:
            named = error.field and error.field not in error.message
            reasons[row.seq] = f"{error.field}: {error.message}" if named else error.message
    return events, reasons
