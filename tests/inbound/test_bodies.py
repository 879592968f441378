"""A request takes effect only after its whole body has arrived."""

import gzip
import socket

import pytest

from tests.support.pages import Pages
from tests.support.raw_http import event, head, in_chunks, request

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABkAAQAAP__")
WEBSOCKET = ("connection: upgrade", "UPGRADE: websocket")
CHUNKED = "Transfer-Encoding: chunked"
PUBLISH = "POST /v1/events"
LINK = "POST /v1/accounts/acme/portal-links"
READ_ONLY = b'{"read_only": true}'


def framed(framing, body, *headers):
    if framing == "length":
        return request(PUBLISH, body, *headers)
    return head(PUBLISH, CHUNKED, *headers) + in_chunks(body[:10], body[10:])


@pytest.mark.parametrize("upgrade", [H2C, WEBSOCKET], ids=["h2c", "websocket"])
@pytest.mark.parametrize("framing", ["length", "chunks"])
def test_a_body_is_read_whatever_upgrade_is_asked_for(api, connect, upgrade, framing):
    sizes = {"a": 5, "b": 300_000, "c": 0, "d": 70_000}
    client = connect()
    assert client.ask(framed(framing, event("first"), *upgrade)).status == 202

    client.send(b"".join(framed(framing, event(*each), *upgrade) for each in sizes.items()))

    assert [client.answer().data["id"] for _ in sizes] == list(sizes)
    assert {key: len(api.get(f"/accounts/acme/events/{key}")["data"]) for key in sizes} == sizes


@pytest.mark.parametrize("framing", ["length", "chunks"])
def test_pipelined_requests_may_be_split_anywhere(api, connect, framing):
    client = connect()
    size = len(framed(framing, event("a-000"), *H2C))
    for cut in [1, 30, *range(size - 90, size + 3)]:
        ids = [f"a-{cut:03}", f"b-{cut:03}"]
        both = b"".join(framed(framing, event(one), *H2C) for one in ids)
        client.send(both[:cut])
        api.health("/livez")  # after this response, the server has read the first part
        client.send(both[cut:])
        assert [client.answer().data["id"] for _ in ids] == ids


@pytest.mark.parametrize("size", [5, 300_000])
@pytest.mark.parametrize("framing", ["length", "chunks"])
def test_a_client_that_expects_it_is_told_once_to_continue(connect, framing, size):
    whole = framed(framing, event(size=size), "Expect: 100-continue", *H2C)
    first, end, body = whole.partition(b"\r\n\r\n")
    client = connect()

    assert client.ask(first + end).status == 100
    assert client.ask(body).status == 202
    assert client.ask(head("GET /livez")).status == 200


@pytest.mark.parametrize(
    "unfinished",
    [
        b"Content-Length: 50\r\n\r\n",
        b"Content-Length: 50\r\n\r\n{}",
        b"Connection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 50\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\nzz\r\n",
    ],
)
def test_no_route_or_page_acts_on_a_body_that_ends_early(api, database, connect, unfinished):
    webhook = api.webhook("https://127.0.0.1:9/")
    link = api.post("/accounts/acme/portal-links")["url"].removeprefix(api.url)
    sign_ins = database.count("sign_ins")

    for target in (LINK, f"DELETE /v1{webhook.path}", f"GET {link}", "POST /console/sign-in"):
        client = connect().send(head(target)[:-2] + unfinished)
        client.socket.shutdown(socket.SHUT_WR)
        assert client.last_answer().refusal == (400, "bad_request")

    assert webhook.read()["status"] == "active"
    assert database.count("sign_ins") == sign_ins


def test_a_long_body_that_ends_early_publishes_nothing(api, database, connect):
    client = connect().send(request(PUBLISH, event() + b" " * 200_000)[:-1])
    client.socket.shutdown(socket.SHUT_WR)

    assert client.last_answer().refusal == (400, "bad_request")
    api.publish()
    assert database.count("events") == 1


def test_a_client_that_shuts_its_side_after_whole_requests_gets_the_responses(connect):
    client = connect().send(request(PUBLISH, event("a")) + request(PUBLISH, event("b")))
    client.socket.shutdown(socket.SHUT_WR)

    assert [client.answer().data["id"] for _ in "ab"] == ["a", "b"]
    assert client.stream.read() == b""


@pytest.mark.parametrize(
    "sent",
    [
        head(LINK, "Content-Type: application/json", version="1.0"),
        request(LINK, READ_ONLY, "Content-Encoding: UTF8"),
    ],
    ids=["no body, as nginx passes it on by default", "a charset as the encoding"],
)
def test_a_request_with_harmless_quirks_is_served(connect, sent):
    assert connect().ask(sent).status == 201


