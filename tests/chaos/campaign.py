"""Injects faults into a system under load, waits for it to finish, and collects the evidence."""

import random
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from tests.chaos.evidence import FILTERS, LIMITS, OUTAGE_SECONDS, Evidence, FilterEdit, LogEntry
from tests.chaos.load import ACCOUNTS, SECRET, Follower, Publishers, start_receiver
from tests.chaos.operators import Operator
from tests.chaos.systems import LEASE_SECONDS, TIMEOUT_SECONDS, Cluster, Single
from tests.support.api import ADMIN_KEY, Api
from tests.support.mail import Mailbox
from tests.support.name_server import NameServer
from tests.support.network import TEST_CA, Background
from tests.support.waiting import eventually

SYSTEMS = {"postgresql": Cluster, "sqlite": Single}
SLOW_NAME = "slow.hooks.test"
LOOKUP_SECONDS = TIMEOUT_SECONDS / 2
SECONDS_PER_FAULT = 3.5  # An estimate, used to spread the load over the whole campaign.


@dataclass
class Plan:
    database: str
    faults: int
    events: int
    seed: int = 1
    planted_bug: str | None = None
    only: str | None = None
    only_holding: str | None = None
    drain_seconds: int = 300

    def draw(self, chance):
        """Returns the faults to inject: each kind once, and then random ones by weight."""
        weights = {self.only: 1} if self.only else SYSTEMS[self.database].FAULTS
        more = chance.choices(list(weights), list(weights.values()), k=self.faults)
        return [*weights, *more][: self.faults]


