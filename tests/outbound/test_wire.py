"""Replacing another sender, while keeping its request format, secrets and ids."""

import base64
import hashlib
import hmac
import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
import standardwebhooks
import stripe
import svix

from hookwell.domain.times import DAY, MINUTE
from tests.support.pages import Pages
from tests.support.project import code_blocks
from tests.support.waiting import eventually

SECRET = "the secret that they already have"
CREATE = "/accounts/acme/webhooks"
HEX = {"body": "data", "headers": {"X-Acme-Signature": "sha256={signature}"}}


def hex_receiver(request, secret=SECRET):
    expected = hmac.new(secret.encode(), request.body, hashlib.sha256).hexdigest()
    return request.headers["x-acme-signature"] == f"sha256={expected}"


def base64_receiver(request):
    expected = hmac.new(SECRET.encode(), request.body, hashlib.sha512).digest()
    return base64.b64decode(request.headers["x-shop-hmac"]) == expected


def stripe_receiver(request):
    header = request.headers["acme-signature"]
    return stripe.WebhookSignature.verify_header(request.body.decode(), header, SECRET, 300)


STYLES = {
    hex_receiver: HEX,
    base64_receiver: {
        "body": "data",
        "algorithm": "sha512",
        "encoding": "base64",
        "headers": {"X-Shop-Hmac": "{signature}"},
    },
    stripe_receiver: {
        "body": "data",
        "signed": "{timestamp}.{body}",
        "headers": {"Acme-Signature": "t={timestamp},v1={signature}"},
    },
}


@pytest.mark.parametrize("accepts", STYLES)
def test_an_existing_receiver_accepts_deliveries_pings_and_tests(api, receiver, accepts):
    webhook = api.webhook(receiver.url(), secret=SECRET, wire=STYLES[accepts])
    delivery_id = webhook.publish(data={"name": "Жук {event}"})
    assert receiver.wait_for().body.decode() == '{"name":"Жук {event}"}'
    assert api.delivery(delivery_id)["payload"] == '{"name":"Жук {event}"}'
    webhook.do("ping")
    webhook.do("test")
    assert receiver.wait_for(3).json == receiver.requests[1].json
    for request in receiver.requests:
        assert accepts(request)
        standardwebhooks.Webhook(SECRET.encode()).verify(request.body, request.headers)


@pytest.mark.sqlite
def test_templates_are_plain_substitution(api, receiver, clock):
    facts = "{id} {event} {event_id} {timestamp} {attempt} {{id}}"
    headers = {"X-Facts": facts, "X-Sig": "{signature}"}
    wire = {"signed": "{event_id}\n{body}", "algorithm": "sha1", "headers": headers}
    delivery_id = api.webhook(receiver.url(), secret=SECRET, wire=wire).publish(id="{signature}")
    request = receiver.wait_for()
    expected = f"{delivery_id} invoice.paid {{signature}} {clock.now // 1000} 1 {{id}}"
    assert (request.headers["x-facts"], request.json["id"]) == (expected, delivery_id)
    signed = b"{signature}\n" + request.body
    assert request.headers["x-sig"] == hmac.new(SECRET.encode(), signed, "sha1").hexdigest()


@pytest.mark.sqlite
def test_invalid_formats_are_rejected(api, receiver):
    webhook = api.webhook(receiver.url(), headers={"X-Key": "k"})
    reserved = ("Host", "content-LENGTH", "Webhook_Signature", "X-Hookwell-Signature", "{event}")
    reserved += ("Content_Type",)
    templates = ("{body}", "{nope}", "{id.x}", "{id!r}", "{", "a}", "{}", "a\r\nB: c", "é")
    for wire in [
        *({"headers": {name: "x"}} for name in (*reserved, "x_key")),
        *({"headers": {"X-A": template}} for template in templates),
        *({"signed": signed} for signed in ("{signature}", "", "{body}{body}", "\0")),
        {"algorithm": "md5"},
        {"body": "xml"},
        {"other": 1},
        "data",
    ]:
        assert api.refusal(422, "PATCH", webhook.path, {"wire": wire})["field"] == "wire", wire
    customer = api.using("account", "acme")
    for wire in (HEX, None):
        customer.refusal(403, "PATCH", webhook.path, {"wire": wire})
    customer.refusal(403, "POST", CREATE, {"url": receiver.url(), "wire": HEX})
    webhook.edit(wire=HEX)
    customer.refusal(422, "PATCH", webhook.path, {"headers": {"x-acme-signature": "forged"}})


def test_the_body_is_fixed_when_a_delivery_is_created(server, api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), wire=HEX)
    assert webhook.created["wire"] == HEX | {
        "signed": "{body}",
        "algorithm": "sha256",
        "encoding": "hex",
        "key": "text",
    }
    first = api.wait_for(webhook.publish(data=[1]), logged=1)
    assert webhook.edit(wire=None)["wire"] is None
    server.advance(MINUTE)
    retry = receiver.wait_for(2)
    assert (retry.body, "x-acme-signature" in retry.headers) == (b"[1]", False)
    assert api.delivery(first["id"])["payload"] == "[1]"
    webhook.publish(data=[2])
    assert receiver.wait_for(3).json["data"] == [2]
    assert "reset to the default" in Pages.portal(api).get(f"/portal{webhook.path}/history")


