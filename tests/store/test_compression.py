"""Large event data is compressed in the database, and is the same wherever it is read."""

import json

import pytest

from tests.support.api import noise

LINES = [{"sku": f"item-{n}", "name": "Crème brûlée", "quantity": n % 5} for n in range(200)]
DATA = {
    "small": {"lines": LINES[:3]},
    "small once compressed": {"lines": LINES},
    "large even when compressed": {"lines": LINES, "attachment": noise(30_000)},
}


@pytest.mark.parametrize("data", DATA.values(), ids=DATA)
def test_the_data_is_the_same_wherever_it_is_read(api, receiver, data):
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.publish(id="order", data=data)
    delivery = api.wait_for(delivery_id, status="delivered")
    api.post(f"/webhook-deliveries/{delivery_id}/replay")
    receiver.wait_for(2)
    assert [request.json["data"] for request in receiver.requests] == [data, data]
    assert json.loads(delivery["payload"])["data"] == data
    assert api.get("/accounts/acme/events/order")["data"] == data
    assert [event["data"] for event in api.get("/accounts/acme/feed")] == [data]


@pytest.mark.parametrize("data", DATA.values(), ids=DATA)
def test_a_repeated_id_is_compared_with_the_original_data(api, data):
    event = {"account": "acme", "event": "a", "id": "order"}
    assert not api.post("/events", **event, data=data | {"n": 1})["duplicate"]
    assert api.post("/events", **event, data=data | {"n": 1})["duplicate"]
    api.refusal(409, "POST", "/events", event | {"data": data | {"n": 2}})


def test_large_data_takes_less_room_and_is_erased_whole(api, database):
    api.publish(id="order", data={"lines": LINES})
    [(size, stored)] = database.sql("SELECT size, length(data) FROM events")
    assert stored < size / 6
    api.post("/accounts/acme/erase", event_id="order")
    assert database.sql("SELECT size, length(data) FROM events") == [(0, 0)]
