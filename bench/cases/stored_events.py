"""Measures the ways in which an application adds, reads and erases events besides publishing."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle, islice, product

import psycopg

import hookwell.outbox
from bench import stores
from bench.figures import Runs
from bench.processes import Failed
from bench.workload import DATA, EVENT_TYPE, accounts, event
from hookwell import Client
from hookwell.outbox_store.table import schema_sql
from tests.support.api import ADMIN_KEY

ACCOUNT, TAG = "account-0", "user:42"


def outbox(lab):
    """Commits all the rows at once, and times their deliveries from that commit."""
    runs, count = Runs(), lab.scaled(20_000)
    for _, owners in product(lab.runs, (accounts(), accounts(1_000))):
        with lab.store() as application, lab.store() as store:
            url, connection = _with_an_outbox(application)
            with (
                closing(connection),
                lab.serve(store, environment={"HOOKWELL_OUTBOX_URL": url}) as node,
            ):
                node.add_webhooks(owners, "fast")
                lab.receiver.forget()
                for account in islice(cycle(owners), count):
                    hookwell.outbox.add(connection, account, EVENT_TYPE, DATA)
                connection.commit()
                began = time.monotonic()
                lab.receiver.expect(count)
                runs.add(f"{len(owners):,} accounts", "/s", count / (time.monotonic() - began))
    return runs.report()


def read_and_erase(lab):
    runs, tagged = Runs(), event(ACCOUNT, tags=[TAG])
    for _, count in product(lab.runs, (100, lab.scaled(50_000))):
        with lab.fresh() as node, Client(f"http://127.0.0.1:{node.port}", ADMIN_KEY) as client:
            node.add_webhooks([ACCOUNT], "fast")
            lab.receiver.forget()
            for done in range(0, count, 1000):
                client.publish_batch([tagged] * min(1000, count - done))
            lab.receiver.expect(count)
            with runs.timing(f"Reading {count:,} from the feed"):
                read = sum(1 for _ in islice(client.follow_feed(ACCOUNT), count))
            with runs.timing(f"Listing {count:,}"):
                listed = sum(1 for _ in client.list_events(ACCOUNT))
            with runs.timing(f"Erasing {count:,} by tag"):
                erased = client.erase(ACCOUNT, tag=TAG)
            if {read, listed, erased} != {count}:
                raise Failed(f"of {count}, {read} were read, {listed} listed and {erased} erased")
    return runs.report()


def _with_an_outbox(database):
    """Creates the outbox table, and returns the database's URL and a connection to it."""
    if isinstance(database, stores.Postgres):
        database.sql(schema_sql("postgresql"))
        return database.url, psycopg.connect(database.url)
    connection = sqlite3.connect(database.file)
    connection.executescript(f"PRAGMA journal_mode = WAL; {schema_sql('sqlite')}")
    return f"sqlite:///{database.file}", connection
