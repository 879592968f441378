"""The confirmation before a destructive action, and the result that is shown afterwards."""

import re

from hookwell.domain.times import DAY
from tests.support.pages import Pages
from tests.support.waiting import eventually


def test_pausing_and_deleting_give_the_count_first(api, pages, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    waiting = [webhook.attempt_once()["id"] for _ in range(3)]
    pages.get(f"/portal{webhook.path}")

    assert "3 deliveries that are waiting will fail" in pages.follow("Pause sending")
    assert webhook.read()["status"] == "active"
    text = pages.press("Pause sending")
    assert ("3 deliveries failed" in text, text.count("Ended by a pause")) == (True, 3)
    pages.press("Resume for new events only")
    last = webhook.attempt_once()["id"]
    pages.follow("Settings")
    text = pages.follow("Delete this webhook")
    assert "1 delivery that is waiting will never be sent. 3 deliveries failed." in text

    pages.press("Delete webhook")
    assert pages.follow("Its log").count("Ended by the deletion") == 1
    assert "when the webhook was paused manually" in pages.get(f"/portal/deliveries/{waiting[0]}")
    assert "when the webhook was deleted" in pages.get(f"/portal/deliveries/{last}")


def test_signing_shows_the_older_secrets_and_warns_before_a_rotation_ends_one(
    server, api, pages, receiver
):
    webhook = api.webhook(receiver.url())
    assert webhook.secret not in pages.get(f"/portal{webhook.path}/secret")
    assert webhook.secret in pages.follow("Reveal secret")
    for grace in ("1h", "24h"):
        assert "will stop signing immediately" not in pages.follow("Rotate the secret")
        text = pages.press("Create a new secret", grace=grace)
    assert webhook.secret != api.get(f"{webhook.path}/secret")["secret"] in text
    assert re.search("with 2 older secrets: .* expires in 1 day.* expires in 1 hour", text)

    text = pages.follow("Rotate the secret")
    assert "1 older secret will stop signing immediately" in text
    assert "revokes the current secret and 2 older ones" in text
    theirs = webhook.do("rotate-secret", grace="1h")
    assert "Someone else made a new secret" in pages.press("Create a new secret", 409)
    assert api.get(f"{webhook.path}/secret") == theirs

    server.advance(DAY)
    pages = Pages.portal(api)
    assert "No older secret is in use" in pages.get(f"/portal{webhook.path}/secret")
    assert "with a grace period of 24 hours" in pages.follow("History")


def test_a_recovery_shows_its_count_then_its_progress_then_its_result(api, pages, receiver):
    receiver.answer = 410
    webhook = api.webhook(receiver.url(), max_in_flight=1)
    webhook.attempt_once()
    api.publish_many(4)
    for tab in ("", "/settings", "/secret", "/history", "/recover"):
        text = pages.get(f"/portal{webhook.path}{tab}")
        assert "1 delivery failed and 4 events were missed" in text
        assert pages.source.count('primary"') == 1, tab
    assert "Failed 1 Missed during a pause 4 Waiting for a retry 0" in text
    assert "nothing in that period" in pages.press("Count", until="2020-01-01T00:00")
    assert "5 more from before" in pages.press("Count", since="2999-01-01T00:00", until="")
    pages.follow("Count everything")

    assert "Enter a time" in pages.press("Resume and recover", 422, since="soon")
    pages.press("Count", since="")
    assert "the new count" in pages.press("Resume and recover", 409, since="2020-01-01T00:00")
    assert webhook.read()["status"] == "paused"

    gate = receiver.gate()

    async def answer(request, writer):
        return await gate(request, writer) if len(receiver.requests) == 6 else statuses.pop()

    statuses, receiver.answer = [200, 500, 500, 200], answer
    assert "Recovering:" in pages.press("Resume and recover")
    eventually(lambda: "Recovering: 2 of 5 delivered, 2 failed again." in pages.reload())
    gate.open()
    eventually(lambda: "has ended: 3 of 5 delivered, 2 failed again." in pages.reload())
    assert not re.search("Recovering|Undelivered", pages.reload())


def test_undelivered_events_stay_visible_after_a_resume_until_they_are_sent(server, api, receiver):
    webhook = api.webhook(receiver.url())
    for _ in range(2):  # two outages
        webhook.do("pause")
        api.publish()
        webhook.do("resume")
        webhook.attempt_once()
        server.advance(2 * DAY)
    pages = Pages.portal(api)

    assert "2 undelivered" in pages.get("/portal")
    assert "2 events were missed" in pages.get(f"/portal{webhook.path}")
    assert "Missed during a pause 2" in pages.follow("Review and recover")
    request = pages.fill_in("Recover deliveries")
    assert "there was nothing to send" in pages.press("Recover deliveries", no_missed=1)
    pages.send(request)
    eventually(lambda: "has ended: 2 of 2 delivered." in pages.reload())
    assert "undelivered" not in pages.get("/portal")


def test_a_recovery_that_a_pause_stops_says_what_it_did_not_send(api, pages, receiver):
    webhook = api.webhook(receiver.url(), max_in_flight=1, status="paused")
    api.publish_many(3)
    receiver.answer = 410
    webhook.do("recover", resume=True)
    webhook.wait_until(pause_reason="gone")

    text = pages.get(f"/portal{webhook.path}")
    assert "0 of 3 delivered, 1 failed again. 2 had no result yet when sending was stopped" in text


def test_a_resend_shows_its_progress_and_then_its_own_result(api, pages, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    delivery_id = webhook.attempt_once()["id"]
    pages.get(f"/portal/deliveries/{delivery_id}")
    for status, result in [
        (503, "resend failed. The endpoint answered 503"),
        (200, "resend was delivered"),
    ]:
        gate = receiver.gate()
        assert "Resending." in pages.press("Resend delivery")
        gate.open(status)
        eventually(lambda result=result: result in pages.reload())
        assert "Resending." not in pages.reload()

    api.post(f"/webhook-deliveries/{delivery_id}/replay")
    api.wait_for(delivery_id, logged=4)
    text = pages.reload()
    assert re.findall(r"Run \d, attempt \d", text) == [
        "Run 2, attempt 1",
        *(f"Run 1, attempt {n}" for n in (3, 2, 1)),
    ]
    webhook.do("pause")
    assert "Nothing was sent" in pages.press("Resend delivery")


def test_retry_all_now_keeps_the_filters_of_the_log(api, pages, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    pages.get(f"/portal{webhook.path}", status="pending", event="invoice.*")
    pages.press("Retry all now")
    assert (pages.url.params["status"], pages.url.params["event"]) == ("pending", "invoice.*")


def test_an_error_is_not_blamed_on_a_credential_that_has_not_been_tried(api, pages, receiver):
    receiver.answer = 401
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.attempt_once()["id"]
    webhook.edit(description="This fixes nothing")
    assert "Every attempt has failed" in pages.get(f"/portal{webhook.path}")

    webhook.edit(auth={"type": "basic", "username": "shop", "password": "right"})
    text = pages.reload()
    assert "Every attempt has failed" not in text
    assert "The settings were changed after the last failed attempt" in text

    api.post(f"/webhook-deliveries/{delivery_id}/retry")
    api.wait_for(delivery_id, logged=2)
    assert "Every attempt has failed" in pages.reload()
