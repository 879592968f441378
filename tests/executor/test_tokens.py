"""When an OAuth2 token is fetched, and how each token response is handled."""

import asyncio
import base64
import gzip
import json
import ssl
from urllib.parse import parse_qsl, quote

import pytest
import trustme

from hookwell import verify
from hookwell.domain.http.key_pairs import new_signing_key, public_key_of
from hookwell.domain.http.send_requests import NotSent
from hookwell.domain.times import SECOND
from hookwell.outbound import oauth2_tokens
from tests.support.certificates import client, server_context, text
from tests.support.name_server import SILENT
from tests.support.network import free_port
from tests.support.proxy import Proxy
from tests.support.receivers import hang, response

SECRET = "s3cret/with+signs:and space"
NO_TOKEN = "Could not get an OAuth2 token. "


def as_json(status, headers="", **members):
    return response(status, json.dumps(members).encode(), headers)


def auth(token_url, **more):
    members = {"token_url": token_url, "client_id": "acme", "client_secret": SECRET}
    return {"type": "oauth2"} | members | more


def bearers(receiver):
    return [request.headers["authorization"] for request in receiver.requests]


@pytest.fixture
def issuer(new_receiver):
    """Gives the tokens t1, t2 and so on, with its `members`."""

    async def issue(request, writer):
        return as_json(200, access_token=f"t{len(issuer.requests)}", **issuer.members)

    issuer = new_receiver(issue)
    issuer.issue, issuer.members = issue, {"expires_in": 3600}
    return issuer


@pytest.fixture
def webhook(rig, receiver, issuer):
    return rig.webhook(receiver.url(), auth=auth(issuer.url("/token")))


@pytest.fixture
def no_rest(monkeypatch):
    monkeypatch.setattr(oauth2_tokens, "_MIN_BACKOFF", 0)


def send_many(rig, webhook, count=20):
    return rig.wait_for(rig.submit(*(rig.send_request(webhook) for _ in range(count))))


def test_one_fetch_serves_a_backlog_and_outlives_the_lane(rig, webhook, receiver, issuer):
    assert {one.status_code for one in send_many(rig, webhook)} == {200}
    rig.background.call(rig.executor.recall, [webhook.pk])
    webhook.revision += 1
    rig.send(webhook)
    assert (bearers(receiver), len(issuer.requests)) == (["Bearer t1"] * 21, 1)


def test_no_token_serves_another_webhook_or_other_credentials(rig, webhook, receiver, issuer):
    twin = rig.webhook(receiver.url(), auth=auth(issuer.url("/token")))
    rig.send(webhook), rig.send(twin), rig.send(webhook)
    changed = rig.webhook(
        receiver.url(), auth=auth(issuer.url("/token"), scope="a b", audience="é")
    )
    webhook.credentials, webhook.revision = changed.credentials, 2
    rig.send(webhook), rig.send(rig.webhook(receiver.url()))

    sent = [request.headers.get("authorization") for request in receiver.requests]
    assert sent == ["Bearer t1", "Bearer t2", "Bearer t1", "Bearer t3", None]
    assert issuer.requests[2].body == b"grant_type=client_credentials&scope=a+b&audience=%C3%A9"


def test_only_so_many_tokens_are_kept(new_rig, receiver, issuer, monkeypatch):
    monkeypatch.setattr(oauth2_tokens, "_MAX_GRANTS", 2)
    rig = new_rig()
    a, b, c = (rig.webhook(receiver.url(), auth=auth(issuer.url())) for _ in range(3))
    for webhook in (a, b, a, c, a, b):
        rig.send(webhook)
        rig.background.call(rig.executor.recall, [webhook.pk])
    assert [one[-2:] for one in bearers(receiver)] == ["t1", "t2", "t1", "t3", "t1", "t4"]


