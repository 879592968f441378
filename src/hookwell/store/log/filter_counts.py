"""Counts how many events each webhook's filter has left out in the last day.

Each event's row lists the webhooks that filtered it out, and these counts add those lists up.
Publishing and later corrections take different locks, so they write separate rows, marked by
`late`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, Integer, case, cast, func, select

from hookwell.domain.times import DAY, MINUTE
from hookwell.store.db import direct
from hookwell.store.db.rows import Rows
from hookwell.store.db.sql import ZERO, insert_or_add
from hookwell.store.schema import filter_counts, webhooks

KEPT_FOR = DAY
_PERIOD = 10 * MINUTE

_rows = Rows("left_out", **{column.name: column.type for column in filter_counts.c})
_ADD = insert_or_add(filter_counts, select(_rows.table), "count")
_sum = func.sum(filter_counts.c.count)

# For a row of `webhooks`: its count. The sweeper removes each period once it is a day old.
LAST_DAY = (
    select(cast(case((_sum > ZERO, _sum), else_=ZERO), Integer))
    .where(filter_counts.c.webhook_pk == webhooks.c.pk)
    .scalar_subquery()
)

# The time when an event was accepted, and the pks of the webhooks that filtered it out.
FilteredOut = tuple[int, Collection[int]]


def add_published(conn: Connection, filtered_out: Iterable[FilteredOut]) -> None:
    """Counts the events that were filtered out while publishing. The accounts must be locked."""
    _add(conn, filtered_out, late=False, each=1)


def adjust(conn: Connection, filtered_out: Iterable[FilteredOut], each: int, now: int) -> None:
    """Adds `each` to the count for each event. The webhooks must be locked.

    `each` is 1 for events that were filtered out after publishing, and -1 for those that a recovery
    sends after all.
    """
    recent = [one for one in filtered_out if _period_of(one[0]) >= now - KEPT_FOR]
    _add(conn, recent, late=True, each=each)


def _add(conn: Connection, filtered_out: Iterable[FilteredOut], *, late: bool, each: int) -> None:
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for accepted_at, webhook_pks in filtered_out:
        counts[_period_of(accepted_at)].update(webhook_pks)
    rows = [
        (webhook_pk, period, late, count * each)
        for period, by_webhook in counts.items()
        for webhook_pk, count in by_webhook.items()
    ]
    if rows:
        direct.execute(conn, _ADD[conn.dialect.name], _rows.of(rows))


def _period_of(accepted_at: int) -> int:
    return accepted_at - accepted_at % _PERIOD
