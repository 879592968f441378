"""Lets a test inspect or disturb the database that its servers use."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from hookwell.installation import DATABASE_FILE, ENCRYPTION_KEY_FILE
from hookwell.store.db.postgres import open_postgres
from hookwell.store.db.sqlite import open_sqlite
from hookwell.store.migrate import upgrade
from hookwell.store.schema import metadata

ENCRYPTION_KEY = "an-encryption-key-for-tests-only!"


def raw_copies(folder, text):
    """Returns how often the text occurs in the raw bytes of the folder's files."""
    return sum(file.read_bytes().count(text.encode()) for file in folder.iterdir())


class Inspector:
    def count(self, table, where="1 = 1"):
        return self.sql(f"SELECT count(*) FROM {table} WHERE {where}")[0][0]

    def counts(self):
        """Returns the number of rows in each table that is not empty."""
        tables = set(metadata.tables) - {
            "audit",
            "compatibility",
            "counters",
            "encryption_keys",
            "nodes",
            "state",
            "traffic",
        }
        return {table: count for table in tables if (count := self.count(table))}

    def dump(self, but=None):
        tables = metadata.tables.keys() - {but}
        return repr([self.sql(f"SELECT * FROM {table}") for table in sorted(tables)])

    def multiply_the_log(self, copies):
        """Adds copies of the log's only delivery, each with its own event and attempt."""
        numbers = (
            "WITH RECURSIVE numbers(n) AS "
            f"(SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n <= {copies})"
        )
        changes = {
            "events": {"id": "'copy-' || n"},
            "deliveries": {"id": self.uuid_from_n, "event_pk": "n"},
            "attempts": {"delivery_pk": "n"},
        }
        for table, changed in changes.items():
            names = [column.name for column in metadata.tables[table].c if column.name != "pk"]
            values = ", ".join(changed.get(name, name) for name in names)
            self.sql(
                f"{numbers} INSERT INTO {table} ({', '.join(names)}) "
                f"SELECT {values} FROM numbers, {table}"
            )


class Sqlite(Inspector):
    uuid_from_n = "printf('00000000-0000-0000-0000-%012d', n)"
    bytes_type = "BLOB"

    def __init__(self, folder, copy_of=None):
        self.settings = {"data_dir": folder}
        self.file = folder / DATABASE_FILE
        if copy_of:
            shutil.copytree(copy_of.file.parent, folder)

    def migrate(self):
        self.file.touch(mode=0o600)
        self.file.with_name(ENCRYPTION_KEY_FILE).write_text(ENCRYPTION_KEY)
        with closing(open_sqlite(self.file)) as database:
            database.run_at_start(upgrade)
        return self

    def sql(self, statement):
        with closing(sqlite3.connect(self.file, timeout=30)) as connection, connection:
            return connection.execute(statement).fetchall()

    def size(self):
        return self.sql("PRAGMA page_count")[0][0]

    def plant_copy(self, table, text):
        """Writes the text into a page's unused space, as SQLite does when it moves a row."""
        [(page,)] = self.sql(f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
        with self.file.open("r+b") as file:
            file.seek((page - 1) * 4096 + 1000)
            file.write(text.encode())

    @contextmanager
    def refusing(self, table, condition):
        """Makes inserts of matching rows fail inside the block."""
        self.sql(
            f"CREATE TRIGGER refuse BEFORE INSERT ON {table} WHEN {condition}"
            " BEGIN SELECT RAISE(ABORT, 'planted'); END"
        )
        yield
        self.sql("DROP TRIGGER refuse")

    @contextmanager
    def blocked(self):
        """Makes writes hang inside the block."""
        with closing(sqlite3.connect(self.file, timeout=30)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


class Postgres(Inspector):
    uuid_from_n = "CAST(lpad(CAST(n AS text), 32, '0') AS uuid)"
    bytes_type = "bytea"

    def __init__(self, server, folder, copy_of=None):
        self.server = server
        self.name = server.create_database(f"TEMPLATE {copy_of.name}" if copy_of else "")
        self.url = server.url(self.name)
        self.settings = {
            "data_dir": folder,
            "database_url": self.url,
            "encryption_key": ENCRYPTION_KEY,
        }

    def migrate(self):
        with closing(open_postgres(self.url)) as database:
            database.run_at_start(upgrade)
        return self

    def sql(self, statement):
        return self.server.sql(statement, self.name)

    @contextmanager
    def refusing(self, table, condition):
        self.sql(
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE EXCEPTION ''planted''; END';"
            f"CREATE TRIGGER refuse BEFORE INSERT ON {table} FOR EACH ROW WHEN ({condition})"
            " EXECUTE FUNCTION refuse()"
        )
        yield
        self.sql("DROP FUNCTION refuse CASCADE")

    @contextmanager
    def blocked(self):
        with psycopg.connect(self.url) as connection:
            connection.execute("LOCK TABLE accounts, webhooks, lanes IN EXCLUSIVE MODE")
            yield

    def statistics_that_show(self, *texts):
        """Returns the tables and columns whose planner statistics contain the text."""
        found = " OR ".join(
            f"strpos(concat(most_common_vals, histogram_bounds), '{one}') > 0"
            for text in texts
            for one in (text, text.encode().hex())
        )
        return self.sql(f"SELECT tablename, attname FROM pg_stats WHERE {found} ORDER BY 1, 2")

    def drop(self):
        self.server.sql(f"DROP DATABASE {self.name} WITH (FORCE)")
