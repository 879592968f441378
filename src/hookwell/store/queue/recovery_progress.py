"""How far a recovery has got: what is still untried, and how the first new attempts ended."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import (
    ColumnElement,
    Connection,
    ScalarSelect,
    bindparam,
    case,
    func,
    select,
    update,
)

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.delivery.lines import RECOVERY_LINE
from hookwell.domain.records import Recovery
from hookwell.store.db.rows import NUMBER, among, keys
from hookwell.store.schema import HELD, queue, recoveries

RUNNING = recoveries.c.finished_at.is_(None)

_LINES = select(queue.c.delivery_pk, queue.c.line).where(among(queue.c.delivery_pk))


def _at_most(room: ColumnElement[int], name: str) -> ColumnElement[int]:
    count = bindparam(name, type_=NUMBER)
    return case((room <= 0, 0), (room < count, room), else_=count)


# Two recoveries of one webhook share its line, so each is told of the other's attempts too.
_ROOM = recoveries.c.total - recoveries.c.delivered - recoveries.c.failed_again
_SUCCEEDED = _at_most(_ROOM, "succeeded")
_ADD = (
    update(recoveries)
    .where(
        recoveries.c.webhook_pk == bindparam("of_webhook"),
        recoveries.c.generation == bindparam("of_generation"),
        RUNNING,
    )
    .values(
        delivered=recoveries.c.delivered + _SUCCEEDED,
        failed_again=recoveries.c.failed_again + _at_most(_ROOM - _SUCCEEDED, "failed"),
    )
)


def running_for(webhook_pk: ColumnElement[int]) -> ScalarSelect[int]:
    return (
        select(func.count()).where(recoveries.c.webhook_pk == webhook_pk, RUNNING).scalar_subquery()
    )


def add_attempts(conn: Connection, attempts: Sequence[Attempt]) -> None:
    """Counts those that a recovery queued. Call it before they leave the queue."""
    lines = dict(conn.execute(_LINES, keys(one.delivery_pk for one in attempts)).all())
    counts: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0])
    for one in attempts:
        if lines.get(one.delivery_pk) == RECOVERY_LINE:
            counts[one.webhook_pk, one.generation][one.outcome.error is not None] += 1
    rows = [
        {"of_webhook": pk, "of_generation": generation, "succeeded": succeeded, "failed": failed}
        for (pk, generation), (succeeded, failed) in counts.items()
    ]
    if rows:
        conn.execute(_ADD, rows)


def add_failures(conn: Connection, webhook_pk: int, generation: int, count: int) -> None:
    """Counts deliveries that a recovery queued, and that failed without an attempt."""
    lane = {"of_webhook": webhook_pk, "of_generation": generation}
    conn.execute(_ADD, lane | {"succeeded": 0, "failed": count})


def untried(conn: Connection, recovery: Recovery) -> int:
    """Counts the queued deliveries that have not had their first new attempt."""
    in_line = select(func.count()).where(
        queue.c.webhook_pk == recovery.webhook_pk,
        queue.c.generation == recovery.generation,
        queue.c.line == RECOVERY_LINE,
    )
    # In one statement, or one that moves from state to state could be missed.
    states = (queue.c.ticket == HELD, queue.c.ticket == 0, queue.c.ticket > 0)
    return sum(
        conn.execute(select(*(in_line.where(one).scalar_subquery() for one in states))).one()
    )
