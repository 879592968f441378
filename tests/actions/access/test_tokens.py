"""Creating tokens, their expiry and last use, and limiting one to an account."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hookwell.domain.times import HOUR, MINUTE, SECOND
from hookwell.store.admin import tokens
from tests.support.api import Api
from tests.support.pages import Pages
from tests.support.servers import milliseconds
from tests.support.waiting import eventually


def test_a_token_is_shown_once_and_revoking_it_works_at_once(api):
    created = api.post("/tokens", scope="publish", name="billing")
    client = Api(api.url, created.pop("token"))
    assert api.get("/tokens") == [created]
    assert (created["expires_at"], created["last_used_at"]) == (None, None)
    client.publish()

    api.delete(f"/tokens/{created['id']}")
    assert client.status("POST", "/events") == 401
    assert api.get("/tokens") == []
    reply = api.http.get("/accounts", headers={"Authorization": ""})
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_bad_tokens_are_refused(api):
    for body, field in [
        ({}, "scope"),
        ({"scope": "root"}, "scope"),
        ({"scope": "account"}, "account"),
        ({"scope": "account", "account": "_system"}, "account"),
        ({"scope": "publish", "account": "_system"}, "account"),
        ({"scope": "application", "account": "acme"}, "account"),
        ({"scope": "support", "account": "acme"}, "account"),
        *(({"scope": "admin", "expires_in": bad}, "expires_in") for bad in ("0s", "", "soon", 60)),
    ]:
        assert api.refusal(422, "POST", "/tokens", body)["field"] == field
    assert api.get("/tokens") == api.get("/audit") == []


def test_a_token_expires_to_the_millisecond(api, clock):
    client = api.using("publish", expires_in="1h")
    assert milliseconds(api.get("/tokens")[0]["expires_at"]) == clock.now + HOUR
    clock.now += HOUR - 1
    client.publish()
    clock.now += 1
    assert client.refusal(401, "POST", "/events")["message"] == "The token has expired."
    assert milliseconds(api.get("/tokens")[0]["last_used_at"]) == clock.now - 1


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["expiry", "revocation"])
def test_sign_ins_and_feeds_end_with_their_token(server, api, clock, ending):
    made = api.post("/tokens", scope="admin", expires_in="5m")
    client = Api(api.url, made["token"])
    link = client.post("/accounts/acme/portal-links")["url"]
    portal, console = Pages.portal(client), Pages.console(api, made["token"])
    staff_portal = console.new_tab()
    staff_portal.get("/console")
    staff_portal.post("/console/open", account="acme")
    with ThreadPoolExecutor() as threads:
        feed = threads.submit(client.status, "GET", "/accounts/acme/feed?after=now&wait=30s")
        waiting = server.context.signals.feed_waiters._by_account
        eventually(lambda: any(one.end for one in list(waiting.get("acme", ()))))
        if ending == "expiry":
            clock.now += 5 * MINUTE
        else:
            api.delete(f"/tokens/{made['id']}")
        assert feed.result(timeout=3) == 401
    Pages(api.url).get(link, 401)
    portal.get("/portal", 401)
    staff_portal.get("/portal", 401)
    console.get("/console", 401)
    console.post("/console/sign-in", 401, key=made["token"])


@pytest.mark.slow
def test_uses_are_stored_once_a_minute_and_at_a_stop(start, clock, monkeypatch):
    writes, note_uses = [], tokens.note_uses
    monkeypatch.setattr(tokens, "note_uses", lambda *given: writes.append(note_uses(*given)))
    server = start()
    client = server.api.using("publish")

    def use(after):
        clock.now += after
        client.publish()
        server.run_loop("metrics")
        assert milliseconds(server.api.get("/tokens")[0]["last_used_at"]) == clock.now
        return len(writes)

    assert [use(after) for after in (0, SECOND, SECOND, MINUTE, SECOND)] == [1, 1, 1, 2, 2]
    server.stop()
    assert milliseconds(start().api.get("/tokens")[0]["last_used_at"]) == clock.now


def test_a_publish_token_may_be_limited_to_an_account(api):
    client = api.using("publish", "42")
    own, other = ({"account": account, "event": "a", "data": 1} for account in (42, "other"))
    assert client.refusal(403, "POST", "/events", other)["field"] == "account"
    refusal = client.refusal(403, "POST", "/events/batch", {"events": [own, other]})
    assert refusal["field"] == "events[1].account"
    assert [account["id"] for account in api.get("/accounts")] == ["42"]
    assert api.get("/accounts/42/events") == []

    client.post("/events/batch", events=[own, own])
    api.delete("/accounts/42")
    assert client.status("POST", "/events", own) == 401


def test_an_application_sets_what_a_customer_may_not(api, receiver):
    webhook = api.using("application").webhook(receiver.url(), retry_schedule=["1s"])
    customer = api.using("account", "acme")
    assert customer.status("PATCH", webhook.path, {"retry_schedule": ["2s"]}) == 403


@pytest.mark.slow
def test_the_console_makes_tokens_only_for_accounts_that_exist(api, clock):
    console = Pages.console(api)
    console.get("/console/tokens")
    text = console.press("Create token", 422, scope="publish", account="acne", expires_in="soon")
    assert "There is no account 'acne'" in text
    assert console.controls.invalid == ["account", "expires_in"]
    assert api.get("/accounts") == []

    api.put("/accounts/acme")
    assert "Not yet" in console.press("Create token", account="acme", expires_in="1h")
    clock.now += HOUR
    assert "Expired" in console.get("/console/tokens")


def test_a_use_that_is_stored_while_the_list_is_read_is_still_shown(server, monkeypatch):
    api, uses = server.api, server.context.authenticator.uses
    store_due, read_page = uses.store_due, tokens.list_page

    async def store_nothing():
        pass

    def read_and_then_store(conn, paging):
        page = read_page(conn, paging)
        server.background.run(store_due())
        return page

    monkeypatch.setattr(uses, "store_due", store_nothing)
    monkeypatch.setattr(tokens, "list_page", read_and_then_store)
    api.using("support").get("/accounts")

    (listed,) = api.get("/tokens")
    assert listed["last_used_at"] is not None
    assert milliseconds(listed["last_used_at"]) == server.clock.now
