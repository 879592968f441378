"""The executor writes no request without a permit, so a silent node stops it."""

import time

import pytest

from hookwell.domain.http.send_requests import NotSent
from tests.support.obstacles import TOKEN, oauth2
from tests.support.relay import Relay
from tests.support.waiting import eventually


@pytest.fixture
def issuer(new_receiver):
    issuer = new_receiver()
    issuer.gate()
    return issuer


@pytest.fixture
def relay(background, receiver):
    relay = Relay(background, receiver.port)
    yield relay
    relay.stop()


def start_and_let_the_permit_expire(rig, webhook, has_started):
    _, send_request = pair = rig.send_request(webhook, start_within=1)
    rig.submit(pair)
    eventually(has_started)
    eventually(lambda: time.monotonic() > send_request.start_by)
    return [send_request.id]


def test_an_attempt_comes_back_if_no_permit_follows(rig, receiver, issuer):
    webhook = rig.webhook(receiver.url(), auth=oauth2(issuer.url()))
    ids = start_and_let_the_permit_expire(rig, webhook, lambda: issuer.requests)
    issuer.answer.open(TOKEN)
    assert (rig.wait_for(ids), receiver.connections) == ([NotSent()], 0)


def test_an_attempt_continues_if_the_permit_is_renewed_late(rig, receiver, issuer):
    webhook = rig.webhook(receiver.url(), auth=oauth2(issuer.url()))
    ids = start_and_let_the_permit_expire(rig, webhook, lambda: issuer.requests)
    issuer.answer.open(TOKEN)
    eventually(lambda: rig.children[0].service._sender.gate._without_permit)
    rig.permit(60)
    assert rig.wait_for(ids)[0].status_code == 200


def test_a_failure_without_a_permit_is_no_attempt(rig, receiver, issuer):
    webhook = rig.webhook(receiver.url(), auth=oauth2(issuer.url()))
    ids = start_and_let_the_permit_expire(rig, webhook, lambda: issuer.requests)
    issuer.answer.open(500)
    assert rig.wait_for(ids) == [NotSent()]


@pytest.mark.parametrize("for_a_token", [False, True])
def test_nothing_is_written_after_a_handshake_that_outlasts_the_permit(
    rig, receiver, relay, for_a_token
):
    url = f"https://127.0.0.1:{relay.port}"
    webhook = rig.webhook(receiver.url(), auth=oauth2(url)) if for_a_token else rig.webhook(url)
    with relay.holding_replies():
        ids = start_and_let_the_permit_expire(rig, webhook, lambda: relay.sent_while_held)
    assert (rig.wait_for(ids), receiver.requests) == ([NotSent()], [])


def test_a_later_permit_does_not_revive_a_recalled_attempt(rig, receiver, new_receiver):
    webhook = rig.webhook(receiver.url(), auth=oauth2(new_receiver(TOKEN).url()))
    answer, ids = receiver.gate(), rig.submit(rig.send_request(webhook))
    receiver.wait_for()
    rig.background.call(rig.executor.recall, [webhook.pk])
    rig.permit(60)
    rig.send(rig.webhook(new_receiver().url()))  # so the child has read both
    answer.open(401)
    assert (rig.wait_for(ids), len(receiver.requests)) == ([NotSent()], 1)


def test_a_token_fetch_outlives_a_recall_and_serves_the_next_attempt(rig, receiver, issuer):
    webhook = rig.webhook(receiver.url(), auth=oauth2(issuer.url()))
    recalled = rig.submit(rig.send_request(webhook))
    issuer.wait_for()
    rig.background.call(rig.executor.recall, [webhook.pk])
    assert rig.wait_for(recalled) == [NotSent()]

    again = rig.submit(rig.send_request(webhook))
    issuer.answer.open(TOKEN)
    assert (rig.wait_for(again)[0].status_code, len(issuer.requests)) == (200, 1)
