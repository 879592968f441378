"""The schemas that published events are held to, kept compiled and up to date."""

import asyncio
from collections.abc import Sequence

from hookwell.domain.errors import Invalid
from hookwell.domain.event.events import Event
from hookwell.domain.json_schema import checks
from hookwell.domain.json_schema.schema import Schema
from hookwell.runtime.refreshing_cache import RefreshingCache
from hookwell.runtime.schema_checkers import SchemaCheckers
from hookwell.store import Connection
from hookwell.store.admin import event_types
from hookwell.store.db.database import Database
from hookwell.store.publish import events

_CHECK_IN_A_CHILD_BYTES = 32 * 1024

_ByType = dict[str, tuple[str, Schema]]  # each with its text


class SchemaCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.checkers = SchemaCheckers()
        self._last: tuple[object, _ByType] = (None, {})  # with the catalogue's version
        self.forget()

    async def check(self, request: Sequence[Event]) -> None:
        known = await self._by_type.get()
        if not known:
            return
        checked = [(index, event) for index, event in enumerate(request) if event.type in known]
        if sum([len(event.data) for _, event in checked]) > _CHECK_IN_A_CHILD_BYTES:
            pairs = [(known[event.type][0], event.data) for _, event in checked]
            verdicts = await self.checkers.run(request[0].account, checks.verdicts, pairs)
        else:
            verdicts = [known[event.type][1].accepts(event.data) for _, event in checked]
        for (index, event), fits in zip(checked, verdicts, strict=True):
            # One that was accepted under an earlier schema is a repeat, and must be told so.
            if fits or (event.has_own_id and await self._database.read(events.was_accepted, event)):
                continue
            refusal = await self._refusal(event, *known[event.type])
            refusal.index = index
            raise refusal

    def remember(self, name: str, text: str, schema: Schema) -> None:
        """Publishes wait while the catalogue is read again. This spares them the compiling."""
        self._last = None, self._last[1] | {name: (text, schema)}

    def forget(self) -> None:
        self._by_type = RefreshingCache(lambda: self._database.read(self._load))

    async def _refusal(self, event: Event, text: str, schema: Schema) -> Invalid:
        if len(event.data) <= _CHECK_IN_A_CHILD_BYTES:
            return await asyncio.to_thread(schema.refusal, event.data, "data")
        return Invalid(*await self.checkers.run(event.account, checks.complaint, text, event.data))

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
