"""A result that the database will not store."""

from tests.support.waiting import eventually


def test_a_rejected_result_delays_no_other_and_is_stored_later_with_no_repeat(
    api, receiver, database
):
    webhook = api.webhook(receiver.url())
    with database.refusing("attempts", "NEW.delivery_pk = 50"):
        api.publish_many(100)
        eventually(lambda: database.count("deliveries", "status = 'delivered'") == 99)
        assert webhook.attempt_once()["status"] == "delivered"
        assert api.health().status_code == 200
    webhook.wait_until_idle()
    assert len(receiver.requests) == database.count("attempts") == 101


def test_a_webhook_whose_results_are_all_rejected_stops_and_it_shows(api, receiver, database):
    webhook = api.webhook(receiver.url(), max_in_flight=4)
    with database.refusing("attempts", "NEW.attempt = 1"):
        api.publish_many(100)
        assert (
            "rejecting results" in eventually(lambda: api.get("/status")["cannot_send"])["reason"]
        )
        assert len(receiver.requests) < 50
    webhook.wait_until_idle()
    assert len(receiver.requests) == 100
