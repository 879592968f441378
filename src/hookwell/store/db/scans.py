"""Going through any number of rows, a bounded window of them in each transaction."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, case, func, select, tuple_

WINDOW_ROWS = 2000
_UNTESTED_WINDOWS = 10  # counting rows is this much cheaper than testing each


class Unfinished(Exception):
    """Ends a turn at a reader. `Readers.read` then calls the same function again."""


class Range(NamedTuple):
    """Rows that lie together in an index. They are gone through from the highest key down."""

    key: Sequence[ColumnElement[int]]  # unique, and the last columns of the index
    within: Sequence[ColumnElement[bool]] = ()  # only what the index can answer
    test: ColumnElement[bool] | None = None  # what must be tried on each row
    below: tuple[int, ...] | None = None  # the only upper bound, so the index is entered there
    # For a lower bound that the index only roughly follows: a window with no such row is the last.
    goes_on: ColumnElement[bool] | None = None


@dataclass
class _Progress:
    below: tuple[int, ...] | None
    finished: bool = False
    count: int = 0
    keys: list[tuple[int, ...]] = field(default_factory=list)


class Scan:
    """Remembers, from one call of a reading function to the next, how far each range has got.

    Make it outside that function. Each method goes through one more window, and raises Unfinished
    unless it then has the answer. The windows are read at different moments, so a row that changes
    meanwhile may or may not be included, but none is included twice.
    """

    def __init__(self, window: int | None = None) -> None:
        self._window = window  # of rows that `count` tests
        self._progress: dict[Hashable, _Progress] = {}

    def first(
        self, conn: Connection, name: Hashable, rows: Range, limit: int
    ) -> list[tuple[int, ...]]:
        """The highest keys that pass the test. Page by these, as their rows may since be gone."""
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
            _go_on(progress, end)
        return progress.keys

    def count(self, conn: Connection, name: Hashable, rows: Range, limit: int | None = None) -> int:
        """How many pass the test, or `limit` if that is less."""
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
            _go_on(progress, end)
        return progress.count if limit is None else min(progress.count, limit)

    def counted(self, name: Hashable) -> int:
        """So far."""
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


def _go_on(progress: _Progress, end_of_window: Sequence[int] | None) -> None:
    if end_of_window is None:
        progress.finished = True
    else:
        progress.below = tuple(end_of_window)
        raise Unfinished
