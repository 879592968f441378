"""A hold stops sending and loses nothing."""

import pytest

from hookwell.domain.times import DAY, HOUR, format_instant
from tests.support.waiting import eventually


def is_held(server, webhook, delivery_id):
    server.run_loop(rounds=3)
    return webhook.api.delivery(delivery_id)["waiting_for"] == "hold"


@pytest.mark.parametrize("scope", ["everything", "account", "webhook"])
def test_a_hold_covers_its_scope_and_waiting_deliveries_arrive_in_order(
    server, api, receiver, scope
):
    held = api.webhook(receiver.url("/held"), ordered=True, events=["a"])
    sibling = api.webhook(receiver.url("/sibling"), events=["b"])
    other = api.webhook(receiver.url("/other"), account="other")
    given = {"account": {"account": "acme"}, "webhook": {"webhook": held.id}}.get(scope, {})
    hold = api.post("/holds", reason="Why", **given)

    waiting = [held.publish("a") for _ in range(3)]
    beside = {sibling: sibling.publish("b"), other: other.publish()}
    assert all(is_held(server, held, one) for one in waiting)
    covered = [is_held(server, *pair) for pair in beside.items()]
    assert covered == [scope != "webhook", scope == "everything"]
    assert held.do("ping")["success"]
    assert api.get("/holds") == [hold]

    api.delete(f"/holds/{hold['id']}")
    for one in [*waiting, *beside.values()]:
        api.wait_for(one, status="delivered", attempts=1)
    assert [one.id for one in receiver.requests if one.id in waiting] == waiting
    assert (api.get("/holds"), api.status("DELETE", f"/holds/{hold['id']}")) == ([], 404)


def test_claimed_deliveries_are_put_back(server, api, receiver):
    webhook, gate = api.webhook(receiver.url(), max_in_flight=1), receiver.gate()
    with_the_first = api.publish_many(20)
    receiver.wait_for()
    hold = api.post("/holds")
    eventually(lambda: [one["waiting_for"] for one in webhook.deliveries()].count("hold") == 19)
    gate.open()
    api.wait_for(receiver.requests[0].id, status="delivered")
    server.run_loop(rounds=3)
    assert len(receiver.requests) == 1

    api.delete(f"/holds/{hold['id']}")
    webhook.wait_until_idle()
    assert len(receiver.requests) == len(with_the_first)


def test_a_scheduled_hold_begins_and_ends_by_itself_and_outlasts_retention(start, receiver, clock):
    server = start(retention="1d")
    webhook = server.api.webhook(receiver.url())
    window = {
        "from": format_instant(clock.now + HOUR),
        "until": format_instant(clock.now + 5 * DAY),
    }
    hold = server.api.using("account", "acme").post("/holds", webhook=webhook.id, **window)
    assert hold.items() >= (window | {"account": "acme", "by_operator": False}).items()
    webhook.attempt_once()

    server.advance(HOUR)
    delivery_id = webhook.publish()
    server.advance(4 * DAY)
    assert is_held(server, webhook, delivery_id)
    server.advance(DAY)
    server.api.wait_for(delivery_id, status="delivered", attempts=1)


def test_a_lifted_hold_stays_lifted_and_a_placed_one_holds_when_the_clock_is_behind(
    server, api, receiver, clock
):
    lifted, held = api.webhook(receiver.url(), account="other"), api.webhook(receiver.url())
    api.delete(f"/holds/{api.post('/holds', account='other')['id']}")
    api.post("/holds", account="acme")
    clock.error = -HOUR
    server.advance(0)
    assert is_held(server, held, held.publish())
    assert lifted.attempt_once()["status"] == "delivered"


def test_the_system_account_is_never_held(server, api, receiver):
    api.webhook(receiver.url(), account="_system")
    api.post("/holds")
    api.webhook(receiver.url()).do("pause")
    assert receiver.wait_for().json["event"] == "webhook.paused"
    api.refusal(422, "POST", "/holds", {"account": "_system"})


def test_an_account_holds_only_its_own_for_a_week_and_cannot_lift_an_operators(
    api, receiver, clock
):
    api.webhook(receiver.url())
    foreign, account = api.webhook(receiver.url(), account="other"), api.using("account", "acme")
    operators = [api.post("/holds", reason="Internal", **one) for one in ({}, {"account": "acme"})]
    unseen = api.post("/holds", account="other")

    own = account.post("/holds", account="acme", reason="Mine")
    assert own["until"] == format_instant(clock.now + 7 * DAY)
    seen = [(one["id"], one["reason"], one["actor"] is None) for one in account.get("/holds")]
    assert seen == [
        (own["id"], "Mine", False),
        *((one["id"], None, True) for one in operators[::-1]),
    ]
    for status, body in [
        (403, {}),
        (404, {"account": "other"}),
        (404, {"webhook": foreign.id}),
        (422, {"account": "acme", "until": format_instant(clock.now + 7 * DAY + 1)}),
        (422, {"account": "acme", "until": format_instant(clock.now)}),
        (422, {"account": "acme", "from": "9999-12-31T00:00:00Z"}),
    ]:
        account.refusal(status, "POST", "/holds", body)
    lifts = [account.status("DELETE", f"/holds/{one['id']}") for one in (*operators, unseen, own)]
    assert lifts == [403, 403, 404, 204]
    assert account.status("GET", "/holds?account=other") == 404


@pytest.mark.postgresql
def test_one_node_places_and_lifts_a_hold_for_another(start, receiver):
    api, worker = start(role="api").api, start(role="worker")
    webhook, hold = api.webhook(receiver.url()), api.post("/holds")
    delivery_id = webhook.publish()
    assert is_held(worker, webhook, delivery_id)
    api.delete(f"/holds/{hold['id']}")
    api.wait_for(delivery_id, status="delivered")
