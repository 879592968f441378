"""Timeouts, and limits on the connections and memory that clients can use."""

import resource
import socket
import time
from contextlib import suppress

import pytest

import hookwell.server
from hookwell.inbound import bursts, heads
from tests.support.raw_http import RawClient, event, head, request
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

MIB = 1024 * 1024
PUBLISH = "POST /v1/events"
BATCH = "POST /v1/events/batch"
LARGE_FILE = head("GET /docs/swagger-ui-bundle.js")


def open_connections(server):
    return len(server.parts.http.server_state.connections)


@pytest.fixture
def elapse(server):
    """Returns a function that advances the server's timeouts after it has read all input."""
    pass_time = server.parts.http.pass_time
    server.parts.http.pass_time = lambda seconds: None

    def elapse(seconds):
        server.api.health("/livez")
        for _ in range(seconds):
            server.background.call(pass_time, 1)

    yield elapse
    del server.parts.http.pass_time


@pytest.fixture
def small_server(start, monkeypatch):
    monkeypatch.setattr(hookwell.server, "MAX_CONNECTIONS", 16, raising=False)
    return start()


@pytest.mark.parametrize(
    "sent",
    [
        head("GET /livez", "X-Long: " + "x" * 33_000),
        head("GET /livez", "X-Long: " + "x" * 40_000_000),
        head("GET /livez?" + "x" * 33_000),
        head("GET /livez", *["X-Many: x"] * 100),
        head(PUBLISH, "Transfer-Encoding: chunked") + b"0\r\nX-Long: " + b"x" * 100_000,
        head(PUBLISH, "Transfer-Encoding: chunked") + b"1;" + b"x" * 100_000,
    ],
    ids=["header", "40 MB", "address", "many headers", "trailer", "chunk extension"],
)
def test_a_head_is_limited(connect, sent):
    assert connect().ask(head("GET /livez", "X-Long: " + "x" * 32_000)).status == 200
    assert connect().send(sent).last_answer().refusal == (431, "too_large")


def test_a_silent_connection_is_closed(connect, elapse):
    client = connect()
    elapse(29)
    assert client.is_quiet()
    elapse(2)
    assert client.stream.read() == b""


def test_a_connection_is_kept_alive_for_longer_than_load_balancers_keep_it(connect, elapse):
    client = connect()
    for _ in range(2):
        assert client.ask(head("GET /livez")).status == 200
        elapse(615)
    elapse(10)
    assert client.stream.read() == b""


@pytest.mark.parametrize(
    "begun",
    [
        b"GET /livez HTTP/1.1\r\nX-Slow: ",
        head(PUBLISH, "Content-Length: 1000"),
        head(BATCH, "Content-Length: 1000000") + b" " * 20_000,
        head("POST /console/sign-in", "Content-Length: 200000"),
        head(PUBLISH, "Transfer-Encoding: chunked") + b"ff\r\n",
    ],
    ids=["head", "short body", "long body", "form", "chunks"],
)
@pytest.mark.parametrize("trickle", [b"", b"xx"], ids=["stops", "trickles"])
def test_a_request_that_makes_no_progress_times_out(server, connect, elapse, begun, trickle):
    client = connect()
    assert client.ask(head("GET /livez")).status == 200
    elapse(100)
    client.send(begun)
    for _ in range(4):
        elapse(7)
        client.send(trickle)
    assert client.is_quiet()

    elapse(4)

    assert client.last_answer().refusal == (408, "request_timeout")
    eventually(lambda: not server.parts.http.server_state.tasks)
    elapse(31)
    eventually(lambda: open_connections(server) == 1)  # the connection of `server.api`


@pytest.mark.parametrize("size", [30_000, 120_000])
def test_a_slow_but_steady_upload_succeeds(connect, elapse, size):
    client, sent = connect(), request(PUBLISH, event(size=size))
    for start in range(0, len(sent), 6000):
        elapse(20)
        client.send(sent[start : start + 6000])
    assert client.answer().status == 202


def test_the_time_that_the_server_takes_does_not_count_towards_a_timeout(api, connect, elapse):
    api.put("/accounts/acme")
    client = connect().send(head("GET /v1/accounts/acme/feed?wait=30s"))
    elapse(700)
    api.publish(id="awaited")
    assert client.answer().data[0]["id"] == "awaited"


def test_a_client_that_reads_no_response_is_dropped(server, connect, elapse):
    connect(receive_buffer=4096).send(LARGE_FILE * 50)
    elapse(1)
    assert open_connections(server) == 2

    eventually(lambda: elapse(10) or open_connections(server) == 1)
    eventually(lambda: not server.parts.http.server_state.tasks)


