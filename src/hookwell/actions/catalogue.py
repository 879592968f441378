"""The catalogue of event types. The operator writes it, and every account may read it."""

from collections.abc import Mapping
from typing import Any

from hookwell.actions.context import Context
from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.paging import Paging
from hookwell.domain.records import EventType, Page
from hookwell.domain.schemas import Schema, as_stored
from hookwell.store import Connection, event_types

MAX_EVENT_TYPES = 1000
MAX_DESCRIPTION_LENGTH = 4000


async def put(context: Context, caller: Caller, name: str, fields: Mapping[str, Any]) -> EventType:
    """Replaces the description, schema and example."""
    caller.require()
    names.check_event_type(name, "name")
    description = names.check_label(
        fields.get("description"), "description", MAX_DESCRIPTION_LENGTH
    )
    schema, example = (
        None if fields.get(part) is None else as_stored(fields[part], part)
        for part in ("schema", "example")
    )

    def save(conn: Connection) -> EventType:
        if event_types.count(conn) >= MAX_EVENT_TYPES and not event_types.find(conn, name):
            raise Conflict(f"The catalogue holds at most {MAX_EVENT_TYPES:,} event types.")
        event_types.put(
            conn, name, context.clock(), description=description, schema=schema, example=example
        )
        return _existing(conn, name)

    if schema is not None:
        compiled = Schema(schema)
        if example is not None:
            compiled.check(example.encode(), "example")
    saved = await context.database.write(save)
    context.publisher.schemas.forget()
    return saved


async def get(context: Context, caller: Caller, name: str) -> EventType:
    caller.require("account")
    return await context.database.read(_existing, names.check_event_type(name, "name"))


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[EventType]:
    caller.require("account")
    return await context.database.read(event_types.list_page, paging)


async def by_name(context: Context, caller: Caller, *, whole: bool = False) -> list[EventType]:
    caller.require("account")
    return await context.database.read(event_types.by_name, whole=whole)


async def remove(context: Context, caller: Caller, name: str) -> None:
    caller.require()
    if not await context.database.write(event_types.remove, names.check_event_type(name, "name")):
        raise NotFound("event type")
    context.publisher.schemas.forget()


def _existing(conn: Connection, name: str) -> EventType:
    found = event_types.find(conn, name)
    if found is None:
        raise NotFound("event type")
    return found