def test_a_token_is_renewed_before_it_expires(rig, receiver, issuer):
    for members, kept_at, renewed_at in [
        ({"expires_in": 3600}, 3530, 3540),
        ({"expires_in": "100"}, 70, 75),
        ({"expires_in": 1e-9}, 0, 1),
        ({"expires_in": 10**400}, 86_000, 86_400),
        *(({"expires_in": junk}, 230, 240) for junk in (None, "soon", 0, [], "nan")),
    ]:
        issuer.members, before = members, len(issuer.requests)
        webhook = rig.webhook(receiver.url(), auth=auth(issuer.url()))
        fetches = []
        for at in (0, kept_at, renewed_at):
            assert rig.send(webhook, at=at).status_code == 200
            fetches.append(len(issuer.requests) - before)
        assert fetches == [1, 1, 2], members


def test_the_old_token_serves_while_its_renewal_fails(rig, webhook, receiver, issuer):
    rig.send(webhook, at=0)
    issuer.answer = 503
    assert [rig.send(webhook, at=at).status_code for at in (3550, 3590, 3600)] == [200, 200, None]
    assert bearers(receiver) == ["Bearer t1"] * 3


def test_many_401s_lead_to_one_fetch_and_one_repeat_each(rig, webhook, receiver, issuer):
    gate = receiver.gate()
    ids = rig.submit(*(rig.send_request(webhook) for _ in range(20)))
    receiver.wait_for(20)
    receiver.answer = 200
    gate.open(401)

    assert {one.status_code for one in rig.wait_for(ids)} == {200}
    assert bearers(receiver) == ["Bearer t1"] * 20 + ["Bearer t2"] * 20
    first, again = receiver.requests[:20], receiver.requests[20:]
    assert {one.id: one.body for one in first} == {one.id: one.body for one in again}


def test_an_endpoint_that_refuses_every_token_causes_few_fetches(rig, webhook, receiver, issuer):
    receiver.answer = 401
    outcomes = [rig.send(webhook, at=at) for at in (0, 1, 4, 5)]
    assert {one.status_code for one in outcomes} == {401}
    assert "A new OAuth2 token did not help" in outcomes[0].error
    assert [one[-2:] for one in bearers(receiver)] == ["t1", "t2", "t2", "t2", "t2", "t3"]


def test_a_ping_tries_the_credentials_afresh(rig, webhook, receiver, issuer):
    rig.send(webhook)
    issuer.answer = as_json(401, error="invalid_client")
    assert "invalid_client" in rig.ping(webhook).error
    assert rig.send(webhook).status_code == 200
    issuer.answer = issuer.issue
    assert rig.ping(webhook).status_code == 200
    rig.send(webhook)
    assert bearers(receiver) == ["Bearer t1", "Bearer t1", "Bearer t5", "Bearer t5"]


def test_credentials_go_in_the_body_if_the_header_is_refused(rig, webhook, issuer):
    async def in_body_alone(request, writer):
        if "authorization" in request.headers:
            return as_json(400, error="invalid_request")
        assert dict(parse_qsl(request.body.decode()))["client_secret"] == SECRET
        return await issuer.issue(request, writer)

    issuer.answer = in_body_alone
    assert [rig.send(webhook, at=at).status_code for at in (0, 4000)] == [200, 200]
    assert ["authorization" in one.headers for one in issuer.requests] == [True, False, False]


def test_a_backlog_does_not_repeat_a_failed_fetch(rig, webhook, issuer):
    issuer.answer = as_json(429, "Retry-After: 30\r\n")
    outcomes = send_many(rig, webhook) + send_many(rig, webhook)
    assert len(issuer.requests) == 1
    assert {(one.status_code, one.throttled, one.retry_after) for one in outcomes} == {
        (None, False, 0)
    }


