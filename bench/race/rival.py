"""The base class for a service that accepts one event per request and chooses the delivery's id."""

import json

import httpx

from bench.publisher import publisher
from bench.race.system import System


class Rival(System):
    def connect(self, port, token):
        self.port, self.token = port, token
        self._api = self.parts.enter_context(
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}",
                headers={"Authorization": f"Bearer {token}"},
                timeout=60,
                trust_env=False,
            )
        )

    def call(self, method, path, **body):
        self._api.request(method, path, json=body).raise_for_status()

    def publisher(self):
        return publisher(self, lambda account, answer: answer["id"])

    def deliveries(self, replies):
        return [(one.accounts[0], json.loads(one.body)["id"]) for one in replies]
