"""Tests `hookwell tail` and `hookwell listen`."""

import json
import signal

import httpx
import pytest
import stripe

import hookwell
from tests.support.network import free_port

pytestmark = pytest.mark.sqlite


def test_listen_sends_what_a_real_delivery_would(cli, start, receiver, new_receiver, tmp_path):
    api = start(data_dir=tmp_path / "branded", brand="Acme Pay").api
    api.publish(id="gone")
    api.post("/accounts/acme/erase", event_id="gone")
    api.publish(event="other")
    api.webhook(receiver.url())
    event = b'{"account":"acme","event":"invoice.paid","data":{"n":1.10,"s":"\\u00e9"}}'
    api.http.post("/events", content=event)
    real, own = receiver.wait_for(), new_receiver(500, tls=False)
    token = api.post("/tokens", scope="account", account="acme")["token"]

    options = ["--forward", own.url(), "--from-start", "--event", "invoice.*", "--count", 1]
    printed = cli("listen", *options, HOOKWELL_URL=api.url, HOOKWELL_API_KEY=token).stdout

    (forwarded,), secret = own.requests, printed.split()[2]
    assert " 500 " in printed
    assert forwarded.body == real.body.replace(real.id.encode(), forwarded.id.encode())
    assert forwarded.headers.keys() == real.headers.keys()
    for name in ("user-agent", "content-type", "x-acme-pay-event", "x-acme-pay-attempt"):
        assert forwarded.headers[name] == real.headers[name]
    assert hookwell.verify(forwarded.body, forwarded.headers, secret)["id"] == forwarded.id
    signature = forwarded.headers["x-acme-pay-signature"]
    assert stripe.WebhookSignature.verify_header(forwarded.body.decode(), signature, secret)


def test_listen_waits_for_the_receiver(spawn, api, new_receiver):
    port = free_port()
    listening = spawn("listen", "-a", "acme", "--forward", f"http://127.0.0.1:{port}/", "--json")
    secret = json.loads(listening.stdout.readline())["secret"]
    api.publish(id="e1")
    assert "Forwarding" in listening.stderr.readline()
    assert "Retrying until it is up" in listening.stderr.readline()

    request = new_receiver(tls=False, port=port).wait_for()
    assert hookwell.verify(request.body, request.headers, secret)["eventId"] == "e1"
    assert json.loads(listening.stdout.readline())["status_code"] == 200
    listening.send_signal(signal.SIGINT)
    assert listening.wait(20) == 0


@pytest.mark.slow
def test_tail_misses_nothing_over_a_restart(spawn, server, start):
    server.api.publish(id="before")
    tail = spawn("tail", "-a", "acme", "--json", "--count", 2)
    assert "Following" in tail.stderr.readline()
    server.api.publish(id="first")
    assert json.loads(tail.stdout.readline())["id"] == "first"

    server.stop()
    assert "Waiting for the server" in tail.stderr.readline()
    start(listen=f"127.0.0.1:{httpx.URL(server.api.url).port}").api.publish(id="second")
    assert json.loads(tail.stdout.readline())["id"] == "second"
    assert tail.wait(20) == 0
