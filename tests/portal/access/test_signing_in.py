"""Who can sign in, and which pages they can open. The tests cover every page in `PAGES`."""

import pytest

from hookwell.domain.times import HOUR, MINUTE
from hookwell.portal.routes import PAGES
from tests.support.api import ADMIN_KEY
from tests.support.network import free_port
from tests.support.pages import Pages
from tests.support.receivers import response
from tests.support.servers import milliseconds

LINKS = "/accounts/acme/portal-links"


@pytest.fixture
def things(api, receiver):
    """Creates a webhook with a failed delivery and a history, and marks every private value."""
    receiver.answer = response(410, b"answer-marker")
    webhook = api.webhook(
        receiver.url("/old-path-marker"),
        headers={"X-Key": "header-marker"},
        secret="the-secret-marker",
    )
    delivery_id = webhook.attempt_once()["id"]
    webhook.edit(url=receiver.url("?query-marker"), description="Billing")
    webhook.do("resume")
    return webhook, {
        "webhooks": webhook.id,
        "deliveries": delivery_id,
        "tokens": api.post("/tokens", scope="metrics")["id"],
    }


def paths(ids, method, place="/portal", about_a_thing=False):
    found = [
        page.path.format(id=ids.get(page.path.split("/")[2]) if "{id}" in page.path else None)
        for page in PAGES
        if page.method == method and page.path.startswith(place) and not page.public
        if "sign-out" not in page.path and ("{id}" in page.path or not about_a_thing)
    ]
    assert len(found) >= 3
    return found


def test_a_link_is_good_for_15_minutes_and_its_sign_in_for_12_hours(server, api, clock):
    link, pages = api.post(LINKS), Pages(api.url)
    assert milliseconds(link["expires_at"]) == clock.now + 15 * MINUTE
    clock.now += 15 * MINUTE - 1
    assert "No webhooks yet" in pages.get(link["url"])
    assert (pages.url.path, pages.url.query) == (pages.home, b"")

    clock.now += 1
    assert "expired" in Pages(api.url).get(link["url"], 401)
    clock.now += 12 * HOUR - 2
    pages.get("/portal")
    clock.now += 1
    pages.get("/portal", 401)


def test_a_link_opens_the_webhook_it_names_and_its_actor_goes_in_the_history(api, receiver):
    webhook, foreign = api.webhook(receiver.url()), api.webhook(receiver.url(), account="other")
    pages = Pages.portal(api, webhook=webhook.id, actor="admin")
    assert pages.url.path == pages.home + webhook.path
    pages.post(f"/portal{webhook.path}/pause")

    assert api.get(f"{webhook.path}/history")[0]["actor"] == "portal:admin"
    for unknown in (foreign.id, "nonsense", ""):
        assert api.refusal(422, "POST", LINKS, {"webhook": unknown})["field"] == "webhook"
    api.refusal(422, "POST", "/accounts/_system/portal-links")


@pytest.mark.parametrize("path", ["/accounts/acme/portal-sessions", "/accounts/acme"])
def test_the_application_can_end_all_links_and_sign_ins(api, path):
    pages, link, other = Pages.portal(api), api.post(LINKS)["url"], Pages.portal(api, "other")
    api.delete(path)
    api.publish()
    pages.get("/portal", 401)
    pages.get(link, 401)
    other.get("/portal")


def test_signing_out_ends_the_sign_in_itself(api):
    pages = Pages.portal(api)
    [(name, token)] = pages.http.cookies.items()
    pages.post("/portal/sign-out", 401)
    assert not pages.http.cookies
    assert pages.http.get(pages.home, headers={"Cookie": f"{name}={token}"}).status_code == 401


def test_no_credential_works_in_place_of_another(api):
    link = api.post(LINKS)["url"].partition("=")[2]
    [portal] = Pages.portal(api).http.cookies.values()
    console = Pages.console(api).http.cookies["hookwell_console"]
    http = Pages(api.url).http
    for place, token in [
        ("portal", link),
        ("portal", console),
        ("console", portal),
        ("console", ADMIN_KEY),
    ]:
        assert (
            http.get(f"/{place}", headers={"Cookie": f"hookwell_{place}={token}"}).status_code
            == 401
        )
    assert http.get(f"/portal/enter?token={portal}").status_code == 401
    assert (
        http.get("/v1/accounts/acme", headers={"Authorization": f"Bearer {portal}"}).status_code
        == 401
    )


def test_without_a_sign_in_a_page_shows_no_data_and_says_how_to_get_in(api, things):
    pages, (_, ids) = Pages(api.url), things
    for path in paths(ids, "GET"):
        assert "sign in to Hookwell and open them from there" in pages.get(path, 401)
        assert "127.0.0.1" not in pages.source
    for path in paths(ids, "GET", "/console"):
        assert "Admin key" in pages.get(path, 401)
    for path in paths(ids, "POST", "/"):
        pages.post(path, 401)


