"""Rids the SQLite file of all copies of what was deleted, in short steps between other writes.

A scrub reads the file once, without a lock, for pages with something in their gap (see `gaps`).
Each step then takes the writer, empties the WAL into the file, and zeroes some of those gaps.

Meanwhile SQLite moves pages, gaps and all, also to places that were read already. Every page that
it writes passes through the WAL, so the WAL is searched too before it is emptied. If it was emptied
unsearched, or the process ends, the scrub starts over. It is complete when the file has been read
and a step leaves no page to do.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from sqlalchemy import Connection

from hookwell.store.db import state
from hookwell.store.db.sql import pragma, set_for_now
from hookwell.store.db.sqlite_file import deletions
from hookwell.store.db.sqlite_file.gaps import Gaps

CHECKPOINT_PAGES = 4096

_PAGES_READ_PER_STEP = 4096
_PAGES_ZEROED_PER_STEP = 256
# During a scrub its steps make the checkpoints. SQLite makes one only past this many pages.
_MOST_WAL_PAGES = 8 * CHECKPOINT_PAGES
_READERS_MILLISECONDS = 200
_CHECKPOINTS = "checkpoints in scrubs"


class StepResult(Enum):
    MORE = auto()
    BLOCKED = auto()  # by a long reader, such as a backup
    DONE = auto()


@dataclass
class _Pass:
    noted: deletions.Noted
    began_at: int
    unread: range
    suspects: set[int] = field(default_factory=set)
    added_by_wal: int = 0  # to the suspects, since the last step
    wal_header: bytes = b""


class Overwriter:
    """Methods that take a connection need the writer's, and commit its transaction."""

    def __init__(self, file: Path) -> None:
        self._gaps = Gaps(file)
        self._scrub: _Pass | None = None
        self._blocked_at: int | None = None  # how much of the WAL a reader let be copied

    def close(self) -> None:
        self._gaps.close()

    def can_overwrite(self) -> bool:
        return self._gaps.can_be_zeroed()

    def obstacle(self) -> str:
        """Why a scrub has not finished, and what the operator can do."""
        if not self.can_overwrite():
            return (
                "The database file is too large to scrub before it has been rewritten. "
                "Restart Hookwell with free disk space of over twice its size."
            )
        if self._blocked_at is not None:
            return (
                "Another program, such as Litestream or a backup, keeps a read transaction open "
                "on the database file. Stop it until this message has gone."
            )
        return "Hookwell is still scrubbing the database file. If this lasts, check its log."

    def abandon(self) -> None:
        """Drops the current scrub, so that the next step begins one that covers all deletions."""
        self._scrub = None

    def read_on(self) -> None:
        """Looks for the next step's work. It waits for the disk, so it runs without the writer."""
        scrub = self._scrub
        if scrub and len(scrub.suspects) < _PAGES_ZEROED_PER_STEP:
            scrub.suspects |= self._gaps.suspects_in_file(scrub.unread[:_PAGES_READ_PER_STEP])
            scrub.unread = scrub.unread[_PAGES_READ_PER_STEP:]

    def step(self, conn: Connection, now: int) -> StepResult:
        if not self._checkpoint(conn):
            self._mark_wal(conn)
            return StepResult.BLOCKED
        if self._scrub is None:
            self._scrub = _Pass(deletions.noted(conn), now, self._gaps.pages())
        scrub = self._scrub
        # A step also does as many pages as the WAL has added, so the scrub ends under any load.
        chosen = sorted(scrub.suspects)[: _PAGES_ZEROED_PER_STEP + scrub.added_by_wal]
        if self._gaps.zero(chosen):
            # The writer would otherwise put the old bytes back, from its cache.
            pragma(conn, "shrink_memory")
            scrub.suspects.difference_update(chosen)
            scrub.added_by_wal = 0
            if not scrub.unread and not scrub.suspects:
                self._gaps.sync()
                deletions.clear(conn, scrub.noted, scrub.began_at)
                pragma(conn, f"wal_autocheckpoint = {CHECKPOINT_PAGES}")
                self._scrub = None
                return StepResult.DONE
        self._mark_wal(conn)
        return StepResult.MORE

    def empty_the_wal(self, conn: Connection) -> bool:
        """Removes the old pages that the WAL keeps. Returns False if a reader still needs them."""
        emptied = self._checkpoint(conn)
        self._mark_wal(conn)
        return emptied

    def _checkpoint(self, conn: Connection) -> bool:
        """Returns whether it emptied the WAL. Afterwards the write lock is held again."""
        conn.exec_driver_sql("COMMIT")
        self._start_over_if_behind()
        _, written, copied = pragma(conn, "wal_checkpoint(PASSIVE)")
        # Waiting holds up publishing, so the same reader is waited for only once.
        busy = copied == self._blocked_at and copied < written
        if not busy:
            if scrub := self._scrub:
                added = self._gaps.suspects_in_wal() - scrub.suspects
                scrub.suspects |= added
                scrub.added_by_wal += len(added)
            with set_for_now(conn, "busy_timeout", _READERS_MILLISECONDS):
                busy, _, _ = pragma(conn, "wal_checkpoint(TRUNCATE)")
        self._blocked_at = copied if busy else None
        conn.exec_driver_sql("BEGIN IMMEDIATE")
        return not busy

    def _mark_wal(self, conn: Connection) -> None:
        """Commits a change, so that the WAL has a header by which a restart of it is noticed."""
        if scrub := self._scrub:
            pragma(conn, f"wal_autocheckpoint = {_MOST_WAL_PAGES}")
            state.add(conn, _CHECKPOINTS, 1)
            conn.exec_driver_sql("COMMIT")
            scrub.wal_header = self._gaps.wal_header()

    def _start_over_if_behind(self) -> None:
        """Abandons the scrub if pages passed through the WAL unseen, or are too many to search."""
        if self._scrub and (
            self._gaps.wal_header() != self._scrub.wal_header
            or self._gaps.wal_pages() > _MOST_WAL_PAGES
        ):
            self.abandon()
