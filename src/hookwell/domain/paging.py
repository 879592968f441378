"""Cursor pagination. A cursor names the last row seen, so new rows cannot shift a page."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hookwell.domain.errors import Invalid
from hookwell.domain.records import Page

T = TypeVar("T")

DEFAULT_LIMIT = 50
MAX_LIMIT = 200

_WIDTH = 7  # bytes per number, so that every value fits a signed 64-bit column


@dataclass(frozen=True)
class Paging:
    cursor: str | None = None
    limit: int = DEFAULT_LIMIT

    @property
    def size(self) -> int:
        return min(self.limit, MAX_LIMIT)

    def position(self, length: int) -> tuple[int, ...] | None:
        """Returns the sort key (`length` numbers) of the last row of the previous page."""
        return unpack(self.cursor, length, "cursor") if self.cursor else None

    def upper_bound(self, until: int | None) -> tuple[int, ...] | None:
        """Merges the cursor and `until` into one bound, for a list that is sorted by time and pk.

        Given two bounds, a database may start reading its index at the wrong one.
        """
        bounds = [self.position(2), None if until is None else (until, 0)]
        return min(filter(None, bounds), default=None)

    def page(self, rows: Sequence[T], key: Callable[[T], tuple[int, ...]]) -> Page[T]:
        """Builds a page from `rows`, which has `size` + 1 items if another page follows."""
        items = list(rows[: self.size])
        return Page(items, pack(key(items[-1])) if len(rows) > self.size else None)


def pack(numbers: tuple[int, ...]) -> str:
    packed = b"".join(number.to_bytes(_WIDTH) for number in numbers)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(cursor: str, length: int, field: str) -> tuple[int, ...]:
    try:
        packed = base64.b64decode(cursor + "=" * (-len(cursor) % 4), "-_", True)
    except ValueError:
        packed = b""
    if len(packed) != length * _WIDTH:
        raise Invalid("This is not a next_cursor of this list.", field)
    return tuple(int.from_bytes(packed[at : at + _WIDTH]) for at in range(0, len(packed), _WIDTH))
