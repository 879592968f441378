"""Validates published events against their types' schemas, and keeps those schemas compiled."""

import asyncio
from collections.abc import Sequence

from hookwell.domain.errors import Invalid
from hookwell.domain.event.events import Event
from hookwell.domain.json_schema.schema import Schema
from hookwell.runtime.refreshing_cache import RefreshingCache
from hookwell.schema_checker.client import SchemaCheckers
from hookwell.store import Connection
from hookwell.store.admin import event_types
from hookwell.store.db.database import Database
from hookwell.store.publish import events

# Validating more data than this would block the event loop, so a child process does it.
_MAX_IN_PROCESS_BYTES = 32 * 1024

_ByType = dict[str, tuple[str, Schema]]  # the text and the compiled schema of each event type


class SchemaCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.checkers = SchemaCheckers()
        self._last: tuple[object, _ByType] = (None, {})  # with the catalogue's version
        self.forget()

    async def check(self, request: Sequence[Event]) -> None:
        """Raises `Invalid` for the first event whose data does not match its schema."""
        known = await self._by_type.get()
        if not known:
            return
        checked = [(index, event) for index, event in enumerate(request) if event.type in known]
        if sum([len(event.data) for _, event in checked]) > _MAX_IN_PROCESS_BYTES:
            pairs = [(known[event.type][0], event.data) for _, event in checked]
            results = await self.checkers.validate(request[0].account, pairs)
        else:
            results = [known[event.type][1].accepts(event.data) for _, event in checked]
        for (index, event), valid in zip(checked, results, strict=True):
            if valid:
                continue
            # If the event was accepted under an earlier schema, the publisher is repeating it, and
            # must be told that it is a duplicate.
            if event.has_own_id and await self._database.read(events.was_accepted, event):
                continue
            error = await self._error_for(event, *known[event.type])
            error.index = index
            raise error

    def remember(self, name: str, text: str, schema: Schema) -> None:
        """Keeps a schema that was just saved, so that the next reload need not compile it.

        Publishing waits for that reload.
        """
        self._last = None, self._last[1] | {name: (text, schema)}

    def forget(self) -> None:
        """Makes the next check read the catalogue again."""
        self._by_type = RefreshingCache(lambda: self._database.read(self._load))

    async def _error_for(self, event: Event, text: str, schema: Schema) -> Invalid:
        if len(event.data) <= _MAX_IN_PROCESS_BYTES:
            return await asyncio.to_thread(schema.error_for, event.data, "data")
        return await self.checkers.error_for(event.account, text, event.data)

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
