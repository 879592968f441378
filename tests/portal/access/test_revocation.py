"""Links and sign-ins end when the credential that created them ends."""

import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from hookwell.domain.access import hash_token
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
    """Returns the status codes of links and signed-in pages, possibly from another server."""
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
