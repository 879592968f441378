"""Runs Hookwell with its default settings."""

from bench import stores
from bench.race.system import System


class Hookwell(System):
    def __init__(self, lab, database):
        super().__init__(lab)
        self._database = database

    def prepare(self):
        self._store = self.enter_context(self.lab.store(self._database))

    def start(self):
        if isinstance(self._store, stores.Postgres):
            self.run_postgres(self._store.server)
        self.node = node = self.parts.enter_context(self.lab.serve(self._store))
        self.count_in(node.process)
        self.port, self.token, self.publisher = node.port, node.token, node.publisher
        self.publishing, self.deliveries = node.publishing, node.deliveries

    def add_webhook(self, account, url):
        self.node.add_webhooks([account], "", url=url)
