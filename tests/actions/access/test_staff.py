"""Staff sign in under their own names. Support can read, but cannot change anything."""

import pytest

from tests.support.pages import Pages
from tests.support.receivers import response


def test_support_sees_no_url_path_or_response(api, receiver):
    location = f"Location: {receiver.url('/a-private-place')}\r\n"
    receiver.answer = response(302, b"a-private-answer", location)
    webhook = api.webhook(receiver.url("/a-private-path"))
    delivery = webhook.attempt_once()
    assert delivery["attempt_log"][0]["response"].endswith("a-private-answer")
    webhook.edit(url=receiver.url("/a-private-successor"))

    support = api.using("support")
    for path in (
        "/accounts/acme/webhooks",
        webhook.path,
        f"{webhook.path}/history",
        f"{webhook.path}/deliveries",
        f"/webhook-deliveries/{delivery['id']}",
    ):
        assert "a-private" not in str(support.get(path))
    repeat = {"id": webhook.id, "url": receiver.url(), "dry_run": True}
    refusal = support.refusal(403, "POST", "/accounts/acme/webhooks", repeat)
    assert refusal["message"] == "Your access is read-only."
    assert support.status("POST", "/accounts/new/portal-links") == 404


@pytest.mark.slow
def test_history_and_audit_name_staff_but_not_to_customers(api, receiver):
    webhook = api.webhook(receiver.url())
    ann = api.post("/tokens", scope="admin", name="Ann <b>")
    pages = Pages.console(api, ann["token"])
    assert "Signed in as Ann <b>" in pages.get("/console")
    assert "Signed in as Admin key" in Pages.console(api).get("/console")
    pages.post("/console/open", account="acme")
    pages.post(f"/portal{webhook.path}/pause")

    history = f"{webhook.path}/history"
    assert "Ann <b> (staff)" in pages.get(f"/portal{history}")
    for staff in (api, api.using("support")):
        assert staff.get(history)[0]["actor"] == "staff:Ann <b>"
    for other in (api.using("application"), api.using("account", "acme")):
        assert other.get(history)[0]["actor"] == "portal:Hookwell support"
    text = Pages.portal(api).get(f"/portal{history}")
    assert "Hookwell support" in text
    assert "Ann" not in text

    entries = api.every("/audit", actor=f"token:{ann['id']}")
    assert entries == api.every("/audit", actor="Ann <b>")
    assert [entry["action"] for entry in entries] == [
        "webhook.paused",
        "portal.signed_in",
        "portal.link_created",
        "console.signed_in",
    ]


@pytest.mark.slow
def test_support_is_offered_only_what_it_can_use(new_things):
    things = new_things()
    assert things.seq
    things.api.webhook(things.url, "_system")
    pages = Pages.console(things.api, things.api.token("support", name="Sam"))
    assert "Sam Read-only" in pages.get("/console/outbox")
    assert [form.action for form in pages.controls.forms] == ["/console/sign-out"]
    assert not [link for link in pages.controls.links if link.startswith(("Tok", "Aud", "Disc"))]

    text = pages.post("/console/open", account="_system")
    assert "You have read-only access." in text
    pages.get("/portal/webhooks/new", 403)


@pytest.mark.slow
def test_a_sign_in_by_token_outlasts_the_admin_key(start):
    server = start()
    by_key = Pages.console(server.api)
    by_token = Pages.console(server.api, server.api.token("support"))
    server.stop()
    url = start(admin_key="another-admin-key-for-tests-only").api.url
    by_key.get(f"{url}/console/accounts", 401)
    by_token.get(f"{url}/console/accounts")