class Campaign:
    def __init__(self, plan, say=print):
        self.plan, self.say = plan, say
        self.evidence, self.faults = Evidence(), Counter()
        self.node_errors = Counter()

    def run(self):
        with ExitStack() as stack:
            self._set_up(stack)
            plan, system = self.plan, self.system
            urls = [node.url for node in system.nodes if node.role != "worker"]
            rate = plan.events / plan.faults / SECONDS_PER_FAULT * 1.5
            publishers = Publishers(urls, system.application, self.evidence, plan.seed, rate)
            stack.callback(publishers.stop)
            (ordered,) = [account for account, kinds in ACCOUNTS.items() if "ordered" in kinds]
            follower = Follower(urls, self.evidence, ordered)
            stack.callback(follower.stop)
            operator = Operator(urls, self.evidence, random.Random(plan.seed), plan.only_holding)
            stack.callback(operator.stop)
            for number, fault in enumerate(plan.draw(system.chance), start=1):
                publishers.allowed = min(plan.events, plan.events * (number + 1) // plan.faults)
                system.pause(0.3, 1.5)
                self.say(f"{number:>4} {fault:<28}{len(self.evidence.acknowledged):>9,} events")
                getattr(system, fault)()
                self.faults[fault] += 1
                system.wait_until_healthy()
                if number % 10 == 1:
                    self._cause_a_pause()
            eventually(lambda: len(self.evidence.acknowledged) == plan.events, timeout=900)
            operator.stop()
            self._wait_until_idle()
            publishers.stop()
            follower.finish()
            self._collect()
        return self.evidence

    def _set_up(self, stack):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hookwell-chaos-")))
        background = stack.enter_context(closing(Background()))
        self.mailbox, self.receiver = Mailbox(), start_receiver(background, self.evidence)
        stack.callback(self.mailbox.stop)
        names = NameServer(background)
        stack.callback(names.stop)
        names.records[SLOW_NAME] = ["127.0.0.1"]
        TEST_CA.cert_pem.write_to_path(folder / "authority.pem")
        settings = {
            "admin_key": ADMIN_KEY,
            "allow_networks": "127.0.0.1/32",
            "ca_file": folder / "authority.pem",
            "dns_servers": names.address,
            "timeout": f"{TIMEOUT_SECONDS}s",
            "retry_schedule": "500ms,1s,1s,1s",
            "log_level": "warning",
            **self.mailbox.settings(),
        }
        bug = self.plan.planted_bug
        module = ["tests.chaos.planted", bug] if bug else ["hookwell"]
        shared = (self.mailbox, random.Random(self.plan.seed), self._cause_a_pause)
        self.system = SYSTEMS[self.plan.database](folder, background, settings, module, *shared)
        stack.callback(self.system.close)
        self.system.wait_until_healthy()
        api = Api(self.system.nodes[0].url)
        api.put("/accounts/doomed", emails=["ops@example.com"])
        for account, kinds in ACCOUNTS.items():
            for kind in kinds:
                url = self.receiver.url(f"/{kind}", SLOW_NAME if kind == "lookup" else None)
                webhook = api.webhook(url, account, secret=SECRET, **self._options(kind))
                self.evidence.webhooks[webhook.id] = (account, kind)
        self.evidence.filter_edits.append(FilterEdit(0, 0, 0))
        names.delay = LOOKUP_SECONDS

    def _options(self, kind):
        # The wait for a token or lookup counts too.
        patient = {"timeout": f"{3 * TIMEOUT_SECONDS}s"}
        client = {"type": "oauth2", "client_id": "campaign", "client_secret": "its secret"}
        others = {
            "token": patient | {"auth": client | {"token_url": self.receiver.url("/issuer")}},
            "lookup": patient,
            # Its only retry must not be used up by an extra attempt.
            "down": {"retry_schedule": [f"{OUTAGE_SECONDS + 1}s"]},
            "filtered": {"filter": FILTERS[0]},
        }
        return (LIMITS | others).get(kind, {})

    def _cause_a_pause(self):
        api = Api(self.system.nodes[0].url)

        def post(path, body):
            reply = api.http.post(path, json=body)
            return reply.is_success and reply.json()["data"]["id"]

        body = {"url": self.receiver.url("/gone")}
        webhook_id = eventually(lambda: post("/accounts/doomed/webhooks", body), timeout=60)
        eventually(lambda: post(f"/webhooks/{webhook_id}/test", {}), timeout=60)
        self.evidence.paused.add(webhook_id)

    def _wait_until_idle(self):
        count, deadline = self.system.database.count, time.monotonic() + self.plan.drain_seconds
        waiting = self.system.application.waiting

        def left():
            cancelling = count("background_jobs", "kind <> 'recovery' AND finished_at IS NULL")
            return waiting() + count("queue") + count("notices") + cancelling

        while left() and time.monotonic() < deadline:
            time.sleep(0.5)

    def _collect(self):
        evidence, sql = self.evidence, self.system.database.sql
        webhooks = ", ".join(f"'{webhook_id}'" for webhook_id in evidence.webhooks)
        ours = f"deliveries.webhook_pk IN (SELECT pk FROM webhooks WHERE id IN ({webhooks}))"
        status = "CASE WHEN run > 0 THEN 'failed' ELSE status END"  # a recovery has replayed it
        rows = sql(f"SELECT CAST(id AS text), {status}, attempts FROM deliveries WHERE {ours}")
        evidence.deliveries = {delivery_id: tuple(state) for delivery_id, *state in rows}
        ((evidence.extra_attempts,),) = sql("SELECT sum(extra_attempts) FROM deliveries")
        cancelled = sql(
            "SELECT CAST(webhooks.id AS text), events.id FROM deliveries"
            " JOIN webhooks ON webhooks.pk = webhook_pk JOIN events ON events.pk = event_pk"
            " WHERE deliveries.status = 'cancelled'"
        )
        evidence.cancelled = set(map(tuple, cancelled))
        evidence.log = defaultdict(list)
        for delivery_id, attempt, status_code, started_at, duration, error, stored_at in sql(
            "SELECT CAST(deliveries.id AS text), attempt, status_code, started_at, duration_ms,"
            f" error, {self.system.STORED_AT} FROM attempts JOIN deliveries ON pk = delivery_pk"
            f" WHERE {ours}"
        ):
            late = stored_at - started_at > (LEASE_SECONDS - TIMEOUT_SECONDS) * 1000
            evidence.log[delivery_id].append(
                LogEntry(attempt, status_code, started_at, started_at + duration + 1, late, error)
            )
        evidence.emails = [
            (message["Message-ID"], message.get_body(["plain"]).get_content())
            for message in self.mailbox.messages
        ]
        for run in (run for node in self.system.nodes for run in node.runs):
            self.node_errors.update(line for line in run.errors.splitlines() if "Traceback" in line)
