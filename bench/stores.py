"""Creates temporary databases, and fills them quickly by copying rows."""

import sqlite3
import time
from contextlib import closing, contextmanager, nullcontext

from bench.processes import cpu_seconds, family
from hookwell.domain.delivery.tiers import tier_for
from hookwell.domain.times import DAY, HOUR
from tests.support import databases

DATABASES = {"SQLite": "sqlite", "PostgreSQL": "postgresql"}


class Store:
    def webhooks(self):
        """Returns the webhooks' ids by account."""
        found = {}
        for account, webhook in self.sql(
            "SELECT a.id, w.id FROM webhooks w JOIN accounts a ON a.pk = w.account_pk"
        ):
            found.setdefault(account, []).append(webhook)
        return found

    def failed_attempts(self):
        return self.count("attempts", "error IS NOT NULL")

    def multiply_the_webhook(self, total):
        """Copies one account and its webhook until there are `total` of each."""
        changes = {
            "accounts": {"id": "'account-' || n"},
            "webhooks": {
                "id": self.random_uuid,
                "url": "replace(url, '//account-0.', '//account-' || n || '.')",
            },
            "lanes": {},
            "history": {},
        }
        self._multiply(changes, total - 1, {"account_pk", "webhook_pk"})

    def multiply_the_deliveries(self, total):
        """Copies deliveries. Their ids are random, like real ones, which is what makes inserts
        slow.
        """
        changes = {
            "events": {"id": self.random_uuid},
            "deliveries": {"id": self.random_uuid},
            "attempts": {},
        }
        self._multiply(changes, total // self.count("deliveries") - 1, {"event_pk", "delivery_pk"})

    def add_undelivered(self, total):
        """Fills an empty log. Half have failed and half wait for a retry, and half of each are
        invoices.
        """
        now, count = round(time.time() * 1000), self.count("webhooks")
        self.bulk(
            "WITH RECURSIVE numbers(n) AS "
            f"(SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {total // count}) "
            "INSERT INTO events (account_pk, id, type, occurred_at, accepted_at, recipients,"
            " newest_webhook_pk, size, data) "
            f"SELECT account_pk, {self.random_uuid},"
            " CASE WHEN n / 2 * 2 = n THEN 'invoice.paid' ELSE 'order.placed' END,"
            f" {now}, {now - HOUR} + n, 1, pk, 2, {self.empty_object} "
            "FROM numbers CROSS JOIN webhooks"
        )
        failed = f"(accepted_at - {now - HOUR}) / 4 * 4 + 1 >= accepted_at - {now - HOUR}"
        self.bulk(
            "INSERT INTO deliveries (id, webhook_pk, event_pk, event_type, generation, status,"
            " attempts, created_at, finished_at) "
            f"SELECT {self.random_uuid}, newest_webhook_pk, pk, type,"
            " (SELECT max(generation) FROM webhooks),"
            f" CASE WHEN {failed} THEN 'failed' ELSE 'pending' END, 1, accepted_at,"
            f" CASE WHEN {failed} THEN {now} END FROM events ORDER BY pk"
        )
        self.bulk(
            "INSERT INTO queue (delivery_pk, webhook_pk, generation, claim_token, tier, due_at) "
            f"SELECT pk, webhook_pk, generation, 0, {tier_for(1)}, {now + DAY} "
            "FROM deliveries WHERE status = 'pending'"
        )
        self.bulk(f"UPDATE lanes SET due_at = {now + DAY}")
        self.settle(["events", "deliveries"])

    def _multiply(self, changes, copies, references):
        """Copies all rows of these tables. Each copy's keys refer to the rows copied with it."""
        if copies < 1:
            return
        numbered = [table for table in changes if "pk" in self.columns(table)]
        stride = max(self.sql(f"SELECT max(pk) FROM {table}")[0][0] for table in numbered)
        shifted = {name: f"{name} + n * {stride}" for name in ("pk", *references)}
        for table, changed in changes.items():
            names = self.columns(table)
            values = [(shifted | changed).get(name, f'"{name}"') for name in names]
            with self.filling(table):
                self.bulk(
                    "WITH RECURSIVE numbers(n) AS "
                    f"(SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {copies}) "
                    f"INSERT INTO {table} ({', '.join(names)}) "
                    f"SELECT {', '.join(values)} FROM numbers CROSS JOIN {table}"
                )
        self.settle(numbered)


class Sqlite(Store, databases.Sqlite):
    random_uuid = "lower({})".format(
        " || '-' || ".join(f"hex(randomblob({size}))" for size in (4, 2, 2, 2, 6))
    )
    empty_object = "CAST('{}' AS BLOB)"

    def columns(self, table):
        return [name for (name,) in self.sql(f"SELECT name FROM pragma_table_info('{table}')")]

    def filling(self, table):
        return nullcontext()

    def bulk(self, statement):
        """Opens a connection for bulk writes. No server may be running."""
        with closing(sqlite3.connect(self.file, isolation_level=None)) as connection:
            for pragma in ("journal_mode = OFF", "cache_size = -1000000"):
                connection.execute(f"PRAGMA {pragma}")
            connection.execute(statement)
            connection.execute("PRAGMA journal_mode = WAL")

    def settle(self, tables):
        """Does nothing, because SQLite needs no maintenance after bulk writes."""

    def bytes(self):
        return self.size() * self.sql("PRAGMA page_size")[0][0]

    def cpu_seconds(self):
        """Returns the CPU time that the database has used outside Hookwell's process."""
        return 0


class Postgres(Store, databases.Postgres):
    random_uuid = "gen_random_uuid()"
    empty_object = "CAST('{}' AS bytea)"

    def columns(self, table):
        query = f"SELECT column_name FROM information_schema.columns WHERE table_name = '{table}'"
        return [name for (name,) in self.sql(query)]

    @contextmanager
    def filling(self, table):
        """Builds the table's indexes after the block, which is much faster than updating them.

        Their pages are left 70% full, as random inserts would leave them.
        """
        indexes = self.sql(
            "SELECT indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index"
            f" WHERE indrelid = '{table}'::regclass AND NOT indisprimary"
        )
        for name, _ in indexes:
            self.sql(f"DROP INDEX {name}")
        yield
        for name, definition in indexes:
            columns, where, condition = definition.partition(" WHERE ")
            self.sql(
                f"SET maintenance_work_mem = '1GB';"
                f"{columns} WITH (fillfactor = 70){where}{condition};"
                f"ALTER INDEX {name} RESET (fillfactor)"
            )

    def bulk(self, statement):
        self.sql(statement)

    def settle(self, tables):
        """Runs the maintenance that PostgreSQL would otherwise start during a measurement."""
        for table in tables:
            self.sql(
                f"SELECT setval(pg_get_serial_sequence('{table}', 'pk'), max(pk)) FROM {table}"
            )
        self.sql("VACUUM ANALYZE")
        self.sql("CHECKPOINT")

    def bytes(self):
        return self.sql("SELECT pg_database_size(current_database())")[0][0]

    def cpu_seconds(self):
        return cpu_seconds(family(self.server.process.pid))
