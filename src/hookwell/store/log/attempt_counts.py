"""Counts successful and failed attempts for the charts.

Each webhook is counted by the hour, and the whole installation by the minute. The counts are
updated as attempts are stored, so that no page has to scan the log.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection, func, select

from hookwell.domain.delivery.counters import AttemptCounts, ChartRange
from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.times import HOUR, MINUTE
from hookwell.store.db import direct
from hookwell.store.db.rows import Rows
from hookwell.store.db.sql import insert_or_add
from hookwell.store.schema import hourly_counts, traffic

_TABLES = (hourly_counts, traffic)
_ROWS = [
    Rows(f"{table.name}_counts", **{column.name: column.type for column in table.c})
    for table in _TABLES
]
_ADD = [
    insert_or_add(table, select(rows.table), "succeeded", "failed")
    for table, rows in zip(_TABLES, _ROWS, strict=True)
]


def add(conn: Connection, worker: str, attempts: Sequence[Attempt]) -> None:
    results = (
        (one.webhook_pk, one.started_at, one.outcome.error is not None, 1) for one in attempts
    )
    _add(conn, worker, results)


def add_failures(conn: Connection, worker: str, by_webhook: Mapping[int, int], now: int) -> None:
    """Counts deliveries that failed without an attempt. `by_webhook` has the number for each pk."""
    failures = ((pk, now, True, count) for pk, count in by_webhook.items())
    _add(conn, worker, failures)


def _add(conn: Connection, worker: str, results: Iterable[tuple[int, int, bool, int]]) -> None:
    """Counts results that are given as (webhook pk, time, failed, count)."""
    by_webhook: dict[tuple[object, ...], list[int]] = defaultdict(lambda: [0, 0])
    by_minute: dict[tuple[object, ...], list[int]] = defaultdict(lambda: [0, 0])
    for webhook_pk, at, failed, count in results:
        by_webhook[webhook_pk, at - at % HOUR][failed] += count
        by_minute[at - at % MINUTE, worker][failed] += count
    for statement, rows, counts in zip(_ADD, _ROWS, (by_webhook, by_minute), strict=True):
        parameters = rows.of([(*key, *counts[key]) for key in counts])
        direct.execute(conn, statement[conn.dialect.name], parameters)


def of_webhook(
    conn: Connection, webhook_pk: int, span: ChartRange, now: int
) -> list[AttemptCounts]:
    start = span.start(now, HOUR)
    query = select(hourly_counts.c.period, hourly_counts.c.succeeded, hourly_counts.c.failed).where(
        hourly_counts.c.webhook_pk == webhook_pk, hourly_counts.c.period >= start
    )
    return span.gather(start, map(AttemptCounts._make, conn.execute(query)))


def overall(conn: Connection, span: ChartRange, now: int) -> list[AttemptCounts]:
    start = span.start(now, MINUTE)
    query = (
        select(traffic.c.period, func.sum(traffic.c.succeeded), func.sum(traffic.c.failed))
        .where(traffic.c.period >= start)
        .group_by(traffic.c.period)
    )
    return span.gather(start, map(AttemptCounts._make, conn.execute(query)))
