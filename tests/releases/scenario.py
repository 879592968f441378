"""What a release is put through to be frozen. `freeze.py` runs it; all imports are the release's.

`before` leaves every kind of row and half-done job, records what the API says of them, and is
killed. `after` starts the release again on that database, and records what it goes on to send.

Each webhook has a name, which is its URL's path and the prefix of the event types that it wants.
"""

import json
import os
import re
import signal
import sys
from pathlib import Path

from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND
from hookwell.store.publish import fan_outs
from hookwell.store.queue import recoveries
from tests.support.api import ADMIN_KEY
from tests.support.mail import Mailbox
from tests.support.network import AUTHORITY, Background
from tests.support.pages import Pages
from tests.support.receivers import Receiver, hang, response
from tests.support.servers import Clock, ThreadServer, milliseconds
from tests.support.waiting import eventually

SETTINGS = {"admin_key": ADMIN_KEY, "pause_after": 3}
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
# These follow from the rest of a request, and would double the record.
UNRECORDED_HEADERS = re.compile(
    "host|content-.*|user-agent|webhook-id|x-hookwell-(webhook-id|event|delivery)"
)


class Scene:
    def __init__(self, settings, now, port=0):
        self.clock, self.mailbox = Clock(), Mailbox()
        self.clock.now = now
        self.receiver = Receiver(Background(), port=port)
        AUTHORITY.cert_pem.write_to_path("authority.pem")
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

    def webhook(self, name, account="acme", **fields):
        fields.setdefault("events", [f"{name}.*"])
        webhook = self.api.webhook(self.receiver.url(f"/{name}"), account, **fields)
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

    def stop_loop(self, name):
        loop = self.server.parts.services.loops.pop(name)
        self.server.background.run(loop.stop(30))
        return loop.job

    def step_recovery(self, runner, name, *steps):
        """The steps are named only for the reader."""
        run, database = self.server.background.run, self.server.context.database
        for _ in steps:
            run(runner._step(run(database.read(recoveries.find, self.recoveries[name]))))

    def keep_cursor(self, name, account, **query):
        page = self.api.http.get(f"/accounts/{account}/feed", params=query).raise_for_status()
        self.cursors[name] = {"account": account, "after": page.json()["next_cursor"]}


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
    scene.webhook("limited", secret="ends with a space ", **own_pace)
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
    recoveries._CHUNK = 2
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
    scene.step_recovery(runner, "catching-up", "sweep", "queue failed", "queue missed", "let go")
    scene.receiver.wait_for(count + 1)
    scene.hang(gate.open)
    scene.step_recovery(runner, "catching-up", "note progress")
    return runner


def leave_new_work(scene, runner):
    scene.webhook("system", "_system", events=["*"])
    scene.webhook("noted", "initech")
    scene.suffer_an_outage("noted", failed=1, skipped=0)

    scene.webhook("killed")
    scene.hang(lambda: scene.publish("killed-1"))
    scene.stop_loop("delivery")
    scene.step_recovery(runner, "recovering", "queue missed")
    scene.publish("billing-3")

    async def cut_off(account, event_pks):
        pass

    fan_outs.DELIVERIES_AT_ONCE = 2
    scene.server.context.publisher.expander.expand = cut_off
    events = [
        {"account": "acme", "event": "both.x", "id": f"both-{n}", "data": [n]} for n in (2, 3)
    ]
    scene.api.post("/events/batch", events=events)


def sign_in(scene):
    def link(**options):
        url = scene.api.post("/accounts/acme/portal-links", **options)["url"]
        return url.removeprefix(scene.api.url)

    browsers = Pages.portal(scene.api, actor="ann"), Pages.console(scene.api)
    return {
        "links": {
            "to a webhook": link(webhook=scene.webhooks["paused"].id, actor="bob"),
            "read-only": link(read_only=True),
        },
        "cookies": {name: value for one in browsers for name, value in one.http.cookies.items()},
    }


