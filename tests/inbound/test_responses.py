"""The HTTP server on its own, with small applications and direct handlers."""

import asyncio
import gc
import socket
import struct
import time
from email.utils import parsedate_to_datetime

import pytest
import uvloop
from starlette.responses import Response, StreamingResponse
from structlog.testing import capture_logs

from hookwell.inbound import handlers
from hookwell.inbound.connection import Connection
from hookwell.inbound.exchange import Exchange
from hookwell.inbound.handlers import Routes
from hookwell.inbound.server import HttpServer
from hookwell.runtime.direct import JsonReply
from hookwell.settings import load_settings
from tests.support.network import Background
from tests.support.raw_http import RawClient, head, in_chunks, request
from tests.support.waiting import eventually

GET = head("GET /")
POST = request("POST /direct", b"{}")


class Served:
    def __init__(self, app, direct, timeout):
        self.background, self.clients = Background(uvloop.new_event_loop), []
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        routes = Routes(app, {"/direct": direct})
        settings = load_settings({"HOOKWELL_TIMEOUT": timeout}, None)
        self.http = self.background.call(HttpServer, routes, settings, 100)
        self.state = self.http.server_state
        self.serving = asyncio.run_coroutine_threadsafe(
            self.http.serve_on(listener), self.background.loop
        )

    def connect(self, **options):
        self.clients.append(RawClient(self.port, **options))
        return self.clients[-1]

    def stop(self):
        self.background.call(self.http.stop)
        self.serving.result(60)

    def close(self):
        for client in self.clients:
            client.close()
        self.stop()
        self.background.close()


async def echo(headers, query, length, receive):
    return JsonReply(200, (await receive())["body"])


@pytest.fixture
def serve(request):
    def serve(app=None, direct=echo, timeout="30s"):
        served = Served(app or Response(b"hello"), direct, timeout)
        request.addfinalizer(served.close)
        return served

    return serve


def sending(*messages):
    async def app(scope, receive, send):
        for message in messages:
            await send(message)

    return app


def start(*headers, status=200):
    return {"type": "http.response.start", "status": status, "headers": headers}


def body(content, more=False):
    return {"type": "http.response.body", "body": content, "more_body": more}


def reset(client):
    client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.close()


STREAM = sending(start(), body(b"ab", True), body(b"", True), body(b"c" * 26))


def test_a_response_of_unknown_length_is_chunked(serve):
    client, chunks = serve(STREAM).connect(), in_chunks(b"ab", b"c" * 26)
    for _ in range(2):
        assert client.ask(GET).headers["Transfer-Encoding"] == "chunked"
        assert client.stream.read(len(chunks)) == chunks


def test_in_http_1_0_a_response_of_unknown_length_ends_with_the_connection(serve):
    client = serve(STREAM).connect()
    answer = client.ask(head("GET /", "Connection: keep-alive", version="1.0"))
    assert (answer.headers["Transfer-Encoding"], answer.headers["Connection"]) == (None, "close")
    assert client.stream.read() == b"ab" + b"c" * 26


@pytest.mark.parametrize(
    ("method", "app", "framing"),
    [
        ("HEAD", Response(b"hello"), [b"content-length: 5"]),
        ("HEAD", STREAM, [b"transfer-encoding: chunked"]),
        ("GET", sending(start(status=204), body(b"")), []),
        ("GET", sending(start(status=304), body(b"")), []),
    ],
)
def test_some_responses_have_no_body(serve, method, app, framing):
    sent = head(f"{method} /") + head(f"{method} /", "Connection: close")
    first, second, rest = serve(app).connect().send(sent).stream.read().split(b"\r\n\r\n")
    assert first.split(b"\r\n")[2:] == framing
    assert (second[:9], rest) == (b"HTTP/1.1 ", b"")


@pytest.mark.parametrize("sent", [GET, POST, b"nonsense"], ids=["app", "direct", "rejected"])
def test_a_response_has_the_date(serve, sent):
    before = int(time.time())
    date = serve().connect().ask(sent).headers["Date"]
    assert before <= parsedate_to_datetime(date).timestamp() <= time.time()


def test_the_date_advances(serve):
    client = serve().connect()
    first = client.ask(GET).headers["Date"]
    eventually(lambda: client.ask(GET).headers["Date"] != first)


