"""Everything that a release stored is readable, and its tokens, links and cursors still work."""

from tests.releases.checks import check_answers, check_cursors
from tests.releases.frozen import columns_of, rows_of
from tests.support.api import Api
from tests.support.databases import Sqlite
from tests.support.pages import Pages


def test_the_frozen_database_has_rows_in_every_table(release, database):
    empty = [table for table, rows in rows_of(database, columns_of(database)).items() if not rows]
    assert empty == (["nodes"] if isinstance(database, Sqlite) else [])


def test_the_api_gives_the_same_responses_bodies_and_counts(api, release):
    check_answers(api, release)
    for delivery_id, body in release.bodies.items():
        reply = api.http.get(f"/webhook-deliveries/{delivery_id}")
        if '"accountId":"erased"' in body:
            assert reply.status_code == 404
        else:
            erased = reply.json()["data"]["event_id"] in ("billing-2", "template-2")
            assert reply.json()["data"]["payload"] == (None if erased else body)
    assert set(release.counters) <= set(api.health("/metrics").text.splitlines())

    event = {"account": "acme", "event": "billing.x", "data": {"n": 1}}
    assert api.post("/events", id="billing-1", **event)["duplicate"]
    api.refusal(409, "POST", "/events", {"id": "billing-2", **event})
    error = api.refusal(422, "POST", "/events", {**event, "data": {"total": "much"}})
    assert error["field"] == "data.total"


def test_tokens_keep_their_scopes(api, release):
    def statuses(token):
        caller, event = Api(api.url, token), {"account": "acme", "event": "x", "data": {}}
        return (
            caller.status("GET", "/tokens"),
            caller.status("POST", "/events", event),
            caller.status("GET", "/accounts/acme/webhooks"),
            caller.status("GET", "/accounts/globex/webhooks"),
            caller.health("/metrics").status_code,
        )

    expected = {
        "admin": (200, 202, 200, 200, 200),
        "publish": (403, 202, 403, 403, 403),
        "account": (403, 403, 200, 404, 403),
        "metrics": (403, 403, 403, 403, 200),
        "of an erased account": (401,) * 5,
        "revoked": (401,) * 5,
        "application": (403, 202, 200, 200, 403),
        "support": (403, 403, 200, 200, 200),
        "publish for another": (403,) * 5,
        "expired": (401,) * 5,
    }
    for name, token in release.tokens.items():
        assert statuses(token) == expected[name], name


def test_cursors_continue_without_gap_or_repeat(api, release):
    check_cursors(api, release)


def test_links_lead_to_the_webhook(api, release, receiver):
    pages, url = Pages(api.url), receiver.url("/paused")
    pages.get(release.email_link, 401)
    assert url in pages.get(release.links["to a webhook"])
    assert pages.url.path.endswith(f"/webhooks/{release.webhooks['paused']}")
    assert url in pages.get(release.email_link)
    pages.post(f"{release.email_link}/resume")
    latest = api.get(f"/webhooks/{release.webhooks['paused']}/history")[0]
    assert (latest["actor"], latest["change"]["kind"]) == ("portal:bob", "resumed")

    reader = Pages(api.url)
    reader.get(release.links["read-only"])
    assert receiver.url("") in (page := reader.get(release.email_link))
    assert url not in page
    reader.post(f"{release.email_link}/pause", 403)


def test_a_browser_stays_signed_in(api, release, receiver):
    pages = Pages(api.url)
    pages.http.cookies.update(release.cookies)
    assert receiver.url("/paused") in pages.get(release.email_link)
    assert "globex" in pages.get("/console/accounts")
