"""An application's own database, with an outbox in it."""

import sqlite3
from contextlib import closing

import psycopg

from hookwell.outbox_store.table import schema_sql
from tests.support.waiting import eventually


class Application:
    """An application whose database is on the given PostgreSQL server, or else in a SQLite file."""

    def __init__(self, folder, postgres=None, options=""):
        self.file, self.dialect = folder / "application.db", "postgresql" if postgres else "sqlite"
        self.name = postgres and postgres.create_database(options)
        self.url = postgres.url(self.name) if postgres else f"sqlite:///{self.file}"
        self.create_table()

    def create_table(self):
        with closing(self.connect()) as connection:
            run = connection.execute if self.name else connection.executescript
            run(schema_sql(self.dialect))
            connection.commit()

    def connect(self):
        return psycopg.connect(self.url) if self.name else sqlite3.connect(self.file, timeout=30)

    def sql(self, statement):
        with closing(self.connect()) as connection:
            cursor = connection.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            connection.commit()
            return rows

    def insert(self, *rows):
        """Commits the rows together, as a program in any language would."""
        with closing(self.connect()) as connection:
            for row in rows:
                self.add(connection, **row)
            connection.commit()

    def add(self, connection, **columns):
        row = {"account": "acme", "event": "invoice.paid", "data": "{}"} | columns
        marks = ", ".join(["%s" if self.name else "?"] * len(row))
        statement = f"INSERT INTO hookwell_outbox ({', '.join(row)}) VALUES ({marks})"
        connection.execute(statement, list(row.values()))

    def waiting(self):
        return self.sql("SELECT count(*) FROM hookwell_outbox WHERE rejected_at IS NULL")[0][0]

    def wait_until_relayed(self):
        eventually(lambda: not self.waiting())

    def dump(self):
        return repr(self.sql("SELECT * FROM hookwell_outbox"))
