"""The request that a receiver gets."""

import base64
import re

import pytest
import standardwebhooks
import stripe

from hookwell.domain.times import HOUR, MINUTE
from tests.support.api import noise
from tests.support.receivers import response


def signed_by(request, secret, key=None):
    """Asks both stock verifiers, which must agree."""
    body, headers = request.body.decode(), request.headers
    try:
        by_stripe = stripe.WebhookSignature.verify_header(
            body, headers["x-hookwell-signature"], secret
        )
    except stripe.SignatureVerificationError:
        by_stripe = False
    try:
        by_standard = bool(standardwebhooks.Webhook(key or secret).verify(body, headers))
    except standardwebhooks.WebhookVerificationError:
        by_standard = False
    assert by_stripe == by_standard
    return by_standard


def test_the_request_line_headers_and_body(api, receiver, clock):
    target = "/a/../b//%2f%2F;x=[1]?q=%7e&r={a}|b&"
    webhook = api.webhook(receiver.url(f"{target}#fragment"))
    delivery_id = webhook.publish(id="e1", data={"n": 1}, occurred_at="2026-10-12T07:00:00Z")
    request = receiver.wait_for()

    assert request.line == f"POST {target} HTTP/1.1"
    assert request.body.decode() == (
        f'{{"id":"{delivery_id}","event":"invoice.paid","eventId":"e1","accountId":"acme",'
        '"occurredAt":"2026-10-12T07:00:00.000Z","data":{"n":1}}'
    )
    fields = dict(request.fields)
    assert re.fullmatch(
        rf"t={clock.now // 1000},v1=[0-9a-f]{{64}}", fields.pop("X-Hookwell-Signature")
    )
    assert re.fullmatch(r"v1,[A-Za-z0-9+/]{43}=", fields.pop("webhook-signature"))
    assert fields == {
        "Host": f"127.0.0.1:{receiver.port}",
        "Content-Type": "application/json; charset=utf-8",
        "Content-Length": str(len(request.body)),
        "User-Agent": "Hookwell-Webhooks/1.0",
        "Accept": "*/*",
        "Accept-Encoding": "identity",
        "X-Hookwell-Webhook-Id": webhook.id,
        "X-Hookwell-Event": "invoice.paid",
        "X-Hookwell-Delivery": delivery_id,
        "X-Hookwell-Attempt": "1",
        "webhook-id": delivery_id,
        "webhook-timestamp": str(clock.now // 1000),
    }
    assert signed_by(request, webhook.secret)
    assert not signed_by(request, api.webhook(receiver.url()).secret)
    assert len(base64.b64decode(webhook.secret.removeprefix("whsec_"))) == 32


def test_a_large_body_is_sent_without_asking_first(api, receiver):
    api.webhook(receiver.url()).publish(data=noise(2**20 - 2))
    assert "expect" not in receiver.wait_for().headers


def test_the_brand_names_the_headers(start, receiver):
    api = start(brand="Acme Pay").api
    api.webhook(receiver.url()).publish()
    headers = receiver.wait_for().headers

    assert headers["user-agent"] == "Acme-Pay-Webhooks/1.0"
    assert headers["x-acme-pay-attempt"] == "1"
    assert "hookwell" not in str(headers).lower()
    body = {"url": receiver.url(), "headers": {"x-ACME-pay-Event": "1"}}
    api.refusal(422, "POST", "/accounts/acme/webhooks", body)


@pytest.mark.parametrize(
    ("secret", "key"),
    [
        ("correct horse battery", b"correct horse battery"),
        ("whsec_not base64, alas", b"whsec_not base64, alas"),
        ("whsec_" + base64.b64encode(bytes(range(24))).decode(), None),
        ("whsec_" + base64.b64encode(bytes(range(32))).decode().rstrip("="), None),
    ],
)
def test_a_supplied_secret_signs(api, receiver, secret, key):
    api.webhook(receiver.url(), secret=secret).publish()
    assert signed_by(receiver.wait_for(), secret, key)


def test_an_old_secret_signs_too_until_its_grace_ends(start, receiver, clock):
    clock.now -= 24 * HOUR  # so that the clock ends in the present, where the verifiers live
    server = start()
    webhook = server.api.webhook(receiver.url())
    new = webhook.do("rotate-secret")["secret"]
    assert server.api.get(f"{webhook.path}/secret") == {"secret": new}

    for step, old_signs in [(24 * HOUR - 1, True), (1, False)]:
        server.advance(step)
        webhook.attempt_once()
        assert signed_by(receiver.requests[-1], new)
        assert signed_by(receiver.requests[-1], webhook.secret) is old_signs


def test_the_three_newest_secrets_sign_and_no_grace_ends_all_older_ones(api, receiver):
    webhook = api.webhook(receiver.url())
    secrets = [webhook.secret] + [
        webhook.do("rotate-secret", grace="1h")["secret"] for _ in range(3)
    ]
    webhook.publish()
    assert [signed_by(receiver.wait_for(1), one) for one in secrets] == [False, True, True, True]

    secrets.append(webhook.do("rotate-secret", grace="0s")["secret"])
    webhook.publish()
    assert [signed_by(receiver.wait_for(2), one) for one in secrets] == [False] * 4 + [True]


def test_a_retry_is_signed_afresh_and_uses_the_edited_url_headers_and_secret(server, new_receiver):
    old, new = new_receiver(500), new_receiver()
    webhook = server.api.webhook(old.url(), headers={"X-Key": "old"})
    webhook.attempt_once()
    webhook.edit(url=new.url(), headers={"X-Key": "new"})
    secret = webhook.do("rotate-secret", grace="0s")["secret"]
    server.advance(MINUTE)

    first, retry = old.requests[0], new.wait_for()
    assert (retry.body, retry.attempt, retry.headers["x-key"]) == (first.body, 2, "new")
    assert int(retry.headers["webhook-timestamp"]) == int(first.headers["webhook-timestamp"]) + 60
    assert signed_by(retry, secret)


def test_an_edit_reaches_deliveries_that_are_already_claimed(api, new_receiver):
    old, new = new_receiver(), new_receiver()
    gate = old.gate()
    webhook = api.webhook(old.url())
    api.publish_many(100)
    old.wait_for(32)
    webhook.edit(url=new.url())
    gate.open()

    webhook.wait_until_idle()
    assert (len(old.requests), len(new.requests)) == (32, 68)


def test_custom_headers_go_on_every_request_of_their_webhook_alone(api, receiver):
    custom = {"Authorization": "Bearer a:b", "X-Empty": "", "Accept": "text/plain"}
    webhook = api.webhook(receiver.url(), headers=custom)
    webhook.attempt_once()
    webhook.do("ping")
    webhook.do("test")
    receiver.wait_for(3)
    api.webhook(receiver.url(), account="other").attempt_once()

    sent = [
        [field for field in request.fields if field[0] in custom] for request in receiver.requests
    ]
    assert sent == [list(custom.items())] * 3 + [[("Accept", "*/*")]]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("fields", "sent"),
    [
        (
            {"headers": {"ACCEPT-encoding": "gzip"}},
            [("Accept", "*/*"), ("ACCEPT-encoding", "gzip")],
        ),
        ({"headers": {"accept": ""}}, [("Accept-Encoding", "identity"), ("accept", "")]),
        (
            {"wire": {"headers": {"accept": "a/b", "accept-encoding": "br"}}},
            [("accept", "a/b"), ("accept-encoding", "br")],
        ),
    ],
)
def test_a_webhooks_own_accept_headers_replace_the_usual_ones(api, receiver, fields, sent):
    api.webhook(receiver.url(), **fields).publish()
    assert [one for one in receiver.wait_for().fields if "accept" in one[0].lower()] == sent


def test_nothing_in_a_response_affects_the_next_request(api, receiver, new_receiver):
    elsewhere = new_receiver()
    receiver.answer = response(
        200, headers=f'Set-Cookie: a=b\r\nAlt-Svc: http/1.1=":{elsewhere.port}"\r\nETag: "1"\r\n'
    )
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    webhook.attempt_once()

    first, second = receiver.requests
    assert first.headers.keys() == second.headers.keys()
    assert (receiver.connections, elsewhere.connections) == (1, 0)


def test_secrets_header_values_and_tokens_are_not_stored_in_the_clear(api, receiver, database):
    webhook = api.webhook(receiver.url(), headers={"X-Key": "header-value-marker"})
    rotated = webhook.do("rotate-secret")["secret"]
    token = api.post("/tokens", scope="publish")["token"]
    webhook.attempt_once()

    stored = database.dump()
    assert "X-Key" in stored
    for secret in (webhook.secret[6:], rotated[6:], "header-value-marker", token):
        assert secret not in stored
