"""The pages count the events that a filter excluded, and link to a recovery."""

import pytest

from tests.evaluator.test_filters import totals
from tests.evaluator.test_late_filters import publish
from tests.support.pages import Pages
from tests.support.waiting import eventually
from tests.worker.jobs.test_recovering_filtered import EVER, FIXED, MISTYPED

pytestmark = pytest.mark.sqlite


def test_an_empty_log_gives_the_count_and_links_to_a_recovery(api, receiver):
    webhook = api.webhook(receiver.url(), filter=MISTYPED)
    publish(api, [5, 50, 500])
    pages, log = Pages.portal(api), f"/portal{webhook.path}"
    assert "3 filtered out" in pages.get("/portal")
    assert "No deliveries yet The filter excluded 3 events in the last 24 hours." in pages.get(log)
    assert MISTYPED in pages.follow("fix the filter")
    webhook.edit(filter=FIXED)
    pages.get(log)
    assert "Filtered out 3" in pages.follow("send the events that now match")
    pages.press("Recover deliveries")
    eventually(lambda: "has ended" in pages.get(log))
    assert sorted(totals(receiver)) == [50, 500]
    assert "The filter excluded 1 event in the last 24 hours." in pages.get(log)
    shown = Pages.portal(api, read_only=True).get(log)
    assert ("excluded 1 event" in shown, "fix the filter" in shown) == (True, False)


def test_filtered_events_are_counted_before_they_are_sent(api, receiver):
    webhook = api.webhook(receiver.url(), filter=FIXED)
    webhook.do("pause")
    publish(api, [5, 50])
    webhook.edit(filter=None)
    pages, page = Pages.portal(api), f"/portal{webhook.path}/recover"
    assert "give a start time" in pages.get(page, filtered=1)
    pages.get(page, since=EVER)
    shown = pages.press("Resume and recover", 409, filtered=1)
    assert "Check the new count" in shown
    assert "Filtered out 1" in shown
    pages.press("Resume and recover")
    receiver.wait_for(2)


def test_an_events_page_links_to_a_recovery(api, receiver):
    webhook = api.webhook(receiver.url(), filter=MISTYPED)
    (event_id,) = publish(api, [50])
    webhook.edit(filter=FIXED)
    pages = Pages.portal(api)
    pages.get("/portal/event", id=event_id)
    assert "Filtered out 1" in pages.follow("Recover filtered events")


def test_the_console_recovers_filtered_events_for_many_webhooks(api, receiver):
    webhook = api.webhook(receiver.url(), filter=MISTYPED)
    publish(api, [5, 50])
    webhook.edit(filter=FIXED)
    pages = Pages.console(api)
    pages.get("/console/bulk")
    shown = pages.press("Count what to recover", since=EVER, filtered=1)
    assert "(sent if they match now) 2" in shown
    pages.press("Recover them")
    assert receiver.wait_for().json["data"] == {"total": 50}
