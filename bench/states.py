"""Builds large databases for `Lab.kept`. No server is left running on them."""

import os
from contextlib import contextmanager
from typing import NamedTuple

from bench.processes import wait_until
from bench.publisher import Load
from bench.stores import Store
from bench.workload import WEBHOOKS, accounts

HANGING_ACCOUNTS = [f"hanging-{n}" for n in range(10)]
LARGE_DATA = os.urandom(512 * 1024).hex()[len('""') :]


class Backlog(NamedTuple):
    store: Store
    megabytes: float  # the peak of the server that it was published to


@contextmanager
def many_webhooks(lab, count, path, own_hosts=False, **fields):
    """Builds a database in which each webhook has its own account."""
    url = {"url": lab.receiver.url_of("account-0", path)} if own_hosts else {}
    with lab.store() as store:
        with lab.serve(store, measured=False) as node:
            node.add_webhooks(accounts(1), path, **url, **fields)
            node.stop()
        store.multiply_the_webhook(count)
        yield store


@contextmanager
def long_log(lab, deliveries):
    with lab.store() as store:
        with lab.serve(store, measured=False) as node:
            node.add_webhooks(accounts(), "fast")
            node.rate(accounts(), WEBHOOKS, batch=WEBHOOKS)
            node.stop()
        store.multiply_the_deliveries(deliveries)
        yield store


@contextmanager
def undelivered(lab, deliveries, owners):
    """Spreads undelivered events evenly over accounts that each have one working webhook."""
    with many_webhooks(lab, owners, "fast") as store:
        store.add_undelivered(deliveries)
        os.sync()
        yield store


def events_for(lab, deliveries):
    """Returns how many small events make a backlog of this size."""
    return lab.scaled(deliveries) // lab.scaled(100)


@contextmanager
def backlog(lab, events, large):
    """Builds a backlog for hanging webhooks, with 100 webhooks per account and one healthy account.

    With large events there are 100 webhooks in all, and each event goes to only one of them, so
    that no two deliveries share their data.
    """
    owners = [f"hanging-{n}" for n in range(100)] if large else HANGING_ACCOUNTS
    owners, each = owners[:events], 1 if large else lab.scaled(100)
    shape = {"batch": None, "payloads": [LARGE_DATA]} if large else {"batch": 10}
    # There are so few large events that all would soon be waiting for a retry, with none due.
    pace = {"retry_schedule": ["1s"] * 50} if large else {}
    with lab.store() as store:
        with lab.serve(store, measured=False) as node:
            node.add_webhooks(["healthy"], "timed")
            hanging = len(node.add_webhooks(owners, "hang", each, **pace))
            Load(node, owners, **shape).publish(events)
            if not large:
                wait_until(
                    lambda: store.count("webhooks", "failing_since IS NOT NULL") == hanging,
                    "every hanging webhook to time out",
                    120,
                )
            megabytes = node.peak_megabytes()
            node.stop()
        yield Backlog(store, megabytes)


@contextmanager
def struggling(lab, store):
    """Starts a server on a backlog, and waits until its first attempts have timed out."""
    before = store.failed_attempts()
    with lab.serve(store) as node:
        wait_until(lambda: store.failed_attempts() > before, "a timeout", 120)
        yield node
