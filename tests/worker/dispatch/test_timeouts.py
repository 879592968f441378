"""A webhook's own timeout."""

import time

import pytest

from hookwell.domain.times import SECOND
from tests.support.receivers import hang
from tests.support.waiting import eventually


@pytest.mark.sqlite
def test_only_the_operator_sets_it_within_its_range(api, receiver):
    webhook = api.webhook(receiver.url(), timeout="60s")
    assert webhook.created["timeout"] == "60s"
    for wrong in ("999ms", "61s", "30", 30):
        assert api.refusal(422, "PATCH", webhook.path, {"timeout": wrong})["field"] == "timeout"
    customer = api.using("account", "acme")
    assert customer.refusal(403, "PATCH", webhook.path, {"timeout": "1s"})["field"] == "timeout"
    assert webhook.edit(timeout=None)["timeout"] is None


@pytest.mark.sqlite
def test_a_webhooks_timeout_replaces_the_servers(start, receiver, new_receiver):
    api, gate = start(timeout="300ms").api, receiver.gate()
    patient = api.webhook(receiver.url(), timeout="30s").publish()
    receiver.wait_for()
    other = api.webhook(new_receiver(hang).url(), "other", timeout="1s").attempt_once()
    assert other["last_error"] == "Timed out: the endpoint did not answer within 1s."
    gate.open()
    assert api.wait_for(patient, status="delivered")["attempt_log"][0]["duration_ms"] >= 1000


@pytest.mark.parametrize("shortened", [False, True])
def test_a_stop_does_not_wait_for_it_and_the_repeat_does_not_overlap(
    start, receiver, new_receiver, shortened
):
    server, quick = start(timeout="1s"), new_receiver()
    receiver.answer = hang
    webhook = server.api.webhook(receiver.url(), timeout="60s", ordered=True)
    server.api.webhook(quick.url(), "other", timeout="60s").attempt_once()
    first, second = webhook.publish(), webhook.publish()
    receiver.wait_for()
    if shortened:
        webhook.edit(timeout=None)
    began = time.monotonic()
    server.stop()
    assert time.monotonic() - began < 20

    receiver.answer = 200
    server = start(timeout="1s")
    server.api.publish(account="other")
    quick.wait_for(2)
    eventually(lambda: server.api.delivery(first)["waiting_for"] != "answer")
    server.run_loop("holds")
    server.advance(58 * SECOND)
    server.run_loop("holds")
    assert len(receiver.requests) == 1
    server.advance(4 * SECOND)
    server.api.wait_for(second, status="delivered")
    assert [(one.id, one.attempt) for one in receiver.requests] == [
        (first, 1),
        (first, 1),
        (second, 1),
    ]
