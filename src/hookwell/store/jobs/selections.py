"""Expresses a selection in SQL: tests whether it includes an event, and lists its events.

A selection's values are named parameters. So a statement that is built once for a *shape*, which
says only which fields a span uses, can run with the `parameters` of any span of that shape.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    bindparam,
    func,
    select,
    true,
    tuple_,
)

from hookwell.domain.jobs.job import JobCursor
from hookwell.domain.jobs.selection import RecoverySpan, ResolvedSelection
from hookwell.store.db.rows import NUMBER, TEXT
from hookwell.store.schema import PUBLISHED, accounts, events, tags

_ACCOUNTS_PER_STEP = 25
_ROWS_PER_STEP = 400

SINCE, UNTIL, NOW = (bindparam(name, type_=NUMBER) for name in ("since", "until", "now"))

_event, _tag = events.alias("selected_event"), tags.alias("selected_tag")


class EventChunk(NamedTuple):
    """The selected events for one step."""

    events: list[JobCursor]  # each has the account's pk, the time of acceptance and the event's pk
    next_cursor: JobCursor | None  # None if no events follow


def newest_event_pk(conn: Connection) -> int:
    return conn.scalar(select(func.max(events.c.pk))) or 0


def shape_of(span: RecoverySpan) -> RecoverySpan:
    """Returns the span with placeholders for its times, event type, event id and tag."""
    event = span.event and ("*" if span.event.endswith("*") else "type")
    return replace(
        span, since=0, until=0, event=event, event_id=span.event_id and "id", tag=span.tag and "tag"
    )


def parameters(span: RecoverySpan, now: int) -> dict[str, Any]:
    """Returns the values of `SINCE`, `UNTIL`, `NOW` and the parameters in `criteria`."""
    return {"since": span.since, "until": span.until, "now": now, **_wanted(span)}


def _wanted(span: RecoverySpan) -> dict[str, str | None]:
    event = span.event and span.event.removesuffix("*")
    return {"wanted_type": event, "wanted_id": span.event_id, "wanted_tag": span.tag}


def criteria(
    span: RecoverySpan, event_pk: ColumnElement[int], event_type: ColumnElement[str] | None = None
) -> list[ColumnElement[bool]]:
    """Returns the conditions on event type, id and tag, for a row that refers to an event.

    They are subqueries, because a join would allow the planner to start from the `events` table.
    """

    def of_event(column: ColumnElement[str]) -> ColumnElement[str]:
        return select(column).where(_event.c.pk == event_pk).scalar_subquery()

    wanted_type, wanted_id, wanted_tag = (
        bindparam(name, value, TEXT) for name, value in _wanted(span).items()
    )
    tests = []
    if span.event is not None:
        kind = of_event(_event.c.type) if event_type is None else event_type
        if span.event.endswith("*"):
            kind = func.substr(kind, 1, func.length(wanted_type))
        tests.append(kind == wanted_type)
    if span.event_id is not None:
        tests.append(of_event(_event.c.id) == wanted_id)
    if span.tag is not None:
        tagged = select(func.count()).where(_tag.c.event_pk == event_pk, _tag.c.tag == wanted_tag)
        tests.append(tagged.scalar_subquery() > 0)
    return tests


def includes(selected: ResolvedSelection) -> ColumnElement[bool]:
    """Returns the condition that a row of `events` is in the selection."""
    span = selected.span
    return and_(
        PUBLISHED,
        events.c.pk <= selected.newest_event_pk,
        events.c.accepted_at.between(span.since, span.until - 1),
        true() if selected.account_pk is None else events.c.account_pk == selected.account_pk,
        *criteria(span, events.c.pk, events.c.type),
    )


def events_after(conn: Connection, selected: ResolvedSelection, cursor: JobCursor) -> EventChunk:
    """Returns the next selected events, ordered by account and then oldest first.

    This reads a limited number of rows, so a chunk can be empty although more events follow.
    """
    found: list[JobCursor] = []
    room = _ROWS_PER_STEP
    account_pks, looked_up_to = _accounts_from(conn, selected, cursor.group)
    rows = _candidates(selected, bindparam("account"))
    at, pk = rows.selected_columns
    after_at, after_pk = (bindparam(name, type_=NUMBER) for name in ("after_at", "after_pk"))
    rows = rows.where(at >= after_at, tuple_(at, pk) > tuple_(after_at, after_pk))
    window = rows.order_by(at, pk).limit(bindparam("most")).subquery()
    passes = select(includes(selected)).where(events.c.pk == window.c[1]).scalar_subquery()
    query = select(window, passes).order_by(*window.c)
    for account_pk in account_pks:
        start = cursor if account_pk == cursor.group else JobCursor(account_pk, selected.span.since)
        values = {"account": account_pk, "after_at": start.at, "after_pk": start.pk, "most": room}
        tested = conn.execute(query, values).all()
        for accepted_at, event_pk, is_selected in tested:
            last, room = JobCursor(account_pk, accepted_at, event_pk), room - 1
            found += [last] if is_selected else []
            if not room:
                return EventChunk(found, last)
    return EventChunk(found, None if looked_up_to is None else JobCursor(looked_up_to + 1))


def _accounts_from(
    conn: Connection, selected: ResolvedSelection, first: int
) -> tuple[list[int], int | None]:
    """Returns the next accounts that may have selected events.

    The second value is the pk of the last account that was read, or None if no accounts follow.
    """
    if selected.account_pk is not None:
        return [selected.account_pk], None
    has_some = _candidates(selected, accounts.c.pk).limit(1)
    probe = has_some.with_only_columns(has_some.selected_columns[1]).scalar_subquery()
    window = select(accounts.c.pk, probe).where(accounts.c.pk >= first).order_by(accounts.c.pk)
    rows = conn.execute(window.limit(_ROWS_PER_STEP)).all()
    account_pks = [pk for pk, event_pk in rows if event_pk is not None][:_ACCOUNTS_PER_STEP]
    if len(account_pks) == _ACCOUNTS_PER_STEP:
        return account_pks, account_pks[-1]
    return account_pks, rows[-1].pk if len(rows) == _ROWS_PER_STEP else None


def _candidates(
    selected: ResolvedSelection, account_pk: ColumnElement[int] | int
) -> Select[int, int]:
    """Selects the times and pks of an account's events, from the most selective index."""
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
