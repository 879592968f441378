"""Accounts, deliveries in every state, pauses, recoveries and erasures."""

import re

from hookwell.domain.times import DAY, MINUTE
from hookwell.store.jobs import recoveries
from hookwell.store.publish import fan_outs
from tests.support.receivers import response
from tests.support.waiting import eventually

# Parsing this and writing it again would change it.
AWKWARD_DATA = r'{"total":1.10,"big":12345678901234567890123,"é":"\u00e9\/😀\u0000","z":1E3,"a":[]}'
HEX_SECRET = "9f86d081884c7d659a2feaa0c55ad015"
WIRE = {
    "body": "data",
    "signed": "{timestamp}.{body}",
    "algorithm": "sha1",
    "encoding": "base64",
    "headers": {"X-Acme-Signature": "sha1={signature}", "X-Acme-Topic": "{event}"},
}


def trim_the_feeds(scene):
    for account in ("acme", "dormant"):
        scene.api.publish(account=account, id="old-1")
        scene.api.publish(account=account, id="old-2")
    scene.keep_cursor("expired", "acme", limit=1)
    scene.keep_cursor("at the last trimmed event", "acme")
    scene.keep_cursor("of an emptied feed", "dormant")
    scene.server.advance(31 * DAY)
    eventually(lambda: not scene.api.get("/accounts/dormant/events"))


def set_up_accounts(scene):
    api = scene.api
    api.put("/accounts/acme", name="Ácme & 'Sons'", emails=["ops@acme.example"])
    api.put("/accounts/globex", emails=["ops@globex.example", "cto@globex.example"])
    schema = {"type": "object", "properties": {"total": {"type": "number"}}}
    api.put("/event-types/billing.x", description="Paid", schema=schema, example={"total": 1.5})
    wanted = {
        "admin": {"scope": "admin", "name": "Deploys"},
        "publish": {"scope": "publish"},
        "account": {"scope": "account", "account": "acme"},
        "metrics": {"scope": "metrics"},
        "of an erased account": {"scope": "account", "account": "erased"},
        "revoked": {"scope": "admin"},
        "application": {"scope": "application", "name": "Billing", "expires_in": "90d"},
        "support": {"scope": "support", "name": "ann@example.com"},
        "publish for another": {"scope": "publish", "account": "globex"},
        "expired": {"scope": "admin", "expires_in": "30m"},
    }
    tokens = {name: api.post("/tokens", **fields) for name, fields in wanted.items()}
    api.delete(f"/tokens/{tokens['revoked']['id']}")
    return {name: token["token"] for name, token in tokens.items()}


def finish_some_work(scene):
    """Returns the link in the email about a pause."""
    api = scene.api
    billing = scene.webhook("billing", headers={"X-Key": "k-1"})
    billing.edit(description="Invoices", events=["billing.*", "both.*"])
    scene.secrets["billing"].insert(0, billing.do("rotate-secret")["secret"])
    scene.recover("billing")
    resent = scene.attempt("billing-1", 200, tags=["user:42", "invoice:7"])
    api.post(f"/webhook-deliveries/{resent}/resend")
    api.wait_for(resent, logged=2)
    api.wait_for(billing.do("test")["id"], logged=1)
    scene.attempt("billing-2", response(400, b"no such person"), tags=["user:13"])

    scene.webhook("deleted")
    scene.attempt("deleted-1", 500)
    api.delete(scene.webhooks["deleted"].path)

    scene.webhook("paused")
    scene.suffer_an_outage("paused", failed=2, skipped=1)
    scene.publish("paused-4", tags=["user:13"])
    api.post("/accounts/acme/erase", tag="user:13")
    email = scene.mailbox.wait_for().get_body(["plain"]).get_content()
    return re.search(r"/portal/webhooks/\S+", email)[0]


def fail_for_a_while(scene):
    """Three deliveries to each of `dead` and `picky` have one attempt left."""
    for name in ("dead", "picky"):
        scene.webhook(name, "globex", retry_schedule=["1m", "30m"])
    failing = [
        scene.attempt(f"{name}-{number}", 500) for name in ("dead", "picky") for number in (1, 2, 3)
    ]
    scene.attempt("picky-4", 200)
    scene.receiver.answer = 500
    scene.server.advance(MINUTE)
    for delivery_id in failing:
        scene.api.wait_for(delivery_id, logged=2)

    scene.webhook("flapping", "globex", retry_schedule=[])
    for number, answer in enumerate((500, 500, 200), start=1):
        scene.attempt(f"flapping-{number}", answer)

    scene.mailbox.replies["cto@globex.example"] = "451 Later"
    scene.webhook("half-told", "globex")
    scene.suffer_an_outage("half-told", failed=1, skipped=0)
    scene.mailbox.wait_for(2)
    scene.stop_loop("email")
    scene.webhook("untold", retry_schedule=[])
    for number in (1, 2, 3):
        scene.attempt(f"untold-{number}", 503)


