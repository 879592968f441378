"""The values that the upgrade derives for the deliveries that a release stored."""

import pytest

from hookwell.domain.times import format_instant
from tests.support.servers import milliseconds


def test_delivered_at_is_the_first_success_in_the_log(api, release):
    shown = [api.get(path) for path in release.answers if path.startswith("/webhook-deliveries/")]
    for delivery in shown:
        ends = [
            (milliseconds(one["started_at"]), one["duration_ms"])
            for one in delivery["attempt_log"]
            if one["error"] is None
        ]
        # The release's clock stood still, so an attempt may have finished when it started.
        expected = [format_instant(at) for at in (ends[0][0], sum(ends[0]))] if ends else [None]
        assert delivery["delivered_at"] in expected, delivery["event_id"]
    assert any(one["delivered_at"] and len(one["attempt_log"]) > 1 for one in shown)


@pytest.mark.parametrize("release", ["0.2.0"], indirect=True)
def test_a_failed_resend_is_not_recovered(api, release):
    path = f"/webhooks/{release.webhooks['resent']}"
    received = {one["event_id"]: bool(one["delivered_at"]) for one in api.get(f"{path}/deliveries")}
    assert received == {"resent-1": True, "resent-2": True, "resent-3": False}
    assert api.post(f"{path}/recover", since="2020-01-01T00:00:00Z", dry_run=True)["total"] == 1


def test_a_delivery_that_was_revived_after_an_erasure_is_ended(
    upgrade, release, database, receiver
):
    """A cancellation and a resend left a delivery of an erased event pending and unmarked."""
    ((delivery_pk, event_pk, delivery_id, chain),) = database.sql(
        "SELECT pk, event_pk, id, chain FROM deliveries JOIN queue ON delivery_pk = pk"
        " WHERE leads AND chain IN (SELECT chain FROM queue WHERE NOT leads) ORDER BY pk LIMIT 1"
    )
    database.sql(f"UPDATE deliveries SET run = 2 WHERE pk = {delivery_pk}")
    database.sql(f"UPDATE events SET size = 0, data = substr(data, 1, 0) WHERE pk = {event_pk}")

    api = upgrade(role="api").api
    delivery = api.delivery(delivery_id)
    assert (delivery["status"], delivery["last_error"]) == ("failed", "The event was erased.")
    api.refusal(409, "POST", f"/webhook-deliveries/{delivery_id}/resend")
    leaders = database.sql(f"SELECT claim_token FROM queue WHERE leads AND chain = '{chain}'")
    assert [token for (token,) in leaders] == [0]


@pytest.mark.slow
@pytest.mark.parametrize("release", ["0.2.0"], indirect=True)
def test_a_waiting_delivery_keeps_the_attempts_that_it_had_left(upgrade, release, receiver):
    """The release used one of the five attempts for `retry` and one for a recovery."""
    receiver.answer = 500
    server = upgrade()
    (before,) = server.api.get(f"/webhooks/{release.webhooks['early']}/deliveries")
    assert (before["attempts"], before["attempts_left"]) == (3, 2)

    server.api.post(f"/webhook-deliveries/{before['id']}/retry")
    after = server.api.wait_for(before["id"], attempts=4, waiting_for="retry")
    assert (after["attempts_left"], after["next_attempt_at"]) == (2, before["next_attempt_at"])
    ended = server.run_out(before["id"])
    assert (ended["status"], ended["attempts"], ended["attempts_left"]) == ("failed", 6, 0)
