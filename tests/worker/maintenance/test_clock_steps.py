"""The system's clock is set back or forward, while real time continues."""

import pytest

from hookwell.domain.clocks import STEP_MUST_LAST
from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND
from tests.support.pages import Pages
from tests.support.servers import Clock, ThreadServer
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def step_for_good(server, by):
    server.clock.error += by
    server.advance(0)
    server.advance(STEP_MUST_LAST)


@pytest.fixture
def server(start):
    return start(retry_schedule="1h,2h")


@pytest.fixture
def traffic(server, receiver):
    """A webhook with one delivery in its log, and one that waits for a retry."""
    webhook = server.api.webhook(receiver.url())
    webhook.attempt_once()
    receiver.answer = 500
    webhook.attempt_once()
    receiver.answer = 200
    return webhook


def statuses(webhook):
    return [(one["status"], one["attempts"]) for one in webhook.deliveries()]


@pytest.mark.parametrize("jump", [40 * DAY, -40 * DAY])
def test_a_brief_jump_goes_unnoticed(server, api, receiver, clock, traffic, jump):
    pages = Pages.portal(api)
    clock.error = jump
    server.advance(0)
    server.advance(8 * SECOND)
    assert traffic.attempt_once()["status"] == "delivered"
    assert receiver.requests[-1].headers["webhook-timestamp"] == str(clock.now // SECOND)
    clock.error = 0
    server.advance(MINUTE)

    assert statuses(traffic) == [("delivered", 1), ("pending", 1), ("delivered", 1)]
    pages.get("/portal")


@pytest.mark.parametrize("during", ["running", "a restart"])
def test_a_lasting_step_forward_removes_nothing_and_expires_nothing(
    start, server, clock, traffic, during
):
    if during == "running":
        step_for_good(server, 40 * DAY)
    else:
        server.stop()
        clock.error = 40 * DAY
        server = start()
        traffic.api = server.api
    server.advance(0)
    traffic.wait_until_idle()
    assert statuses(traffic) == [("delivered", 2), ("delivered", 1)]

    server.advance(14 * DAY)
    server.stop()
    server = start()
    traffic.api = server.api
    server.advance(0)
    assert len(statuses(traffic)) == 2
    server.advance(2 * DAY)
    assert statuses(traffic) == [("delivered", 2)]


@pytest.mark.parametrize("during", ["running", "a restart"])
@pytest.mark.parametrize("ordered", [False, True])
def test_after_a_step_back_a_backlog_goes_on_at_its_rate(start, receiver, clock, during, ordered):
    server = start()
    webhook = server.api.webhook(receiver.url(), rate_limit=1, ordered=ordered)
    server.api.publish_many(20)
    receiver.wait_for()
    server.advance(0)
    if during == "running":
        step_for_good(server, -HOUR)
    else:
        server.stop()
        clock.error = -HOUR
        server = start()
        webhook.api = server.api
    server.advance(0)

    sent = len(receiver.requests)
    eventually(lambda: server.advance(SECOND) or len(receiver.requests) >= sent + 3)
    webhook.edit(rate_limit=None)
    webhook.wait_until_idle()
    assert len(receiver.requests) == 20


def test_after_a_step_back_a_retry_waits_no_longer_than_its_schedule(server, traffic):
    step_for_good(server, -40 * DAY)
    server.advance(HOUR - SECOND)
    assert statuses(traffic)[0] == ("pending", 1)
    server.advance(SECOND)
    eventually(lambda: statuses(traffic)[0] == ("delivered", 2))


@pytest.mark.parametrize("during", ["running", "a restart"])
def test_correcting_a_clock_that_was_far_behind_loses_nothing(
    start, server, receiver, clock, traffic, during
):
    if during == "running":
        step_for_good(server, -40 * DAY)
    else:
        server.stop()
        clock.error = -40 * DAY
        server = start()
        traffic.api = server.api
    server.advance(0)
    traffic.attempt_once()
    clock.error = 0
    server.advance(0)

    traffic.attempt_once()
    assert receiver.requests[-1].headers["webhook-timestamp"] == str(clock.now // SECOND)
    traffic.wait_until_idle()
    server.stop()
    server = start()
    traffic.api = server.api
    server.advance(29 * DAY)
    assert [status for status, _ in statuses(traffic)] == ["delivered"] * 4
    server.advance(2 * DAY)
    assert statuses(traffic) == []


@pytest.mark.postgresql
@pytest.mark.parametrize("role", ["api", "all"])
@pytest.mark.parametrize("error", [-2 * HOUR, -40 * DAY])
def test_a_node_whose_clock_is_behind_does_not_make_retries_early(
    server, base_settings, clock, traffic, request, role, error
):
    server.run_loop("heartbeat")
    wrong = Clock()
    wrong.now = clock.now + error
    behind = ThreadServer(base_settings | {"retry_schedule": "1h,2h"}, wrong, role=role)
    request.addfinalizer(behind.stop)
    behind.run_loop("clock", rounds=4)
    server.advance(0)
    assert statuses(traffic) == [("pending", 1), ("delivered", 1)]


def test_a_recovery_reaches_both_sides_of_a_step_back(server, api, receiver):
    webhook = api.webhook(receiver.url())
    webhook.do("pause")
    api.publish()
    step_for_good(server, -HOUR)
    server.advance(MINUTE)
    api.publish()
    assert webhook.do("recover", resume=True)["missed"] == 2
    receiver.wait_for(2)
