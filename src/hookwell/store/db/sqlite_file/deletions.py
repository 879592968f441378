"""Counts the deletions that may have left copies in the SQLite file, until it has been scrubbed.

Each is noted in the transaction that deletes, so no crash can lose the note.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from hookwell.domain.times import DAY, MINUTE
from hookwell.store.db import state
from hookwell.store.db.sql import is_shared, pragma

_ERASURES = "erasures to scrub"
_REMOVALS = "removals to scrub"
_SCRUBBED_AT = "scrubbed at"
_OLDEST_AT = "oldest erasure to scrub"
_DEADLINE = MINUTE
_DEADLINE_PER_GB = 5 * MINUTE


class Noted(NamedTuple):
    erasures: int
    removals: int


def note_erasure(conn: Connection, now: int) -> None:
    """Notes a deletion that somebody asked for. The file is then scrubbed at once."""
    if not is_shared(conn) and not state.get(conn, _ERASURES):
        state.put(conn, _OLDEST_AT, now)
    _count(conn, _ERASURES, 1)


def note_removal(conn: Connection) -> None:
    """Notes a routine deletion. These never stop, so they are scrubbed once a day."""
    _count(conn, _REMOVALS, 1)


def noted(conn: Connection) -> Noted:
    return Noted(state.get(conn, _ERASURES) or 0, state.get(conn, _REMOVALS) or 0)


def are_due(conn: Connection, now: int) -> bool:
    erasures, removals = noted(conn)
    if erasures or not removals:
        return erasures > 0
    # The difference may be negative, as the clock may have been set back.
    return abs(now - (state.get(conn, _SCRUBBED_AT) or 0)) >= DAY


def overdue_since(conn: Connection, now: int) -> int | None:
    """When the oldest erasure was made, if the file should have been scrubbed of it by now."""
    if not state.get(conn, _ERASURES):
        return None
    (pages,), (page_size,) = pragma(conn, "page_count"), pragma(conn, "page_size")
    oldest_at = state.get(conn, _OLDEST_AT) or 0
    deadline = _DEADLINE + _DEADLINE_PER_GB * pages * page_size // 10**9
    return oldest_at if now - oldest_at > deadline else None


def clear(conn: Connection, scrubbed: Noted, began_at: int) -> None:
    """Subtracts the deletions that a scrub has covered. Those noted since it began remain."""
    _count(conn, _ERASURES, -scrubbed.erasures)
    _count(conn, _REMOVALS, -scrubbed.removals)
    state.put(conn, _SCRUBBED_AT, began_at)
    state.put(conn, _OLDEST_AT, began_at)


def _count(conn: Connection, name: str, count: int) -> None:
    if not is_shared(conn):
        state.add(conn, name, count)
