"""The schemas that published events are held to, kept compiled and up to date."""

import asyncio
from collections.abc import Sequence

from hookwell.domain.event.events import Event
from hookwell.domain.json_schema.schema import Schema
from hookwell.runtime.refreshing_cache import RefreshingCache
from hookwell.store import Connection
from hookwell.store.admin import event_types
from hookwell.store.db.database import Database
from hookwell.store.publish import events

_CHECK_ON_A_THREAD_BYTES = 64 * 1024

_ByType = dict[str, tuple[str, Schema]]  # each with its text


class SchemaCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: tuple[object, _ByType] = (None, {})  # with the catalogue's version
        self.forget()

    async def check(self, request: Sequence[Event]) -> None:
        known = await self._by_type.get()
        if not known:
            return
        checked = [(index, event) for index, event in enumerate(request) if event.type in known]
        if sum([len(event.data) for _, event in checked]) > _CHECK_ON_A_THREAD_BYTES:
            misfits = await asyncio.to_thread(_misfits, checked, known)
        else:
            misfits = _misfits(checked, known)
        for index, event in misfits:
            # One that was accepted under an earlier schema is a repeat, and must be told so.
            if not (event.has_own_id and await self._database.read(events.was_accepted, event)):
                refusal = await asyncio.to_thread(known[event.type][1].refusal, event.data, "data")
                refusal.index = index
                raise refusal

    def remember(self, name: str, text: str, schema: Schema) -> None:
        """Publishes wait while the catalogue is read again. This spares them the compiling."""
        self._last = None, self._last[1] | {name: (text, schema)}

    def forget(self) -> None:
        self._by_type = RefreshingCache(lambda: self._database.read(self._load))

    def _load(self, conn: Connection) -> _ByType:
        (known_version, known), version = self._last, event_types.version(conn)
        if version != known_version:
            compiled = dict(known.values())
            known = {
                name: (text, compiled.get(text) or Schema(text))
                for name, text in event_types.schemas(conn).items()
            }
            self._last = version, known
        return known


def _misfits(checked: list[tuple[int, Event]], known: _ByType) -> list[tuple[int, Event]]:
    return [one for one in checked if not known[one[1].type][1].accepts(one[1].data)]
