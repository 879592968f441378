"""Opens connections to a SQLite file.

The file is in WAL mode with `synchronous=FULL`, so every commit is on disk. One connection does all
writing and checkpointing, and the others are read-only.

`secure_delete` overwrites deleted rows, but misses the copies that rebalancing leaves in the unused
parts of pages. `VACUUM` would remove those, but it blocks all writes while it runs. So
`sqlite_file/` overwrites them instead.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine

from hookwell.domain.errors import CannotStart
from hookwell.store.db.database import READERS, Database
from hookwell.store.db.pools import Pool
from hookwell.store.db.sqlite_file.overwrite import CHECKPOINT_PAGES, Overwriter

_OLDEST_VERSION = (3, 35)  # the first with RETURNING
_BUSY_SECONDS = 3
_WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # a plain sync on macOS leaves the data in the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "cache_size = -12288",  # KiB
    f"wal_autocheckpoint = {CHECKPOINT_PAGES}",
    "journal_size_limit = 67108864",
)


def open_sqlite(file: Path) -> Database:
    if sqlite3.sqlite_version_info < _OLDEST_VERSION:
        raise CannotStart(f"Hookwell needs SQLite 3.35 or newer; this is {sqlite3.sqlite_version}.")
    # auto_vacuum can be set only on an empty file. `shrink.enable` converts existing files.
    first = () if file.stat().st_size else ("auto_vacuum = INCREMENTAL",)
    return Database(
        readers=_pool(file, "ro", (), "BEGIN", READERS),
        writers=_pool(file, "rw", first + _WRITER_PRAGMAS, "BEGIN IMMEDIATE", 1),
        overwriter=Overwriter(file),
    )


def open_outbox(file: Path) -> tuple[Pool, Pool]:
    """Returns the read and write pools of the application's database, in its own journal mode."""
    readers = _pool(file, "rw", ("query_only = ON",), "BEGIN", 2, "outbox")
    return readers, _pool(file, "rw", ("secure_delete = ON",), "BEGIN IMMEDIATE", 1, "outbox")


def back_up(file: Path, copy: Path) -> None:
    """Writes a consistent copy of the database. A server may continue to write meanwhile."""
    try:
        with closing(sqlite3.connect(_uri(file, "ro"), uri=True)) as source:
            # This copies rows. A copy of whole pages would include data that was deleted.
            source.execute("VACUUM INTO ?", [str(copy.absolute())])
        with copy.open("rb") as written:
            os.fsync(written.fileno())
    except (sqlite3.Error, OSError) as error:
        raise CannotStart(f"The backup failed: {error}.") from None


def _uri(file: Path, mode: str) -> str:
    return f"{file.absolute().as_uri()}?mode={mode}"


def _pool(
    file: Path, mode: str, pragmas: tuple[str, ...], begin: str, size: int, name: str = "database"
) -> Pool:
    uri = _uri(file, mode)

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # Searches use lower(), and SQLite's own handles only ASCII.
        connection.create_function(
            "lower", 1, lambda text: text and text.lower(), deterministic=True
        )
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}").fetchall()
        return connection

    engine = create_engine(
        "sqlite://",
        creator=connect,
        poolclass=QueuePool,
        pool_size=size,
        max_overflow=0,
        hide_parameters=True,
    )

    def begin_transaction(conn: Connection, long_running: bool) -> None:
        conn.connection.cursor().execute(begin)

    return Pool(engine, size, begin_transaction, sqlite3.Connection.interrupt, name=name)
