"""Runs Hookwell with its default settings, except for two limits that the others do not have."""

from bench import stores
from bench.race.system import System
from bench.realistic import ACCOUNTS
from hookwell.domain.webhook.options import MAX_IN_FLIGHT

SETTINGS = {"HOOKWELL_EXTRA_CONNECTIONS": str(ACCOUNTS)}  # as the docs advise for so many hosts


class Hookwell(System):
    def __init__(self, lab, database):
        super().__init__(lab)
        self._database = database

    def prepare(self):
        self._store = self.enter_context(self.lab.store(self._database))

    def start(self):
        if isinstance(self._store, stores.Postgres):
            self.run_postgres(self._store.server)
        self._node = node = self.parts.enter_context(
            self.lab.serve(self._store, environment=SETTINGS)
        )
        self.count_in(node.process)
        self.port = node.port
        self.publish_request, self.deliveries = node.publish_request, node.deliveries

    def add_webhook(self, account, url):
        self._node.add_webhooks([account], "", url=url, max_in_flight=MAX_IN_FLIGHT)
