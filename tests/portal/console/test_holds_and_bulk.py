"""Holds, retrying now and bulk actions in the pages, without JavaScript."""

import pytest

from hookwell.domain.times import DAY, HOUR, format_instant
from tests.support.pages import Pages
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def typed(instant):
    return format_instant(instant)[:16]


def test_a_bad_deploy_is_handled_from_the_console(api, pages, receiver):
    webhook, console = api.webhook(receiver.url(), ordered=True), Pages.console(api)
    console.follow("Holds")
    for wrong, field in [
        ({}, "scope"),
        ({"scope": "account"}, "target"),
        ({"scope": "everything", "target": "acme"}, "target"),
        ({"scope": "account", "target": "nobody"}, "target"),
        ({"scope": "webhook", "target": "acme"}, "target"),
    ]:
        console.press("Place hold", 422, **wrong)
        assert console.controls.invalid == [field]
    question = console.press("Place hold", scope="everything", target="", reason="Wrong totals")
    assert "No account will receive any events from now until you lift the hold" in question
    assert api.get("/holds") == []
    console.press("Hold everything")
    ids = [webhook.publish(kind) for kind in ("wrong", "good") * 3]

    for tab in ("Overview", "Accounts", "Audit", "Cancel and recover"):
        assert "Everything is on hold" in console.follow(tab)
    for path in ("", webhook.path, f"/deliveries/{ids[0]}", "/event"):
        text = pages.get(f"/portal{path}")
        assert ("Hookwell is holding" in text, "Wrong totals" in text) == (True, False)
        assert "End it now" not in text

    assert "Select something" in console.get("/console/bulk/cancel")
    assert "Cancel 3 deliveries?" in console.get("/console/bulk/cancel", event="wrong")
    assert not webhook.deliveries(status="cancelled")
    console.press("Cancel them")
    eventually(lambda: "Done: 3 of 3 cancelled" in console.reload())
    console.follow("See the holds")
    assert "3 deliveries are pending under this hold" in console.follow(
        "Lift the hold on everything"
    )
    assert "Nothing is on hold" in console.press("Lift the hold")

    webhook.wait_until_idle()
    assert [request.id for request in receiver.requests] == ids[1::2]
    text = pages.get(f"/portal/deliveries/{ids[0]}")
    assert ("Hookwell cancelled this delivery" in text, "Resend delivery" in text) == (True, False)
    assert pages.get(f"/portal{webhook.path}", status="cancelled").count("Cancelled None 0") == 3


@pytest.mark.parametrize("scope", ["everyone", "one webhook"])
def test_an_outage_on_our_side_is_recovered_from_the_console(api, receiver, clock, scope):
    receiver.answer = 500
    webhooks = [api.webhook(receiver.url(), account=account) for account in "ab"]
    for webhook in webhooks:
        webhook.attempt_once()
    receiver.answer, console = 200, Pages.console(api)
    only, count = ({}, 2) if scope == "everyone" else ({"webhook": webhooks[0].id}, 1)
    console.follow("Cancel and recover")
    console.press("Count what to recover", event="a*b", account="a b")
    assert console.controls.invalid == ["event", "account"]
    console.press("Count what to recover", event="", account="")
    assert console.controls.invalid == ["since"]

    text = console.press("Count what to recover", since=typed(clock.now - HOUR), **only)
    assert f"Waiting for a retry {count}" in text
    console.press("Recover them")
    eventually(lambda: f"Done: {count} of {count} delivered" in console.reload())


def test_a_customer_holds_for_maintenance_instead_of_pausing(server, api, pages, receiver, clock):
    webhook, sibling = api.webhook(receiver.url()), api.webhook(receiver.url(), events=["other"])
    pages.get(f"/portal{webhook.path}/pause")
    pages.follow("use a hold instead")
    assert "at most 7 days" in pages.press("Hold deliveries", 422, until=typed(clock.now + 8 * DAY))
    window = {"since": typed(clock.now + HOUR), "until": typed(clock.now + 3 * HOUR)}
    assert "scheduled to be on hold for maintenance" in pages.press(
        "Hold deliveries", reason="Move", **window
    )
    assert "maintenance," not in pages.get(f"/portal{sibling.path}")

    server.advance(2 * HOUR)
    delivery_id = webhook.publish()
    assert pages.get("/portal").count("On hold") == 1
    text = pages.get(f"/portal/deliveries/{delivery_id}")
    assert ("on hold for maintenance" in text, "Waiting for a hold to end" in text) == (True, True)
    assert "on hold" not in pages.press("End it now")
    api.wait_for(delivery_id, status="delivered", attempts=1)

    pages.get(f"/portal{webhook.path}/hold")
    pages.press("Hold deliveries", all=1)
    assert "All your webhooks are on hold" in pages.get("/portal/event")


def test_a_customer_retries_one_delivery_or_all(api, pages, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    failed = webhook.attempt_once()["id"]
    webhook.edit(retry_schedule=["1h"])
    first, *_ = [webhook.attempt_once()["id"] for _ in range(3)]
    receiver.answer = 200

    pages.get(f"/portal/deliveries/{first}")
    pages.press("Retry now")
    eventually(lambda: "The retry was delivered" in pages.reload())
    assert "2 deliveries are waiting for a retry" in pages.get(f"/portal{webhook.path}")
    pages.press("Retry all now")
    eventually(lambda: "has ended: 2 of 2 delivered" in pages.reload())
    assert api.delivery(failed)["status"] == "failed"
