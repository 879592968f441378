"""Positions in an account's event feed, and the cursors that encode them."""

import secrets
from typing import NamedTuple

from hookwell.domain.errors import CursorExpired, Invalid
from hookwell.domain.paging import pack, unpack

_START_OVER = "Omit `after` to continue from the oldest retained event."


class FeedPosition(NamedTuple):
    """The position just after one event.

    A database can lose its newest events, when it is restored or fails over to a replica that was
    behind. It then gives their pks to new events. Each event has a random *stamp*, which tells the
    lost event from the new one.
    """

    account_pk: int = 0  # 0 if the account did not exist yet
    event_pk: int = 0
    stamp: int = 0  # 0 for events that release 0.1 stored

    @property
    def cursor(self) -> str:
        return pack(self)


def new_stamp() -> int:
    return 1 + secrets.randbelow(2**31 - 1)


def read_cursor(cursor: str) -> FeedPosition:
    """Decodes a cursor. Clients may still have cursors from release 0.1, which have no stamp."""
    try:
        return FeedPosition(*unpack(cursor, 3, "after"))
    except Invalid:
        return FeedPosition(*unpack(cursor, 2, "after"))


def check_nothing_is_missed(
    position: FeedPosition, start: FeedPosition, stored_stamp: int | None
) -> None:
    """Raises `CursorExpired` if continuing from `position` could skip events.

    `start` is the position after the newest event that retention has removed. `stored_stamp` is the
    stamp of the event that has the position's pk now.
    """
    if position.account_pk not in (0, start.account_pk):
        raise CursorExpired(
            "This cursor belongs to another account, or to one that was erased.", "after"
        )
    if position.event_pk < start.event_pk:
        raise CursorExpired(
            f"Events after this cursor have passed retention and are gone. {_START_OVER}", "after"
        )
    if position.stamp != (start.stamp if position.event_pk == start.event_pk else stored_stamp):
        raise CursorExpired(
            "The database has lost the event at this cursor, as happens after a restore. "
            + _START_OVER,
            "after",
        )
