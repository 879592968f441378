"""Records periods in which no node watched for failing webhooks, so that warnings ignore them.

A gap arises when no node was running, when no node could send, or when the clock was set forward.
The next node to look cannot tell these apart. Only the longest recent gap is kept.
"""

from sqlalchemy import Connection

from hookwell.store.db import state

_WATCHED, _GAP_END, _GAP_LENGTH = "failures watched at", "watch gap end", "watch gap length"


def note_watching(conn: Connection, watched: int, shortest: int, warn_after: int, now: int) -> None:
    """Records that this node is watching, and stores any new gap that is longer than `shortest`.

    `watched` is the real time for which this node has been watching since its last call.
    """
    state.add(conn, _WATCHED, 0)  # This locks the row.
    gap = now - (state.get(conn, _WATCHED) or now) - watched
    if gap > max(shortest, _recent(conn, warn_after, now)):
        state.put(conn, _GAP_END, now)
        state.put(conn, _GAP_LENGTH, gap)
    state.put(conn, _WATCHED, now)


def watched_ago(conn: Connection, duration: int, now: int) -> int:
    """Returns the time that lies `duration` in the past, not counting the recent gap."""
    return now - duration - _recent(conn, duration, now)


def ended_within(conn: Connection, duration: int, now: int) -> bool:
    return _recent(conn, duration, now) > 0


def _recent(conn: Connection, within: int, now: int) -> int:
    """Returns the length of the gap if it ended recently, or else 0.

    An end far in the future was stored before the clock was set back, and is ignored.
    """
    ended_at = state.get(conn, _GAP_END) or 0
    return (state.get(conn, _GAP_LENGTH) or 0) if abs(now - ended_at) < within else 0
