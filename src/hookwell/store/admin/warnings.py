"""Finds the webhooks that have failed or lagged long enough for a warning, or work again.

A webhook's `warned_at` stores the `failing_since` that the warning was about. The two stay equal
while that run of failures lasts, even if the clock changes.
"""

from sqlalchemy import ColumnElement, Connection, select, update

from hookwell.domain.times import MINUTE
from hookwell.store.admin import accounts as account_store
from hookwell.store.admin import notices, system_events
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.db.scans import Range, Scan
from hookwell.store.queue.holds import on_hold_since
from hookwell.store.schema import accounts, webhooks

AT_ONCE = 200
_AFTER_A_HOLD = 5 * MINUTE

_ACTIVE = webhooks.c.status == "active"
_DELETED = webhooks.c.status == "deleted"
_WARNED = webhooks.c.warned_at.is_not(None)
_ANOTHER_RUN = webhooks.c.warned_at.is_distinct_from(webhooks.c.failing_since)
# Resuming also ends the run of failures, but the outage lasts until an attempt succeeds.
_OVER = _WARNED & (_DELETED | (_ANOTHER_RUN & ~webhooks.c.in_outage))
STILL_FAILING = _ACTIVE & (webhooks.c.warned_at == webhooks.c.failing_since)
STILL_LAGGING = _ACTIVE & webhooks.c.lag_warned


def recently_on_hold(now: int, warn_after: int) -> ColumnElement[bool]:
    """Tests for a recent hold. After a hold, a webhook gets some time to show that it works."""
    before = now - min(_AFTER_A_HOLD, warn_after)
    return on_hold_since(webhooks.c.pk, webhooks.c.account_pk, before, now)


def due(began_by: int, now: int, warn_after: int) -> ColumnElement[bool]:
    long_enough = webhooks.c.failing_since <= began_by
    is_tried = webhooks.c.last_error.is_not(None)  # a new URL gets no warning before it has failed
    return (
        _ACTIVE
        & long_enough
        & is_tried
        & _ANOTHER_RUN
        & ~_OVER
        & ~recently_on_hold(now, warn_after)
    )


def find_due(conn: Connection, is_due: ColumnElement[bool], scan: Scan) -> list[int]:
    rows = Range([webhooks.c.pk], [webhook_store.IN_TROUBLE], is_due)
    return [pk for (pk,) in scan.first(conn, "due", rows, AT_ONCE)]


def lag_is_due(began_by: int) -> ColumnElement[bool]:
    return (webhooks.c.lagging_since <= began_by) & ~webhooks.c.lag_warned


def find_lagging(conn: Connection, is_due: ColumnElement[bool], scan: Scan) -> list[int]:
    rows = Range([webhooks.c.pk], [webhook_store.LAGGING], is_due)
    return [pk for (pk,) in scan.first(conn, "lagging", rows, AT_ONCE)]


def find_over(conn: Connection, scan: Scan) -> list[int]:
    rows = Range([webhooks.c.pk], [_WARNED], _OVER)
    return [pk for (pk,) in scan.first(conn, "over", rows, AT_ONCE)]


def begin(conn: Connection, pks: list[int], is_due: ColumnElement[bool], now: int) -> None:
    """Starts warnings about failures.

    A webhook that fails again after being resumed gets a new email, but no second `_system` event.
    """
    chosen = _lock_those(conn, pks, is_due)
    these = among(webhooks.c.pk)
    news = conn.scalars(select(webhooks.c.pk).where(these, ~_WARNED), keys(chosen)).all()
    system_events.note_failing(conn, news, now)
    notices.add_warnings(conn, chosen, now)
    marked = update(webhooks).where(these).values(warned_at=webhooks.c.failing_since)
    conn.execute(marked, keys(chosen))


def begin_for_lag(conn: Connection, pks: list[int], is_due: ColumnElement[bool], now: int) -> None:
    """Starts warnings about lag. A webhook with a warning about failures gets no second email."""
    chosen = _lock_those(conn, pks, is_due)
    these = among(webhooks.c.pk)
    system_events.note_lagging(conn, chosen, now)
    states = conn.execute(select(webhooks.c.pk, STILL_FAILING).where(these), keys(chosen))
    notices.add_warnings(conn, [pk for pk, failing in states if not failing], now)
    conn.execute(update(webhooks).where(these).values(lag_warned=True), keys(chosen))


def end(conn: Connection, pks: list[int], now: int) -> None:
    chosen = _lock_those(conn, pks, _OVER)
    these = among(webhooks.c.pk)
    working = conn.scalars(select(webhooks.c.pk).where(these, ~_DELETED), keys(chosen)).all()
    system_events.note_recovered(conn, working, now)
    conn.execute(update(webhooks).where(these).values(warned_at=None), keys(chosen))


def cap_times(conn: Connection, now: int) -> None:
    """Moves future times back to now, so that setting the clock back delays no warning."""
    ahead = conn.scalars(select(accounts.c.pk).where(accounts.c.warned_at > now))
    capped = update(accounts).where(among(accounts.c.pk)).values(warned_at=now)
    conn.execute(capped, keys(account_store.lock_by_pk(conn, ahead)))
    unwarned = _ANOTHER_RUN & (webhooks.c.failing_since > now)
    found = list(conn.scalars(select(webhooks.c.pk).where(webhook_store.IN_TROUBLE, unwarned)))
    capped = update(webhooks).where(among(webhooks.c.pk)).values(failing_since=now)
    conn.execute(capped, keys(_lock_those(conn, found, unwarned)))


def _lock_those(conn: Connection, pks: list[int], test: ColumnElement[bool]) -> list[int]:
    """Locks the webhooks, and returns those that still pass the test.

    Another node or an attempt may have changed them since they were selected.
    """
    locked = keys(webhook_store.lock(conn, pks))
    # The test is not in the WHERE, or the planner could choose an index with many more rows.
    tested = select(webhooks.c.pk, test).where(among(webhooks.c.pk))
    return [pk for pk, passes in conn.execute(tested, locked) if passes]