def test_each_token_error_says_what_to_fix(rig, webhook, receiver, issuer, no_rest):
    for answer, cause in [
        (
            as_json(400, error="invalid_scope", error_description="No\r\nsuch \0\ud800scope."),
            "answered 400 Bad Request (invalid_scope). Check the scope.",
        ),
        (as_json(401, error="invalid_client"), "(invalid_client). Check the client id and secret."),
        (401, "answered 401 Unauthorized. Check the client id and secret."),
        (410, "answered 410 Gone. Check the token URL."),
        (response(302, headers=f"Location: {receiver.url()}\r\n"), "Redirects are not followed"),
        (response(200, b"<html>Sign in</html>"), "without an access_token"),
        (response(200, b"[" * 60_000), "without an access_token"),
        (as_json(200, access_token=7, error={"a": 1}), "without an access_token"),
        (as_json(200, error="bad_client"), "answered 200 OK, but with an error."),
        (as_json(200, access_token="a\r\nX-Evil: 1"), "characters that a header cannot contain"),
        (as_json(200, access_token="é"), "characters that a header cannot contain"),
        (as_json(200, access_token="a" * 17_000), "A token has at most 16 KiB"),
        (as_json(200, access_token="a", padding="b" * 10**6), "response is too long"),
        (as_json(500, error="e", error_description="d" * 5000), "500 Internal Server Error."),
        (b"SSH-2.0\r\n", "token endpoint's response was not valid HTTP"),
    ]:
        issuer.answer = answer
        outcome = rig.send(webhook)
        assert outcome.error.startswith(NO_TOKEN)
        assert cause in outcome.error
        assert outcome.status_code is None
    assert receiver.requests == []


def test_a_token_endpoints_error_text_is_stored_as_the_response(rig, webhook, issuer, no_rest):
    for answer, kept in [
        (
            as_json(400, error="e", error_description="No\r\nsuch \0\ud800scope."),
            "e: No such scope.",
        ),
        (as_json(500, error="e", error_description="d" * 5000), "e: " + "d" * 1021),
        (response(400, b"error=bad+client"), "bad client"),
        (response(502, b"<h1>Bad gateway</h1>"), "<h1>Bad gateway</h1>"),
        (response(302, headers="Location: /v2/token\r\n"), "Location: /v2/token"),
        (as_json(200, data={"access_token": "a live one"}), None),
        (as_json(400, access_token="a live one"), None),
        (401, None),
    ]:
        issuer.answer = answer
        assert rig.send(webhook).response == kept


def test_further_parameters_go_with_the_request_for_a_token(rig, receiver, issuer):
    parameters = "resource=urn:a&resource=https%3A%2F%2Fb.test%2F&tenant=é x"
    rig.send(rig.webhook(receiver.url(), auth=auth(issuer.url(), parameters=parameters)))
    assert parse_qsl(issuer.requests[0].body.decode()) == [
        ("grant_type", "client_credentials"),
        ("resource", "urn:a"),
        ("resource", "https://b.test/"),
        ("tenant", "é x"),
    ]


def test_a_missing_parameter_is_not_blamed_on_the_secret_alone(rig, webhook, issuer):
    async def needs_a_resource(request, writer):
        if request.headers.get("authorization"):
            return as_json(400, error="invalid_request", error_description="No resource")
        return as_json(401, error="invalid_client")

    issuer.answer = needs_a_resource
    outcome = rig.send(webhook)
    assert "needs further parameters, such as resource" in outcome.error
    assert outcome.response == (
        "With the credentials in a Basic header: invalid_request: No resource\n"
        "With the credentials in the body: invalid_client"
    )


@pytest.mark.parametrize("without_header", [401, 500])
def test_a_server_that_does_not_decode_basic_credentials(rig, receiver, issuer, without_header):
    unencoded = "Basic " + base64.b64encode(b"acme:ab+cd/ef=").decode()

    async def compare_as_is(request, writer):
        if request.headers.get("authorization") == unencoded:
            return await issuer.issue(request, writer)
        return 401 if "authorization" in request.headers else without_header

    issuer.answer = compare_as_is
    webhook = rig.webhook(receiver.url(), auth=auth(issuer.url(), client_secret="ab+cd/ef="))
    assert [rig.send(webhook, at=at).status_code for at in (0, 4000)] == [200, 200]
    assert len(issuer.requests) == 3 + 1  # the way that worked is remembered


