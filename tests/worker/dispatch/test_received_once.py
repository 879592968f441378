"""A delivery that has succeeded once stays received, whatever becomes of a resend."""

import pytest

from hookwell.domain.times import HOUR, format_instant
from tests.support.pages import Pages
from tests.support.waiting import eventually

LONG_AGO = "2020-01-01T00:00:00Z"


def test_delivered_at_is_the_time_of_the_first_success(server, api, receiver, clock):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), retry_schedule=["1h"])
    delivery = webhook.attempt_once()
    assert delivery["delivered_at"] is None
    receiver.answer = 200
    server.advance(HOUR)
    first = format_instant(clock.now)
    assert api.wait_for(delivery["id"], status="delivered")["delivered_at"] == first

    for logged, action in enumerate(["resend", "replay"], start=3):
        server.advance(HOUR)
        api.post(f"/webhook-deliveries/{delivery['id']}/{action}")
        assert api.wait_for(delivery["id"], logged=logged)["delivered_at"] == first
    assert [one["delivered_at"] for one in webhook.deliveries()] == [first]


@pytest.mark.parametrize("ends", ["failed", "pending", "paused"])
def test_a_failed_resend_is_not_undelivered(api, receiver, ends):
    webhook = api.webhook(receiver.url(), retry_schedule=[] if ends == "failed" else ["1h"] * 2)
    delivered = webhook.attempt_once()
    receiver.answer = 500
    api.post(f"/webhook-deliveries/{delivered['id']}/resend")
    api.wait_for(delivered["id"], logged=2)
    if ends == "paused":
        webhook.do("pause")
        webhook.do("resume")
    now = api.delivery(delivered["id"])
    assert now["status"] == ("pending" if ends == "pending" else "failed")
    assert now["delivered_at"] == delivered["delivered_at"]
    assert webhook.read()["consecutive_failures"] == (ends == "failed")

    assert api.post("/recover", since=LONG_AGO, dry_run=True)["total"] == 0
    pages = Pages.portal(api)
    assert "Undelivered" not in pages.get("/portal")
    text = pages.get(f"/portal{webhook.path}")
    assert ("Undelivered" in text, "Retry all now" in text) == (False, False)
    assert "Delivered earlier" in text
    assert "Delivered earlier" in pages.get("/portal/event", id=delivered["event_id"])
    text = pages.get(f"/portal/deliveries/{delivered['id']}")
    assert ("First delivered" in text, "can still send it" in text) == (True, False)

    other = webhook.attempt_once()["id"]
    receiver.answer, seen = 200, len(receiver.requests)
    path = f"/recoveries/{webhook.do('recover', since=LONG_AGO)['id']}"
    eventually(lambda: api.get(path)["status"] == "done")
    assert [request.id for request in receiver.requests[seen:]] == [other]


def test_a_success_that_a_replay_overtook_counts_too(api, receiver):
    gate = receiver.gate()
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    delivery_id = webhook.publish()
    receiver.wait_for()
    webhook.do("pause")
    receiver.answer = 500
    webhook.do("resume")
    api.post(f"/webhook-deliveries/{delivery_id}/replay")
    api.wait_for(delivery_id, logged=1, status="failed", delivered_at=None)
    gate.open()
    assert api.wait_for(delivery_id, logged=2, status="failed")["delivered_at"]
    assert webhook.do("recover", dry_run=True)["total"] == 0
