"""Connections to a SQLite file."""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from hookwell.domain.errors import CannotStart
from hookwell.store.database import READERS, Database

_OLDEST_VERSION = (3, 35)  # the first with RETURNING
_BUSY_SECONDS = 3
_WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # a plain sync on macOS leaves the data in the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "cache_size = -65536",  # KiB
    "wal_autocheckpoint = 4096",  # pages
    "journal_size_limit = 67108864",
)


def open_sqlite(file: Path) -> Database:
    if sqlite3.sqlite_version_info < _OLDEST_VERSION:
        raise CannotStart(f"Hookwell needs SQLite 3.35 or newer; this is {sqlite3.sqlite_version}.")
    # One connection does all writing and checkpointing; the others cannot.
    return Database(
        reader=_engine(file, "ro", (), "BEGIN", READERS),
        writer=_engine(file, "rw", _WRITER_PRAGMAS, "BEGIN IMMEDIATE", 1),
        writers=1,
    )


def _engine(file: Path, mode: str, pragmas: tuple[str, ...], begin: str, size: int) -> Engine:
    uri = f"{file.absolute().as_uri()}?mode={mode}"

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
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

    @event.listens_for(engine, "begin")
    def _begin(conn: Connection) -> None:
        conn.exec_driver_sql(begin)

    return engine
