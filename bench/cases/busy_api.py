"""Measures a healthy account's latency while other accounts keep the API busy."""

import threading
import time
import uuid
from contextlib import contextmanager

import httpx

from bench import pacer
from bench.clients import clients
from bench.figures import Runs
from bench.processes import Failed
from bench.publisher import request
from bench.workload import EVENT_TYPE, accounts, event
from hookwell.domain.access import hash_token

SECONDS = 10
RATE = 10
GOAL_MS = 100
CONNECTIONS = 400
HEALTHY = ["healthy"]
BUSY = "busy"

_SCHEMA = {
    "type": "array",
    "items": {
        "type": "object",
        "required": ["price"],
        "properties": {"price": {"type": "number", "multipleOf": 0.01, "minimum": 0}},
    },
}


def reads(lab, kind):
    runs = Runs()
    store, requests = lab.kept(_long_tagged_log)
    for _ in lab.runs:
        with lab.serve(store) as node:
            wire = requests[kind] if kind in requests else _portal_page(node)
            time_beside(lab, runs, node, [wire] * lab.scaled(CONNECTIONS))
            node.stop()  # Otherwise the next server would wait for this server's lease to expire.
    return judged(runs)


def idle_feeds(lab):
    runs, seconds = Runs(), lab.scaled(SECONDS)
    store, requests = lab.kept(_feed_followers)
    for _ in lab.runs:
        with lab.serve(store) as node:
            quiet = _share_of_a_core(node, seconds / 2)
            time_beside(lab, runs, node, requests)
            node.stop()
        with lab.serve(store) as node, clients(node.port, requests, 2.5 * seconds) as waiting:
            following = threading.Thread(target=waiting.run)
            following.start()
            time.sleep(2 * seconds)  # Gives the server time to read all the requests.
            runs.add("Of a core, without them", "%", quiet)
            runs.add("Of a core, while they wait", "%", _share_of_a_core(node, seconds / 2))
            following.join()
            node.stop()
    return judged(runs)


def paused_webhooks(lab):
    def prepare(node):
        node.add_webhooks([BUSY], "fast", each=100, status="paused")
        return [
            event(BUSY, tags=[f"tag-{kind}:{n}" for kind in range(10)])
            for n in range(lab.scaled(1000))
        ]

    return _beside_batches(lab, prepare)


def large_schema_checks(lab):
    def prepare(node):
        node.api.put("/event-types/priced", json={"schema": _SCHEMA}).raise_for_status()
        return [event(BUSY, [{"price": 1234.56}] * lab.scaled(49_000)) | {"event": "priced"}]

    return _beside_batches(lab, prepare)


def _beside_batches(lab, prepare):
    runs = Runs()
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(HEALTHY, "timed")
            body = {"events": prepare(node)}
            wire = request("POST", "/v1/events/batch", bearer(node.token), body)
            time_beside(lab, runs, node, [wire])
    return judged(runs)


def time_beside(lab, runs, node, requests):
    seconds, publish, refusals = lab.scaled(SECONDS), node.publisher(), []

    def publish_until_accepted(account, event_id):
        for _ in range(30):
            try:
                return publish(account, event_id)
            except Failed as failure:
                if "with 503" not in str(failure):
                    raise
                refusals.append(event_id)
                time.sleep(1)
        raise Failed("a timed publish was refused 30 times")

    with clients(node.port, requests, seconds) as busy:
        times = pacer.latencies(
            lab.receiver, publish_until_accepted, HEALTHY, seconds, rate=RATE, disturbance=busy.run
        )
    runs.add_latencies("Healthy", pacer.all_arrived(times))
    runs.add("Healthy, 503s", "", len(refusals))
    runs.add("Others' requests answered", "", busy.answers[200] + busy.answers[202])


def judged(runs):
    return runs.report(runs["Healthy, p99"].under(GOAL_MS), runs["Healthy, 503s"].at_most(0))


def _share_of_a_core(node, seconds):
    before, began = node.cpu(), time.monotonic()
    time.sleep(seconds)
    return 100 * sum(node.cpu() - before) / (time.monotonic() - began)


def bearer(token):
    return f"Authorization: Bearer {token}"


def _token_of(node, account):
    reply = node.api.post("/tokens", json={"scope": "account", "account": account})
    return bearer(reply.raise_for_status().json()["data"]["token"])


def _portal_page(node):
    """Returns the request for the log of the account's oldest webhook, which has deliveries."""
    webhook = node.api.get(f"/accounts/{BUSY}/webhooks").json()["data"][-1]["id"]
    link = node.api.post(f"/accounts/{BUSY}/portal-links", json={}).json()["data"]["url"]
    with httpx.Client(follow_redirects=True, trust_env=False) as browser:
        home = browser.get(link).raise_for_status()
    cookies = f"Cookie: {home.request.headers['cookie']}"
    return request("GET", f"{home.url.path}/webhooks/{webhook}", cookies)


@contextmanager
def _long_tagged_log(lab):
    """Stores 100,000 events with one tag that a paused webhook missed, and a few events of 1 MB."""
    with lab.store() as store:
        with lab.serve(store, measured=False) as node:

            def publish(events):
                node.api.post("/events/batch", json={"events": events}).raise_for_status()

            node.add_webhooks(HEALTHY, "timed")
            node.add_webhooks([BUSY], "fast", events=["logged"])
            (paused,) = node.add_webhooks([BUSY], "fast", events=[EVENT_TYPE], status="paused")
            publish([event(BUSY) | {"event": "logged"}] * 100)
            for _ in range(lab.scaled(100)):
                publish([event(BUSY, 1, tags=["common"])] * 1000)
            publish([event(BUSY, "x" * 1_000_000)] * 5)
            token, events = _token_of(node, BUSY), f"/v1/accounts/{BUSY}/events"
            node.stop()
        store.settle(["events"])
        yield (
            store,
            {
                "scan": request("GET", f"{events}?tag=common&event=rare", token),
                "pages": request("GET", events, token),
                "dry run": request(
                    "POST", f"/v1/webhooks/{paused}/recover", token, {"dry_run": True}
                ),
            },
        )


@contextmanager
def _feed_followers(lab):
    with lab.store() as store:
        with lab.serve(store, measured=False) as node:
            node.add_webhooks(HEALTHY, "timed")
            node.stop()
        followers = accounts(lab.scaled(2500))
        named = ", ".join(f"('{one}', '[]', 0)" for one in followers)
        store.sql(f"INSERT INTO accounts (id, emails, created_at) VALUES {named}")
        # Each account's token is the account's id.
        tokens = ", ".join(
            f"('{uuid.uuid4()}', '{hash_token(one)}', 'account', {pk}, 0)"
            for pk, one in store.sql("SELECT pk, id FROM accounts")
        )
        store.sql(f"INSERT INTO tokens (id, hash, scope, account_pk, created_at) VALUES {tokens}")
        path = "/v1/accounts/{}/feed?after=now&wait=30s"
        yield store, [request("GET", path.format(one), bearer(one)) for one in followers]
