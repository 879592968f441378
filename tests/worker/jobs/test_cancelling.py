"""Cancelling a selection."""

import pytest

from hookwell.domain.times import HOUR, format_instant
from hookwell.store.jobs import selections
from tests.support.waiting import eventually


def cancel(api, **selection):
    path = f"/cancellations/{api.post('/cancel', **selection)['id']}"
    return eventually(lambda: (now := api.get(path))["status"] == "done" and now)


@pytest.fixture
def stalled():
    """Stalls cancellations, as if they were huge, until the returned function is called."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selections, "events_after", lambda _, __, at: selections.EventChunk([], at))
        yield patch.undo


def test_a_bad_deploy_is_held_cancelled_and_lifted(server, api, receiver):
    ordered = api.webhook(receiver.url("/ordered"), ordered=True)
    paused = api.webhook(receiver.url("/paused"), status="paused")
    delivered_early = ordered.publish("wrong")
    api.wait_for(delivered_early, status="delivered")
    hold = api.post("/holds")
    ids = [ordered.publish(kind, ordering_key="k") for kind in ("wrong", "good") * 3]

    counted = api.post("/cancel", event="wrong", dry_run=True)
    assert counted == {"id": None, "status": "done", "total": 7, "exact": True, "done": 0}
    assert cancel(api, event="wrong").items() >= {"total": 7, "done": 7}.items()
    api.delete(f"/holds/{hold['id']}")
    ordered.wait_until_idle()
    assert [one.id for one in receiver.requests] == [delivered_early, *ids[1::2]]

    customer = api.using("account", "acme")
    for action in ("resend", "replay"):
        for one in (ids[0], delivered_early):
            customer.refusal(403, "POST", f"/webhook-deliveries/{one}/{action}")
    assert customer.post(f"{paused.path}/recover", resume=True)["total"] == 3
    eventually(lambda: len(paused.deliveries(status="delivered")) == 3)
    assert len(paused.deliveries(status="cancelled")) == 4
    for listed in (api.get("/accounts/acme/events"), api.get("/accounts/acme/feed")):
        assert {(one["event"], one["cancelled"]) for one in listed} == {
            ("wrong", True),
            ("good", False),
        }

    ordered.edit(retry_schedule=[])
    for receiver.answer, status in [(500, "failed"), (200, "delivered")]:
        api.post(f"/webhook-deliveries/{ids[0]}/resend")
        api.wait_for(ids[0], status=status)
        assert customer.post(f"{ordered.path}/recover")["total"] == 0


def test_each_part_of_a_selection_narrows_it(server, api, receiver, clock):
    first, second = api.webhook(receiver.url()), api.webhook(receiver.url())
    api.webhook(receiver.url(), account="other")
    api.post("/holds")
    began = clock.now
    for number in range(4):
        for account in ("acme", "other"):
            kind, tags = ["a.x", "a.y", "A.x", "b"][number], [f"t{number % 2}"]
            api.publish(kind, account=account, id=f"e{number}", tags=tags)
        clock.now += HOUR
    span = {"since": format_instant(began + HOUR), "until": format_instant(began + 3 * HOUR)}
    for total, selection in [
        (8, {"account": "acme"}),
        (4, {"webhook": first.id}),
        (6, {"event": "a.*"}),
        (3, {"event": "a.x"}),
        (3, {"event_id": "e1"}),
        (6, {"tag": "t1"}),
        (6, span),
        (1, {"account": "other", "tag": "t1", **span}),
        (0, {"event_id": "e1", "event": "b"}),
    ]:
        assert api.post("/cancel", dry_run=True, **selection)["total"] == total, selection
    for status, body in [(422, {}), (422, {"event": "a*b"}), (404, {"account": "nobody"})]:
        api.refusal(status, "POST", "/cancel", body | {"dry_run": True})

    assert cancel(api, webhook=first.id, tag="t1")["done"] == 2
    assert not any(one["cancelled"] for one in api.get("/accounts/acme/events"))
    assert cancel(api, event="a.*", **span)["done"] == 2
    assert cancel(api, event_id="e2")["done"] == 3
    cancelled = [
        [one["event_id"] for one in hook.deliveries(status="cancelled")] for hook in (first, second)
    ]
    assert cancelled == [["e3", "e2", "e1"], ["e2", "e1"]]


def test_nothing_selected_starts_while_the_work_is_still_under_way(server, api, receiver, stalled):
    webhook, gate = api.webhook(receiver.url(), max_in_flight=1), receiver.gate()
    api.publish_many(30)
    in_flight = receiver.wait_for().id
    cancellation = api.post("/cancel", account="acme")
    later = webhook.publish()
    eventually(lambda: [one["waiting_for"] for one in webhook.deliveries()].count("answer") == 1)
    gate.open(500)

    api.wait_for(later, attempts=1)
    assert [one.id for one in receiver.requests] == [in_flight, later]
    cancelled = webhook.deliveries(status="cancelled")[0]["id"]
    api.refusal(409, "POST", f"/webhook-deliveries/{cancelled}/resend")
    stalled()
    path = f"/cancellations/{cancellation['id']}"
    eventually(lambda: api.get(path).items() >= {"status": "done", "done": 30}.items())
    assert api.delivery(later)["status"] == "pending"


@pytest.mark.parametrize(("answer", "status"), [(410, "cancelled"), (200, "delivered")])
def test_an_attempt_in_flight_is_logged_and_pauses_nothing(api, receiver, answer, status):
    webhook, gate = api.webhook(receiver.url()), receiver.gate()
    delivery_id = webhook.publish()
    receiver.wait_for()
    cancel(api, account="acme")
    gate.open(answer)
    assert api.wait_for(delivery_id, logged=1)["status"] == status
    assert webhook.read().items() >= {"status": "active", "failing_since": None}.items()


@pytest.mark.slow
def test_a_cancellation_over_many_accounts_survives_a_restart_and_drops_its_tag(
    start, receiver, database, stalled
):
    first = start()
    accounts = [f"a{number}" for number in range(450)]
    for account in accounts[::15]:
        first.api.webhook(receiver.url(), account=account)
    first.api.post("/holds")
    for account, count in [*((one, 1) for one in accounts), (accounts[15], 900)]:
        event = {"account": account, "event": "a", "data": 1, "tags": ["user:42"]}
        first.api.post("/events/batch", events=[event] * count)
    started = first.api.post("/cancel", tag="user:42")
    first.stop()
    stalled()

    api = start().api
    eventually(lambda: api.get(f"/cancellations/{started['id']}")["status"] == "done")
    assert database.count("deliveries", "status = 'cancelled'") == 930
    assert (database.count("queue"), database.count("events", "NOT cancelled")) == (0, 0)
    assert "user:42" not in str(database.sql("SELECT * FROM background_jobs"))


@pytest.mark.parametrize("narrowed_by", ["account", "webhook", "event_id"])
@pytest.mark.parametrize("state", ["skipped", "pending"])
def test_an_erased_event_is_neither_counted_nor_revived(api, receiver, state, narrowed_by):
    webhook = api.webhook(receiver.url(), status="paused" if state == "skipped" else "active")
    hold = api.post("/holds")
    delivery_id = webhook.publish(id="e1", data={"name": "Ann"})
    api.post("/accounts/acme/erase", event_id="e1")
    selection = {narrowed_by: {"account": "acme", "webhook": webhook.id}.get(narrowed_by, "e1")}

    assert api.post("/cancel", dry_run=True, **selection)["total"] == 0
    assert cancel(api, **selection)["total"] == 0
    webhook.do("resume")
    api.delete(f"/holds/{hold['id']}")
    for action in ("resend", "replay"):
        path = f"/webhook-deliveries/{delivery_id}/{action}"
        assert "erased" in api.refusal(409, "POST", path)["message"]
    assert webhook.do("recover", since="2020-01-01T00:00:00Z")["total"] == 0
    later = webhook.attempt_once()["id"]
    assert [request.id for request in receiver.requests] == [later]