async def raising(*_):
    raise KeyError("broken")


BROKEN = {
    "an exception": raising,
    "no response": sending(),
    "only a head": sending(start()),
    "no head": sending(body(b"")),
    "two heads": sending(start(), start(), body(b"")),
    "CRLF in a value": sending(start((b"location", b"/\r\nx-added: 1")), body(b"")),
    "LF at the end of a value": sending(start((b"x-added", b"1\n")), body(b"")),
    "a colon in a name": sending(start((b"x-added: 1", b"")), body(b"")),
    "its own framing": sending(start((b"Transfer-Encoding", b"chunked")), body(b"")),
    "a long body": sending(start((b"content-length", b"1")), body(b"ab")),
    "a short body": sending(start((b"content-length", b"3")), body(b"ab")),
    "a body with 204": sending(start(status=204), body(b"ab")),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_application_gets_500_and_is_logged(serve, fault):
    client = serve(BROKEN[fault]).connect()
    with capture_logs() as log:
        answer = client.ask(GET)
    assert (answer.refusal, answer.headers["X-Added"]) == ((500, "internal"), None)
    assert [entry["event"] for entry in log] == ["request failed"]
    assert client.ask(POST).body == b"{}"


async def splitting(*_):
    return JsonReply(200, b"{}", {"location": "/\r\nx-added: 1"})


async def cancelled(*_):
    raise asyncio.CancelledError


@pytest.mark.parametrize("direct", [raising, splitting, cancelled])
def test_a_broken_direct_handler_gets_500(serve, direct):
    client = serve(direct=direct).connect()
    assert [client.ask(POST).refusal for _ in range(2)] == [(500, "internal")] * 2


def test_a_response_that_fails_after_it_began_is_cut_short(serve):
    client = serve(sending(start(), body(b"ab", True))).connect()
    assert client.ask(GET).status == 200
    assert client.stream.read() == b"2\r\nab\r\n"


def test_a_stream_waits_for_its_client_and_ends_with_it(serve):
    async def endless():
        while True:
            yield b"x" * 10_000

    served = serve(StreamingResponse(endless()))
    client = served.connect(receive_buffer=4096).send(GET)
    (connection,) = eventually(lambda: served.state.connections)
    eventually(lambda: connection.write_paused)
    for _ in range(100):
        assert served.background.call(connection.transport.get_write_buffer_size) < 100_000
    assert len(client.stream.read(1_000_000)) == 1_000_000

    client.close()
    eventually(lambda: not served.state.tasks)


def test_replies_to_pipelined_requests_wait_for_their_client(serve):
    async def large(*_):
        return JsonReply(200, b"x" * 50_000)

    served = serve(direct=large)
    client = served.connect(receive_buffer=65_536).send(POST * 200)
    (connection,) = eventually(lambda: served.state.connections)
    eventually(lambda: connection.write_paused)
    for _ in range(100):
        assert served.background.call(connection.transport.get_write_buffer_size) < 150_000
    assert [len(client.answer().body) for _ in range(200)] == [50_000] * 200


def test_a_body_is_not_read_ahead_of_its_route(serve):
    may_read = asyncio.Event()

    async def count(headers, query, length, receive):
        await may_read.wait()
        sizes = []
        while sum(sizes) < length:
            sizes.append(len((await receive())["body"]))
        return JsonReply(200, b"%d" % max(sizes))

    served = serve(direct=count)
    client, rest = served.connect(), memoryview(request("POST /direct", b"x" * 30_000_000))
    client.socket.settimeout(0.5)
    with pytest.raises(TimeoutError):  # noqa: PT012
        while rest:
            rest = rest[client.socket.send(rest) :]
    client.socket.settimeout(20)
    served.background.call(may_read.set)
    assert int(client.ask(rest).body) < 1_000_000


def test_a_waiting_application_learns_that_its_connection_is_lost(serve):
    seen = []

    async def app(scope, receive, send):
        for _ in range(2):
            seen.append((await receive())["type"])
        await Response(b"late")(scope, receive, send)

    served = serve(app)
    client = served.connect().send(GET)
    eventually(lambda: seen)
    with capture_logs() as log:
        reset(client)
        eventually(lambda: not served.state.tasks)
    assert (seen, log) == (["http.request", "http.disconnect"], [])


@pytest.mark.parametrize("target", ["/a%20b/%C3%A9?q=%20", "http://x/a%20b/%C3%A9?q=%20"])
def test_the_application_gets_each_requests_own_head(serve, target):
    scopes = []

    async def app(scope, receive, send):
        scopes.append((scope["path"], scope["query_string"], sorted(scope["headers"])))
        scope["headers"].clear()
        await Response((await receive())["body"])(scope, receive, send)

    client = serve(app).connect()
    for size, tag in [(3, b"1"), (20, b"1"), (20, b"2")]:
        sent = request(f"PUT {target}", b"x" * size, f"X-Tag: {tag.decode()}", token=None)
        assert client.ask(sent).body == b"x" * size
        headers = [(b"content-length", b"%d" % size), (b"host", b"x"), (b"x-tag", tag)]
        assert scopes[-1] == ("/a b/é", b"q=%20", headers)


@pytest.mark.parametrize(
    "length",
    ["+2", "2x", "2 2", "", "9" * 30, "0" * 5000 + "2", "2\r\nContent-Length: 2", "2\r\n 2"],
    ids=lambda length: length[:8],
)
def test_a_remembered_head_does_not_excuse_an_invalid_length(serve, length):
    client = serve().connect()
    assert client.ask(POST).status == 200
    client.send(head("POST /direct", f"Content-Length: {length}") + b"{}")
    assert client.last_answer().refusal == (400, "bad_request")


def test_direct_handlers_share_a_task_in_which_timeouts_work(serve):
    tasks = set()

    async def waiting(*_):
        tasks.add(asyncio.current_task())
        try:
            async with asyncio.timeout(0):
                await asyncio.Event().wait()
        except TimeoutError:
            return JsonReply(200, b"{}")

    served = serve(direct=waiting)
    assert [served.connect().ask(POST).status for _ in range(5)] == [200] * 5
    assert len(tasks) == 1


def test_only_some_idle_tasks_are_kept(serve, monkeypatch):
    monkeypatch.setattr(handlers, "_MAX_IDLE_TASKS", 2)
    tasks, barrier = [], asyncio.Barrier(6)

    async def together(*_):
        tasks.append(asyncio.current_task())
        await barrier.wait()
        return JsonReply(200, b"{}")

    served = serve(direct=together)
    clients = [served.connect().send(POST) for _ in range(6)]
    assert [client.answer().status for client in clients] == [200] * 6
    eventually(lambda: sum(not task.done() for task in tasks) == 2)


def test_finished_requests_are_freed_without_the_garbage_collector(serve):
    def count():
        return sum(type(one) in (Connection, Exchange) for one in gc.get_objects())

    served = serve()
    gc.collect()
    gc.disable()
    try:
        before = count()
        for sent in (GET, POST, POST[:-1]):
            client = served.connect()
            assert client.ask(GET).status == 200
            client.send(sent).close()
        eventually(lambda: count() <= before)
    finally:
        gc.enable()


@pytest.mark.parametrize("sent", [GET, POST], ids=["app", "direct"])
def test_a_stop_waits_for_a_request_whose_client_has_left(serve, sent):
    may_finish, finished = asyncio.Event(), []

    async def slow(*_):
        await may_finish.wait()
        finished.append(True)
        return JsonReply(200, b"{}")

    served = serve(slow, slow)
    client = served.connect().send(sent)
    eventually(lambda: served.state.tasks)
    reset(client)
    served.background.call(served.http.stop)
    with pytest.raises(TimeoutError):
        served.serving.result(0.3)
    served.background.call(may_finish.set)
    served.stop()
    assert finished


def test_a_stop_cancels_the_requests_that_outlast_the_timeout(serve):
    tasks = []

    async def hanging(*_):
        tasks.append(asyncio.current_task())
        await asyncio.Event().wait()

    served = serve(hanging, hanging, timeout="1s")
    clients = [served.connect().send(sent) for sent in (GET, POST)]
    eventually(lambda: len(tasks) == 2)

    served.stop()

    assert [client.last_answer().refusal for client in clients] == [(503, "unavailable")] * 2
    assert [task.cancelled() for task in tasks] == [True, True]
