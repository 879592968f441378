"""Searches or counts any number of rows, reading a limited window in each transaction.

This is for queries that no index limits. A window is 2,000 rows, or 20,000 if they are only
counted. Other tenants can use the connection between windows, and the result is always complete.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, case, func, select, tuple_

WINDOW_ROWS = 2000
_UNTESTED_WINDOWS = 10  # counting a row is this many times cheaper than testing it


class Unfinished(Exception):
    """Ends a scan's transaction. `Readers.read` then calls the same function again."""


class Range(NamedTuple):
    """Rows that are adjacent in an index. A scan reads them from the highest key down."""

    key: Sequence[ColumnElement[int]]  # unique, and the last columns of the index
    within: Sequence[ColumnElement[bool]] = ()  # only conditions that the index can evaluate
    test: ColumnElement[bool] | None = None  # a condition to evaluate on each row
    below: tuple[int, ...] | None = None  # the only upper bound, so that reading starts there
    # A lower bound that the index order only roughly follows. The scan ends after a window in which
    # no row meets it.
    goes_on: ColumnElement[bool] | None = None


@dataclass
class _Progress:
    below: tuple[int, ...] | None
    finished: bool = False
    count: int = 0
    keys: list[tuple[int, ...]] = field(default_factory=list)


class Scan:
    """Remembers how far each range has been read, between calls of a reading function.

    Create it outside that function. Each method reads one more window, and raises `Unfinished` if
    it needs another. The windows are read at different times, so a row that changes meanwhile may
    or may not be included, but no row is included twice.
    """

    def __init__(self, window: int | None = None) -> None:
        self._window = window  # how many rows `count` tests in one transaction
        self._progress: dict[Hashable, _Progress] = {}

    def first(
        self, conn: Connection, name: Hashable, rows: Range, limit: int
    ) -> list[tuple[int, ...]]:
        """Returns the highest keys that pass the test.

        Build the page's cursor from these keys, because their rows may have been deleted since.
        """
        progress = self._progress.setdefault(name, _Progress(rows.below))
        if not progress.finished:
            rest, wanted = _rest(rows, progress), limit - len(progress.keys)
            if rows.test is None:
                found, end = conn.execute(rest.limit(wanted)).all(), None
            else:
                window = rest.add_columns(rows.test.label("passes")).limit(WINDOW_ROWS).subquery()
                *key, passes = window.c
                passing = select(*key).where(passes).order_by(*(one.desc() for one in key))
                found = conn.execute(passing.limit(wanted)).all()
                end = _last_of(conn, rest, WINDOW_ROWS) if len(found) < wanted else None
                if end and rows.goes_on is not None and not _any(conn, rest, rows.goes_on):
                    end = None
            progress.keys += map(tuple, found)
            _advance(progress, end)
        return progress.keys

    def count(self, conn: Connection, name: Hashable, rows: Range, limit: int | None = None) -> int:
        """Returns how many rows pass the test, or `limit` if that is less."""
        progress = self._progress.setdefault(name, _Progress(rows.below))
        if not progress.finished:
            rest = _rest(rows, progress)
            size = (self._window or WINDOW_ROWS) * (_UNTESTED_WINDOWS if rows.test is None else 1)
            passes = rows.key[0] if rows.test is None else case((rows.test, 1))
            window = rest.with_only_columns(passes.label("passes"), maintain_column_froms=True)
            counts = select(func.count(), func.count(window.limit(size).subquery().c.passes))
            seen, passed = conn.execute(counts).one()
            enough = limit is not None and progress.count + passed >= limit
            end = _last_of(conn, rest, size) if seen == size and not enough else None
            progress.count += passed
            _advance(progress, end)
        return progress.count if limit is None else min(progress.count, limit)

    def counted(self, name: Hashable) -> int:
        """Returns the count so far."""
        return self._progress[name].count if name in self._progress else 0


def _rest(rows: Range, progress: _Progress) -> Select[*tuple[Any, ...]]:
    query = select(*rows.key).where(*rows.within).order_by(*(one.desc() for one in rows.key))
    return query.where(tuple_(*rows.key) < progress.below) if progress.below else query


def _last_of(
    conn: Connection, rest: Select[*tuple[Any, ...]], size: int
) -> Row[*tuple[Any, ...]] | None:
    return conn.execute(rest.offset(size - 1).limit(1)).first()


def _any(conn: Connection, rest: Select[*tuple[Any, ...]], test: ColumnElement[bool]) -> bool:
    window = rest.add_columns(test.label("passes")).limit(WINDOW_ROWS).subquery()
    return bool(conn.scalar(select(window.c.passes).where(window.c.passes).limit(1)))


def _advance(progress: _Progress, end_of_window: Sequence[int] | None) -> None:
    if end_of_window is None:
        progress.finished = True
    else:
        progress.below = tuple(end_of_window)
        raise Unfinished
