"""Creating, changing and erasing accounts."""

from urllib.parse import quote

import pytest

from hookwell.domain.times import DAY, format_instant
from tests.support.waiting import eventually


def test_an_account_is_created_by_its_first_event_or_webhook(api, receiver, clock):
    api.refusal(404, "GET", "/accounts/a")
    assert api.get("/accounts/a/webhooks") == []
    api.publish(account="a")
    api.webhook(receiver.url(), account="b")

    blank = {"name": None, "emails": [], "created_at": format_instant(clock.now)}
    assert api.every("/accounts", limit=1) == [{"id": "b", **blank}, {"id": "a", **blank}]


def test_put_keeps_omitted_fields(api):
    api.put("/accounts/a", name="Жук & Co", emails=[" ops@example.com "])
    assert api.put("/accounts/a", name="New")["emails"] == ["ops@example.com"]
    assert api.put("/accounts/a", emails=[])["name"] == "New"


def test_a_batch_creates_and_updates_accounts_like_single_requests(api):
    api.put("/accounts/batch", name="Old", emails=["ops@example.com"])
    batch = [{"id": 7, "name": 'Жук "&" Co'}, {"id": "batch", "name": None}, {"id": "a"}]
    tried = api.post("/accounts/batch", accounts=batch, dry_run=True)
    assert [one["name"] for one in api.get("/accounts")] == ["Old"]

    saved = api.post("/accounts/batch", accounts=batch)
    assert saved == tried == [api.get(f"/accounts/{one['id']}") for one in batch]
    assert [(one["id"], one["name"], one["emails"]) for one in saved] == [
        ("7", 'Жук "&" Co', []),
        ("batch", None, ["ops@example.com"]),
        ("a", None, []),
    ]
    assert api.post("/accounts/batch", accounts=[]) == []


@pytest.mark.parametrize(
    ("item", "field"),
    [
        ({"id": "b", "emails": ["nobody"]}, "accounts[1].emails"),
        ({"id": "b", "email": "ops@example.com"}, "accounts[1].email"),
        ({"id": "b", "account": "b"}, "accounts[1].account"),
        ({"id": "b c"}, "accounts[1].id"),
        ({"id": "a"}, "accounts[1].id"),
        ({"name": "B"}, "accounts[1].id"),
        (None, "accounts[1]"),
    ],
)
def test_an_invalid_account_is_named_and_rejects_its_batch(api, item, field):
    body = {"accounts": [{"id": "a"}, item]}
    assert api.refusal(422, "POST", "/accounts/batch", body)["field"] == field
    assert api.get("/accounts") == []


def test_an_id_may_contain_any_printable_character(api, receiver):
    account = "org:'\"?#%\\<b>"
    api.webhook(receiver.url(), account=quote(account)).publish()
    assert receiver.wait_for().json["accountId"] == account
    assert api.get(f"/accounts/{quote(account)}")["id"] == account


@pytest.mark.parametrize(
    "emails",
    [
        ["nobody"],
        ["a@example.com\r\nBcc: b@example.com"],
        ["A <a@example.com>"],
        ["a@b..c"],
        "a@example.com",
    ],
)
def test_bad_addresses_are_refused_and_create_nothing(api, emails):
    assert api.refusal(422, "PUT", "/accounts/a", {"emails": emails})["field"] == "emails"
    assert api.get("/accounts") == []


def test_erasing_removes_all_that_the_account_had_and_nothing_else(
    server, api, new_receiver, database
):
    kept = api.webhook(new_receiver().url(), account="kept")
    kept.attempt_once()
    before = database.counts()

    slow = new_receiver()
    gate = slow.gate()
    api.put("/accounts/acme", name="marker", emails=["marker@example.com"])
    customer = api.using("account", "acme")
    webhook = customer.webhook(slow.url("/marker"), description="marker", events=["invoice.*"])
    api.delete(api.webhook(slow.url("/marker")).path)
    api.publish("unwanted", {"k": "marker"})
    api.publish_many(1500, data={"k": "marker"})
    in_flight = slow.wait_for(32).id
    assert api.status("DELETE", "/accounts/acme") == 204

    for path in (
        "/accounts/acme",
        webhook.path,
        f"{webhook.path}/deliveries",
        f"/webhook-deliveries/{in_flight}",
    ):
        api.refusal(404, "GET", path)
    customer.refusal(401, "GET", webhook.path)
    api.refusal(404, "DELETE", "/accounts/acme")
    eventually(lambda: database.counts() == before)

    gate.open(500)
    server.advance(DAY)
    kept.attempt_once()
    assert "marker" not in database.dump()
    assert len(slow.requests) == 32


def test_an_erased_accounts_id_can_be_used_again_at_once(server, api, receiver, database):
    api.webhook(receiver.url()).publish(id="e1")
    api.publish_many(3000)
    api.delete("/accounts/acme")

    webhook = api.webhook(receiver.url())
    delivery_id = webhook.publish(id="e1", data={"other": "data"})
    eventually(lambda: database.count("accounts") == 1)
    assert api.wait_for(delivery_id, status="delivered")
    assert database.count("events") == 1
