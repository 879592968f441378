"""The simulated world: virtual time, one database, and what users do to it."""

import heapq
import itertools
import random
import sqlite3
import uuid
from collections import defaultdict
from contextlib import closing
from typing import NamedTuple

from sqlalchemy import StaticPool, create_engine, event

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.event.events import Event
from hookwell.domain.times import DAY, SECOND
from hookwell.scheduler.core import SchedulerLimits
from hookwell.store.admin import accounts, webhooks
from hookwell.store.publish import events
from hookwell.store.queue import lanes
from hookwell.store.schema import metadata
from tests.simulation.node import Node

EPOCH = 1_800_000_000_000


class Accepted(NamedTuple):
    id: str
    account: str
    key: str | None
    at: float
    wall: int
    type: str


class World:
    """Times are seconds since the simulation began."""

    def __init__(self, seed=1, nodes=1, slots=1152, timeout=10, lanes=8192, schedule=(60, 300)):
        self.random = random.Random(seed)
        self.time = 0.0
        self.clock_error = 0
        self.timeout = timeout
        self.limits = SchedulerLimits(slots, timeout * SECOND, lanes)
        waits = tuple(wait * SECOND for wait in schedule)
        self.policy = Policy(waits, 20, True, "inactive", retention=30 * DAY, audit_retention=DAY)
        self.network_works = self.database_works = self.signals_arrive = True
        self.endpoints = {}  # by webhook pk
        self.accepted = {}  # by event id
        self.requests = []
        self.failed_connections = self.claims_handed_off = self.requests_after_long_waits = 0
        self.changes = defaultdict(list)  # times and revisions, by webhook pk
        self.servers = 1  # How many database servers have been the primary.
        self.clock_steps, self.failovers, self.triggers = [], [], []  # The faults fill these in.
        self.serial = itertools.count(1)
        self._agenda = []
        self._file = sqlite3.connect(":memory:", isolation_level=None)
        self._engine = create_engine("sqlite://", creator=lambda: self._file, poolclass=StaticPool)
        event.listen(self._engine, "begin", lambda conn: conn.exec_driver_sql("BEGIN"))
        self._conn = self._engine.connect()
        self.transact(metadata.create_all)
        self.nodes = [Node(self) for _ in range(nodes)]

    def close(self):
        self._conn.close()
        self._engine.dispose()

    # Time

    @property
    def now(self):
        return ClockReading(EPOCH + int(self.time * SECOND) + self.clock_error, self.time)

    def after(self, seconds, action, *args):
        heapq.heappush(self._agenda, (self.time + seconds, next(self.serial), action, args))

    def run(self, seconds):
        end = self.time + seconds
        while self._agenda and self._agenda[0][0] <= end:
            self.time, _, action, args = heapq.heappop(self._agenda)
            action(*args)
        self.time = end

    # The database

    def transact(self, work, *args):
        with self._conn.begin():
            return work(self._conn, *args)

    def sql(self, statement, *values):
        return self._file.execute(statement, values).fetchall()

    def snapshot(self):
        """Returns a function that restores the database to its current state."""
        copy = sqlite3.connect(":memory:")
        self._file.backup(copy)

        def restore():
            with closing(copy):
                copy.backup(self._file)

        return restore

    # What users do

    def add_webhook(self, account, endpoint, **options):
        def create(conn):
            account_pk = accounts.lock_or_create(conn, account, self.now.wall)
            webhook_id = str(uuid.UUID(int=self.random.getrandbits(128)))
            fixed = {"events": ["*"], "header_names": [], "credentials": ""}
            options.setdefault("url", f"https://{account}.test/")
            new = webhooks.NewRow(account_pk, webhook_id, fixed | options)
            webhooks.create(conn, [new], self.now.wall)
            return webhooks.find(conn, webhook_id)

        endpoint.webhook = self.transact(create)
        self.endpoints[endpoint.webhook.pk] = endpoint
        return endpoint

    def publish(self, account, count=1, key=None, size=1, kind="a", *, handoff=None):
        """Commits at once. Returns the claims that it made for the handoff."""
        if not self.database_works:
            return []
        wall, data = self.now.wall, b"1" * size
        batch = [
            Accepted(f"e{next(self.serial)}", account, key, self.time, wall, kind)
            for _ in range(count)
        ]
        request = [Event(account, one.id, kind, data, wall, wall, False, key) for one in batch]
        (published,), woken, claims = self.transact(events.publish, [request], handoff)
        assert not published.unexpanded, "nothing here makes the deliveries of a large fan-out"
        self.accepted |= {one.id: one for one in batch}
        self.signal(sorted(woken))
        return claims

    def publish_on_a_node(self, *what, slow=False):
        if nodes := [node for node in self.nodes if node.alive and node.frozen_until <= self.time]:
            self.random.choice(nodes).publish(what, longest_step=1.5 if slow else 0.01)
        else:
            self.publish(*what)

    def publish_steadily(self, account, per_second, seconds):
        for number in range(round(per_second * seconds)):
            self.after(number / per_second, self.publish_on_a_node, account)

    def change(self, webhook_pk, how, *args, **values):
        """Changes a webhook on a random node. `how` is a function of `store.admin.webhooks`."""

        def save(conn):
            how(conn, webhook_pk, *args, **values)
            lanes.wake(conn, [webhook_pk], self.now.wall)
            return webhooks.load(conn, [webhook_pk])[webhook_pk].revision

        if self.database_works:
            self.changes[webhook_pk].append((self.time, self.transact(save)))
            self.random.choice(self.nodes).tell("changed", [webhook_pk])
            self.signal([webhook_pk])

    def signal(self, webhook_pks):
        if self.signals_arrive and webhook_pks:
            for node in self.nodes:
                self.after(self.random.uniform(0, 0.01), node.tell, "woken", webhook_pks)

    # Results

    def waits(self, account):
        """Returns each event's time from publish to first arrival, or None if it never came."""
        arrivals = {}
        for request in self.requests:
            arrivals.setdefault(request.claim.event_id, request.at)
        return [
            arrivals[one.id] - one.at if one.id in arrivals else None
            for one in self.accepted.values()
            if one.account == account
        ]
