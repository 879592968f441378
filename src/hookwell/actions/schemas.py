"""The schemas that published events are held to, kept compiled and up to date."""

import asyncio
import math
import time
from collections.abc import Sequence

from hookwell.domain.errors import Invalid
from hookwell.domain.events import Event
from hookwell.domain.schemas import Schema
from hookwell.store import Connection, event_types, events
from hookwell.store.database import Database

# Also the longest that a change made on another node goes unnoticed on this one.
_CACHE_SECONDS = 0.5
_CHECK_ON_A_THREAD_BYTES = 64 * 1024


class Schemas:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_type: dict[str, tuple[str, Schema]] = {}  # each with its text
        self._version: object = None
        self._read_at = -math.inf
        self._reading: asyncio.Task[None] | None = None

    async def check(self, request: Sequence[Event]) -> None:
        if time.monotonic() - self._read_at > _CACHE_SECONDS:
            await self._refresh()
        known = self._by_type
        if not known:
            return
        checked = [(index, event) for index, event in enumerate(request) if event.type in known]
        if sum([len(event.data) for _, event in checked]) > _CHECK_ON_A_THREAD_BYTES:
            refusals = await asyncio.to_thread(_refusals, checked, known)
        else:
            refusals = _refusals(checked, known)
        for event, refusal in refusals:
            # One that was accepted under an earlier schema is a repeat, and must be told so.
            if not (event.has_own_id and await self._database.read(events.is_stored, event)):
                raise refusal

    def forget(self) -> None:
        self._read_at, self._reading = -math.inf, None

    async def _refresh(self) -> None:
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read())
            # Everyone may have stopped waiting by the time it fails.
            self._reading.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.shield(self._reading)

    async def _read(self) -> None:
        began = time.monotonic()
        version, by_type = await self._database.read(self._load)
        if self._reading is asyncio.current_task():
            self._version, self._by_type, self._read_at = version, by_type, began
        else:  # there was a change meanwhile
            await self._refresh()

    def _load(self, conn: Connection) -> tuple[object, dict[str, tuple[str, Schema]]]:
        known, version = self._by_type, event_types.version(conn)
        if version == self._version:
            return version, self._by_type
        compiled = dict(known.values())
        return version, {
            name: (text, compiled.get(text) or Schema(text))
            for name, text in event_types.schemas(conn).items()
        }


def _refusals(
    checked: list[tuple[int, Event]], known: dict[str, tuple[str, Schema]]
) -> list[tuple[Event, Invalid]]:
    found = []
    for index, event in checked:
        try:
            known[event.type][1].check(event.data, "data")
        except Invalid as refusal:
            refusal.index = index
            found.append((event, refusal))
    return found
