"""Manages the catalogue of event types. The operator writes it, and every account may read it."""

import asyncio
from collections.abc import Mapping
from typing import Any

import msgspec

from hookwell.domain import names
from hookwell.domain.access import MANAGERS, Caller
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.event.catalogue import (
    CATALOGUE_IS_FULL,
    MAX_DESCRIPTION_LENGTH,
    MAX_EVENT_TYPES,
    describe,
)
from hookwell.domain.event.events import MAX_DEPTH, depth_of, too_deep
from hookwell.domain.json_schema.schema import Schema
from hookwell.domain.paging import Paging
from hookwell.domain.records import EventType, Page
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import audit, event_types
from hookwell.store.db.sql import rolled_back


async def put(
    context: Context, caller: Caller, name: str, fields: Mapping[str, Any], dry_run: bool = False
) -> EventType:
    """Creates the event type, or replaces its description, schema and example."""
    caller.require("application")
    names.check_event_type(name, "name")
    description = names.check_label(
        fields.get("description"), "description", MAX_DESCRIPTION_LENGTH
    )
    schema, example, compiled = await asyncio.to_thread(_checked, fields)

    def save(conn: Connection) -> EventType:
        if event_types.count(conn) >= MAX_EVENT_TYPES and not event_types.find(conn, name):
            raise Conflict(CATALOGUE_IS_FULL)
        event_types.put(
            conn, name, context.clock(), description=description, schema=schema, example=example
        )
        audit.add(conn, caller, "event_type.saved", None, name, context.clock())
        return _existing(conn, name)

    if dry_run:
        return await context.database.write(rolled_back(save))
    saved = await context.database.write(save)
    if schema and compiled:
        context.publisher.schemas.remember(name, schema, compiled)
    context.publisher.schemas.forget()
    return saved


async def get(context: Context, caller: Caller, name: str) -> EventType:
    caller.require(*MANAGERS)
    return await context.database.read(_existing, names.check_event_type(name, "name"))


async def list_all(context: Context, caller: Caller, paging: Paging) -> Page[EventType]:
    caller.require(*MANAGERS)
    return await context.database.read(event_types.list_page, paging)


async def by_name(context: Context, caller: Caller) -> list[EventType]:
    """Returns all event types, sorted by name, without their schemas and examples."""
    caller.require(*MANAGERS)
    if caller.account == names.SYSTEM_ACCOUNT:  # it receives none of the application's events
        return []
    return await context.database.read(event_types.by_name, whole=False)


async def with_examples(context: Context, caller: Caller, most: int = MAX_EVENT_TYPES) -> list[str]:
    """Returns the names of the event types that have an example, sorted."""
    caller.require(*MANAGERS)
    if caller.account == names.SYSTEM_ACCOUNT:
        return []
    return await context.database.read(event_types.with_examples, most)


async def export(context: Context, caller: Caller) -> bytes:
    """Returns the catalogue as an OpenAPI document."""
    caller.require(*MANAGERS)
    found = await context.database.read(event_types.by_name, whole=True)
    async with context.database.acquire_reader():  # encoding takes longer than the query
        return msgspec.json.encode(await asyncio.to_thread(describe, context.settings.brand, found))


async def remove(context: Context, caller: Caller, name: str) -> None:
    caller.require("application")
    names.check_event_type(name, "name")

    def delete(conn: Connection) -> None:
        if not event_types.remove(conn, name):
            raise NotFound("event type")
        audit.add(conn, caller, "event_type.deleted", None, name, context.clock())

    await context.database.write(delete)
    context.publisher.schemas.forget()


def _checked(fields: Mapping[str, Any]) -> tuple[str | None, str | None, Schema | None]:
    schema, example = (_as_stored(fields.get(part), part) for part in ("schema", "example"))
    compiled = None if schema is None else Schema(schema)
    if compiled and example is not None and not compiled.accepts(example.encode()):
        raise compiled.error_for(example.encode(), "example")
    return schema, example, compiled


def _as_stored(value: object, field: str) -> str | None:
    text = msgspec.json.format(msgspec.json.encode(value), indent=-1)
    if depth_of(text) > MAX_DEPTH:
        raise too_deep(field)
    return None if text == b"null" else text.decode()


def _existing(conn: Connection, name: str) -> EventType:
    found = event_types.find(conn, name)
    if found is None:
        raise NotFound("event type")
    return found
