"""A change stops every request that has not been written, whatever its attempt waits for."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookwell.domain.times import MINUTE, SECOND, format_instant
from hookwell.outbound.curl.transfer import Transfer
from tests.support.obstacles import BEFORE_THE_FIRST_REQUEST, OBSTACLES, SlowLookup, SlowToken
from tests.support.receivers import response
from tests.support.waiting import eventually

# Another node is allowed this long to notice a change, so no condition can replace the wait.
PROMISED_SECONDS = 1


CHANGES = {
    "cancel": lambda api, _: api.post("/cancel", account="acme"),
    "hold": lambda api, webhook: api.post("/holds", webhook=webhook.id),
    "hold everything": lambda api, webhook: api.post("/holds"),
    "erase an event": lambda api, _: api.post("/accounts/acme/erase", event_id="e1"),
    "erase a tag": lambda api, _: api.post("/accounts/acme/erase", tag="ann"),
    "erase the account": lambda api, _: api.delete("/accounts/acme"),
    "pause": lambda api, webhook: api.post(f"{webhook.path}/pause"),
    "delete": lambda api, webhook: api.delete(webhook.path),
}


@pytest.fixture
def server(start):
    return start(timeout="60s")


def in_flight(server):
    return server.parts.services.loops["delivery"].service._scheduler.in_flight


def stuck_delivery(api, obstacle, **fields):
    webhook = obstacle.webhook(api, **fields)
    delivery = webhook.publish(id="e1", tags=["ann"])
    obstacle.wait_until_reached()
    return webhook, delivery


def assert_nothing_more_is_sent(worker, obstacle, receiver):
    before = len(receiver.requests)
    time.sleep(PROMISED_SECONDS)
    obstacle.clear()
    eventually(lambda: not in_flight(worker))
    worker.run_loop()
    assert len(receiver.requests) == before


@pytest.mark.sqlite
@pytest.mark.parametrize("kind", OBSTACLES)
def test_a_hold_stops_an_attempt_whatever_it_waits_for(server, api, receiver, new_obstacle, kind):
    obstacle = new_obstacle(kind)
    webhook, delivery = stuck_delivery(api, obstacle)
    hold = api.post("/holds", webhook=webhook.id)
    assert_nothing_more_is_sent(server, obstacle, receiver)
    assert api.wait_for(delivery, waiting_for="hold")["attempts"] == 0

    api.delete(f"/holds/{hold['id']}")
    assert api.wait_for(delivery, status="delivered")["attempts"] == 1


@pytest.mark.parametrize("change", CHANGES)
def test_every_change_stops_an_attempt(start, server, database, receiver, new_obstacle, change):
    """On PostgreSQL, the change is made on another node."""
    api = start(role="api").api if hasattr(database, "server") else server.api
    obstacle = new_obstacle(SlowToken)
    webhook, _ = stuck_delivery(api, obstacle)
    CHANGES[change](api, webhook)
    assert_nothing_more_is_sent(server, obstacle, receiver)
    assert database.count("attempts") == 0


@pytest.mark.sqlite
@pytest.mark.parametrize("kind", BEFORE_THE_FIRST_REQUEST)
def test_after_an_edit_the_request_goes_to_the_new_url_at_once(
    api, receiver, new_receiver, new_obstacle, kind
):
    webhook, delivery = stuck_delivery(api, new_obstacle(kind), max_in_flight=1)
    webhook.edit(url=new_receiver().url(), auth=None)
    assert api.wait_for(delivery, status="delivered")["attempts"] == 1
    assert receiver.requests == []


@pytest.mark.sqlite
@pytest.mark.parametrize("kind", BEFORE_THE_FIRST_REQUEST)
def test_the_other_deliveries_of_the_webhook_are_sent_once(api, receiver, new_obstacle, kind):
    obstacle = new_obstacle(kind)
    webhook, _ = stuck_delivery(api, obstacle)
    others = [webhook.publish() for _ in range(5)]
    CHANGES["erase a tag"](api, webhook)
    time.sleep(PROMISED_SECONDS)
    obstacle.clear()
    assert [api.wait_for(one, status="delivered")["attempts"] for one in others] == [1] * 5
    assert sorted(request.id for request in receiver.requests) == sorted(others)


@pytest.mark.sqlite
def test_a_wait_that_fails_during_a_hold_costs_no_attempt(server, api, new_obstacle):
    obstacle = new_obstacle(SlowToken)
    webhook, delivery = stuck_delivery(api, obstacle)
    api.post("/holds", webhook=webhook.id)
    time.sleep(PROMISED_SECONDS)
    obstacle.answer.open(500)
    eventually(lambda: not in_flight(server))
    server.run_loop()
    assert api.delivery(delivery)["attempts"] == 0


def test_sending_goes_on_and_a_hold_applies_while_writes_hang(
    server, api, database, receiver, new_obstacle
):
    sent, held = new_obstacle(SlowToken), new_obstacle(SlowToken)
    _, delivery = stuck_delivery(api, sent)
    held.webhook(api, account="other").publish()
    held.wait_until_reached()
    # It begins when the clock is moved, which needs no write.
    api.post("/holds", account="other", **{"from": format_instant(server.clock.now + MINUTE)})
    with database.blocked():
        server.clock.now += MINUTE
        time.sleep(PROMISED_SECONDS)
        held.clear()
        sent.clear()
        eventually(lambda: not in_flight(server))
        assert [request.id for request in receiver.requests] == [delivery]


@pytest.mark.sqlite
def test_a_hold_stops_an_attempt_that_waits_for_its_template(server, api, receiver, monkeypatch):
    evaluator, tasks = server.context.evaluator, []
    webhook, submit = api.webhook(receiver.url(), template='{"a": 1}'), evaluator.submit
    monkeypatch.setattr(evaluator, "submit", tasks.append)
    delivery = webhook.publish()
    eventually(lambda: tasks)
    api.post("/holds")
    time.sleep(PROMISED_SECONDS)
    monkeypatch.setattr(evaluator, "submit", submit)
    server.background.call(submit, tasks[0])
    eventually(lambda: not in_flight(server))
    assert (receiver.requests, api.wait_for(delivery, waiting_for="hold")["attempts"]) == ([], 0)


@pytest.mark.sqlite
def test_a_test_event_is_stopped_like_any_other(server, api, receiver, new_obstacle):
    obstacle = new_obstacle(SlowToken)
    webhook = obstacle.webhook(api)
    webhook.do("test")
    obstacle.wait_until_reached()
    webhook.do("pause")
    assert_nothing_more_is_sent(server, obstacle, receiver)


@pytest.mark.sqlite
def test_backpressure_stops_attempts_that_were_waiting(server, api, receiver, new_obstacle):
    obstacle = new_obstacle(SlowLookup)
    webhook, refusal = obstacle.webhook(api), receiver.gate()
    obstacle.clear()
    refused = webhook.publish()
    receiver.wait_for()
    obstacle.block()
    waiting = webhook.publish()
    obstacle.wait_until_reached()
    refusal.open(response(429, headers="Retry-After: 30\r\n"))
    api.wait_for(refused, attempts=1)
    assert_nothing_more_is_sent(server, obstacle, receiver)
    assert api.wait_for(waiting, waiting_for="pushback")["attempts"] == 0


@pytest.fixture
def written_at(monkeypatch):
    """Records when requests are written. Load can bunch up their arrivals, but not these times."""
    times, begin = [], Transfer.begin_request

    def noted(transfer):
        now, verdict = time.monotonic(), begin(transfer)
        if verdict == 0 and not (transfer._wants_whole_body or transfer._ping):
            times.append((now, time.monotonic()))
        return verdict

    monkeypatch.setattr(Transfer, "begin_request", noted)
    return times


@pytest.mark.sqlite
@pytest.mark.parametrize("kind", OBSTACLES)
def test_a_rate_limit_counts_from_when_requests_are_written(
    server, api, new_obstacle, written_at, kind
):
    obstacle, rate = new_obstacle(kind), 3
    webhook, _ = stuck_delivery(api, obstacle, rate_limit=rate)
    api.publish_many(4)
    for _ in range(5):
        server.advance(SECOND)
    obstacle.clear()
    eventually(lambda: server.advance(SECOND) or not webhook.deliveries(status="pending"))

    assert {(one["status"], one["attempts"]) for one in webhook.deliveries()} == {("delivered", 1)}
    spans = [last[1] - first[0] for first, last in zip(written_at, written_at[rate:], strict=False)]
    assert min(spans) >= 1


@pytest.mark.sqlite
@pytest.mark.parametrize("kind", BEFORE_THE_FIRST_REQUEST)
@pytest.mark.parametrize(("method", "status"), [("PATCH", 409), ("DELETE", 404)])
def test_a_ping_is_not_sent_to_a_webhook_that_has_changed(
    api, receiver, new_obstacle, kind, method, status
):
    obstacle = new_obstacle(kind)
    webhook = obstacle.webhook(api)
    with ThreadPoolExecutor() as threads:
        pinged = threads.submit(api.status, "POST", f"{webhook.path}/ping", {})
        obstacle.wait_until_reached()
        api.call(method, webhook.path, {"headers": {"X-Key": "new"}} if method == "PATCH" else None)
        time.sleep(PROMISED_SECONDS)
        obstacle.clear()
        assert (pinged.result(), receiver.requests) == (status, [])


@pytest.mark.sqlite
def test_a_slow_ping_is_sent_despite_a_pause_and_a_hold(api, new_obstacle):
    obstacle = new_obstacle(SlowToken)
    webhook = obstacle.webhook(api)
    with ThreadPoolExecutor() as threads:
        pinged = threads.submit(webhook.do, "ping")
        obstacle.wait_until_reached()
        webhook.do("pause")
        api.post("/holds")
        time.sleep(PROMISED_SECONDS)
        obstacle.clear()
        assert pinged.result()["status_code"] == 200


@pytest.mark.sqlite
def test_a_ping_that_was_written_before_an_edit_returns_its_answer(api, receiver):
    webhook, answer = api.webhook(receiver.url()), receiver.gate()
    with ThreadPoolExecutor() as threads:
        pinged = threads.submit(webhook.do, "ping")
        receiver.wait_for()
        webhook.edit(headers={"X-Key": "new"})
        time.sleep(PROMISED_SECONDS)
        answer.open(202)
        assert pinged.result()["status_code"] == 202