def test_a_wrong_secret_without_special_characters_is_tried_twice(rig, receiver, issuer):
    issuer.answer = 401
    rig.send(rig.webhook(receiver.url(), auth=auth(issuer.url(), client_secret="plain")))
    assert len(issuer.requests) == 2


def test_a_token_may_come_in_form_encoding(rig, webhook, receiver, issuer):
    issuer.answer = response(200, b"access_token=a%2Fb%3D&token_type=bearer&expires_in=100\n")
    assert {rig.send(webhook, at=at).status_code for at in (0, 70, 75)} == {200}
    assert (bearers(receiver), len(issuer.requests)) == (["Bearer a/b="] * 3, 2)


def test_the_attempt_after_a_403_has_a_new_token(rig, webhook, receiver):
    async def forbid_the_first_token(request, writer):
        return 403 if request.headers["authorization"] == "Bearer t1" else 200

    receiver.answer = forbid_the_first_token
    assert [rig.send(webhook).status_code for _ in range(3)] == [403, 200, 200]
    assert bearers(receiver) == ["Bearer t1", "Bearer t2", "Bearer t2"]


def test_an_endpoint_that_forbids_every_token_causes_few_fetches(rig, webhook, receiver):
    receiver.answer = 403
    for at in (0, 1, 2, 4, 5, 6):
        rig.send(webhook, at=at)
    assert [one[-2:] for one in bearers(receiver)] == ["t1", "t2", "t2", "t2", "t3", "t3"]


@pytest.mark.slow
def test_a_long_token_in_a_slow_compressed_response_is_accepted(rig, webhook, receiver, issuer):
    token = "".join(f"{number:x}" for number in range(4000))
    packed = gzip.compress(b"\xef\xbb\xbf" + json.dumps({"access_token": token}).encode())
    whole = response(200, packed, "Content-Encoding: gzip\r\n")

    async def lagging(request, writer):
        writer.write(whole[:200])
        await asyncio.sleep(0.6)  # longer than the body of an endpoint's answer is waited for
        return whole[200:]

    issuer.answer = lagging
    assert rig.send(webhook).status_code == 200
    assert bearers(receiver) == [f"Bearer {token}"]


def test_echoed_secrets_and_tokens_stay_out_of_the_log(rig, webhook, receiver, issuer, no_rest):
    async def echo(request, writer):
        said = f"{request.headers.get('authorization')} {request.body.decode()} {SECRET}"
        return as_json(
            400, error="bad", error_description=said.replace("grant_type", quote(SECRET, ""))
        )

    async def echo_header(request, writer):
        return response(403, request.headers["authorization"].replace("/", "\\/").encode())

    issuer.answer, receiver.answer = echo, echo_header
    said = rig.send(webhook).response
    assert "bad: Basic [hidden] [hidden]=client_credentials [hidden]\n" in said
    assert "client_secret=[hidden]" in said
    assert base64.b64encode(f"acme:{SECRET}".encode()).decode()[:16] not in said

    issuer.answer = as_json(200, access_token="token/" * 500)  # the log keeps only its start
    assert rig.send(webhook).response == "Bearer [hidden]"
    basic = rig.webhook(receiver.url(), auth={"type": "basic", "username": "é", "password": SECRET})
    assert rig.send(basic).response == "Basic [hidden]"
    assert base64.b64decode(bearers(receiver)[-1][6:]).decode() == f"é:{SECRET}"


