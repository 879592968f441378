"""Concurrent calls of `AsyncClient` share batches and connections, but not their results."""

import asyncio
import contextvars
from decimal import Decimal

import httpx
import pytest

import hookwell
from hookwell.client import batching, connections
from hookwell.testing import FakeServer
from tests.support.api import ADMIN_KEY
from tests.support.network import free_port
from tests.support.receivers import response
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite


def using(url, use, **options):
    async def run():
        async with hookwell.AsyncClient(url, ADMIN_KEY, **options) as client:
            return await use(client)

    return asyncio.run(run())


def at_once(url, events, **options):
    """Publishes each event with its own call, and returns the receipts or errors."""

    def publish(client):
        calls = (client.publish(**{"account": "acme", "event": "a"} | one) for one in events)
        return asyncio.gather(*calls, return_exceptions=True)

    return using(url, publish, **options)


def numbered(count):
    return [{"id": f"e{n}", "data": n} for n in range(count)]


def sizes(way):
    """Returns the number of events in each batch request, and None for each single publish."""
    return [len(one.json["events"]) if "events" in one.json else None for one in way.requests]


def stored(api):
    return sorted(one["id"] for one in api.every("/accounts/acme/events"))


def until(check):
    return asyncio.to_thread(eventually, check)


def test_each_call_in_a_batch_gets_its_own_receipt(api, flaky, receiver):
    api.webhook(receiver.url(), events=["a"])
    way, events = flaky(), [*numbered(2), {"id": "b", "event": "b", "data": 1}, *numbered(1)]
    receipts = at_once(way.url(""), events)
    assert [(one.id, one.deliveries, one.duplicate) for one in receipts] == [
        ("e0", 1, False),
        ("e1", 1, False),
        ("b", 0, False),
        ("e0", 1, True),
    ]
    assert sizes(way) == [4]


def test_accounts_never_share_a_request(flaky):
    way = flaky()
    at_once(way.url(""), [{"account": account, "data": 1} for account in "ababc"])
    sent = [[one["account"] for one in r.json.get("events", [r.json])] for r in way.requests]
    assert sorted(sent) == [["a", "a"], ["b", "b"], ["c"]]


