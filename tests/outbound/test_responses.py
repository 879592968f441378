"""The outcome of an attempt for each kind of response, and for no response."""

import asyncio
import datetime
import gzip
import ssl

import pycurl
import pytest
import trustme

from hookwell.domain.times import MINUTE
from hookwell.outbound.curl.multi import Multi
from tests.support.network import tls_context
from tests.support.proxy import Proxy
from tests.support.receivers import hang, hang_up, response
from tests.support.servers import milliseconds

OK = b"HTTP/1.1 200 OK\r\n"
SLOPPY_SUCCESSES = {
    "204 with a body": b"HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\nok",
    "more than its length": OK + b"Content-Length: 2\r\n\r\nok, and then some",
    "less than its length": OK + b"Content-Length: 200\r\n\r\nok",
    "20 KB header": response(200, headers=f"X-Big: {'x' * 20_000}\r\n"),
    "500 KB header": response(200, headers=f"X-Big: {'x' * 500_000}\r\n"),
    "false gzip": response(200, b"plain", "Content-Encoding: gzip\r\n"),
    "103 first": b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + response(200),
    "100 first": b"HTTP/1.1 100 Continue\r\n\r\n" + response(201),
    "broken chunks": OK + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
    "two lengths": OK + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\nok",
    "header without a colon": OK + b"nonsense\r\n\r\n",
    "bare line feeds": b"HTTP/1.0 299\nContent-Length: 0\n\n",
    "status line alone": OK,
}


def test_any_2xx_is_delivered_once_whatever_follows_the_status_line(api, receiver):
    webhook = api.webhook(receiver.url())
    for name, receiver.answer in SLOPPY_SUCCESSES.items():
        for _ in range(2):  # the second may meet what the first left on the connection
            delivery = webhook.attempt_once()
            assert (delivery["status"], delivery["last_error"]) == ("delivered", None), name
            assert delivery["attempt_log"][0]["response"] is None
            assert [request.id for request in receiver.requests].count(delivery["id"]) == 1, name


@pytest.mark.parametrize("pace", [0, 0.05])
def test_a_200_whose_body_never_ends_is_delivered_long_before_the_deadline(start, receiver, pace):
    async def endless(request, writer):
        writer.write(OK + b"\r\n")
        while True:
            writer.write(b"x" * (1 if pace else 65536))
            await writer.drain()
            await asyncio.sleep(pace)

    receiver.answer = endless
    delivery = start(timeout="60s").api.webhook(receiver.url()).attempt_once()
    assert delivery["status"] == "delivered"
    assert delivery["attempt_log"][0]["duration_ms"] < 5000


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        (response(500, b"x" * 5_000_000), "x" * 1024),
        (response(500, b"\x00\xff\xfe"), "\ufffd" * 3),
        (response(500, "Жук <b>\n".encode()), "Жук <b>\n"),
        (b"HTTP/1.1 500 X\r\nContent-Length: 100\r\n\r\nstalls", "stalls"),
        (
            response(500, b"ung\xfcltig", "Content-Type: text/html; charset=ISO-8859-1\r\n"),
            "ungültig",
        ),
        (response(500, b"x" + "Ж".encode() * 600), "x" + "Ж" * 511),
        (response(500, gzip.compress(b"x" * 5000), "Content-Encoding: gzip\r\n"), "x" * 1024),
    ],
    ids=["5 MB", "binary", "text", "stalled", "Latin-1", "cut character", "gzip"],
)
def test_a_failure_stores_the_start_of_the_response_and_is_retried(api, receiver, answer, kept):
    receiver.answer = answer
    delivery = api.webhook(receiver.url()).attempt_once()

    assert (delivery["status"], delivery["last_status_code"]) == ("pending", 500)
    assert delivery["last_error"] == "The endpoint answered 500 Internal Server Error."
    assert delivery["attempt_log"][0]["response"] == kept
    assert len(receiver.requests) == 1


@pytest.mark.sqlite
def test_only_a_well_formed_retry_after_of_the_final_response_counts(
    start, background, receiver, clock
):
    proxy, asking = Proxy(background), "Retry-After: 600\r\n"
    proxy.headers = asking
    api = start(proxy_url=f"http://127.0.0.1:{proxy.port}").api
    early = f"HTTP/1.1 103 Early Hints\r\n{asking}\r\n".encode()
    chunked = f"HTTP/1.1 429 X\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n{asking}\r\n".encode()
    cases = [
        (response(429), 1),
        (response(429, headers=asking), 10),
        (response(429), 1),  # on the same handle
        (response(429, headers="Retry-After: 5000ms\r\n"), 1),
        (response(429, headers=f"Retry-After: {'9' * 5000}\r\n"), 60),
        (response(429, headers="Retry-After:\r\n 120\r\n"), 2),
        (early + response(429), 1),
        (early + response(429, headers="Retry-After: 120\r\n"), 2),
        (chunked, 1),
    ]
    waits = []
    for receiver.answer, _ in cases:
        # Each case has its own webhook, because a 429 delays the webhook's other deliveries.
        webhook = api.webhook(receiver.url(), account=f"case{len(waits)}")
        waits.append((milliseconds(webhook.attempt_once()["next_attempt_at"]) - clock.now) / MINUTE)
    proxy.stop()
    assert waits == [minutes for _, minutes in cases]


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_fails_and_is_not_followed(api, new_receiver, status):
    page = new_receiver()
    moved = new_receiver(response(status, headers=f"Location: {page.url()}\r\n"))
    delivery = api.webhook(moved.url()).attempt_once()

    assert (delivery["status"], delivery["last_status_code"]) == ("pending", status)
    assert "Redirects are not followed" in delivery["last_error"]
    assert page.connections == 0


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (hang, "did not answer within 1s"),
        (b"HTTP/1.1 103 Early Hints\r\n\r\n", "did not answer within 1s"),
        (hang_up, "closed before the endpoint responded"),
        (b"220 mail.example.com ready\r\n", "not valid HTTP"),
    ],
    ids=["silence", "only 103", "hangs up", "not HTTP"],
)
def test_an_attempt_without_a_response_names_the_cause(start, receiver, answer, cause):
    receiver.answer = answer
    delivery = start(timeout="1s").api.webhook(receiver.url()).attempt_once()

    assert (delivery["status"], delivery["last_status_code"]) == ("pending", None)
    assert cause in delivery["last_error"]
    assert len(receiver.requests) == 1


