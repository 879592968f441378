"""Places in an account's feed, and the cursors that name them."""

import secrets
from typing import NamedTuple

from hookwell.domain.errors import CursorExpired, Invalid
from hookwell.domain.paging import pack, unpack

_START_OVER = "Leave `after` out to go on from the oldest event that is kept."


class FeedPosition(NamedTuple):
    """Just after an event.

    A database that was restored, or failed over to a replica that was behind, gives the pks of the
    events that it lost to new ones. The stamp tells them apart.
    """

    account_pk: int = 0  # 0 before the account came into being
    event_pk: int = 0
    stamp: int = 0  # 0 for events from before schema 0002, whose cursors have none

    @property
    def cursor(self) -> str:
        return pack(self)


def new_stamp() -> int:
    return 1 + secrets.randbelow(2**31 - 1)


def read_cursor(cursor: str) -> FeedPosition:
    try:
        return FeedPosition(*unpack(cursor, 3, "after"))
    except Invalid:
        return FeedPosition(*unpack(cursor, 2, "after"))


def check_nothing_is_missed(
    place: FeedPosition, start: FeedPosition, stored_stamp: int | None
) -> None:
    """`start` is after the newest event that is gone. `stored_stamp` is of the place's event."""
    if place.account_pk not in (0, start.account_pk):
        raise CursorExpired(
            "This cursor is of another account, or of one that was erased.", "after"
        )
    if place.event_pk < start.event_pk:
        raise CursorExpired(
            f"Events after this cursor have passed retention and are gone. {_START_OVER}", "after"
        )
    if place.stamp != (start.stamp if place.event_pk == start.event_pk else stored_stamp):
        raise CursorExpired(
            f"The database has gone back to before this cursor, as after a restore. {_START_OVER}",
            "after",
        )
