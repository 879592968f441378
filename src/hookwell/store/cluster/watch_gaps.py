"""Time that went by unwatched, and so does not count toward a warning.

No node was running, none could send, or the clock was set forward: to the next node that looks,
these are all the same. Only the longest recent gap is kept.
"""

from sqlalchemy import Connection

from hookwell.store.cluster import state

_WATCHED, _GAP_END, _GAP_LENGTH = "failures watched at", "watch gap end", "watch gap length"


def note_watching(conn: Connection, watched: int, shortest: int, warn_after: int, now: int) -> None:
    """`watched` is how much time has really passed under this node's watch since its last note."""
    state.add(conn, _WATCHED, 0)  # which locks it
    gap = now - (state.get(conn, _WATCHED) or now) - watched
    if gap > max(shortest, _recent(conn, warn_after, now)):
        state.put(conn, _GAP_END, now)
        state.put(conn, _GAP_LENGTH, gap)
    state.put(conn, _WATCHED, now)


def watched_ago(conn: Connection, duration: int, now: int) -> int:
    """The instant since which this much time has been watched."""
    return now - duration - _recent(conn, duration, now)


def ended_within(conn: Connection, duration: int, now: int) -> bool:
    return _recent(conn, duration, now) > 0


def _recent(conn: Connection, within: int, now: int) -> int:
    """An end that is far ahead is from before the clock was set back."""
    ended_at = state.get(conn, _GAP_END) or 0
    return (state.get(conn, _GAP_LENGTH) or 0) if abs(now - ended_at) < within else 0