def test_a_batch_is_limited_in_events_and_bytes(flaky):
    way = flaky()
    at_once(way.url(""), numbered(batching.MAX_EVENTS + 2))
    assert sorted(sizes(way)) == [2, batching.MAX_EVENTS]
    way = flaky()
    at_once(way.url(""), [{"data": "x" * (batching.MAX_BYTES // 3)}] * 3)
    assert sorted(sizes(way), key=bool) == [None, 2]


def test_a_bad_event_gets_the_error_that_it_gets_alone(api):
    api.publish("a", "first", id="taken")
    bad = [{"event": "not valid", "data": 1}, {"id": "taken", "data": 2}]
    bad = [{"id": f"bad{n}"} | one for n, one in enumerate(bad)]
    *errors, first, second = at_once(api.url, bad + numbered(2), retries=0)

    alone = [at_once(api.url, [one])[0] for one in bad]
    assert [type(one) for one in alone] == [hookwell.InvalidError, hookwell.ConflictError]
    assert [(repr(one), vars(one)) for one in errors] == [(repr(one), vars(one)) for one in alone]
    assert (first.duplicate, second.duplicate) == (False, False)
    assert stored(api) == ["e0", "e1", "taken"]


@pytest.mark.parametrize("fault", ["lose", "stall", response(503), response(200, b"<html>")])
def test_after_a_failed_batch_each_event_is_published_once(api, flaky, fault):
    way = flaky(fault)
    receipts = at_once(way.url(""), numbered(2), timeout=2 if fault == "stall" else 30)
    assert [one.duplicate for one in receipts] == [fault in ("lose", "stall")] * 2
    assert (sizes(way)[:3], stored(api)) == ([2, None, None], ["e0", "e1"])


@pytest.mark.parametrize(
    ("faults", "kind", "maybe_done"),
    [
        (["lose"], hookwell.UnreachableError, True),
        ([response(429)], hookwell.UnavailableError, False),
        ([response(413), response(429), response(429)], hookwell.UnavailableError, False),
        ([response(500), response(429), response(429)], hookwell.UnavailableError, True),
    ],
)
def test_each_call_of_a_failed_batch_has_its_own_error(flaky, faults, kind, maybe_done):
    way = flaky(*faults)
    errors = at_once(way.url(""), numbered(2), retries=0)
    assert [(type(one), one.maybe_done, one.event_ids) for one in errors] == [
        (kind, maybe_done, (name,)) for name in ("e0", "e1")
    ]
    assert len(way.requests) == len(faults)


def test_a_batch_honours_retry_after(flaky):
    way = flaky(response(503, headers="Retry-After: 600\r\n"))
    assert [one.retry_after for one in at_once(way.url(""), numbered(2))] == [600, 600]
    assert sizes(way) == [2]


def test_a_cancelled_call_does_not_affect_the_others(api):
    async def publish(client):
        calls = [asyncio.create_task(client.publish("acme", "a", **one)) for one in numbered(4)]
        await asyncio.sleep(0)
        calls[0].cancel()  # before the batch is sent
        await asyncio.sleep(0)
        calls[1].cancel()  # after that
        return [one.id for one in await asyncio.gather(*calls[2:])]

    assert using(api.url, publish) == ["e2", "e3"]
    assert stored(api) == ["e1", "e2", "e3"]


def test_cancelling_every_call_ends_the_request(flaky):
    way = flaky("stall")

    async def publish(client):
        calls = [asyncio.create_task(client.publish("acme", "a", n)) for n in range(2)]
        await until(lambda: way.requests)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for call in calls:
            call.cancel()
        await asyncio.wait(others)
        return [one.cancelled() for one in others]

    assert using(way.url(""), publish) == [True] * 3


def test_an_instrumented_client_keeps_each_event_in_its_own_trace(api, monkeypatch):
    trace, handle = contextvars.ContextVar("trace"), httpx.AsyncHTTPTransport.handle_async_request
    traces, sent = [f"00-{digit * 32}-{digit * 16}-01" for digit in "12"], []

    def instrumented(transport, request):
        request.headers["traceparent"] = trace.get()
        sent.append(request.url.path)
        return handle(transport, request)

    async def publish(client, number):
        trace.set(traces[number % 2])
        await client.publish("acme", "a", Decimal(number), id=number)

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", instrumented)
    using(api.url, lambda client: asyncio.gather(*(publish(client, n) for n in range(4))))
    assert [api.get(f"/accounts/acme/events/{n}")["traceparent"] for n in range(4)] == traces * 2
    assert sent == ["/v1/events/batch"] * 2


def test_your_own_httpx_client_gets_a_request_for_each_call(flaky):
    way = flaky()
    at_once(way.url(""), numbered(2), http=httpx.AsyncClient(trust_env=False))
    assert sizes(way) == [None, None]


def test_the_fake_server_intercepts_a_batch():
    with FakeServer().intercept() as server:
        at_once(f"http://127.0.0.1:{free_port()}", numbered(3))
    assert [one.id for one in server.events] == ["e0", "e1", "e2"]


def test_connections_are_reused_and_share_cookies(new_receiver):
    way = new_receiver(response(204, headers="Set-Cookie: node=1\r\n"), tls=False)

    async def use(client):
        await client.delete_account("a")
        for _ in range(3):
            await asyncio.gather(*(client.delete_account("a") for _ in range(30)))

    using(way.url(""), use)
    assert way.connections <= 30
    assert {one.headers.get("cookie") for one in way.requests[1:]} == {"node=1"}


def test_waiting_for_a_connection_times_out_with_nothing_done(flaky, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 1)
    way = flaky("stall")

    async def use(client):
        waiting = asyncio.create_task(client.read_feed("acme", wait=30))
        await until(lambda: way.requests)
        with pytest.raises(hookwell.UnreachableError, match="connections are in use") as raised:
            await client.about()
        assert not raised.value.maybe_done
        waiting.cancel()
        assert (await client.about()).scope == "admin"

    using(way.url(""), use, timeout=2, retries=0)


def test_a_closed_client_opens_no_connection(flaky):
    way = flaky()

    async def use(client):
        await client.aclose()
        calls = [client.about(), *(client.publish("acme", "a", n) for n in range(2))]
        return await asyncio.gather(*calls, return_exceptions=True)

    assert [type(one) for one in using(way.url(""), use)] == [RuntimeError] * 3
    assert way.connections == 0