def test_a_refused_connection_does_not_inherit_the_success_before_it(api, receiver):
    webhook = api.webhook(receiver.url())
    assert webhook.attempt_once()["status"] == "delivered"
    receiver.stop()
    delivery = webhook.attempt_once()

    assert (delivery["status"], delivery["last_status_code"]) == ("pending", None)
    assert delivery["last_error"] == (
        f"Could not connect to 127.0.0.1 on port {receiver.port}: Connection refused."
    )


def fill_the_pool(api, receiver):
    gate = receiver.gate()
    webhook = api.webhook(receiver.url())
    api.publish_many(6)
    receiver.wait_for(6)
    gate.open()
    webhook.wait_until_idle()
    return webhook


@pytest.mark.parametrize(
    ("on_a_new_connection", "status"), [(200, "delivered"), (hang_up, "pending"), (hang, "pending")]
)
@pytest.mark.slow
def test_a_pooled_connection_that_dies_is_replaced_once_within_the_attempt_and_its_deadline(
    start, receiver, on_a_new_connection, status
):
    async def answer(request, writer):
        if request.connection <= 6:
            return await hang_up(request, writer)
        return await on_a_new_connection(request, writer) if status == "pending" else 200

    webhook = fill_the_pool(start(timeout="2s").api, receiver)
    receiver.answer = answer
    delivery = webhook.attempt_once()

    assert (delivery["status"], delivery["attempts"]) == (status, 1)
    assert delivery["attempt_log"][0]["duration_ms"] < 3000
    assert [request.connection > 6 for request in receiver.requests[6:]] == [False, True]


def self_signed():
    ca = trustme.CA()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with ca.cert_pem.tempfile() as certificate, ca.private_key_pem.tempfile() as key:
        context.load_cert_chain(certificate, key)
    return context


LONG_AGO = datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC)


@pytest.mark.parametrize(
    ("context", "cause"),
    [
        (lambda: tls_context("a.hooks.test", not_after=LONG_AGO), "has expired"),
        (self_signed, "is self-signed"),
        (lambda: tls_context("b.hooks.test"), "is for another host name"),
        (
            lambda: tls_context("a.hooks.test", ca=trustme.CA()),
            "was issued by an unknown CA",
        ),
    ],
    ids=["expired", "self-signed", "wrong name", "unknown authority"],
)
def test_a_bad_certificate_fails_and_says_which(api, new_receiver, names, context, cause):
    names.records["a.hooks.test"] = ["127.0.0.1"]
    receiver = new_receiver(tls=context())
    delivery = api.webhook(receiver.url(host="a.hooks.test")).attempt_once()

    assert f"the certificate of a.hooks.test {cause}" in delivery["last_error"]
    assert receiver.requests == []


def test_a_connection_verified_for_one_name_is_not_used_for_another(api, new_receiver, names):
    names.records |= {"a.hooks.test": ["127.0.0.1"], "b.hooks.test": ["127.0.0.1"]}
    receiver = new_receiver(tls=tls_context("a.hooks.test"))
    assert api.webhook(receiver.url(host="a.hooks.test")).attempt_once()["status"] == "delivered"
    other = api.webhook(receiver.url(host="b.hooks.test"), account="other").attempt_once()
    assert "another host name" in other["last_error"]


def test_a_failure_inside_the_http_client_costs_no_attempt(start, receiver, monkeypatch):
    watch_socket, failures = Multi._on_socket, [MemoryError()]

    def fail_once(*args):
        if failures:
            raise failures.pop()
        return watch_socket(*args)

    monkeypatch.setattr(Multi, "_on_socket", fail_once)
    delivery = start().api.webhook(receiver.url()).attempt_once()
    assert (delivery["status"], delivery["attempts"], failures) == ("delivered", 1, [])


@pytest.mark.sqlite
def test_an_idle_handle_still_works_after_the_multi_handle_is_replaced(server, receiver):
    webhook = server.api.webhook(receiver.url())
    webhook.attempt_once()
    multi = server.executor_child.service._sender._http.multi
    server.background.call(multi._start_over, pycurl.error(11, "a callback failed"))
    assert webhook.do("ping")["success"]
