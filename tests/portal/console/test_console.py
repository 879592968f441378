"""The operator's pages, without JavaScript."""

import re

import pytest

from hookwell.domain.times import MINUTE
from tests.support.api import ADMIN_KEY
from tests.support.pages import Pages
from tests.support.receivers import hang
from tests.support.waiting import eventually


def test_the_console_shows_the_load_and_what_needs_attention(start, new_receiver, database):
    server = start(timeout="5m")
    api, stuck = server.api, new_receiver(hang)
    api.put("/accounts/fine", name="Émile 100% Ltd", emails=["ops@example.com"])
    api.webhook(new_receiver().url(), account="fine").attempt_once()
    api.webhook(new_receiver(410).url("/path-marker"), account="gone").attempt_once()
    api.webhook(stuck.url(), account="stuck")
    api.publish_many(100, account="stuck")
    api.publish(account="no-webhooks")
    eventually(lambda: database.count("lanes", "lags"))
    server.advance(MINUTE)

    pages = Pages.console(api)
    text = pages.get("/console")
    load, ailing, unreachable = re.split("Paused automatically|Accounts without", text)
    assert re.search("minute 1 Backlog.* 100 Longest.* service None .* 1 minute", load)
    assert "1 delivered 1 failed" in text
    assert ("410 Gone" in ailing, "stuck" in ailing, "path-marker" in text) == (True, False, False)
    assert re.findall(r"Open portal of (\S+)", unreachable) == ["stuck", "gone"]
    for search, found in {
        "FINE": ["fine"],
        "émile": ["fine"],
        "%": ["fine"],
        "_": [],
        "n": ["no-webhooks", "gone", "fine"],
    }.items():
        assert (
            re.findall(r"Open portal of (\S+)", pages.get("/console/accounts", q=search)) == found
        )
    assert "path-marker" in pages.post("/console/open", account="gone")
    api.delete("/accounts/gone")
    pages.get("/console")
    pages.post("/console/open", 404, account="gone")


def test_the_console_makes_and_revokes_tokens(api):
    pages = Pages.console(api)
    pages.post("/console/tokens", 422, scope="account", name="Kept" * 100)
    assert pages.controls.invalid == ["name", "account"]
    assert pages.fill_in("Create token")["data"]["name"] == ["Kept" * 100]
    token = re.search(r"hw_\w+", pages.post("/console/tokens", scope="publish", name="Billing"))[0]
    client = type(api)(api.url, token)
    client.publish()

    assert token not in pages.get("/console/tokens")
    assert "this token will be rejected" in pages.follow("Revoke Billing")
    pages.press("Revoke permanently")
    assert client.status("POST", "/events") == 401


@pytest.mark.slow
def test_failing_webhooks_come_first_with_their_account_error_and_counts(api, receiver):
    api.put("/accounts/acme", name="Acme Ltd")
    webhook = api.webhook(receiver.url())
    for receiver.answer in (500, 502):
        webhook.attempt_once()
    for _ in range(30):
        api.webhook(receiver.url(), account="resting", status="paused")
    pages = Pages.console(api)

    failing, _ = pages.get("/console").split("Paused manually 30 webhooks")
    assert re.search(r"Failing 1 webhook .* Acme Ltd acme \S+ .* 502 Bad Gateway\. 2 0 ", failing)
    assert "resting" not in failing
    assert pages.follow("Show all 30").count("webhook of resting") == 25
    assert pages.follow("Older").count("webhook of resting") == 5

    pages.follow("Failing")
    text = pages.press("Open webhook of acme")
    assert "signed in as Hookwell support" in text
    assert "The last error was: The endpoint answered 502" in text
    assert "Failing 1 webhook" in pages.follow("Back to the console")
    assert "support" not in Pages.portal(api, actor="Hookwell support").get("/portal")


def test_the_system_account_opens_like_any_other(api, receiver):
    api.put("/event-types/invoice.paid")
    webhook, pages = api.webhook(receiver.url(), account="_system"), Pages.console(api)
    pages.get("/console/accounts", q="_system")
    pages.press("Open portal of _system")
    pages.get(f"/portal{webhook.path}/settings")
    assert "spelling" not in pages.press("Save changes", events="webhook.paused")
    assert webhook.read()["events"] == ["webhook.paused"]


def test_an_account_that_is_searched_for_by_its_whole_id_comes_first_and_once(api):
    ids = [str(number) for number in (1, *range(100, 130))]
    api.post("/events/batch", events=[{"account": one, "event": "a", "data": 1} for one in ids])
    pages = Pages.console(api)
    found = re.findall(
        r"portal of (\S+)", pages.get("/console/accounts", q="1") + pages.follow("Older")
    )
    assert (found[0], sorted(found)) == ("1", ids)


@pytest.mark.sqlite
def test_signing_in_leads_to_the_page_that_was_asked_for_and_to_no_other_site(api):
    pages = Pages(api.url)
    pages.get("/console/accounts", 401, q="a b")
    pages.press("Sign in", 401, key="wrong")
    pages.press("Sign in", key=ADMIN_KEY)
    assert pages.url == f"{api.url}/console/accounts?q=a+b"
    for elsewhere in ("//127.0.0.2/console", "https://127.0.0.2/", "/v1/about"):
        pages.post("/console/sign-in", key=ADMIN_KEY, next=elsewhere)
        assert pages.url == f"{api.url}/console"


@pytest.mark.sqlite
@pytest.mark.parametrize("ending", ["discarded", "deleted by hand"])
def test_another_event_with_a_retried_rows_id_is_not_reported_as_its_result(
    start, application, ending
):
    api = start(outbox_url=application.url).api
    api.publish(id="e1", data={"first": True})
    application.insert({"id": "e1"})
    application.wait_until_relayed()
    pages = Pages.console(api, page="/console/outbox")
    pages.post("/console/outbox/1/retry")
    eventually(lambda: "Row 1 was rejected again" in pages.reload())
    if ending == "discarded":
        api.delete("/outbox/rejected/1")
    else:
        application.sql("DELETE FROM hookwell_outbox")
    expected = (
        "Row 1 was discarded" if ending == "discarded" else "Row 1 is no longer in the outbox"
    )
    assert expected in pages.reload()


def test_a_retried_outbox_row_is_followed_to_its_end(start, application):
    server = start(outbox_url=application.url)
    application.insert({"data": "{", "id": "e" * 200})
    application.wait_until_relayed()
    pages = Pages.console(server.api)
    assert "e" * 200 in pages.get("/console/outbox")

    pages.press("Retry row 1")
    eventually(lambda: "Row 1 was rejected again. The data is not JSON" in pages.reload())
    application.sql("UPDATE hookwell_outbox SET data = '1'")
    pages.press("Retry row 1")
    eventually(lambda: "Row 1 was published" in pages.reload())
    assert "invoice.paid" in pages.follow("See its event")


@pytest.mark.postgresql
def test_rows_that_no_node_publishes_show_on_the_overview(start, application):
    pages = Pages.console(start(role="api", outbox_url=application.url).api)
    application.insert({"id": "old", "created_at": "2020-01-01", "rejected_at": "2020-01-01"})
    pages.get("/console/outbox")
    assert "Row 1 is waiting to be retried" in pages.press("Retry row 1")
    assert "The outbox is behind. 1 row is waiting to be published" in pages.get("/console")
