"""Counts what happens to the deliveries that a recovery is waiting for.

Each of these deliveries names its recovery in `queue.recovery_pk` until its next attempt has
ended. So whatever ends the delivery, such as an attempt, a cancellation or an erasure, can be
counted for that recovery.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, get_args

from sqlalchemy import ColumnElement, Connection, ScalarSelect, func, select, true, update

from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.store.db import direct
from hookwell.store.db.per_key import Lookup
from hookwell.store.db.rows import NUMBER, Packed, Rows, among, keys
from hookwell.store.schema import JOB_IS_RUNNING, background_jobs, queue

RecoveryResult = Literal[
    "delivered", "failed_again", "untried_cancelled", "untried_erased", "untried_filtered"
]

# Use this where another condition finds the job. IS TRUE keeps the planner from using the index of
# running jobs instead, of which a bulk recovery can start thousands.
IS_RUNNING = JOB_IS_RUNNING.is_(true())

_RESULTS = get_args(RecoveryResult)
_RECOVERIES_OF = Packed(
    select(queue.c.delivery_pk, queue.c.recovery_pk).where(among(queue.c.delivery_pk)),
    tuple[int, int | None],
)
_recoveries = Lookup("recoveries")
_FOLLOW = (
    update(queue)
    .where(among(queue.c.delivery_pk))
    .values(recovery_pk=_recoveries.at(queue.c.webhook_pk))
)
_results = Rows("results", pk=NUMBER, **dict.fromkeys(_RESULTS, NUMBER))
_ADD = (
    update(background_jobs)
    .where(background_jobs.c.pk == _results.c.pk, IS_RUNNING)
    .values({name: background_jobs.c[name] + _results.c[name] for name in _RESULTS})
)


def running_for(webhook_pk: ColumnElement[int]) -> ScalarSelect[int]:
    """Returns a subquery that counts the webhook's running recoveries."""
    return (
        select(func.count())
        .where(background_jobs.c.webhook_pk == webhook_pk, IS_RUNNING)
        .scalar_subquery()
    )


def follow(
    conn: Connection, recovery_pks: Mapping[int, int], delivery_pks: Collection[int]
) -> None:
    """Makes recoveries wait for these deliveries' next attempts. The keys are webhook pks."""
    if delivery_pks:
        direct.execute(conn, _FOLLOW, _recoveries.of(recovery_pks) | keys(delivery_pks))


def followed_by(conn: Connection, delivery_pks: Collection[int]) -> dict[int, int | None]:
    """Returns, for each pending delivery, the recovery that waits for it."""
    return dict(_RECOVERIES_OF.all(conn, keys(delivery_pks))) if delivery_pks else {}


def add(conn: Connection, delivery_pks: Collection[int], result: RecoveryResult) -> None:
    """Counts this result for the deliveries' recoveries. Call it before they leave the queue.

    Their webhooks must be locked.
    """
    _add(conn, dict.fromkeys(delivery_pks, result))


def add_attempts(conn: Connection, attempts: Sequence[Attempt]) -> None:
    _add(
        conn,
        {one.delivery_pk: "failed_again" if one.outcome.error else "delivered" for one in attempts},
    )


def _add(conn: Connection, results: Mapping[int, RecoveryResult]) -> None:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for delivery_pk, recovery_pk in followed_by(conn, results).items():
        if recovery_pk is not None:
            counts[recovery_pk][results[delivery_pk]] += 1
    if counts:
        rows = [(pk, *(count[name] for name in _RESULTS)) for pk, count in counts.items()]
        direct.execute(conn, _ADD, _results.of(rows))
