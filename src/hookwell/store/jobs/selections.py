"""A selection in SQL: whether an event is in it, and going through those that are."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, func, select, true, tuple_

from hookwell.domain.jobs.recoveries import RecoverySpan
from hookwell.domain.jobs.selection import Place, Selected
from hookwell.store.db.sql import begins_with
from hookwell.store.log.feeds import PUBLISHED
from hookwell.store.schema import accounts, events, tags

_ACCOUNTS_AT_ONCE = 25
_ROWS_AT_ONCE = 400

_event, _tag = events.alias("selected_event"), tags.alias("selected_tag")


class Found(NamedTuple):
    events: list[Place]
    end: Place | None  # how far it has looked; None if that is through all


def newest_event_pk(conn: Connection) -> int:
    return conn.scalar(select(func.max(events.c.pk))) or 0


def narrowing(
    span: RecoverySpan, event_pk: ColumnElement[int], event_type: ColumnElement[str] | None = None
) -> list[ColumnElement[bool]]:
    """The tests of type, id and tag, for a row that has an event's pk and perhaps its type.

    They are subqueries, as a join would leave a planner free to start from the events.
    """

    def of_event(column: ColumnElement[str]) -> ColumnElement[str]:
        return select(column).where(_event.c.pk == event_pk).scalar_subquery()

    tests = []
    if span.event is not None:
        kind = of_event(_event.c.type) if event_type is None else event_type
        is_prefix = span.event.endswith("*")
        tests.append(begins_with(kind, span.event[:-1]) if is_prefix else kind == span.event)
    if span.event_id is not None:
        tests.append(of_event(_event.c.id) == span.event_id)
    if span.tag is not None:
        tagged = select(func.count()).where(_tag.c.event_pk == event_pk, _tag.c.tag == span.tag)
        tests.append(tagged.scalar_subquery() > 0)
    return tests


def includes(selected: Selected) -> ColumnElement[bool]:
    """A test for rows of `events`."""
    span = selected.span
    return and_(
        PUBLISHED,
        events.c.pk <= selected.newest_event_pk,
        events.c.accepted_at.between(span.since, span.until - 1),
        true() if selected.account_pk is None else events.c.account_pk == selected.account_pk,
        *narrowing(span, events.c.pk, events.c.type),
    )


def events_after(conn: Connection, selected: Selected, place: Place) -> Found:
    """The next of the selected events, by account and then oldest first. There may be none yet."""
    found: list[Place] = []
    room = _ROWS_AT_ONCE
    owners, looked_up_to = _accounts_from(conn, selected, place.owner_pk)
    for owner in owners:
        rows = _candidates(selected, owner)
        at, pk = rows.selected_columns
        if owner == place.owner_pk:
            rows = rows.where(at >= place.accepted_at, tuple_(at, pk) > place[1:])
        window = rows.order_by(at, pk).limit(room).subquery()
        passes = select(includes(selected)).where(events.c.pk == window.c[1]).scalar_subquery()
        tested = conn.execute(select(window, passes).order_by(*window.c)).all()
        for accepted_at, event_pk, is_selected in tested:
            last, room = Place(owner, accepted_at, event_pk), room - 1
            found += [last] if is_selected else []
            if not room:
                return Found(found, last)
    return Found(found, None if looked_up_to is None else Place(looked_up_to + 1))


def _accounts_from(
    conn: Connection, selected: Selected, first: int
) -> tuple[list[int], int | None]:
    """Some accounts that may have selected events, and the last one seen if more follow."""
    if selected.account_pk is not None:
        return [selected.account_pk], None
    has_some = _candidates(selected, accounts.c.pk).limit(1)
    probe = has_some.with_only_columns(has_some.selected_columns[1]).scalar_subquery()
    window = select(accounts.c.pk, probe).where(accounts.c.pk >= first).order_by(accounts.c.pk)
    rows = conn.execute(window.limit(_ROWS_AT_ONCE)).all()
    owners = [pk for pk, event_pk in rows if event_pk is not None][:_ACCOUNTS_AT_ONCE]
    if len(owners) == _ACCOUNTS_AT_ONCE:
        return owners, owners[-1]
    return owners, rows[-1].pk if len(rows) == _ROWS_AT_ONCE else None


def _candidates(selected: Selected, account_pk: ColumnElement[int] | int) -> Select[int, int]:
    """The times and pks of an account's events, from the index that narrows them down most."""
    span = selected.span
    if span.event_id is not None:
        by_id = (events.c.account_pk == account_pk, events.c.id == span.event_id)
        return select(events.c.accepted_at, events.c.pk).where(*by_id)
    if span.tag is not None:
        table, rows = (
            tags,
            select(tags.c.accepted_at, tags.c.event_pk).where(tags.c.tag == span.tag),
        )
    else:
        table, rows = events, select(events.c.accepted_at, events.c.pk).where(PUBLISHED)
        if span.event is not None and not span.event.endswith("*"):
            rows = rows.where(events.c.type == span.event)
    in_span = table.c.accepted_at.between(span.since, span.until - 1)
    return rows.where(table.c.account_pk == account_pk, in_span)