def record_answers(scene):
    """Also the cursor that follows the first page of some lists."""
    billing, ordered = scene.webhooks["billing"], scene.webhooks["ordered"]
    pages = [
        "/accounts?limit=2",
        "/tokens?limit=2",
        "/accounts/globex/webhooks?limit=1",
        "/accounts/globex/events?limit=2",
        f"{billing.path}/deliveries?limit=2",
        f"{billing.path}/history?limit=1",
    ]
    paths = [
        *(page.partition("?")[0] for page in pages),
        *(f"/accounts/{name}/webhooks" for name in ("acme", "initech", "erased", "_system")),
        *(f"/accounts/acme/events/{one}" for one in ("both-1", "both-3", "billing-2", "paused-3")),
        "/event-types",
        "/events?tag=user:42",
        f"{scene.webhooks['deleted'].path}/history",
        f"{scene.webhooks['untold'].path}/history",
        *(f"{scene.webhooks[name].path}/secret" for name in ("billing", "wire", "limited")),
        *(f"{webhook.path}/deliveries" for webhook in scene.webhooks.values()),
        *(f"/webhook-deliveries/{one['id']}" for one in billing.deliveries()),
        f"/webhook-deliveries/{ordered.deliveries()[0]['id']}",
        *(f"/recoveries/{one}" for one in scene.recoveries.values()),
    ]
    replies = {path: scene.api.http.get(path).raise_for_status().json() for path in paths + pages}
    scene.server.turn("metrics")
    return {
        "answers": {path: replies[path]["data"] for path in paths},
        "list_cursors": {path: replies[path]["next_cursor"] for path in pages},
        "counters": re.findall(r"^hookwell_\w+_total\b.*", scene.api.health("/metrics").text, re.M),
    }


def record_feeds(scene):
    """With each cursor, the ids of the events that follow it, or None if it has expired."""
    scene.keep_cursor("in the middle", "acme", limit=5)
    scene.keep_cursor("at the end", "acme", after="now")
    for cursor in scene.cursors.values():
        query = {"after": cursor["after"]}
        reply = scene.api.http.get(f"/accounts/{cursor['account']}/feed", params=query)
        expired = reply.status_code == 409
        cursor["then"] = None if expired else [event["id"] for event in reply.json()["data"]]
    return scene.cursors


def before(settings, file):
    scene = Scene(settings, milliseconds("2026-09-11T07:00:00Z"))
    trim_the_feeds(scene)
    tokens = set_up_accounts(scene)
    email_link = finish_some_work(scene)
    fail_for_a_while(scene)
    leave_retries(scene)
    leave_sweeps(scene)
    leave_new_work(scene, leave_recoveries(scene))
    record = {
        "now": scene.clock.now,
        "origin": scene.receiver.url(""),
        "settings": SETTINGS
        | {name: settings[name] for name in settings.keys() & ["encryption_key"]},
        "key_files": {
            key.name: key.read_text() for key in Path(settings["data_dir"]).glob("*.key")
        },
        "tokens": tokens,
        "email_link": email_link,
        **sign_in(scene),
        "webhooks": {name: webhook.id for name, webhook in scene.webhooks.items()},
        "secrets": scene.secrets,
        "recoveries": scene.recoveries,
        "feed_cursors": record_feeds(scene),
        **record_answers(scene),
        "bodies": {one.id: one.body.decode() for one in scene.receiver.requests},
    }
    file.write_text(json.dumps(record))
    os.kill(os.getpid(), signal.SIGKILL)


def after(settings, file):
    record = json.loads(file.read_text())
    scene = Scene(settings, record["now"], port=int(record["origin"].rpartition(":")[2]))
    api, paths = scene.api, {name: f"/webhooks/{one}" for name, one in record["webhooks"].items()}

    def is_quiet():
        scene.server.advance(0)
        running = [api.get(f"/recoveries/{one}")["status"] != "done" for one in begun]
        waits = {
            delivery["waiting_for"]
            for path in paths.values()
            for delivery in api.get(f"{path}/deliveries?status=pending")
        }
        return not any(running) and waits <= {"retry", "earlier_event"}

    def sent():
        eventually(lambda: is_quiet() and is_quiet(), timeout=120)
        requests, scene.receiver.requests = scene.receiver.requests, []
        return [
            {
                "to": one.path[1:],
                "id": one.id,
                "body": one.body.decode(),
                "headers": {
                    name: value
                    for name, value in one.headers.items()
                    if not UNRECORDED_HEADERS.fullmatch(name)
                },
            }
            for one in sorted(requests, key=lambda one: one.path)
        ]

    begun = list(record["recoveries"].values())
    record["sent_at_once"] = sent()
    scene.server.advance(HOUR)
    record["sent_an_hour_later"] = sent()
    for name in ("paused", "unswept"):
        begun.append(api.post(f"{paths[name]}/recover", missed=True, resume=True)["id"])
    record["sent_on_recovering"] = sent()
    file.write_text(json.dumps(record))
    scene.server.stop()
    scene.mailbox.stop()


if __name__ == "__main__":
    part, settings, file = sys.argv[1:]
    {"before": before, "after": after}[part](json.loads(settings), Path(file))