def test_a_client_that_reads_slowly_gets_its_response(connect, elapse):
    whole = connect().ask(LARGE_FILE).body
    client, received = connect(receive_buffer=16_384).send(LARGE_FILE), b""
    while not received.endswith(whole):
        piece = client.stream.read1(65_536)
        assert piece
        elapse(5 * ((len(received) + len(piece)) // 65_536 - len(received) // 65_536))
        received += piece


def test_pipelined_requests_are_not_read_ahead(api, connect):
    api.put("/accounts/acme")
    client = connect().send(head("GET /v1/accounts/acme/feed?wait=30s"))
    client.socket.settimeout(0.5)

    with pytest.raises(TimeoutError):
        client.send(request("POST /v1/tokens", b" " * 2000) * 20_000)


def test_stalled_uploads_do_not_delay_other_publishes(api, connect, elapse):
    body = b'{"events": [%b]}' % event("late")
    sent = request(BATCH, body.ljust(16 * MIB))
    stalled = [connect().send(sent[:-10]) for _ in range(2)]
    for _ in range(100):
        elapse(0)

    assert api.publish()["duplicate"] is False
    assert api.publish(data="x" * (MIB - 2))["duplicate"] is False
    assert connect().ask(sent).refusal == (503, "unavailable")
    assert stalled[0].ask(sent[-10:]).status == 202
    elapse(31)
    assert stalled[1].last_answer().status == 408
    assert connect().ask(sent).status == 202


def test_unfinished_requests_use_bounded_memory(server, connect):
    begun = request("POST /console/sign-in", b"x" * 65_536, "X-Long: " + "x" * 30_000)[:-1]
    clients = [connect().send(begun) for _ in range(400)]

    eventually(lambda: open_connections(server) <= 32 * MIB // 95_000)
    assert clients[0].answer().refusal == (503, "unavailable")
    assert server.api.publish()["duplicate"] is False


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET /", head("GET /livez"), head(PUBLISH, "Content-Length: 9"), LARGE_FILE * 5],
    ids=["silent", "half a head", "idle", "no body", "unread answers"],
)
def test_idle_connections_are_evicted_for_new_ones(small_server, connect_to, sent):
    for _ in range(40):
        connect_to(small_server, receive_buffer=4096).send(sent)
        assert connect_to(small_server).ask(head("GET /livez", "Connection: close")).status == 200

    assert connect_to(small_server).ask(head("GET /healthz")).status == 200
    assert connect_to(small_server).ask(request(PUBLISH, event())).status == 202
    eventually(lambda: open_connections(small_server) <= 16)


def test_silent_connections_do_not_end_an_upload(small_server, connect_to):
    sent = request(PUBLISH, event())
    uploading = connect_to(small_server).send(sent[:-5])
    small_server.api.health()
    silent = [connect_to(small_server) for _ in range(100)]

    assert silent[50].answer().refusal == (503, "unavailable")
    assert uploading.ask(sent[-5:]).status == 202


def test_feed_requests_leave_room_for_others(small_server, connect_to):
    small_server.api.put("/accounts/acme")
    followers = [
        connect_to(small_server).send(head("GET /v1/accounts/acme/feed?wait=30s"))
        for _ in range(15)
    ]
    (refused,) = eventually(lambda: [one for one in followers if not one.is_quiet()])
    assert refused.answer().refusal == (503, "unavailable")

    assert connect_to(small_server).ask(head("GET /healthz")).status == 200
    assert connect_to(small_server).ask(request(PUBLISH, event())).status == 202
    assert [one.answer().data[0]["id"] for one in followers if one is not refused] == ["e1"] * 14


def test_a_stop_finishes_requests_but_waits_for_no_idle_or_stalled_client(start, connect_to):
    server = start(timeout="60s")
    sent = request(PUBLISH, event())
    idle, silent, stalled, arriving = (connect_to(server) for _ in range(4))
    idle.ask(head("GET /livez"))
    stalled.send(request(BATCH, b" " * MIB)[:100_000])
    arriving.send(sent[:-5])
    connect_to(server, receive_buffer=4096).send(LARGE_FILE * 20)
    server.api.health()
    began = time.monotonic()

    server.background.call(server.parts.http.stop)

    assert idle.stream.read() == silent.stream.read() == b""
    assert arriving.send(sent[-5:]).last_answer().status == 202
    assert stalled.last_answer().refusal == (503, "unavailable")
    server.stop()
    assert time.monotonic() - began < 20


def limited_to(files):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, files))}


@pytest.fixture
def many_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < 16_384:
        pytest.skip("the hard limit on open files is too low")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 16_384), hard))


@pytest.mark.parametrize("sent", [b"", LARGE_FILE], ids=["silent", "unread answers"])
def test_clients_cannot_use_up_the_descriptors(launch, receiver, connect_to, many_files, sent):
    server = launch(limited_to(512)).ready()
    webhook = server.api.webhook(receiver.url())
    for _ in range(2000):
        with suppress(ConnectionError):
            connect_to(server, receive_buffer=4096).send(sent)

    assert connect_to(server).ask(head("GET /healthz")).status == 200
    assert webhook.attempt_once()["status"] == "delivered"
    eventually(lambda: "too many connections" in server.errors)
    assert {entry["event"] for entry in server.log if entry["level"] != "info"} == {
        "low limit on open files",
        "too many connections",
    }


def test_a_node_keeps_thousands_of_connections(launch, connect_to, many_files):
    server = launch(limited_to(16_384)).ready()
    clients = []
    for _ in range(8):
        clients += [connect_to(server).send(head("GET /livez")) for _ in range(1000)]
        assert {client.answer().status for client in clients[-1000:]} == {200}

    assert all(client.is_quiet() for client in clients)
    assert clients[0].ask(head("GET /healthz")).status == 200
    assert server.stop() == 0


@pytest.mark.sqlite
def test_a_publish_is_parsed_ahead_of_a_burst_of_other_requests(server, monkeypatch):
    parsed, check = [], heads.check
    clients = [RawClient(server.context.settings.listen.port) for _ in range(60)]
    for client in clients:
        client.ask(head("GET /livez"))

    def send_while_the_loop_stands():
        for client in clients[:-1]:
            client.send(head("GET /v1/about")).socket.shutdown(socket.SHUT_WR)
        clients[-1].send(request("POST /v1/events", event()))

    monkeypatch.setattr(heads, "check", lambda *given: parsed.append(given[0]) or check(*given))
    server.background.call(send_while_the_loop_stands)
    assert [client.answer().status for client in clients] == [200] * 59 + [202]
    assert parsed.index(b"POST") <= 2 * bursts.PER_PASS
    for client in clients:
        client.close()
