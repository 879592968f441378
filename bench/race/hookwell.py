"""Hookwell, with default settings but for the requests that an endpoint may have open."""

from bench import stores
from bench.race.system import System
from hookwell.domain.webhook.options import MAX_IN_FLIGHT


class Hookwell(System):
    def __init__(self, lab, database):
        super().__init__(lab)
        self._database = database

    def prepare(self):
        self._store = self.enter_context(self.lab.store(self._database))

    def start(self):
        if isinstance(self._store, stores.Postgres):
            self.run_postgres(self._store.server)
        self._node = node = self.parts.enter_context(self.lab.serve(self._store))
        self.count_in(node.process)
        self.port = node.port
        self.publish_request, self.deliveries = node.publish_request, node.deliveries

    def add_webhook(self, account, url):
        # The rivals have no such limit. The default would hold back the busiest account.
        self._node.add_webhooks([account], "", url=url, max_in_flight=MAX_IN_FLIGHT)
