"""An operator who keeps placing holds, cancelling, retrying and editing, through any node."""

import itertools
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

import httpx

from tests.chaos.evidence import FILTERS, Cancellation, FilterEdit, Hold, now
from tests.chaos.load import WRONG
from tests.support.api import Api

HOLD_SECONDS = 4
# Every hold has an end, because a request that timed out may still place it.
LONGEST_HOLD_SECONDS = 10
ROUNDS = [
    ("account", "token"),
    ("account", "quick"),
    ("webhook", "filtered"),
    ("webhook", "ordered"),
    ("account", "flaky"),
    ("webhook", "rate_limited"),
    ("everything", None),
    ("account", "ordered"),
    ("webhook", "quick"),
]


def _instant(at):
    return datetime.fromtimestamp(at / 1000, UTC).isoformat(timespec="milliseconds")


class Operator:
    def __init__(self, urls, evidence, chance, only=None):
        """With `only`, it repeats just the rounds that have this scope or kind of webhook."""
        self._rounds = [one for one in ROUNDS if only is None or only in one]
        self._clients = [Api(url).http for url in urls]
        self._evidence, self._chance, self._done = evidence, chance, threading.Event()
        self._last_of = {kind: one for one, (_, kind) in evidence.webhooks.items()}
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self):
        self._done.set()
        self._thread.join()

    def _run(self):
        for number, (level, kind) in enumerate(itertools.cycle(self._rounds)):
            scope, webhooks = self._scope(level, kind)
            if kind == "token":
                self._wait_for_a_token_request()
            self._hold_and_cancel(scope, webhooks, timed=number % 2 == 1)
            self._retry_some()
            if number % 3 == 2:  # This also cancels deliveries that workers have claimed.
                self._cancel(*self._scope("everything", None))
            if self._done.wait(0.5):
                return

    def _scope(self, level, kind):
        """Returns the scope as the API takes it, and the webhooks that it covers."""
        webhooks = self._evidence.webhooks
        if level == "everything":
            return {}, set(webhooks)
        webhook = self._last_of[kind]
        if level == "webhook":
            return {"webhook": webhook}, {webhook}
        account = webhooks[webhook][0]
        return {"account": account}, {one for one in webhooks if webhooks[one][0] == account}

    def _wait_for_a_token_request(self):
        """Makes the hold begin while attempts wait for a token, unless a fault prevents that."""
        before, deadline = self._evidence.token_requests, time.monotonic() + 5
        while self._evidence.token_requests == before and time.monotonic() < deadline:
            time.sleep(0.02)

    def _hold_and_cancel(self, scope, webhooks, timed):
        until = now() + 1000 * (HOLD_SECONDS if timed else LONGEST_HOLD_SECONDS)
        placed = self._call("POST", "/holds", json=scope | {"until": _instant(until)})
        if placed is None:
            return
        placed_at = now()
        self._done.wait(HOLD_SECONDS / 2)
        self._cancel(scope, webhooks)
        self._edit_the_filter()
        self._done.wait(HOLD_SECONDS / 2)
        if not timed:
            until = min(until, now())
            self._call("DELETE", f"/holds/{placed['id']}")
        self._evidence.holds.append(Hold(webhooks, placed_at, until))

    def _cancel(self, scope, webhooks):
        evidence = self._evidence
        surely, until = evidence.wrong.intersection(evidence.accepted_by.copy()), now() + 1
        time.sleep(0.002)  # so that what is offered from now on is accepted after `until`
        perhaps = evidence.wrong.copy()
        body = scope | {"event": WRONG, "until": _instant(until)}
        answered = self._call("POST", "/cancel", json=body) is not None
        evidence.cancellations.append(
            Cancellation(webhooks, surely if answered else set(), perhaps, now())
        )

    def _retry_some(self):
        for kind in ("flaky", "ordered"):
            path = f"/webhooks/{self._last_of[kind]}/deliveries"
            pending = self._call("GET", path, params={"status": "pending"}) or []
            for one in [one for one in pending if one["waiting_for"] == "retry"][:5]:
                self._call("POST", f"/webhook-deliveries/{one['id']}/retry")
        # Its deliveries have one retry each, and the endpoint is still down for the newest.
        since = {"since": _instant(now() - 60_000)}
        for _ in range(3):
            self._call("POST", f"/webhooks/{self._last_of['down']}/recover", json=since)
            self._done.wait(0.2)

    def _edit_the_filter(self):
        edits, path = self._evidence.filter_edits, f"/webhooks/{self._last_of['filtered']}"
        group, sent_at = len(edits) % len(FILTERS), now()
        answered = self._call("PATCH", path, json={"filter": FILTERS[group]}) is not None
        edits.append(FilterEdit(group, sent_at, now() if answered else None))

    def _call(self, method, path, **request):
        """Returns the response's data, or None if the request was rejected or got no response."""
        with suppress(httpx.TransportError):
            reply = self._chance.choice(self._clients).request(method, path, timeout=3, **request)
            if reply.is_success and reply.content:
                return reply.json()["data"]
        return None
