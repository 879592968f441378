"""The rows of bulk actions: cancellations, and recoveries of many webhooks."""

import uuid
from dataclasses import replace
from typing import Any

import msgspec
from sqlalchemy import Connection, func, insert, literal_column, select, update

from hookwell.domain.jobs.selection import BulkAction, BulkCounts, BulkKind, Place, Selected
from hookwell.store.schema import bulk_actions

_RUNNING = bulk_actions.c.finished_at.is_(None)
_IS_CANCELLATION = bulk_actions.c.kind == literal_column("'cancel'")
CANCELLING = select(func.count()).where(_RUNNING, _IS_CANCELLATION).scalar_subquery()

_SELECT = select(*(column for column in bulk_actions.c if column.name != "account_pk"))
_ALL_RUNNING = _SELECT.where(_RUNNING)
_RUNNING_CANCELLATIONS = _ALL_RUNNING.where(_IS_CANCELLATION)


def add(
    conn: Connection, kind: BulkKind, actor: str, selected: Selected, found: BulkCounts, now: int
) -> BulkAction:
    action_id = str(uuid.uuid4())
    conn.execute(
        insert(bulk_actions).values(
            id=action_id,
            kind=kind,
            actor=actor,
            account_pk=selected.account_pk,
            selection=_encode(selected),
            counts=_encode(found),
            done=0,
            place=_encode(Place()),
            started_at=now,
        )
    )
    return _decode(*conn.execute(_SELECT.where(bulk_actions.c.id == action_id)).one())


def find(conn: Connection, action_id: str | None) -> BulkAction | None:
    row = conn.execute(_SELECT.where(bulk_actions.c.id == action_id)).first()
    return _decode(*row) if row else None


def newest(conn: Connection, below_pk: int, limit: int) -> list[BulkAction]:
    query = _SELECT.where(bulk_actions.c.pk < below_pk).order_by(bulk_actions.c.pk.desc())
    return [_decode(*row) for row in conn.execute(query.limit(limit))]


def running(conn: Connection) -> list[BulkAction]:
    return [_decode(*row) for row in conn.execute(_ALL_RUNNING)]


def running_cancellations(conn: Connection) -> list[BulkAction]:
    """Oldest first, so that all turns lock their rows in the same order."""
    rows = conn.execute(_RUNNING_CANCELLATIONS)
    return sorted((_decode(*row) for row in rows), key=lambda action: action.pk)


def is_as_seen(conn: Connection, seen: BulkAction) -> bool:
    """Whether no other node has taken this step. Call it under `Exclusive.SWEEP`."""
    action = find(conn, seen.id)
    return action is not None and action.finished_at is None and action.place == seen.place


# Turns add to `done` under their webhooks' locks, so change the row last in a transaction.


def add_done(conn: Connection, action: BulkAction, count: int) -> None:
    _change(conn, action, done=bulk_actions.c.done + count)


def move_on(conn: Connection, action: BulkAction, place: Place | None) -> None:
    if place:
        _change(conn, action, place=_encode(place))
        return
    span = action.selected.span
    # Either may name a person, and no erasure would find it here.
    blanked = replace(span, tag=span.tag and "", event_id=span.event_id and "")
    _change(conn, action, place=None, selection=_encode(replace(action.selected, span=blanked)))


def set_progress(conn: Connection, action: BulkAction, found: BulkCounts, done: int) -> None:
    _change(conn, action, counts=_encode(found), done=done)


def finish(conn: Connection, action: BulkAction, now: int) -> None:
    _change(conn, action, finished_at=now)


def _change(conn: Connection, action: BulkAction, **values: Any) -> None:
    conn.execute(update(bulk_actions).where(bulk_actions.c.pk == action.pk).values(values))


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _decode(*row: Any) -> BulkAction:
    pk, action_id, kind, actor, selection, counts, done, place, started_at, finished_at = row
    return BulkAction(
        pk,
        action_id,
        kind,
        actor,
        msgspec.json.decode(selection, type=Selected),
        msgspec.json.decode(counts, type=BulkCounts),
        done,
        msgspec.json.decode(place, type=Place) if place else None,
        started_at,
        finished_at,
    )