@pytest.mark.sqlite
def test_a_header_with_one_signature_keeps_the_old_secret_until_the_grace_ends(
    server, api, receiver
):
    webhook = api.webhook(receiver.url(), secret=SECRET, wire=HEX)
    assert "X-Acme-Signature can contain only one" in Pages.portal(api).get(
        f"/portal{webhook.path}/secret/rotate"
    )

    def signs_with(secret):
        webhook.do("ping")
        return hex_receiver(receiver.requests[-1], secret)

    new = webhook.do("rotate-secret")["secret"]
    server.advance(DAY - 1)
    assert signs_with(SECRET)
    server.advance(1)
    assert signs_with(new)
    assert signs_with(webhook.do("rotate-secret", grace="0s")["secret"])


@pytest.mark.sqlite
def test_a_receiver_that_reads_only_svix_headers_accepts_the_documented_row(api, receiver):
    row = json.loads(code_blocks("docs/how-to/moving-in.md", "json")[2]) | {"url": receiver.url()}
    webhook = api.webhook(**row)
    webhook.publish(data={"name": "Жук"})
    request = receiver.wait_for()
    headers = {name: value for name, value in request.fields if name.startswith("svix-")}

    svix.Webhook(row["secret"]).verify(request.body, headers)
    with pytest.raises(svix.WebhookVerificationError):
        svix.Webhook(row["secret"]).verify(request.body + b" ", headers)
    assert request.json == {"name": "Жук"}
    types = [value for name, value in request.fields if name.lower() == "content-type"]
    assert types == ["application/json"]

    new = webhook.do("rotate-secret", grace="0s")["secret"]
    webhook.do("ping")
    ping = receiver.requests[-1]
    svix.Webhook(new).verify(ping.body, {name: ping.headers[name] for name in headers})


@pytest.mark.sqlite
def test_a_base64_key_needs_a_secret_that_is_base64(api, receiver):
    wire, url = {"key": "base64"}, receiver.url()
    for method, path, body, field in [
        ("POST", CREATE, {"url": url, "wire": wire, "secret": SECRET}, "secret"),
        ("PATCH", api.webhook(url, secret=SECRET).path, {"wire": wire}, "wire"),
        ("POST", f"{api.webhook(url, wire=wire).path}/rotate-secret", {"secret": SECRET}, "secret"),
    ]:
        error = api.refusal(422, method, path, body)
        assert (error["field"], "whsec_ followed by base64" in error["message"]) == (field, True)


@pytest.mark.sqlite
def test_the_account_the_events_time_the_url_and_the_user_agent(api, receiver):
    headers = {"user-agent": "Acme/2 ({account})", "X-At": "{occurred_at}", "X-Url": "{url}"}
    wire = {"signed": "{url}{body}", "headers": headers | {"X-Sig": "{signature}"}}
    for path, as_sent in [("/a?b={id}", "/a?b={id}"), ("/ü", "/%C3%BC")]:
        api.webhook(receiver.url(path), secret=SECRET, wire=wire).do("ping")
        request, url = receiver.requests[-1], receiver.url(as_sent)
        agents = [value for name, value in request.fields if name.lower() == "user-agent"]
        assert agents == ["Acme/2 (acme)"]
        assert request.headers["x-at"] == request.json["occurredAt"]
        assert request.headers["x-url"] == url
        expected = hmac.new(SECRET.encode(), url.encode() + request.body, "sha256")
        assert request.headers["x-sig"] == expected.hexdigest()


@pytest.mark.sqlite
def test_with_a_format_a_secret_may_be_one_character(api, receiver):
    webhook = api.webhook(receiver.url(), secret="a", wire=HEX)
    webhook.do("ping")
    webhook.do("rotate-secret", secret="=", grace="0s")
    webhook.do("ping")
    assert all(map(hex_receiver, receiver.requests, "a="))
    api.refusal(422, "POST", CREATE, {"url": receiver.url(), "secret": "", "wire": HEX})
    webhook.edit(wire=None)
    api.refusal(422, "POST", f"{webhook.path}/rotate-secret", {"secret": "b"})


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_template_makes_the_body_that_a_format_signs(api, receiver):
    webhook = api.webhook(receiver.url(), secret=SECRET, wire=HEX, template="[{{ data.n }}]")
    webhook.publish(data={"n": 1})
    assert (receiver.wait_for().body, hex_receiver(receiver.requests[0])) == (b"[1]", True)


def test_creating_with_an_id_makes_one_webhook(api, receiver):
    body = {"url": receiver.url(), "id": str(uuid.uuid4()).upper()}
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda _: api.http.post(CREATE, json=body), range(8)))
    assert sorted(reply.status_code for reply in replies) == [200] * 7 + [201]
    assert len({reply.text for reply in replies}) == len(api.get(CREATE)) == 1
    assert api.status("POST", CREATE, body | {"url": "https://gone.hooks.test"}) == 409
    api.refusal(409, "POST", "/accounts/else/webhooks", body)
    api.delete(f"/webhooks/{body['id']}")
    api.refusal(409, "POST", CREATE, body)
    assert api.refusal(422, "POST", CREATE, body | {"id": "7"})["field"] == "id"


def test_a_webhook_can_begin_paused_and_catch_up(api, receiver):
    webhook = api.webhook(receiver.url(), status="paused", wire=HEX)
    assert (webhook.created["status"], webhook.created["pause_reason"]) == ("paused", "manual")
    assert api.publish(data=[1])["deliveries"] == 0
    webhook.do("recover", missed=True, resume=True)
    assert eventually(lambda: receiver.requests)[0].body == b"[1]"


def test_a_dry_run_checks_all_and_stores_nothing(api, receiver, database):
    assert api.status("POST", CREATE, {"url": receiver.url(), "dry_run": True}) == 200
    api.refusal(422, "POST", CREATE, {"url": "https://127.0.0.2", "dry_run": True})
    assert database.counts() == {}
