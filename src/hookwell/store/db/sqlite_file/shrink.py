"""Shrinks the SQLite file by returning its free pages to the disk."""

import shutil
import time
from pathlib import Path

import structlog
from sqlalchemy import Connection, exc

from hookwell.domain.times import system_clock
from hookwell.store.db import state
from hookwell.store.db.pools import reason_of
from hookwell.store.db.sql import pragma, temporary_pragma
from hookwell.store.db.sqlite_file import deletions

_INCREMENTAL = 2
# A smaller share of free pages is soon reused, because publishing adds as retention removes.
_FREE_SHARE = 0.25
_FEWEST_FREE_PAGES = 256
_STEP_SECONDS = 0.02
_REWRITING = "rewriting the file"

log = structlog.get_logger()


def is_worthwhile(conn: Connection) -> bool:
    (free,), (pages,) = pragma(conn, "freelist_count"), pragma(conn, "page_count")
    return bool(free >= max(_FEWEST_FREE_PAGES, _FREE_SHARE * pages)) and _is_enabled(conn)


def step(conn: Connection) -> bool:
    """Releases some free pages, and returns whether there were any.

    The file gets shorter at the next checkpoint.
    """
    (free,), until = pragma(conn, "freelist_count"), time.monotonic() + _STEP_SECONDS
    # The step is limited by time, because each page takes longer when many pages are free.
    # Python's driver moves only one page per call.
    for _ in range(free):
        pragma(conn, "incremental_vacuum(1)")
        if time.monotonic() > until:
            break
    return bool(free) and _is_enabled(conn)


def enable(conn: Connection, folder: Path) -> None:
    """Rewrites a file that was created without `auto_vacuum`, so that it can shrink.

    If the rewrite fails, the file keeps working but cannot shrink.
    """
    if _is_enabled(conn):
        return
    (pages,), (free,) = pragma(conn, "page_count"), pragma(conn, "freelist_count")
    size = (pages - free) * pragma(conn, "page_size")[0]
    room = 2 * size + size // 10  # for a temporary copy, and the same again in the WAL
    interrupted = state.get(conn, _REWRITING)
    state.put(conn, _REWRITING, 0)
    # The release that created such a file did not count its erasures, so assume that there was one.
    deletions.note_erasure(conn, system_clock())
    # A health check's timeout may have ended the last try. That would happen at every start, so
    # this start skips the rewrite.
    if interrupted:
        failure: str | None = "the last try was interrupted"
    elif shutil.disk_usage(folder).free < room:
        failure = f"it needs {room:,} bytes free in {folder}"
    else:
        log.info("rewriting the database file once, so that it can shrink", bytes=size)
        failure = _rewrite(conn, folder)
    if failure:
        log.warning("the database file cannot shrink; the next start tries again", reason=failure)
    else:
        log.info("the database file was rewritten")


def _is_enabled(conn: Connection) -> bool:
    return pragma(conn, "auto_vacuum") == (_INCREMENTAL,)


def _rewrite(conn: Connection, folder: Path) -> str | None:
    """Returns None on success, and otherwise the reason."""
    state.put(conn, _REWRITING, 1)
    conn.exec_driver_sql("COMMIT")
    try:
        # The system's temporary folder may be in memory, so the copy goes into the data folder.
        # SQLite unlinks the copy when it opens it, so a crash leaves nothing behind.
        with (
            temporary_pragma(conn, "temp_store", "FILE"),
            temporary_pragma(conn, "temp_store_directory", str(folder.absolute())),
        ):
            pragma(conn, f"auto_vacuum = {_INCREMENTAL}")
            conn.exec_driver_sql("VACUUM")
    except exc.OperationalError as error:
        return reason_of(error)
    finally:
        pragma(conn, "wal_checkpoint(TRUNCATE)")
        state.put(conn, _REWRITING, 0)
    return None
