"""An audit entry describes the action, and links to its target while the target exists."""

import pytest

from hookwell.domain.times import DAY, HOUR, format_instant
from tests.support.pages import Pages
from tests.support.waiting import eventually


def latest(api, action):
    return api.every("/audit", action=action)[0]


def test_a_hold_keeps_its_reason_after_it_is_lifted(server, api, receiver, clock):
    webhook, until = api.webhook(receiver.url()), format_instant(clock.now + HOUR)
    hold = api.post("/holds", webhook=webhook.id, until=until, reason="Wrong totals")
    details = {"webhook": webhook.id, "until": until, "reason": "Wrong totals"}
    entry = latest(api, "hold.placed")
    assert entry["details"] == details
    assert entry["summary"] == (
        f"Placed a hold on a webhook. Webhook: {webhook.id}; Until: {until}; Reason: Wrong totals"
    )
    assert entry["link"] == f"{api.url}/console/holds#row-{hold['id']}"

    api.delete(f"/holds/{hold['id']}")
    for action in ("hold.placed", "hold.lifted"):
        assert (latest(api, action)["details"], latest(api, action)["link"]) == (details, None)
    api.post("/holds")
    assert latest(api, "hold.placed")["summary"] == "Placed a hold on everything"


def test_a_token_is_named_after_it_is_revoked(api, clock):
    token = api.post("/tokens", scope="publish", name="shop", expires_in="1d")
    api.delete(f"/tokens/{token['id']}")
    details = {"name": "shop", "scope": "publish", "expires_at": format_instant(clock.now + DAY)}
    assert [entry["details"] for entry in api.every("/audit", action="token.*")] == [details] * 2


def test_a_selection_is_kept_without_its_tag_and_event_id(api, receiver, clock, database):
    webhook, since = api.webhook(receiver.url()), format_instant(clock.now - HOUR)
    webhook.do("pause")
    api.publish(id="order-of-ann", tags=["user:ann"])
    selection = {"event": "invoice.*", "event_id": "order-of-ann", "tag": "user:ann"}
    kept = {"event": "invoice.*", "event_id": "[not kept]", "tag": "[not kept]", "since": since}

    api.post("/cancel", webhook=webhook.id, since=since, **selection)
    assert latest(api, "cancellation.started")["details"] == {
        "webhook": webhook.id,
        **kept,
        "total": 1,
    }
    api.post("/recover", since=since, missed=False, resume=True, **selection)
    assert (
        latest(api, "recovery.started")["details"].items()
        >= {**kept, "missed": False, "resume": True}.items()
    )
    webhook.do("recover", since=since, resume=True, filtered=True, **selection)
    kept["filtered"] = True
    assert latest(api, "recovery.started")["details"].items() >= kept.items()
    api.post("/accounts/acme/erase", tag="user:ann")
    assert latest(api, "events.erased")["details"] == {"tag": "[not kept]"}
    assert "ann" not in str(database.sql("SELECT * FROM audit"))


def test_a_webhook_is_named_by_its_origin_and_an_edit_by_its_fields(api, receiver):
    webhook = api.webhook(receiver.url("/path-token"))
    webhook.edit(rate_limit=5, headers={"X-Key": "header-secret"})
    api.delete(webhook.path)
    origin = receiver.url("")
    assert [entry["details"] for entry in api.every("/audit")] == [
        {"origin": origin},
        {"origin": origin, "fields": ["header_names", "rate_limit"]},
        {"origin": origin},
    ]


@pytest.mark.slow
def test_details_are_erased_with_their_account(api, receiver, database):
    for account in ("acme", "other"):
        api.using("account", account).post("/holds", account=account, reason=f"Ann of {account}")
    api.delete("/accounts/acme")
    api.put("/accounts/acme", name="Another company")
    eventually(lambda: not database.count("accounts", "id IS NULL"))
    stored = str(database.sql("SELECT * FROM audit"))
    assert ("Ann of acme" in stored, "Ann of other" in stored) == (False, True)
    assert latest(api, "account.saved")["details"] == {"fields": ["name"]}


@pytest.mark.slow
def test_every_link_opens_a_page_about_its_target(api, receiver):
    webhook = api.webhook(receiver.url(), "a&b")
    delivery = webhook.attempt_once()
    api.post(f"/webhook-deliveries/{delivery['id']}/resend")
    api.post("/holds", account="a&b", reason="<b>Deploy</b>")
    api.post("/cancel", event="wrong.*")
    api.post("/recover", since="2020-01-01T00:00:00Z", event="late.*")
    webhook.do("recover")
    api.token("metrics", name="grafana")
    api.put("/accounts/a&b", name="A and B")
    entries, pages = api.every("/audit"), Pages.console(api)
    shown = ["A and B", "grafana", "Recover", "late.*", "wrong.*", "Deploy"]
    for entry, text in zip(entries, [*shown, delivery["event_id"], "a&b"], strict=True):
        assert text.lower() in pages.get(entry["link"]).lower(), entry

    text = pages.get("/console/audit")
    assert "Placed a hold on an account" in text
    assert "Reason <b>Deploy</b>" in text
    assert "<b>Deploy" not in pages.source
    assert "Created a token" not in pages.follow(webhook.id)
