import asyncio
import time

import pytest

import hookwell
from tests.support.api import ADMIN_KEY
from tests.support.network import free_port
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite


def through(way, **options):
    return hookwell.Client(way.url(""), ADMIN_KEY, **options)


def test_retries_never_publish_twice(api, flaky):
    way = flaky("lose", "stall", response(503), response(429))
    with through(way, timeout=0.5) as client:
        receipt = client.publish("acme", "a", {})
    assert [request.json["id"] for request in way.requests] == [receipt.id] * 5
    assert [event["id"] for event in api.every("/accounts/acme/events")] == [receipt.id]


def test_retries_never_publish_an_async_batch_twice(api, flaky):
    async def publish():
        async with hookwell.AsyncClient(flaky("lose").url(""), ADMIN_KEY) as client:
            return await client.publish_batch([{"account": "acme", "event": "a", "data": 1}] * 2)

    assert [receipt.duplicate for receipt in asyncio.run(publish())] == [True, True]
    assert len(api.every("/accounts/acme/events")) == 2


def test_creating_and_deleting_a_webhook_survive_a_lost_response(api, flaky, receiver):
    with through(flaky("lose", None, "lose")) as client:
        created = client.create_webhook("acme", receiver.url())
        assert [one["id"] for one in api.every("/accounts/acme/webhooks")] == [created.id]
        assert created.secret == api.get(f"/webhooks/{created.id}/secret")["secret"]
        client.delete_webhook(created.id)
        with pytest.raises(hookwell.NotFoundError):
            client.delete_webhook(created.id)


@pytest.mark.parametrize("fault", ["lose", response(503)])
@pytest.mark.parametrize("not_done", [408, 429])
def test_what_is_unsafe_to_repeat_is_repeated_only_if_it_was_not_done(flaky, fault, not_done):
    way = flaky(response(not_done), fault)
    with through(way) as client, pytest.raises(hookwell.HookwellError) as raised:
        client.create_token("publish")
    assert (len(way.requests), raised.value.maybe_done) == (2, True)


def test_retry_after_is_honoured(flaky, monkeypatch):
    way = flaky(*(response(503, headers=f"Retry-After: {wait}\r\n") for wait in (7, 600)))
    pauses = []
    with through(way) as client, monkeypatch.context() as patch:
        patch.setattr(time, "sleep", pauses.append)
        with pytest.raises(hookwell.UnavailableError) as raised:
            client.about()
    assert (pauses, raised.value.retry_after) == ([7], 600)


def test_the_final_error_has_the_event_ids_to_retry_with(api, flaky):
    with through(flaky("lose", "lose"), retries=1) as client:
        with pytest.raises(hookwell.UnreachableError) as raised:
            client.publish("acme", "a", {})
        assert raised.value.maybe_done
        assert client.publish("acme", "a", {}, id=raised.value.event_ids[0]).duplicate


def test_a_server_that_is_down_has_done_nothing():
    with (
        hookwell.Client(f"http://127.0.0.1:{free_port()}", ADMIN_KEY) as client,
        pytest.raises(hookwell.UnreachableError, match="refused") as raised,
    ):
        client.publish("acme", "a", {})
    assert not raised.value.maybe_done
