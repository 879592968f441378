"""Provides a request that succeeds for every route and page, each with its own objects.

Routes and pages are named like "POST /v1/webhooks/{webhook_id}/pause".
"""

import itertools
import re
from functools import cached_property

from hookwell.domain.times import HOUR, format_instant
from hookwell.portal.routes import PAGES
from tests.support.api import ADMIN_KEY
from tests.support.waiting import eventually

TAG, DATA, URL_PATH = "a-private-tag", "some-private-data", "/a-private-path"

_EVENT = {"account": "{account}", "event": "a", "data": DATA, "tags": [TAG]}
_SELECTION = {"account": "{account}", "since": "2020-01-01T00:00:00Z"}
# The body, form or query, where one is needed. "{name}" stands for that attribute of `Things`.
SENT = {
    "POST /v1/events": _EVENT,
    "POST /v1/events/batch": {"events": [_EVENT]},
    "GET /v1/events": {"tag": TAG},
    "POST /v1/accounts/batch": {"accounts": [{"id": "{account}"}]},
    "POST /v1/accounts/{account}/erase": {"tag": TAG},
    "POST /v1/accounts/{account}/webhooks": {"url": "{url}"},
    "POST /v1/webhooks/batch": {"webhooks": [{"account": "{account}", "url": "{url}"}]},
    "PATCH /v1/webhooks/{webhook_id}": {"url": "{url}/other"},
    "POST /v1/webhooks/{webhook_id}/preview": {"event_id": "{event_id}"},
    "GET /v1/webhook-secrets": {"account": "{account}"},
    "POST /v1/recover": _SELECTION,
    "POST /v1/cancel": {"account": "{account}", "tag": TAG},
    "GET /v1/holds": {"account": "{account}"},
    "POST /v1/holds": {"account": "{account}", "until": "{in_an_hour}"},
    "POST /v1/tokens": {"scope": "metrics"},
    "GET /portal/enter": {"token": "{link_token}"},
    "POST /portal/webhooks/new": {"url": "{url}"},
    "POST /portal/preview": {"webhook": "{webhook_id}", "sample": "event:{event_id}"},
    "POST /portal/webhooks/{id}/settings": {"url": "{url}/other"},
    "GET /portal/webhooks/{id}/secret": {"reveal": "1"},
    "POST /portal/webhooks/{id}/secret/rotate": {"grace": "0s"},
    "GET /portal/event": {"id": "{event_id}"},
    "GET /portal/event.json": {"id": "{event_id}"},
    "GET /portal/event-type": {"name": "{name}"},
    "POST /portal/webhooks/{id}/hold": {"until": "{in_an_hour}"},
    "POST /console/holds": {"scope": "account", "target": "{account}"},
    "GET /console/bulk/cancel": _SELECTION,
    "POST /console/bulk/cancel": _SELECTION,
    "GET /console/bulk/recover": _SELECTION,
    "POST /console/bulk/recover": _SELECTION,
    "POST /console/sign-in": {"key": ADMIN_KEY},
    "POST /console/open": {"account": "{account}"},
    "GET /console/events": {"q": "{event_id}"},
    "POST /console/tokens": {"scope": "metrics"},
}
# The steps that must come first, where newly created objects are not enough.
PREPARED = {
    "GET /v1/webhook-secrets": lambda things: things.webhook,
    "POST /v1/webhook-deliveries/{delivery_id}/retry": lambda things: things.fail_a_delivery(),
    "POST /portal/deliveries/{id}/retry": lambda things: things.fail_a_delivery(),
    "POST /v1/webhooks/{webhook_id}/resume": lambda things: things.webhook.do("pause"),
    "POST /portal/webhooks/{id}/resume": lambda things: things.webhook.do("pause"),
}
# The object that a page's {id} stands for, by the path segment before it.
PAGE_IDS = {
    "webhooks": "webhook_id",
    "deliveries": "delivery_id",
    "outbox": "seq",
    "tokens": "token_id",
    "holds": "hold_id",
    "cancel": "cancellation_id",
    "recover": "recovery_id",
}

_numbers = itertools.count()


def all_routes(api):
    paths = api.health("/openapi.json").json()["paths"]
    return {f"{method.upper()} {path}" for path in paths for method in paths[path]}


def all_pages():
    return {f"{page.method} {page.path}" for page in PAGES}


class Things:
    """An account and its objects. Each object is created when it is first used."""

    def __init__(self, server, receiver, application, account=None):
        self.server, self.api, self.application = server, server.api, application
        self.receiver, self.in_an_hour = receiver, format_instant(server.clock.now + HOUR)
        self.url = receiver.url(URL_PATH)
        self.account = self.api.put(f"/accounts/{account or f'acme{next(_numbers)}'}")["id"]

    @cached_property
    def webhook(self):
        return self.api.webhook(self.url, self.account)

    @cached_property
    def webhook_id(self):
        return self.webhook.id

    @cached_property
    def delivery_id(self):
        return self.api.wait_for(self.webhook.do("test")["id"], status="delivered")["id"]

    @cached_property
    def event_id(self):
        return self.api.publish("a", DATA, self.account, tags=[TAG])["id"]

    @cached_property
    def recovery_id(self):
        return self.webhook.do("recover")["id"]

    @cached_property
    def cancellation_id(self):
        return self.api.post("/cancel", account=self.account)["id"]

    @cached_property
    def hold_id(self):
        """Returns a hold that the account placed itself, and so may lift."""
        customer = self.api.using("account", self.account)
        return customer.post("/holds", account=self.account, until=self.in_an_hour)["id"]

    @cached_property
    def name(self):
        return self.api.put("/event-types/registered")["name"]

    @cached_property
    def token_id(self):
        return self.api.post("/tokens", scope="metrics")["id"]

    @cached_property
    def link_token(self):
        return self.api.post(f"/accounts/{self.account}/portal-links")["url"].partition("=")[2]

    @cached_property
    def seq(self):
        def set_aside():
            rows = self.api.get("/outbox/rejected")
            return [row["seq"] for row in rows if row["account"] == self.account]

        self.application.insert({"account": self.account, "data": "not JSON"})
        self.server.run_loop("outbox", rounds=1)
        return eventually(set_aside)[0]

    def fail_a_delivery(self):
        """Makes `delivery_id` one that waits for a retry."""
        self.receiver.answer = 500
        self.delivery_id = self.api.wait_for(self.webhook.do("test")["id"], logged=1)["id"]
        self.receiver.answer = 200

    def example(self, route):
        """Returns the example's method, path and values."""
        PREPARED.get(route, id)(self)
        method, path = route.split()
        path = re.sub(r"(\w+)/\{id}", lambda found: f"{found[1]}/{{{PAGE_IDS[found[1]]}}}", path)
        return method, self._filled(path), self._filled(SENT.get(route, {}))

    def _filled(self, value):
        if isinstance(value, dict):
            return {name: self._filled(one) for name, one in value.items()}
        if isinstance(value, list):
            return list(map(self._filled, value))
        if isinstance(value, str):
            return re.sub(r"\{(\w+)}", lambda found: str(getattr(self, found[1])), value)
        return value


def call(api, example, token):
    method, path, values = example
    sent = {"params" if method == "GET" else "json": values or None}
    headers = {"Authorization": f"Bearer {token}".strip()}
    return api.http.request(method, api.url + path, headers=headers, **sent)


def visit(pages, example):
    """Requests the page without following redirects."""
    method, path, values = example
    sent = {"params": values} if method == "GET" else {"data": {"csrf": pages.csrf, **values}}
    return pages.http.request(method, pages.address(path), follow_redirects=False, **sent)
