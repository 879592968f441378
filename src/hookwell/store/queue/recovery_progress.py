"""Counts what happens to the deliveries that a recovery is waiting for.

Each of these deliveries names its recovery in `queue.recovery_pk` until its next attempt has
ended. So whatever ends the delivery, such as an attempt, a cancellation or an erasure, can be
counted for that recovery.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from sqlalchemy import ColumnElement, Connection, ScalarSelect, func, select, update

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.store.db.rows import among, keys
from hookwell.store.schema import JOB_IS_RUNNING, background_jobs, queue

RecoveryResult = Literal[
    "delivered", "failed_again", "untried_cancelled", "untried_erased", "untried_filtered"
]

_RECOVERIES_OF = select(queue.c.recovery_pk).where(among(queue.c.delivery_pk))


def running_for(webhook_pk: ColumnElement[int]) -> ScalarSelect[int]:
    """Returns a subquery that counts the webhook's running recoveries."""
    return (
        select(func.count())
        .where(background_jobs.c.webhook_pk == webhook_pk, JOB_IS_RUNNING)
        .scalar_subquery()
    )


def follow(conn: Connection, recovery_pk: int, delivery_pks: Collection[int]) -> None:
    """Makes the recovery wait for the next attempt of these deliveries."""
    followed = update(queue).where(among(queue.c.delivery_pk)).values(recovery_pk=recovery_pk)
    conn.execute(followed, keys(delivery_pks))


def add(conn: Connection, delivery_pks: Collection[int], result: RecoveryResult) -> None:
    """Counts this result for the deliveries' recoveries. Call it before they leave the queue."""
    found = conn.scalars(_RECOVERIES_OF, keys(delivery_pks)) if delivery_pks else ()
    for pk, count in sorted(Counter(filter(None, found)).items()):
        this = update(background_jobs).where(background_jobs.c.pk == pk, JOB_IS_RUNNING)
        conn.execute(this.values({result: background_jobs.c[result] + count}))


def add_attempts(conn: Connection, attempts: Sequence[Attempt]) -> None:
    add(conn, [one.delivery_pk for one in attempts if one.outcome.error is None], "delivered")
    add(conn, [one.delivery_pk for one in attempts if one.outcome.error], "failed_again")