def leave_retries(scene):
    scene.receiver.answer = response(503, "Später".encode())
    event = '{"account":"acme","event":"both.x","id":"both-1"'
    event += ',"occurred_at":"2020-02-29T23:59:59.5+02:00"'
    scene.webhook("wire", events=["both.*"], secret=HEX_SECRET, wire=WIRE)
    scene.api.http.post("/events", content=f'{event},"data":{AWKWARD_DATA}}}').raise_for_status()
    for name in ("billing", "wire"):
        scene.api.wait_for(scene.webhooks[name].deliveries(event="both.x")[0]["id"], logged=1)

    own_pace = {"rate_limit": 2.5, "max_in_flight": 4, "retry_schedule": ["10m", "2h"]}
    scene.webhook("limited", secret="a secret with spaces", **own_pace)
    scene.attempt("limited-1", 500)

    scene.webhook("ordered", ordered=True)
    scene.attempt("ordered-1", 500, ordering_key="a")
    scene.publish("ordered-2", ordering_key="a")
    scene.attempt("ordered-3", 200, ordering_key="b")
    scene.publish("ordered-4", ordering_key="a")


def leave_sweeps(scene):
    scene.stop_loop("cleanup")
    scene.webhook("erased", "erased")
    scene.attempt("erased-1", 500, tags=["user:42"])
    scene.keep_cursor("of an erased account", "erased")
    scene.api.delete("/accounts/erased")
    del scene.webhooks["erased"]
    scene.api.put("/accounts/erased", name="The id is in use again")

    scene.webhook("unswept")
    scene.attempt("unswept-1", 500)
    scene.webhooks["unswept"].do("pause")

    scene.webhook("unordered", ordered=True)
    scene.attempt("unordered-1", 500)
    scene.publish("unordered-2")
    scene.webhooks["unordered"].edit(ordered=False)


def leave_recoveries(scene):
    """Returns the recovery runner, which is left stopped."""
    recoveries.ROWS_PER_STEP = 2
    scene.stop_loop("system_events")
    scene.stop_loop("fan_outs")
    runner = scene.stop_loop("recoveries")
    for name in ("recovering", "gathering", "catching-up"):
        scene.webhook(name, "initech", ordered=name != "recovering", retry_schedule=[])
    scene.suffer_an_outage("recovering", failed=2, skipped=3)
    scene.suffer_an_outage("gathering", failed=3, skipped=1, ordering_key="a")
    scene.suffer_an_outage("catching-up", failed=2, skipped=1, ordering_key="a")

    scene.receiver.answer = 200
    scene.recover("recovering")
    scene.step_recovery(runner, "recovering", "sweep", "queue failed")
    eventually(lambda: len(scene.webhooks["recovering"].deliveries(status="delivered")) == 2)

    scene.recover("gathering")
    scene.step_recovery(runner, "gathering", "sweep", "queue failed")
    scene.publish("gathering-5", ordering_key="a")

    gate, count = scene.receiver.gate(), len(scene.receiver.requests)
    scene.recover("catching-up")
    scene.step_recovery(runner, "catching-up", "sweep", "queue failed", "queue missed")
    scene.receiver.wait_for(count + 1)
    scene.hang(gate.open)
    scene.step_recovery(runner, "catching-up", "note progress")
    return runner


def leave_new_work(scene, runner):
    # Whether others are reported as failing depends on whether their retries come first.
    warned = scene.webhooks["warned"].id
    told = f'data.account == "initech" or data.webhook_id == "{warned}"'
    scene.webhook("system", "_system", events=["delivery.failed", "webhook.*"], filter=told)
    scene.webhook("noted", "initech")
    scene.suffer_an_outage("noted", failed=1, skipped=0)

    scene.webhook("killed")
    scene.hang(lambda: scene.publish("killed-1"))
    scene.stop_loop("delivery")
    scene.step_recovery(runner, "recovering", "queue missed")
    scene.publish("billing-3")


def leave_fan_out_notes(scene):
    async def cut_off(*arguments):
        pass

    fan_outs.DELIVERIES_AT_ONCE = 2
    fan_outs.TAGS_AND_SKIPS_AT_ONCE = 0
    scene.server.context.publisher.expander.expand = cut_off
    events = [
        {"account": "acme", "event": "both.x", "id": f"both-{n}", "data": [n]} for n in (2, 3)
    ]
    events += [
        {
            "account": "sieve",
            "event": "undecided.x",
            "id": f"undecided-{n}",
            "data": {"n": n},
            "tags": ["user:7", "order:7"],
        }
        for n in (5, 6)
    ]
    scene.api.post("/events/batch", events=events)
