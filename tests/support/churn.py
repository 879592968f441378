"""Makes seeded random changes to rows of all sizes.

Run as a program, it also overwrites the file's unused space between transactions.
"""

import random
import sys
from pathlib import Path

from hookwell.store.db.sqlite import open_sqlite
from hookwell.store.db.sqlite_file import deletions, shrink
from hookwell.store.db.sqlite_file.overwrite import StepResult
from hookwell.store.schema import state

TABLES = (
    "CREATE TABLE rows (pk INTEGER PRIMARY KEY, name TEXT, body BLOB)",
    "CREATE INDEX rows_by_name ON rows (name)",
    "CREATE TABLE keyed (name TEXT PRIMARY KEY, body BLOB) WITHOUT ROWID",
)
# At any offset, these bytes look like a page header followed by unused space.
LIKE_A_HEADER = b"\x0d\x00\x00\x00\x01\x0f\x00"


def mark(pk):
    return f"<row {pk}>"


class Churn:
    """Plans the changes. `rows` is what both tables should contain."""

    def __init__(self, seed):
        self.chance, self.rows, self.last_pk = random.Random(seed), {}, 0

    def create(self, conn):
        state.create(conn)
        for statement in TABLES:
            conn.exec_driver_sql(statement)

    def plan(self, added, changed, deleted):
        """Changes `rows`, and returns the statements that do the same."""
        chance, statements = self.chance, []
        for pk in chance.sample(sorted(self.rows), min(deleted, len(self.rows))):
            name, _ = self.rows.pop(pk)
            statements += [
                ("DELETE FROM rows WHERE pk = ?", (pk,)),
                ("DELETE FROM keyed WHERE name = ?", (name,)),
            ]
        for pk in chance.sample(sorted(self.rows), min(changed, len(self.rows))):
            name, body = self.rows[pk] = self.rows[pk][0], self._body(pk)
            statements += [
                ("UPDATE rows SET body = ? WHERE pk = ?", (body, pk)),
                ("UPDATE keyed SET body = ? WHERE name = ?", (body, name)),
            ]
        for _ in range(added):
            pk = self.last_pk = self.last_pk + 1
            name, body = self.rows[pk] = f"{chance.random()}{mark(pk)}", self._body(pk)
            statements += [
                ("INSERT INTO rows VALUES (?, ?, ?)", (pk, name, body)),
                ("INSERT INTO keyed VALUES (?, ?)", (name, body)),
            ]
        return statements

    def change(self, conn, added=0, changed=0, deleted=0):
        for statement in self.plan(added, changed, deleted):
            conn.connection.driver_connection.execute(*statement)
        if deleted:
            deletions.note_erasure(conn, 0)

    def check(self, sql):
        """`sql` runs a statement and returns its rows."""
        assert sql("PRAGMA integrity_check") == [("ok",)]
        assert {pk: (name, body) for pk, name, body in sql("SELECT * FROM rows")} == self.rows
        assert sorted(sql("SELECT * FROM keyed")) == sorted(self.rows.values())

    def _body(self, pk):
        repeats = self.chance.randrange(1, self.chance.choice([5, 20, 20, 60, 60, 60, 60, 900]))
        return (mark(pk).encode() + LIKE_A_HEADER) * repeats


def sizes(number):
    """Returns how much transaction `number` adds, changes and deletes. Growing and shrinking
    alternate.
    """
    return (60, 20, 10) if number % 40 < 25 else (5, 20, 80)


def main(file, seed):
    """Continues from the file's last transaction, and prints the number of each that commits."""
    database, churn = open_sqlite(Path(file)), Churn(seed)
    run = database.run_at_start
    done = run(lambda conn: conn.exec_driver_sql("PRAGMA user_version").scalar())

    def transaction(conn, number):
        churn.change(conn, *sizes(number))
        conn.exec_driver_sql(f"PRAGMA user_version = {number + 1}")

    for number in range(done):
        churn.plan(*sizes(number))
    for number in range(done, done + 2000):
        run(transaction, number)
        print(number + 1, flush=True)
        database.overwriter.read_ahead()
        if run(database.overwriter.step, 0) is StepResult.DONE:
            run(shrink.step)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