def test_no_page_reaches_another_accounts_data(api, receiver, things):
    own, (_, ids) = api.webhook(receiver.url("/own"), account="other"), things
    pages = Pages.portal(api, "other")
    for path in paths(ids, "GET", about_a_thing=True):
        pages.get(path, 404)
    for path in paths(ids, "POST", about_a_thing=True):
        pages.post(path, 404, grace="0s", url=receiver.url())
    assert "Billing" not in pages.get("/portal")
    assert "no delivery with that id" in pages.get(f"/portal{own.path}", q=ids["deliveries"])


def test_every_write_needs_the_token_of_its_own_sign_in_and_site(api, things, database):
    (_, ids), stranger = things, Pages.portal(api)
    for pages, place in [(Pages.portal(api), "/portal"), (Pages.console(api), "/console")]:
        before = database.counts(), api.get("/accounts/acme/webhooks")
        for path in [*paths(ids, "POST", place), f"{place}/sign-out"]:
            for csrf in ("", "é", stranger.csrf):
                pages.post(path, 403, csrf=csrf)
            forged = pages.http.post(
                path, data={"csrf": pages.csrf}, headers={"Sec-Fetch-Site": "same-site"}
            )
            assert forged.status_code == 403
        assert (database.counts(), api.get("/accounts/acme/webhooks")) == before


def test_a_read_only_link_changes_nothing_and_shows_no_secret_response_or_path(
    api, receiver, things
):
    webhook, ids = things
    full, pages = Pages.portal(api), Pages.portal(api, read_only=True)
    forms = ("/new", "/rotate", "/hold", "/pause", "/delete", "/test")
    for path in (one for one in paths(ids, "GET") if one.endswith(forms)):
        assert "read-only" in pages.get(path, 403)
    readable = [one for one in paths(ids, "GET") if not one.endswith((*forms, "-type", ".json"))]
    readable.append(f"/portal/event?id={api.get('/accounts/acme/events')[0]['id']}")
    everything = " ".join(
        full.get(path.replace("/secret", "/secret?reveal=1")) for path in readable
    )
    assert all(f"{kind}-marker" in everything for kind in ("answer", "old-path", "query", "secret"))
    assert "header-marker" not in everything

    for path in readable:
        text = pages.get(path)
        assert "marker" not in pages.source
        assert "test event" not in text
        buttons = {button for form in pages.controls.forms for button in form.buttons}
        assert buttons <= {"", "Sign out", "Filter", "Find", "Count"}
    pages.get(f"/portal{webhook.path}/secret", 403, reveal=1)
    history = api.get(f"{webhook.path}/history")
    for path in paths(ids, "POST"):
        assert "read-only" in pages.post(path, 403, grace="0s", url=receiver.url())
    assert (api.get(f"{webhook.path}/history"), len(receiver.requests)) == (history, 1)


def test_the_console_takes_the_admin_key_until_that_is_changed(start):
    server = start()
    pages = Pages(server.api.url)
    assert "not the admin key" in pages.post("/console/sign-in", 401, key="wrong")
    assert "Backlog" in pages.post("/console/sign-in", key=f" {ADMIN_KEY}\n")
    server.stop()

    for key, status in [(ADMIN_KEY, 200), ("another-admin-key-for-tests", 401)]:
        server = start(admin_key=key)
        pages.get(f"{server.api.url}/console", status)
        server.stop()


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("origins", "framers", "reach"),
    [
        ("", "'none'", "SameSite=Lax; Secure"),
        (
            "https://app.example.com/",
            "https://app.example.com",
            "SameSite=None; Secure; Partitioned",
        ),
    ],
)
def test_cookies_and_policies_behind_a_proxy_that_strips_the_prefix(start, origins, framers, reach):
    api = start(public_url="https://example.com/hooks", portal_origins=origins).api
    link = api.post(LINKS)["url"]
    reply = api.http.get(link.replace("https://example.com/hooks", api.url))

    assert reply.headers["Location"].startswith("/hooks/portal/s/")
    assert reply.headers["Set-Cookie"].endswith(
        f"; Path=/hooks/portal; Max-Age=43200; HttpOnly; {reach}"
    )
    for place, allowed in [("portal", framers), ("console", "'none'")]:
        headers = api.health(f"/{place}").headers
        assert headers["Content-Security-Policy"].startswith(
            "default-src 'none'; style-src 'self'; script-src 'self';"
        )
        assert headers["Content-Security-Policy"].endswith(f"frame-ancestors {allowed}")
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")


@pytest.mark.sqlite
def test_link_tokens_are_in_no_log_and_no_table(launch, database):
    port = free_port()
    server = launch(log_level="debug", listen=f"127.0.0.1:{port}").ready()
    link, pages = server.api.post(LINKS)["url"], Pages(server.api.url)
    pages.get(link)
    pages.get(f"{link}x", 401)
    server.stop()
    for token in (link.partition("=")[2], *pages.http.cookies.values()):
        assert token not in server.errors + server.output + database.dump()


def test_signing_out_does_not_suggest_that_cookies_are_blocked(pages):
    text = pages.press("Sign out", 401)
    assert "This sign-in has ended" in text
    assert "cookie" not in text
