"""Failures before and after an upgrade count in the same way. `PAUSE_AFTER` is 3."""

import pytest

from hookwell.domain.times import HOUR, MINUTE
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def test_only_an_endpoint_that_took_nothing_is_paused_when_retries_run_out(
    upgrade, release, receiver, clock
):
    receiver.answer = 500
    clock.now += HOUR
    api = upgrade().api
    dead, picky = (f"/webhooks/{release.webhooks[name]}" for name in ("dead", "picky"))
    for path in (dead, picky):
        eventually(lambda path=path: not api.get(f"{path}/deliveries?status=pending"))
        assert [one["attempts"] for one in api.get(f"{path}/deliveries?status=failed")] == [3] * 3

    assert (api.get(dead)["status"], api.get(dead)["pause_reason"]) == ("paused", "failures")
    assert api.get(picky)["status"] == "active"


def test_failures_on_both_sides_of_an_upgrade_are_one_outage(upgrade, release, receiver, clock):
    receiver.answer = 500
    clock.now += MINUTE
    api, path = upgrade().api, f"/webhooks/{release.webhooks['flapping']}"
    for number in (4, 5):
        api.publish("flapping.x", account="globex", id=f"flapping-{number}")
    eventually(lambda: len(api.get(f"{path}/deliveries?status=failed")) == 4)

    receiver.answer, receiver.requests = 200, []
    recovery = api.post(f"{path}/recover")
    assert (recovery["total"], recovery["failed"], recovery["earlier"]) == (4, 4, 0)
    eventually(lambda: len(api.get(f"{path}/deliveries?status=delivered")) == 5)
    sent = [one.json["eventId"] for one in receiver.requests if one.path == "/flapping"]
    assert sorted(sent) == ["flapping-1", "flapping-2", "flapping-4", "flapping-5"]
