"""A terse client for tests."""

import base64
import random
import uuid

import httpx

from tests.support.waiting import eventually

ADMIN_KEY = "an-admin-key-for-tests-only"


def noise(length):
    """Returns text that stays large in the database, because it hardly compresses."""
    return base64.b64encode(random.Random(length).randbytes(length)).decode()[:length]


class Api:
    def __init__(self, url, token=ADMIN_KEY):
        self.url = url
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(
            base_url=f"{url}/v1", headers=headers, trust_env=False, timeout=60, verify=False
        )

    def token(self, scope, account=None, **fields):
        return self.post("/tokens", scope=scope, account=account, **fields)["token"]

    def using(self, scope, account=None, **fields):
        return Api(self.url, self.token(scope, account, **fields))

    def call(self, method, path, body=None):
        reply = self.http.request(method, path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["data"] if reply.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, body)

    def patch(self, path, **body):
        return self.call("PATCH", path, body)

    def put(self, path, **body):
        return self.call("PUT", path, body)

    def delete(self, path):
        return self.call("DELETE", path)

    def status(self, method, path, body=None):
        return self.http.request(method, path, json=body).status_code

    def refusal(self, status, method, path, body=None):
        """Returns the error of a request that must fail with this status. Bytes are sent raw."""
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        reply = self.http.request(method, path, **content)
        assert reply.status_code == status, reply.text
        return reply.json()["error"]

    def every(self, path, **query):
        found = []
        while True:
            page = self.http.get(path, params={"limit": 200, **query}).raise_for_status().json()
            found += page["data"]
            if page["next_cursor"] is None:
                return found
            query["cursor"] = page["next_cursor"]

    def health(self, path="/healthz"):
        return self.http.get(self.url + path)

    def webhook(self, url, account="acme", **fields):
        return Webhook(self, self.post(f"/accounts/{account}/webhooks", url=url, **fields))

    def publish(self, event="invoice.paid", data=None, account="acme", **fields):
        return self.post("/events", account=account, event=event, data=data or {}, **fields)

    def publish_many(self, count, account="acme", data=None):
        event = {"account": account, "event": "invoice.paid", "data": data or {}}
        receipts = []
        for done in range(0, count, 1000):
            receipts += self.post("/events/batch", events=[event] * min(1000, count - done))
        return receipts

    def delivery(self, delivery_id):
        return self.get(f"/webhook-deliveries/{delivery_id}")

    def wait_for(self, delivery_id, logged=None, **fields):
        """Returns the delivery once it has these values and this many logged attempts."""

        def check():
            delivery = self.delivery(delivery_id)
            reached = fields.items() <= delivery.items()
            return delivery if reached and logged in (None, len(delivery["attempt_log"])) else None

        return eventually(check)


class Webhook:
    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id, self.secret, self.account = created["id"], created["secret"], created["account"]
        self.path = f"/webhooks/{self.id}"

    def read(self):
        return self.api.get(self.path)

    def do(self, action, **body):
        return self.api.post(f"{self.path}/{action}", **body)

    def edit(self, **fields):
        return self.api.patch(self.path, **fields)

    def deliveries(self, **query):
        return self.api.every(f"{self.path}/deliveries", **query)

    def publish(self, *args, **fields):
        """Publishes an event, and returns the id of this webhook's delivery of it."""
        event_id = self.api.publish(*args, account=self.account, **fields)["id"]
        return str(uuid.uuid5(uuid.UUID(self.id), event_id))

    def attempt_once(self):
        """Publishes an event, and returns its delivery after the first attempt."""
        return self.api.wait_for(self.publish(), logged=1)

    def wait_until(self, **fields):
        return eventually(lambda: fields.items() <= (now := self.read()).items() and now)

    def wait_until_idle(self, timeout=60):
        pending = f"{self.path}/deliveries?status=pending&limit=1"
        eventually(lambda: not self.api.get(pending), timeout)
