"""How far a recovery has got: what is still untried, and what became of the rest.

Each delivery that a recovery waits for names it in the queue, until its next attempt has ended.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, ScalarSelect, case, func, select, update

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.jobs.recoveries import Recovery
from hookwell.store.db.rows import among, keys
from hookwell.store.queue import chains
from hookwell.store.schema import BEHIND_EARLIER_EVENT, queue, recoveries

RUNNING = recoveries.c.finished_at.is_(None)

Result = Literal[
    "delivered", "failed_again", "untried_cancelled", "untried_erased", "untried_filtered"
]

_RECOVERIES_OF = select(queue.c.recovery_pk).where(among(queue.c.delivery_pk))


class Left(NamedTuple):
    """The deliveries that a recovery is still waiting for."""

    total: int
    is_blocked: bool  # each is behind an earlier event that waits for a retry


def running_for(webhook_pk: ColumnElement[int]) -> ScalarSelect[int]:
    return (
        select(func.count()).where(recoveries.c.webhook_pk == webhook_pk, RUNNING).scalar_subquery()
    )


def follow(conn: Connection, recovery: Recovery, delivery_pks: Collection[int]) -> None:
    followed = update(queue).where(among(queue.c.delivery_pk)).values(recovery_pk=recovery.pk)
    conn.execute(followed, keys(delivery_pks))


def add(conn: Connection, delivery_pks: Collection[int], result: Result) -> None:
    """Counts those that a recovery is waiting for. Call it before they leave the queue."""
    found = conn.scalars(_RECOVERIES_OF, keys(delivery_pks)) if delivery_pks else ()
    for pk, count in sorted(Counter(filter(None, found)).items()):
        this = update(recoveries).where(recoveries.c.pk == pk, RUNNING)
        conn.execute(this.values({result: recoveries.c[result] + count}))


def add_attempts(conn: Connection, attempts: Sequence[Attempt]) -> None:
    add(conn, [one.delivery_pk for one in attempts if one.outcome.error is None], "delivered")
    add(conn, [one.delivery_pk for one in attempts if one.outcome.error], "failed_again")


def left(conn: Connection, recovery: Recovery, now: int) -> Left:
    own = queue.c.recovery_pk == recovery.pk
    count = select(func.count()).select_from(queue).where(own)
    leader = chains.LEADER.c
    is_stuck = chains.of_leader((leader.claim_token == 0) & (leader.due_at > now))
    # Only once all that is left is held. In one statement, as they move from state to state.
    blocked = case(
        (count.where(queue.c.claim_token > BEHIND_EARLIER_EVENT).scalar_subquery() > 0, 0),
        else_=count.where(is_stuck).scalar_subquery(),
    )
    total, stuck = conn.execute(select(count.scalar_subquery(), blocked)).one()
    return Left(total, 0 < total == stuck)
