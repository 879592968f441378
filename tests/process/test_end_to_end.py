"""A real server process, on real time."""

import json

import standardwebhooks
import stripe

from tests.support.api import noise
from tests.support.name_server import SILENT
from tests.support.network import tls_context
from tests.support.receivers import hang, hang_up, response
from tests.support.waiting import eventually


def test_publish_fail_retry_verify_replay_and_pause(launch, receiver, names, mailbox):
    names.records["shop.hooks.test"] = ["127.0.0.1"]
    server = launch(retry_schedule="300ms,300ms", **mailbox.settings()).ready()
    api = server.api
    api.put("/accounts/acme", emails=["ops@example.com"])
    webhook = api.webhook(receiver.url(host="shop.hooks.test"))

    async def fail_once(request, writer):
        return 503 if len(receiver.requests) == 1 else 200

    receiver.answer = fail_once
    api.using("publish").publish(data={"total": 4200})
    delivery = api.wait_for(receiver.wait_for().id, status="delivered", attempts=2)
    api.post(f"/webhook-deliveries/{delivery['id']}/replay")
    api.wait_for(delivery["id"], status="delivered", logged=3)

    assert [request.attempt for request in receiver.requests] == [1, 2, 1]
    for request in receiver.requests:
        envelope = standardwebhooks.Webhook(webhook.secret).verify(request.body, request.headers)
        assert envelope == json.loads(delivery["payload"])
        signature = request.headers["x-hookwell-signature"]
        assert stripe.WebhookSignature.verify_header(
            request.body.decode(), signature, webhook.secret, 300
        )

    receiver.answer = 410
    webhook.publish()
    assert mailbox.wait_for()["Subject"] == "Hookwell paused your webhook to shop.hooks.test"
    assert server.stop() == 0
    assert {entry["level"] for entry in server.log} == {"info", "warning"}


def test_no_secret_and_no_url_path_reaches_the_log(launch, new_receiver, names):
    server = launch(timeout="1s", retry_schedule="100ms", pause_after=1, log_level="debug").ready()
    api, target = server.api, "/in/MARKER-path?key=MARKER-query"
    echo = f"Location: {target}\r\n"
    answers = [200, 410, response(302, target.encode(), echo), target.encode(), hang, hang_up]
    stopped = new_receiver()
    stopped.stop()
    receivers = [*map(new_receiver, answers), stopped, new_receiver(tls=tls_context("other.test"))]
    hosts = {"moved.test": ["127.0.0.2"], "silent.test": SILENT, "vanished.test": None}
    names.records |= {host: ["127.0.0.1"] for host in hosts}
    urls = [one.url(target) for one in receivers] + [stopped.url(target, host) for host in hosts]
    webhooks = [
        api.webhook(url, secret="MARKER-secret-0123", headers={"X-Key": "MARKER-header"})
        for url in urls
    ]
    names.records |= hosts

    api.publish(data={"card": "MARKER-data"})
    for webhook in webhooks[1:]:
        webhook.wait_until(status="paused")
        assert "MARKER" not in webhook.do("ping")["error"]
    api.refusal(422, "POST", "/accounts/acme/webhooks", {"url": f"https://127.0.0.2{target}"})
    eventually(lambda: server.errors.count("pause notice") == len(webhooks) - 1)
    server.stop()

    assert {entry["webhook"] for entry in server.log if "attempt" in entry} == {
        one.id for one in webhooks
    }
    assert "MARKER" not in server.errors + server.output
    assert api.http.headers["Authorization"].split()[1] not in server.errors + server.output


def test_a_backlog_stays_on_disk(launch, receiver):
    receiver.answer = hang
    server = launch(timeout="5m").ready()
    for _ in range(2):
        server.api.webhook(receiver.url())

    def grow_by(count):
        server.api.publish_many(count, data=noise(2000))
        return server.megabytes()

    # The first lot fills the database's cache, which has a fixed size.
    warm = grow_by(40_000)
    assert grow_by(40_000) - warm < 20  # as against 80 MB of data
    assert len(receiver.requests) == 64
