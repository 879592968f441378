"""Overwrites all copies of deleted data in the SQLite file, in short steps between other writes.

A *pass* reads the whole file once, without a lock, to find the pages that have data in their gap
(see `gaps.py`). These pages are the *suspects*. Each step then uses the write connection to copy
the WAL into the file, and zeroes the gaps of some suspects.

During a pass, SQLite may move a page with its gap to a part of the file that was already read.
Every page that SQLite writes goes through the WAL, so the WAL is also searched before it is
emptied. If the WAL was emptied without being searched, or the process ends, the pass starts again.
A pass is complete when the whole file has been read and no suspects are left.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from sqlalchemy import Connection

from hookwell.store.db import state
from hookwell.store.db.sql import pragma, temporary_pragma
from hookwell.store.db.sqlite_file import deletions
from hookwell.store.db.sqlite_file.gaps import Gaps

CHECKPOINT_PAGES = 4096

_PAGES_READ_PER_STEP = 4096
_PAGES_ZEROED_PER_STEP = 256
# During a pass, the steps make the checkpoints. SQLite makes its own only above this many pages.
_MAX_WAL_PAGES = 8 * CHECKPOINT_PAGES
_READERS_MILLISECONDS = 200
_CHECKPOINTS = "checkpoints in scrubs"  # a stored name, in the `state` table


class StepResult(Enum):
    MORE = auto()
    BLOCKED = auto()  # by a long reader, such as a backup
    DONE = auto()


@dataclass
class _Pass:
    noted: deletions.DeletionCounts
    began_at: int
    unread: range
    suspects: set[int] = field(default_factory=set)
    added_by_wal: int = 0  # how many suspects were found in the WAL since the last step
    wal_header: bytes = b""


class Overwriter:
    """Each method that takes a connection needs the write connection, and commits on it."""

    def __init__(self, file: Path) -> None:
        self._gaps = Gaps(file)
        self._pass: _Pass | None = None
        self._blocked_at: int | None = None  # WAL pages copied before a reader blocked it

    def close(self) -> None:
        self._gaps.close()

    def can_overwrite(self) -> bool:
        return self._gaps.can_be_zeroed()

    def obstacle(self) -> str:
        """Returns why the pass has not finished, and what the operator can do about it."""
        if not self.can_overwrite():
            return (
                "The database file is too large to overwrite until it has been rewritten. "
                "Restart Hookwell with free disk space of more than twice the file's size."
            )
        if self._blocked_at is not None:
            return (
                "Another program, such as Litestream or a backup, keeps a read transaction open "
                "on the database file. Stop that program until this message disappears."
            )
        return "Hookwell is still overwriting the erased data. If this continues, check the log."

    def abandon(self) -> None:
        """Drops the current pass, so that the next step begins a pass that covers all deletions."""
        self._pass = None

    def read_ahead(self) -> None:
        """Finds suspects for the next step. Reading is slow, so this does not use the writer."""
        current = self._pass
        if current and len(current.suspects) < _PAGES_ZEROED_PER_STEP:
            current.suspects |= self._gaps.suspects_in_file(current.unread[:_PAGES_READ_PER_STEP])
            current.unread = current.unread[_PAGES_READ_PER_STEP:]

    def step(self, conn: Connection, now: int) -> StepResult:
        if not self._checkpoint(conn):
            self._mark_wal(conn)
            return StepResult.BLOCKED
        if self._pass is None:
            self._pass = _Pass(deletions.noted(conn), now, self._gaps.pages())
        current = self._pass
        # A step also zeroes as many pages as the WAL added, so that the pass ends under any load.
        chosen = sorted(current.suspects)[: _PAGES_ZEROED_PER_STEP + current.added_by_wal]
        if self._gaps.zero(chosen):
            # Drop the connection's page cache, from which SQLite could write the old bytes back.
            pragma(conn, "shrink_memory")
            current.suspects.difference_update(chosen)
            current.added_by_wal = 0
            if not current.unread and not current.suspects:
                self._gaps.sync()
                deletions.clear(conn, current.noted, current.began_at)
                pragma(conn, f"wal_autocheckpoint = {CHECKPOINT_PAGES}")
                self._pass = None
                return StepResult.DONE
        self._mark_wal(conn)
        return StepResult.MORE

    def empty_the_wal(self, conn: Connection) -> bool:
        """Removes the old pages from the WAL. Returns False if a reader still needs them."""
        emptied = self._checkpoint(conn)
        self._mark_wal(conn)
        return emptied

    def _checkpoint(self, conn: Connection) -> bool:
        """Returns whether the WAL was emptied. The connection then has the write lock again."""
        conn.exec_driver_sql("COMMIT")
        self._start_over_if_behind()
        _, written, copied = pragma(conn, "wal_checkpoint(PASSIVE)")
        # Waiting for a reader delays publishing, so wait only once for the same reader.
        busy = copied == self._blocked_at and copied < written
        if not busy:
            if current := self._pass:
                added = self._gaps.suspects_in_wal() - current.suspects
                current.suspects |= added
                current.added_by_wal += len(added)
            with temporary_pragma(conn, "busy_timeout", _READERS_MILLISECONDS):
                busy, _, _ = pragma(conn, "wal_checkpoint(TRUNCATE)")
        self._blocked_at = copied if busy else None
        conn.exec_driver_sql("BEGIN IMMEDIATE")
        return not busy

    def _mark_wal(self, conn: Connection) -> None:
        """Commits a change, so that the WAL has a header that shows if SQLite restarts the WAL."""
        if current := self._pass:
            pragma(conn, f"wal_autocheckpoint = {_MAX_WAL_PAGES}")
            state.add(conn, _CHECKPOINTS, 1)
            conn.exec_driver_sql("COMMIT")
            current.wal_header = self._gaps.wal_header()

    def _start_over_if_behind(self) -> None:
        """Abandons the pass if pages went through the WAL unseen, or the WAL is too large."""
        if self._pass and (
            self._gaps.wal_header() != self._pass.wal_header
            or self._gaps.wal_pages() > _MAX_WAL_PAGES
        ):
            self.abandon()