DOUBTFUL = {
    "no length": (411, head(LINK) + READ_ONLY),
    "no length in 1.0": (411, head(LINK, version="1.0") + READ_ONLY),
    "a length of 0": (411, request(LINK) + READ_ONLY),
    "chunks in 1.0": (400, head(LINK, CHUNKED, version="1.0") + in_chunks(READ_ONLY)),
    "gzip and chunks": (400, head(LINK, "Transfer-Encoding: gzip, chunked") + in_chunks(b"{}")),
    "identity": (400, head(LINK, "Transfer-Encoding: identity") + READ_ONLY),
    "an empty coding": (400, head(LINK, "Transfer-Encoding:")),
    "chunks and a length": (400, request(LINK, in_chunks(READ_ONLY), CHUNKED)),
    "two lengths": (400, request(LINK, b"", "Content-Length: 19") + READ_ONLY),
    "a signed length": (400, head(LINK, "Content-Length: +19") + READ_ONLY),
    "compressed": (415, request(LINK, gzip.compress(READ_ONLY), "Content-Encoding: gzip")),
    "called compressed": (415, request(LINK, b"{}", "Content-Encoding: br")),
    "two tokens": (400, request(LINK, b"{}", "Authorization: Bearer another")),
    "HTTP/2": (400, b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"),
    "a tunnel": (400, head("CONNECT localhost:9")),
    "TLS": (400, b"\x16\x03\x01\x02\x00\x01"),
    "bare line feeds": (400, request(LINK, b"{}").replace(b"\r\n", b"\n")),
    "an address that is not ASCII": (400, request("POST /v1/accounts/é/portal-links")),
    "a long body on a read": (413, head("GET /portal", "Content-Length: 70000")),
    "long chunks on a read": (413, head("GET /portal", CHUNKED) + in_chunks(b"x" * 70_000)),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_an_ambiguous_request_is_rejected(database, connect, case):
    status, sent = DOUBTFUL[case]

    assert connect().send(sent).last_answer().refusal[0] == status
    assert database.count("sign_ins") == 0


def test_unambiguous_requests_are_served(connect):
    assert connect().send(request(LINK, READ_ONLY, version="1.0")).last_answer().status == 201
    assert connect().send(head(LINK, version="1.0")).last_answer().status == 201
    assert connect().send(head(LINK, "Connection: close")).last_answer().status == 201
    client = connect()
    assert client.ask(head(LINK) + b"\r\n").status == 201
    assert client.ask(request(LINK, READ_ONLY, "Content-Encoding: UTF-8")).status == 201
    assert client.ask(b"\r\n" + request("GET /livez", b"ignored")).status == 200
    assert client.ask(head("GET /livez")).status == 200


def test_a_trailer_is_not_a_header(connect):
    trailer = head(PUBLISH).split(b"\r\n", 2)[2]
    sent = head(PUBLISH, CHUNKED, token=None) + in_chunks(event())[:-2] + trailer

    assert connect().ask(sent).status == 401


def test_the_rest_of_a_refused_body_is_never_a_request(api, database, connect):
    client = connect()
    announced = head(PUBLISH, "Content-Length: 100000", "Expect: 100-continue", token="wrong")

    refused = client.ask(announced)
    client.send(b" " * 100_000 + request(PUBLISH, event()))

    assert (refused.status, refused.headers["Connection"]) == (401, "close")
    assert client.stream.read() == b""
    api.publish()
    assert database.count("events") == 1


def test_a_client_that_sends_all_before_it_reads_gets_its_error(connect):
    sent = request(PUBLISH, b" " * 20_000_000, "Connection: close")

    assert connect().send(sent).last_answer().refusal == (413, "too_large")


def test_a_bad_request_is_answered_after_the_good_one_before_it(connect):
    client = connect().send(request(PUBLISH, event()) + b"NONSENSE\r\n\r\n")

    assert client.answer().status == 202
    assert client.last_answer().refusal == (400, "bad_request")


def test_a_form_is_read_whatever_upgrade_is_asked_for(api):
    pages = Pages.portal(api)
    pages.get("/portal/webhooks/new")
    pages.http.headers.update({"Connection": "Upgrade", "Upgrade": "h2c"})

    pages.post("/portal/webhooks/new", url="https://127.0.0.1:9/")

    assert [one["url"] for one in api.get("/accounts/acme/webhooks")] == ["https://127.0.0.1:9/"]


@pytest.mark.parametrize(
    ("target", "body"), [("POST /v1/events", event()), ("PUT /v1/event-types/a", b"{}")]
)
def test_a_token_that_is_revoked_during_its_upload_does_nothing(api, connect, target, body):
    token = api.post("/tokens", scope="admin")
    sent = request(target, body.ljust(100_000), "Expect: 100-continue", token=token["token"])
    client = connect().send(sent[:-100_000])
    assert client.answer().status == 100  # so the token has been checked
    api.delete(f"/tokens/{token['id']}")

    assert client.ask(sent[-100_000:]).refusal == (401, "unauthorized")
    assert (api.get("/event-types"), api.get("/accounts")) == ([], [])
