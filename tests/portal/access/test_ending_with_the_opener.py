"""What a credential opened ends with it."""

import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from hookwell.domain.access import hash_token, new_token
from hookwell.domain.times import HOUR
from tests.support.api import ADMIN_KEY
from tests.support.pages import Pages
from tests.support.waiting import eventually

ANOTHER_KEY = "another-admin-key-for-tests"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def link_by(api, token):
    reply = api.http.post(f"{api.url}/v1/accounts/acme/portal-links", headers=bearer(token))
    return reply.json()["data"]["url"].removeprefix(api.url)


def follow(api, link):
    pages = Pages(api.url)
    pages.get(link)
    return pages


def link_from(console):
    form = {"csrf": console.csrf, "account": "acme"}
    return console.http.post("/console/open", data=form, follow_redirects=False).headers["Location"]


def statuses(api, *things):
    """Of links and of signed-in pages, at a server that need not be the one that made them."""
    replies = [
        Pages(api.url).http.get(one) if isinstance(one, str) else one.http.get(api.url + one.home)
        for one in things
    ]
    return [reply.status_code for reply in replies]


@pytest.mark.parametrize("how", ["signed out", "expired", "signed in again"])
def test_a_portal_ends_with_the_console_sign_in_that_opened_it(api, clock, how):
    api.put("/accounts/acme")
    console = Pages.console(api)
    clock.now += 12 * HOUR - 1
    portal, link = follow(api, link_from(console)), link_from(console)
    colleagues, customers = follow(api, link_from(Pages.console(api))), Pages.portal(api)

    if how == "signed out":
        console.post("/console/sign-out", 401)
    elif how == "expired":
        clock.now += 1
    else:
        console.post("/console/sign-in", key=ADMIN_KEY)
    assert statuses(api, portal, link, colleagues, customers) == [401, 401, 200, 200]


def test_a_new_admin_key_ends_all_but_what_tokens_opened(start):
    server = start()
    api = server.api
    token, console = api.post("/tokens", scope="admin")["token"], Pages.console(api)
    by_key = follow(api, link_by(api, ADMIN_KEY)), link_by(api, ADMIN_KEY)
    by_token = follow(api, link_by(api, token)), link_by(api, token)
    by_console = follow(api, link_from(console)), link_from(console)
    server.stop()

    server = start()
    assert statuses(server.api, by_key[0], by_console[0]) == [200, 200]
    server.stop()
    api = start(admin_key=ANOTHER_KEY).api
    assert statuses(api, *by_key, *by_console, *by_token) == [401] * 4 + [200] * 2


def test_a_new_encryption_key_ends_nothing(start):
    old, new = "o" * 40, "n" * 40
    server = start(encryption_key=old)
    pages = Pages.portal(server.api)
    server.stop()
    assert statuses(start(encryption_key=f"{new},{old}").api, pages) == [200]


def test_a_customers_cookie_and_the_database_do_not_give_away_the_admin_key(api, database):
    [token] = Pages.portal(api).http.cookies.values()
    stored = database.dump()
    for digest in (hash_token(ADMIN_KEY), hash_token(token + hash_token(ADMIN_KEY))):
        assert digest[:16] not in stored


def test_revoking_a_token_ends_what_it_opened(api):
    revoked, other = (api.post("/tokens", scope="admin") for _ in range(2))
    portal, link = follow(api, link_by(api, revoked["token"])), link_by(api, revoked["token"])
    others = follow(api, link_by(api, other["token"])), Pages.portal(api)
    api.delete(f"/tokens/{revoked['id']}")
    assert statuses(api, portal, link, *others) == [401, 401, 200, 200]


@pytest.mark.postgresql
def test_a_node_that_still_trusts_a_revoked_token_opens_nothing_with_it(start, monkeypatch):
    monkeypatch.setattr("hookwell.runtime.refreshing_cache._REFRESH_SECONDS", 3600)
    first, second = start().api, start(role="api").api
    token = first.post("/tokens", scope="admin")
    portal = follow(second, link_by(second, token["token"]))
    first.delete(f"/tokens/{token['id']}")
    assert statuses(second, portal, link_by(second, token["token"])) == [401, 401]


def test_revoking_a_token_ends_its_open_feed_request(server, api):
    token = api.post("/tokens", scope="account", account="acme")
    with ThreadPoolExecutor() as pool:
        address = f"{api.url}/v1/accounts/acme/feed?wait=20s"
        waiting = pool.submit(api.http.get, address, headers=bearer(token["token"]))
        eventually(lambda: server.context.signals.feed_waiters._by_account)
        api.delete(f"/tokens/{token['id']}")
        api.publish()
        assert waiting.result().status_code == 401


def test_a_form_that_arrives_after_its_sign_in_has_ended_does_nothing(api, receiver):
    pages, place = Pages.portal(api), urlsplit(api.url)
    body = f"csrf={pages.csrf}&url={receiver.url()}"
    cookie = pages.http.build_request("GET", "/portal").headers["Cookie"]
    head = (
        f"POST {pages.home}/webhooks/new HTTP/1.1\r\nHost: {place.netloc}\r\nCookie: {cookie}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        "Expect: 100-continue\r\n\r\n"
    )
    with socket.create_connection((place.hostname, place.port), 30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(1000).startswith(b"HTTP/1.1 100")
        api.delete("/accounts/acme")
        api.put("/accounts/acme")
        connection.sendall(body.encode())
        assert connection.recv(1000).startswith(b"HTTP/1.1 401")
    assert api.get("/accounts/acme/webhooks") == []


@pytest.fixture
def old_row(api, database, clock):
    """Stores a link or a sign-in as schema 0001 held it, and returns the link or its pages."""
    api.put("/accounts/acme")

    def store(kind, actor="portal"):
        token = new_token()
        database.sql(
            "INSERT INTO sign_ins (hash, kind, account_pk, actor, read_only, expires_at) "
            f"SELECT '{hash_token(token)}', '{kind}', pk, '{actor}', "
            f"false, {clock.now + HOUR} FROM accounts WHERE id = 'acme'"
        )
        if kind == "link":
            return f"/portal/enter?token={token}"
        pages = Pages(api.url)
        pages.http.cookies.set("hookwell_portal", token, "127.0.0.1", "/portal")
        return pages

    return store


def test_rows_without_an_opener_work_unless_the_console_opened_them(api, old_row):
    support = "portal:Hookwell support"
    assert statuses(api, old_row("link"), old_row("portal")) == [200, 200]
    assert statuses(api, old_row("link", support), old_row("portal", support)) == [401, 401]


def test_rows_without_an_opener_end_with_any_token_that_could_have_opened_them(api, old_row):
    admin, publisher = (api.post("/tokens", scope=scope) for scope in ("admin", "publish"))
    portal, followed, console = old_row("portal"), follow(api, old_row("link")), Pages.console(api)
    api.delete(f"/tokens/{publisher['id']}")
    assert statuses(api, portal, followed) == [200, 200]

    link = old_row("link")
    api.delete(f"/tokens/{admin['id']}")
    assert statuses(api, portal, followed, link) == [401] * 3
    console.get("/console")
