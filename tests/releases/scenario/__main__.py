"""The scenario that fills a release's databases. `freeze.py` runs it with the release's code.

`before` leaves every kind of row and half-done job, records what the API says of them, and is
killed. `after` starts the release again on that database, and records what it goes on to send.
"""

import json
import os
import re
import signal
import sys
from pathlib import Path

import controls
import options
import sending
from scene import SETTINGS, Scene

from hookwell.domain.times import HOUR
from tests.support.pages import Pages
from tests.support.servers import milliseconds
from tests.support.waiting import eventually

MORE_ACCOUNTS = ("hooli", "sieve", "umbrella", "vandelay", "wayne")
# These follow from the rest of a request, and would double the record.
UNRECORDED_HEADERS = re.compile(
    "host|content-.*|user-agent|webhook-id|x-hookwell-(webhook-id|event|delivery)"
)


def sign_in(scene, tokens):
    def link(**options):
        url = scene.api.post("/accounts/acme/portal-links", **options)["url"]
        return url.removeprefix(scene.api.url)

    browsers = Pages.portal(scene.api, actor="ann"), Pages.console(scene.api)
    staff = Pages.console(scene.api, tokens["support"])
    browsers[0].get(f"/portal{scene.webhooks['ordered'].path}/settings")
    browsers[0].press("Save changes", description="Edited in the portal")
    return {
        "support_cookies": dict(staff.http.cookies),
        "links": {
            "to a webhook": link(webhook=scene.webhooks["paused"].id, actor="bob"),
            "read-only": link(read_only=True),
        },
        "cookies": {name: value for one in browsers for name, value in one.http.cookies.items()},
    }


def record_answers(scene, earlier):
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
        *(
            f"/accounts/{name}/webhooks"
            for name in ("acme", "initech", "erased", "_system", *MORE_ACCOUNTS)
        ),
        *(f"/accounts/acme/events/{one}" for one in ("both-1", "both-3", "billing-2", "paused-3")),
        *(f"/accounts/sieve/events/{one}" for one in ("filtered-1", "undecided-3", "undecided-5")),
        "/accounts/vandelay/events",
        "/accounts/hooli/events/traced-1",
        "/event-types",
        "/holds",
        *(f"/cancellations/{one}" for one in scene.cancellations.values()),
        *(
            f"{scene.webhooks[name].path}/history"
            for name in ("template", "refiltered", "mutual", "oauth2")
        ),
        *(
            f"/webhook-deliveries/{one['id']}"
            for name in ("template", "slack", "teams", "discord", "broken", "resent")
            for one in scene.webhooks[name].deliveries()
        ),
        f"{scene.webhooks['deleted'].path}/history",
        f"{scene.webhooks['untold'].path}/history",
        *(f"{scene.webhooks[name].path}/secret" for name in ("billing", "wire", "limited")),
        *(f"{webhook.path}/deliveries" for webhook in scene.webhooks.values()),
        *(f"/webhook-deliveries/{one['id']}" for one in billing.deliveries()),
        f"/webhook-deliveries/{ordered.deliveries()[0]['id']}",
        *(f"/recoveries/{one}" for one in scene.recoveries.values()),
    ]
    replies = {path: scene.api.http.get(path).raise_for_status().json() for path in paths + pages}
    scene.server.run_loop("metrics")
    return {
        "audit": scene.api.every("/audit"),
        "answers": {path: replies[path]["data"] for path in paths} | earlier,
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
    sending.trim_the_feeds(scene)
    tokens = sending.set_up_accounts(scene)
    controls.warn(scene)
    email_link = sending.finish_some_work(scene)
    sending.fail_for_a_while(scene)
    sending.leave_retries(scene)
    options.use_credentials(scene)
    options.use_templates(scene)
    options.use_filters(scene)
    options.use_the_rest(scene)
    controls.resend(scene)
    controls.finish_bulk_actions(scene)
    controls.leave_holds(scene, tokens)
    controls.leave_bulk_actions(scene)
    sending.leave_sweeps(scene)
    runner = sending.leave_recoveries(scene)
    controls.start_the_bulk_recovery(scene)
    sending.leave_new_work(scene, runner)
    options.leave_filters_to_apply(scene, runner)
    # A search by tag would turn the notes into rows.
    by_tag = {path: scene.api.get(path) for path in ["/events?tag=user:42"]}
    sending.leave_fan_out_notes(scene)
    record = {
        "now": scene.clock.now,
        "origins": {name: one.url("") for name, one in scene.endpoints.items()},
        "authority": scene.ca,
        "settings": SETTINGS
        | {name: settings[name] for name in settings.keys() & ["encryption_key"]},
        "key_files": {
            key.name: key.read_text() for key in Path(settings["data_dir"]).glob("*.key")
        },
        "tokens": tokens,
        "email_link": email_link,
        **sign_in(scene, tokens),
        "webhooks": {name: webhook.id for name, webhook in scene.webhooks.items()},
        "secrets": scene.secrets,
        "recoveries": scene.recoveries,
        "holds": scene.holds,
        "cancellations": scene.cancellations,
        "feed_cursors": record_feeds(scene),
        **record_answers(scene, by_tag),
        "bodies": {one.id: one.body.decode() for one in scene.receiver.requests},
    }
    file.write_text(json.dumps(record))
    os.kill(os.getpid(), signal.SIGKILL)


def after(settings, file):
    record = json.loads(file.read_text())
    scene = Scene(settings, record["now"], record)
    api, paths = scene.api, {name: f"/webhooks/{one}" for name, one in record["webhooks"].items()}

    def is_quiet():
        scene.server.advance(0)
        running = [api.get(f"/recoveries/{one}")["status"] != "done" for one in begun]
        running += [
            api.get(f"/cancellations/{one}")["status"] != "done"
            for one in record["cancellations"].values()
        ]
        waits = {
            delivery["waiting_for"]
            for path in paths.values()
            for delivery in api.get(f"{path}/deliveries?status=pending")
        }
        return not any(running) and waits <= {"retry", "earlier_event", "hold"}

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
    api.delete(f"/holds/{record['holds']['operator']}")
    record["sent_on_lifting"] = sent()
    for name in ("paused", "unswept"):
        begun.append(api.post(f"{paths[name]}/recover", missed=True, resume=True)["id"])
    record["sent_on_recovering"] = sent()
    file.write_text(json.dumps(record))
    scene.server.stop()
    scene.mailbox.stop()


if __name__ == "__main__":
    part, settings, file = sys.argv[1:]
    {"before": before, "after": after}[part](json.loads(settings), Path(file))
