"""How the pages show deliveries that are waiting for a retry, and missed events."""

import pytest

from hookwell.domain.times import DAY, HOUR, SECOND, format_instant
from tests.support.pages import Pages
from tests.support.waiting import eventually


@pytest.mark.parametrize(
    ("begins_in", "ends_in", "is_held"),
    [(0, HOUR, True), (30 * SECOND, HOUR, True), (0, 30 * SECOND, False), (HOUR, 2 * HOUR, False)],
)
def test_a_retry_that_falls_in_a_hold_is_made_after_it(
    api, pages, receiver, clock, begins_in, ends_in, is_held
):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    span = {"from": clock.now + begins_in, "until": clock.now + ends_in}
    api.post("/holds", webhook=webhook.id, **{key: format_instant(at) for key, at in span.items()})

    assert api.delivery(delivery_id)["on_hold"] is is_held
    for path in (webhook.path, f"/deliveries/{delivery_id}"):
        text = pages.get(f"/portal{path}").lower()
        assert ("after the hold" in text, "in 1 minute" in text) == (is_held, not is_held)
    assert ("retry now" in text) == (begins_in > 0)


def test_the_page_of_a_missed_event_offers_a_recovery(server, api, receiver):
    webhook = api.webhook(receiver.url(), status="paused")
    missed, _ = webhook.publish(id="missed"), webhook.publish(id="erased")
    api.post("/accounts/acme/erase", event_id="erased")
    webhook.do("resume")
    webhook.attempt_once()
    server.advance(2 * DAY)
    webhook.do("pause")  # a later outage, which a recovery would start from by default

    pages = Pages.portal(api)
    assert "Recover this" not in pages.get("/portal/event", id="erased")
    pages.get("/portal/event", id="missed")
    assert "Missed during a pause 1" in pages.follow("Recover this and later events")
    pages.press("Resume and recover")
    assert receiver.wait_for(2).id == missed


@pytest.mark.parametrize("button", ["Retry all now", "Recover deliveries"])
def test_a_retrys_summary_disappears_once_later_retries_succeed(
    server, api, pages, receiver, button
):
    async def only_new_events(request, writer):
        return 200 if request.json["event"] == "new" else 500

    receiver.answer = only_new_events
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    if button == "Retry all now":
        webhook.attempt_once()  # has failed permanently, so the retry does not include it
        server.advance(SECOND)
    webhook.edit(retry_schedule=["1m", "1h"])
    ids = [webhook.attempt_once()["id"] for _ in range(3)]
    tabs = [f"/portal{webhook.path}", f"/portal{webhook.path}/recover"]
    pages.get(tabs[button != "Retry all now"])
    pages.press(button)
    eventually(lambda: "has ended: 0 of 3 delivered" in pages.reload())
    server.advance(SECOND)
    api.wait_for(webhook.publish("new"), status="delivered")
    assert all("0 of 3 delivered" in pages.get(tab) for tab in tabs)

    receiver.answer = 200
    api.post(f"/webhook-deliveries/{ids[0]}/retry")
    api.wait_for(ids[0], status="delivered")
    assert not any("0 of 3 delivered" in pages.get(tab) for tab in tabs)
