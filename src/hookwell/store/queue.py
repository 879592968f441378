"""The queue of pending deliveries: looking into a lane, and taking from it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import (
    Connection,
    Executable,
    bindparam,
    case,
    delete,
    func,
    literal_column,
    select,
    true,
    update,
)

from hookwell.domain.scheduling import LINES
from hookwell.domain.slots import SMALL_DATA_BYTES
from hookwell.store.rows import KEYS, NUMBER, Rows, keys
from hookwell.store.schema import deliveries, events, lanes, queue, webhooks
from hookwell.store.sql import ZERO


class Survey(NamedTuple):
    generation: int
    revision: int
    first_due: dict[int, int]  # by line


class Ask(NamedTuple):
    webhook_pk: int
    generation: int
    line: int


class Job(NamedTuple):
    """A delivery that a worker has taken."""

    webhook_pk: int
    delivery_pk: int
    ticket: int
    generation: int
    delivery_id: str
    run: int
    attempts: int
    event_pk: int
    event_id: str
    event_type: str
    occurred_at: int
    size: int
    data: bytes | None


_SURVEY = (
    select(
        webhooks.c.pk,
        webhooks.c.generation,
        webhooks.c.revision,
        *(
            select(func.min(queue.c.due_at))
            .where(
                queue.c.webhook_pk == webhooks.c.pk,
                queue.c.generation == webhooks.c.generation,
                queue.c.ticket == ZERO,
                queue.c.line == literal_column(str(line)),
            )
            .scalar_subquery()
            for line in LINES
        ),
    )
    .join(lanes, lanes.c.webhook_pk == webhooks.c.pk)
    # The concatenation keeps planners from starting at all the holder's lanes.
    .where(webhooks.c.pk.in_(KEYS), lanes.c.holder + literal_column("''") == bindparam("me"))
)

_taken = Rows("taken", webhook_pk=NUMBER, generation=NUMBER)
_JOBS = (
    select(
        queue.c.webhook_pk,
        queue.c.delivery_pk,
        queue.c.ticket,
        queue.c.generation,
        deliveries.c.id,
        deliveries.c.run,
        deliveries.c.attempts,
        events.c.pk,
        events.c.id,
        events.c.type,
        events.c.occurred_at,
        events.c.size,
        # Larger data is read when its attempt starts, so that what waits in memory stays small.
        case((events.c.size <= literal_column(str(SMALL_DATA_BYTES)), events.c.data)),
    )
    .select_from(_taken.table)
    .join(
        queue,
        (queue.c.webhook_pk == _taken.c.webhook_pk)
        & (queue.c.generation == _taken.c.generation)
        & (queue.c.ticket == bindparam("mine")),
    )
    .join(deliveries, deliveries.c.pk == queue.c.delivery_pk)
    .join(events, events.c.pk == deliveries.c.event_pk)
)

_asks = Rows("asks", webhook_pk=NUMBER, generation=NUMBER, line=NUMBER)
_unsent = Rows("unsent", delivery_pk=NUMBER, ticket=NUMBER)
_PUT_BACK = (
    update(queue)
    .where(queue.c.delivery_pk == _unsent.c.delivery_pk, queue.c.ticket == _unsent.c.ticket)
    .values(ticket=0)
)
_REMOVE = delete(queue).where(queue.c.delivery_pk.in_(KEYS))


def survey(conn: Connection, holder: str, webhook_pks: Iterable[int]) -> dict[int, Survey]:
    """What waits in each of these lanes. Leaves out those that `holder` no longer holds."""
    rows = conn.execute(_SURVEY, {"me": holder, **keys(webhook_pks)}).all()
    return {
        pk: Survey(generation, revision, {n: at for n, at in enumerate(dues) if at is not None})
        for pk, generation, revision, *dues in rows
    }


def take(
    conn: Connection, asks: dict[Ask, int], ticket: int, earliest: int, now: int
) -> dict[int, list[Job]]:
    """Takes up to the asked number of due deliveries from each line. Returns them by webhook."""
    # SQLite cannot vary a LIMIT by row, so lines that want the same number share a statement.
    by_count: dict[int, list[Ask]] = defaultdict(list)
    for ask, count in asks.items():
        by_count[count].append(ask)
    for count, lines in by_count.items():
        parameters = {"mine": ticket, "most": count, "earliest": earliest, "now": now}
        conn.execute(_take_statement(conn.dialect.name), parameters | _asks.of(lines))

    jobs: dict[int, list[Job]] = defaultdict(list)
    if asks:
        asked = _taken.of(list({(ask.webhook_pk, ask.generation) for ask in asks}))
        for job in sorted(map(Job._make, conn.execute(_JOBS, {"mine": ticket, **asked}).all())):
            jobs[job.webhook_pk].append(job)
    return jobs


def put_back(conn: Connection, jobs: Sequence[Job]) -> None:
    if jobs:
        conn.execute(_PUT_BACK, _unsent.of([(job.delivery_pk, job.ticket) for job in jobs]))


def put_back_all(conn: Connection, webhook_pks: Iterable[int], keep: Collection[int] = ()) -> None:
    """Frees whatever was taken from these lanes, but for the deliveries in `keep`."""
    taken = conn.scalars(
        select(queue.c.delivery_pk)
        .join(
            webhooks,
            (webhooks.c.pk == queue.c.webhook_pk) & (webhooks.c.generation == queue.c.generation),
        )
        .where(webhooks.c.pk.in_(KEYS), queue.c.ticket > ZERO),
        keys(webhook_pks),
    )
    freed = keys(set(taken).difference(keep))
    conn.execute(update(queue).where(queue.c.delivery_pk.in_(KEYS)).values(ticket=0), freed)


def overdue(conn: Connection, ask: Ask, before: int, limit: int) -> list[int]:
    query = select(queue.c.delivery_pk).where(
        queue.c.webhook_pk == ask.webhook_pk,
        queue.c.generation == ask.generation,
        queue.c.ticket == ZERO,
        queue.c.line == ask.line,
        queue.c.due_at < before,
    )
    return list(conn.scalars(query.limit(limit)))


def halted(conn: Connection, webhook_pk: int, generation: int, limit: int) -> list[int]:
    query = select(queue.c.delivery_pk).where(
        queue.c.webhook_pk == webhook_pk, queue.c.generation < generation
    )
    return list(conn.scalars(query.limit(limit)))


def fail(conn: Connection, delivery_pks: Collection[int], error: str, now: int) -> None:
    """Ends deliveries without an attempt."""
    ended = update(deliveries).values(status="failed", last_error=error, finished_at=now)
    conn.execute(ended.where(deliveries.c.pk.in_(KEYS)), keys(delivery_pks))
    remove(conn, delivery_pks)


def remove(conn: Connection, delivery_pks: Collection[int]) -> None:
    if delivery_pks:
        conn.execute(_REMOVE, keys(delivery_pks))


@cache
def _take_statement(dialect: str) -> Executable:
    waiting = queue.alias("waiting")
    front = (
        select(waiting.c.delivery_pk)
        .where(
            waiting.c.webhook_pk == _asks.c.webhook_pk,
            waiting.c.generation == _asks.c.generation,
            waiting.c.ticket == ZERO,
            waiting.c.line == _asks.c.line,
            waiting.c.due_at.between(bindparam("earliest"), bindparam("now")),
        )
        .order_by(waiting.c.due_at)
        .limit(bindparam("most"))
        .correlate(_asks.table)
    )
    if dialect == "sqlite":
        found = queue.alias("found")
        chosen = select(found.c.delivery_pk).join_from(
            _asks.table, found, found.c.delivery_pk.in_(front)
        )
    else:
        lateral = front.lateral("found")
        chosen = select(lateral.c.delivery_pk).join_from(_asks.table, lateral, true())
    return update(queue).where(queue.c.delivery_pk.in_(chosen)).values(ticket=bindparam("mine"))
