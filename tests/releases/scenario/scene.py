"""A server of the release, and shorthands for what the scenario does with it.

Each webhook has a name, which is its URL's path and the prefix of the event types that it wants.
"""

from urllib.parse import urlsplit

import endpoints

from hookwell.domain.times import SECOND
from hookwell.store.jobs import job_table
from tests.support.api import ADMIN_KEY
from tests.support.mail import Mailbox
from tests.support.network import TEST_CA, Background
from tests.support.receivers import Receiver, hang
from tests.support.servers import Clock, ThreadServer

SETTINGS = {"admin_key": ADMIN_KEY, "pause_after": 3}


class Scene:
    def __init__(self, settings, now, record=None):
        self.clock, self.mailbox = Clock(), Mailbox()
        self.clock.now = now
        ports = (
            {name: urlsplit(url).port for name, url in record["origins"].items()} if record else {}
        )
        background = Background()
        self.receiver = Receiver(background, port=ports.get("receiver", 0))
        self.ca = record["authority"] if record else endpoints.new_ca()
        self.endpoints = endpoints.start(
            lambda name, **options: Receiver(background, port=ports.get(name, 0), **options),
            self.receiver,
            self.ca,
        )
        TEST_CA.cert_pem.write_to_path("authority.pem")
        local = {
            "listen": "127.0.0.1:0",
            "allow_networks": "127.0.0.1/32",
            "ca_file": "authority.pem",
            "timeout": "60s",  # so that attempts that hang last until the kill
            **self.mailbox.settings(),
        }
        self.server = ThreadServer(SETTINGS | local | settings, self.clock)
        self.api = self.server.api
        self.webhooks, self.secrets, self.recoveries, self.cursors = {}, {}, {}, {}
        self.holds, self.cancellations = {}, {}

    def webhook(self, name, account="acme", at="receiver", **fields):
        fields.setdefault("events", [f"{name}.*"])
        webhook = self.api.webhook(self.endpoints[at].url(f"/{name}"), account, **fields)
        self.webhooks[name], self.secrets[name] = webhook, [webhook.secret]
        return webhook

    def publish(self, event_id, **fields):
        """`ordered-2` goes to the webhook `ordered`. Returns the id of the delivery."""
        name, _, number = event_id.rpartition("-")
        self.clock.now += 10
        return self.webhooks[name].publish(f"{name}.x", {"n": int(number)}, id=event_id, **fields)

    def attempt(self, event_id, answer, **fields):
        self.receiver.answer = answer
        delivery = self.api.wait_for(self.publish(event_id, **fields), logged=1)
        self.clock.now += SECOND
        return delivery["id"]

    def hang(self, send):
        self.receiver.answer, count = hang, len(self.receiver.requests)
        send()
        self.receiver.wait_for(count + 1)

    def suffer_an_outage(self, name, failed, skipped, **fields):
        for number in range(1, failed + 1):
            self.attempt(f"{name}-{number}", 410 if number == failed else 500, **fields)
        for number in range(failed + 1, failed + skipped + 1):
            self.publish(f"{name}-{number}", **fields)

    def recover(self, name):
        self.recoveries[name] = self.webhooks[name].do("recover", missed=True, resume=True)["id"]

    def hold(self, name, api=None, **fields):
        self.holds[name] = (api or self.api).post("/holds", **fields)["id"]

    def stop_loop(self, name):
        loop = self.server.parts.services.loops.pop(name)
        self.server.background.run(loop.stop(30))
        return loop.service

    def step_recovery(self, runner, name, *steps):
        """The steps are named only for the reader."""
        run, database = self.server.background.run, self.server.context.database
        for _ in steps:
            run(runner._step([run(database.read(job_table.find, self.recoveries[name]))]))

    def keep_cursor(self, name, account, **query):
        page = self.api.http.get(f"/accounts/{account}/feed", params=query).raise_for_status()
        self.cursors[name] = {"account": account, "after": page.json()["next_cursor"]}
