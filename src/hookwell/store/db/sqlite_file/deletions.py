"""Counts the deletions that may have left copies in the SQLite file, until they are overwritten.

Each deletion is counted in the transaction that deletes, so a crash cannot lose the count.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from hookwell.domain.times import DAY, MINUTE
from hookwell.store.db import state
from hookwell.store.db.sql import is_shared, pragma

# The names of rows in the `state` table.
_ERASURES = "erasures to scrub"
_REMOVALS = "removals to scrub"
_LAST_PASS_AT = "covered at"
_OLDEST_AT = "oldest erasure to scrub"

# An erasure is reported as overdue after this time.
_DEADLINE = MINUTE
_DEADLINE_PER_GB = 5 * MINUTE


class DeletionCounts(NamedTuple):
    erasures: int
    removals: int


def note_erasure(conn: Connection, now: int) -> None:
    """Counts a deletion that a user asked for. A pass over the file then starts immediately."""
    if not is_shared(conn) and not state.get(conn, _ERASURES):
        state.put(conn, _OLDEST_AT, now)
    _count(conn, _ERASURES, 1)


def note_removal(conn: Connection) -> None:
    """Counts a routine deletion. These happen all the time, so they get one pass a day."""
    _count(conn, _REMOVALS, 1)


def noted(conn: Connection) -> DeletionCounts:
    return DeletionCounts(state.get(conn, _ERASURES) or 0, state.get(conn, _REMOVALS) or 0)


def are_due(conn: Connection, now: int) -> bool:
    erasures, removals = noted(conn)
    if erasures or not removals:
        return erasures > 0
    # The difference may be negative, because the clock may have been set back.
    return abs(now - (state.get(conn, _LAST_PASS_AT) or 0)) >= DAY


def overdue_since(conn: Connection, now: int) -> int | None:
    """Returns the time of the oldest erasure, if it should have been overwritten by now."""
    if not state.get(conn, _ERASURES):
        return None
    (pages,), (page_size,) = pragma(conn, "page_count"), pragma(conn, "page_size")
    oldest_at = state.get(conn, _OLDEST_AT) or 0
    deadline = _DEADLINE + _DEADLINE_PER_GB * pages * page_size // 10**9
    return oldest_at if now - oldest_at > deadline else None


def clear(conn: Connection, covered: DeletionCounts, began_at: int) -> None:
    """Subtracts the deletions that a pass has covered. Deletions during the pass remain."""
    _count(conn, _ERASURES, -covered.erasures)
    _count(conn, _REMOVALS, -covered.removals)
    state.put(conn, _LAST_PASS_AT, began_at)
    state.put(conn, _OLDEST_AT, began_at)


def _count(conn: Connection, name: str, count: int) -> None:
    if not is_shared(conn):
        state.add(conn, name, count)
