"""Queries for the catalogue of event types."""

from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, Select, delete, func, insert, null, select, update

from hookwell.domain.paging import Paging
from hookwell.domain.records import EventType, Page
from hookwell.store.db.paging import newest_first
from hookwell.store.schema import event_types

_COLUMNS = {field.name: event_types.c[field.name] for field in fields(EventType)}
_SELECT: Select[*tuple[Any, ...]] = select(*_COLUMNS.values())
_SELECT_SUMMARY: Select[*tuple[Any, ...]] = select(
    *(_COLUMNS | {"schema": null().label("schema"), "example": null().label("example")}).values()
)
# This includes the times, because after a failover another change can get the same pk or revision.
_VERSION = select(
    func.count(), *(func.sum(event_types.c[name]) for name in ("pk", "revision", "updated_at"))
)


def find(conn: Connection, name: str) -> EventType | None:
    row = conn.execute(_SELECT.where(event_types.c.name == name)).first()
    return EventType(*row) if row else None


def list_page(conn: Connection, paging: Paging) -> Page[EventType]:
    return newest_first(conn, _SELECT, event_types.c.pk, paging, EventType)


def by_name(conn: Connection, *, whole: bool) -> list[EventType]:
    """Returns all event types, sorted by name. Only `whole` includes schemas and examples."""
    found = [EventType(*row) for row in conn.execute(_SELECT if whole else _SELECT_SUMMARY)]
    return sorted(found, key=lambda one: one.name)


def with_examples(conn: Connection, most: int) -> list[str]:
    query = select(event_types.c.name).where(event_types.c.example.is_not(None))
    return sorted(conn.scalars(query.limit(most)))


def count(conn: Connection) -> int:
    return conn.execute(select(func.count()).select_from(event_types)).scalar_one()


def version(conn: Connection) -> object:
    """Returns a value that differs after any change to the catalogue."""
    return tuple(conn.execute(_VERSION).one())


def schemas(conn: Connection) -> dict[str, str]:
    query = select(event_types.c.name, event_types.c.schema)
    return dict(conn.execute(query.where(event_types.c.schema.is_not(None))).all())


def put(conn: Connection, name: str, now: int, **values: str | None) -> None:
    changed = update(event_types).where(event_types.c.name == name)
    raised = changed.values(revision=event_types.c.revision + 1, updated_at=now, **values)
    if not conn.execute(raised).rowcount:
        new = {"name": name, "revision": 0, "created_at": now, "updated_at": now}
        conn.execute(insert(event_types).values(**new, **values))


def remove(conn: Connection, name: str) -> bool:
    return conn.execute(delete(event_types).where(event_types.c.name == name)).rowcount > 0