@pytest.mark.slow
def test_the_fetch_counts_toward_each_attempts_own_timeout(rig, webhook, receiver, issuer):
    issuer.answer = hang
    first = rig.submit(rig.send_request(webhook, timeout=600))
    issuer.wait_for()
    issuer.answer = issuer.issue
    joined = rig.submit(
        rig.send_request(webhook, timeout=100), rig.send_request(webhook, timeout=60 * SECOND)
    )
    late, hasty, patient = rig.wait_for(first + joined)

    assert late.error == NO_TOKEN + "Timed out: the token endpoint did not answer within 600ms."
    assert (hasty.timed_out, late.timed_out, patient.status_code) == (True, True, 200)
    assert 99 <= hasty.duration_ms < late.duration_ms
    assert len(receiver.requests) == 1


@pytest.mark.slow
def test_the_repeat_after_a_401_has_only_the_time_that_is_left(rig, webhook, receiver):
    async def slow_to_refuse(request, writer):
        await asyncio.sleep(0.4)
        return 401

    receiver.answer = slow_to_refuse
    outcome = rig.send(webhook, timeout=750)
    assert (outcome.timed_out, outcome.status_code) == (True, None)


@pytest.mark.slow
def test_the_token_url_is_under_the_address_rule_at_each_fetch(rig, receiver, new_receiver, names):
    blocked = new_receiver(host="127.0.0.2")
    names.records |= {"moved.hooks.test": ["127.0.0.2"], "silent.hooks.test": SILENT}
    for url, cause in [
        (blocked.url(host="moved.hooks.test"), "Blocked address: moved.hooks.test"),
        (blocked.url(host="gone.hooks.test"), "DNS lookup of gone.hooks.test"),
        (blocked.url(host="silent.hooks.test"), "DNS lookup of silent.hooks.test timed out"),
        (f"https://127.0.0.1:{free_port()}", "Could not connect to 127.0.0.1"),
    ]:
        outcome = rig.send(rig.webhook(receiver.url(), auth=auth(url)), timeout=400)
        assert outcome.error.startswith(NO_TOKEN + cause)
    assert blocked.connections == 0


def test_the_fetch_goes_through_the_proxy(new_rig, background, receiver, issuer, names):
    proxy = Proxy(background)
    rig = new_rig(proxy_url=f"http://127.0.0.1:{proxy.port}")
    names.records["id.hooks.test"] = ["127.0.0.1"]
    webhook = rig.webhook(receiver.url(), auth=auth(issuer.url(host="id.hooks.test")))
    assert rig.send(webhook).status_code == 200
    assert proxy.asked == [f"CONNECT 127.0.0.1:{one.port}" for one in (issuer, receiver)]

    proxy.stop()
    assert isinstance(rig.send(webhook, at=4000), NotSent)


def test_a_private_endpoint_may_have_a_public_token_endpoint(rig, new_receiver, issuer, names):
    private = trustme.CA()
    names.records["id.hooks.test"] = ["127.0.0.1"]
    endpoint = new_receiver(tls=server_context(private))
    private_issuer = new_receiver(issuer.issue, tls=server_context(private))

    def send(token_url):
        tls = {"ca": text(private.cert_pem)}
        return rig.send(rig.webhook(endpoint.url(), auth=auth(token_url), tls=tls))

    assert send(issuer.url(host="id.hooks.test")).status_code == 200
    assert send(private_issuer.url(host="id.hooks.test")).status_code == 200
    # The endpoint's own host is verified only against the webhook's CA.
    assert "was not issued by the webhook's CA" in send(issuer.url()).error


@pytest.mark.slow
def test_a_real_child_sends_with_a_token_a_certificate_and_a_key_pair(real, new_receiver, issuer):
    receiver, key = new_receiver(tls=server_context(mode=ssl.CERT_REQUIRED)), new_signing_key()
    webhook = real.webhook(receiver.url(), auth=auth(issuer.url()), tls=client(), signing_key=key)
    assert {one.status_code for one in send_many(real, webhook)} == {200}
    assert bearers(receiver) == ["Bearer t1"] * 20
    request = receiver.requests[0]
    assert verify(request.body, request.headers, public_key_of(key), now=5)["data"] == 1
