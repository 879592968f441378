"""The frozen releases in this folder, and loading one into a test's database."""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from tests.support.databases import Sqlite

HERE = Path(__file__).parent
RELEASES = sorted(file.parent.name for file in HERE.glob("*/release.json"))


def migration_digests(checkout):
    files = sorted((checkout / "src/hookwell/store/migrations/versions").glob("*.py"))
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def load(version, database, origin):
    """Returns the record that `scenario.py` made. All webhooks are moved to `origin`."""
    kind = "sqlite" if isinstance(database, Sqlite) else "postgresql"
    record, dump = (
        (HERE / version / f"{kind}.{suffix}").read_text(encoding="utf-8")
        for suffix in ("json", "sql")
    )
    old_origin = json.loads(record)["origin"]
    record = SimpleNamespace(**json.loads(record.replace(old_origin, origin)))
    dump = dump.replace(old_origin, origin)
    if isinstance(database, Sqlite):
        database.file.parent.mkdir()
        for name, key in record.key_files.items():
            database.file.with_name(name).write_text(key)
        with closing(sqlite3.connect(database.file)) as connection:
            connection.executescript(dump)
    else:
        database.sql(dump)
        # Leases go by the database's clock, which the test does not set.
        database.sql("UPDATE nodes SET expires_at = 0")
    return record


def columns_of(database):
    """By table, as the database has them. The positions of sequences count as a table."""
    if isinstance(database, Sqlite):
        pairs = database.sql(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table'"
        )
    else:
        pairs = database.sql(
            "SELECT table_name, column_name FROM information_schema.columns "
            "WHERE table_schema = 'public'"
        )
        pairs += [("pg_sequences", "sequencename"), ("pg_sequences", "last_value")]
    columns = {}
    for table, column in pairs:
        columns.setdefault(table, []).append(column)
    return columns


def rows_of(database, columns, conditions=None):
    def rows(table):
        names = ", ".join(f'"{name}"' for name in columns[table])
        where = (conditions or {}).get(table, "1 = 1")
        return sorted(map(repr, database.sql(f"SELECT {names} FROM {table} WHERE {where}")))

    return {table: rows(table) for table in columns}
