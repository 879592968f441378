"""Publishes the rows of the application's outbox, oldest first, and then removes them.

A row's id makes publishing it again harmless, so nothing is locked, and a crash at any point or a
second relay costs only work. To save that work, a node that finds another one at it stands by,
until it sees the first row stay where it is.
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
    """An account was erased since the rows were read, and they might bring it back."""


class OutboxRelay:
    name = "outbox"
    patience = 90.0

    def __init__(self, context: Context, outbox: Outbox) -> None:
        self._context = context
        self._outbox = outbox
        self._standing_by = False
        self._first_seen: int | None = None
        self._check_at = 0.0
        self.wake = asyncio.Event()

    async def round(self) -> float:
        # The application's database being away must not take this node out of service.
        with contextlib.suppress(Unavailable):
            return await (self._watch() if self._standing_by else self._relay())
        return _AFTER_FAILURE_SECONDS

    async def _watch(self) -> float:
        before, self._first_seen = self._first_seen, await self._outbox.read(queries.first_waiting)
        self._standing_by = before is None or before != self._first_seen
        return _STANDBY_SECONDS if self._standing_by else 0

    async def _relay(self) -> float:
        if await self._outbox.read(queries.first_waiting) is None:
            if time.monotonic() >= self._check_at:  # so that hidden rows show in the log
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
        if removed < len(done) and self._context.settings.database_url:
            self._standing_by, self._first_seen = True, None
        return 0

    async def _publish(
        self, events: dict[int, Event], reasons: dict[int, str], erasures: int
    ) -> None:
        """Publishes the rows as one request, so that none is stored ahead of an earlier one.

        A row that is refused is taken out, with its reason put in `reasons`.
        """

        def veto(conn: Connection) -> None:
            if accounts.erasures(conn) != erasures:
                raise _AccountErased

        while events:
            try:
                await self._context.publisher.publish(ADMIN, list(events.values()), veto)
            except RequestError as refusal:
                if refusal.index is None:
                    raise
                seq = list(events)[refusal.index]
                del events[seq]
                # Setting it aside would keep the very data that was erased.
                if not (isinstance(refusal, IdTaken) and refusal.erased):
                    reasons[seq] = refusal.message
            else:
                return


def _parse_rows(rows: list[OutboxRow], now: int) -> tuple[dict[int, Event], dict[int, str]]:
    events, reasons = {}, {}
    for row in rows:
        try:
            events[row.seq] = event_of(row, now)
        except RequestError as refusal:
            named = refusal.field and refusal.field not in refusal.message
            reasons[row.seq] = f"{refusal.field}: {refusal.message}" if named else refusal.message
    return events, reasons
