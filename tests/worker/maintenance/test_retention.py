from hookwell.domain.times import DAY, HOUR
from tests.support.pages import Pages
from tests.support.waiting import eventually


def exists(api, delivery_id):
    return api.status("GET", f"/webhook-deliveries/{delivery_id}") == 200


def test_a_delivery_and_its_event_are_kept_thirty_days(server, api, receiver, database):
    webhook = api.webhook(receiver.url(), events=["invoice.*"])
    before = database.counts()
    delivery_id = api.wait_for(webhook.publish(id="wanted"), status="delivered")["id"]
    api.publish("unwanted", id="unwanted")

    server.advance(30 * DAY)
    assert exists(api, delivery_id)
    assert api.publish(id="wanted")["duplicate"]
    assert api.publish("unwanted", id="unwanted")["duplicate"]
    server.advance(1)
    assert database.counts() == before | {"tallies": 1}
    assert not api.publish(id="wanted")["duplicate"]


def test_old_counts_and_sign_ins_are_removed(server, api, receiver, database):
    api.webhook(receiver.url()).attempt_once()
    api.post("/accounts/acme/portal-links")
    tables = ("tallies", "traffic", "sign_ins")
    assert list(map(database.count, tables)) == [1, 1, 1]
    server.advance(32 * DAY)
    assert list(map(database.count, tables)) == [0, 0, 0]


def test_the_days_count_from_when_a_delivery_last_finished(server, api, receiver):
    first, second = api.webhook(receiver.url()), api.webhook(receiver.url())
    resent = first.attempt_once()["id"]
    second.wait_until_idle()
    server.advance(20 * DAY)
    api.post(f"/webhook-deliveries/{resent}/resend")
    api.wait_for(resent, attempts=2)

    server.advance(30 * DAY)
    assert second.deliveries() == []
    assert api.delivery(resent)["payload"].encode() == receiver.requests[-1].body
    server.advance(1)
    assert not exists(api, resent)


def test_a_pending_delivery_outlives_retention(start, receiver):
    receiver.answer = 500
    server = start(retention="1h")
    delivery = server.run_out(server.api.webhook(receiver.url()).publish())
    assert delivery["attempts"] == 7
    server.advance(HOUR + 1)
    assert not exists(server.api, delivery["id"])


def test_a_deleted_webhook_is_removed_with_its_last_delivery(server, api, receiver, database):
    receiver.answer = 500
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    api.delete(webhook.path)

    server.advance(30 * DAY)
    assert len(webhook.deliveries()) == 1
    server.advance(1)
    eventually(lambda: database.counts() == {"accounts": 1})


def test_a_history_keeps_its_newest_200_entries_for_as_long_as_the_audit_log(start, receiver):
    server = start(retention="1d", audit_retention="3d")
    api = server.api
    busy, quiet = api.webhook(receiver.url()), api.webhook(receiver.url())
    for number in range(203):
        busy.edit(description=str(number))
    entries = api.every(f"{busy.path}/history")
    assert [one["change"]["fields"]["description"]["to"] for one in entries] == [
        str(number) for number in range(202, 2, -1)
    ]
    server.advance(2 * DAY)
    server.run_loop("cleanup")
    assert len(api.get(f"{quiet.path}/history")) == 1
    busy.do("pause")
    server.advance(DAY + 1)
    eventually(lambda: len(api.get(f"{busy.path}/history")) == 1)
    assert api.get(f"{quiet.path}/history") == []
    assert "No changes in the last 3 days" in Pages.portal(api).get(f"/portal{quiet.path}/history")
