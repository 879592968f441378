"""One browser with many sign-ins: each tab keeps its own, and a link serves one browser."""

import re
import uuid

import pytest

from hookwell.domain.times import HOUR
from tests.support.pages import Pages


def link_to(api, account="acme", **options):
    return api.post(f"/accounts/{account}/portal-links", **options)["url"]


def open_beside(tab, link):
    other = tab.new_tab()
    other.get(link)
    return other


def cookie_line(pages):
    return pages.http.build_request("GET", "/portal").headers["Cookie"]


def test_each_tab_shows_and_changes_its_own_account(api, receiver):
    api.webhook(receiver.url("/of-other"), account="other")
    first = Pages.portal(api)
    second = open_beside(first, link_to(api, "other"))

    assert "No webhooks yet" in first.get("/portal")
    assert "/of-other" in second.get("/portal")
    first.post("/portal/webhooks/new", url=receiver.url("/of-acme"))
    assert [one["url"] for one in api.get("/accounts/acme/webhooks")] == [receiver.url("/of-acme")]
    assert len(api.get("/accounts/other/webhooks")) == 1
    first.post("/portal/webhooks/new", 403, url=receiver.url(), csrf=second.csrf)


def test_every_address_in_a_page_stays_under_its_sign_in(api, receiver):
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    api.put("/event-types/a.b", description="A type")
    pages = Pages.portal(api)
    seen, waiting = set(), {pages.home}
    while waiting:
        seen.add(address := waiting.pop())
        source = pages.http.get(address).text.replace("&amp;", "&")
        found = set(re.findall(r'(?:href|action|data-live-url)="(/[^"#]*)', source))
        found = {one for one in found if not one.startswith("/portal/assets/")}
        assert all(one.startswith(pages.home) for one in found), address
        waiting |= found - seen
    assert pages.home != "/portal"
    assert len(seen) > 15


def test_sign_ins_to_one_account_keep_their_rights_and_actors(api, receiver):
    webhook = api.webhook(receiver.url())
    support = Pages.console(api)
    support.post("/console/open", account="acme")
    customer = open_beside(support, link_to(api, actor="ann"))
    reader = open_beside(support, link_to(api, actor="ann", read_only=True))

    customer.post(f"/portal{webhook.path}/pause")
    assert "read-only" in reader.post(f"/portal{webhook.path}/resume", 403)
    support.post(f"/portal{webhook.path}/resume")
    actors = [one["actor"] for one in api.get(f"{webhook.path}/history")]
    assert actors[:2] == ["portal:Hookwell support", "portal:ann"]


@pytest.mark.parametrize("how", ["signed out", "ended by the application", "expired"])
def test_a_sign_in_that_has_ended_says_so_and_leaves_the_others(api, receiver, clock, how):
    first = Pages.portal(api)
    clock.now += HOUR
    second = open_beside(first, link_to(api, "other"))
    if how == "signed out":
        assert "This sign-in has ended" in first.post("/portal/sign-out", 401)
    elif how == "expired":
        clock.now += 11 * HOUR
    else:
        api.delete("/accounts/acme/portal-sessions")

    assert "This sign-in has ended" in first.get("/portal", 401)
    first.post("/portal/webhooks/new", 401, url=receiver.url())
    assert first.http.post("/portal/webhooks/new", data={"csrf": first.csrf}).status_code == 403
    assert "No webhooks yet" in second.get("/portal")


def test_a_url_with_a_handle_gives_no_access(api):
    pages, other = Pages.portal(api), Pages.portal(api, "other")
    for visitor in (Pages(api.url), other):
        for address in (pages.home, pages.home[:-1], "/portal/s/%22%3E%0D%0A/event"):
            assert visitor.http.get(address).status_code == 401
    [name], [token] = pages.http.cookies.keys(), other.http.cookies.values()
    assert other.http.get(pages.home, headers={"Cookie": f"{name}={token}"}).status_code == 401


def test_a_link_for_each_page_view_adds_no_cookie_and_keeps_open_forms(api, receiver, clock):
    first = Pages.portal(api, actor="ann")
    for _ in range(3):
        clock.now += 11 * HOUR
        open_beside(first, link_to(api, actor="ann"))
    assert len(first.http.cookies) == 1
    first.post("/portal/webhooks/new", url=receiver.url())


@pytest.mark.sqlite
@pytest.mark.slow
def test_opening_many_accounts_ends_the_oldest_sign_ins(api, clock):
    console, tabs = Pages.console(api), []
    for number in range(40):
        clock.now += 1
        tabs.append(open_beside(console, link_to(api, f"account-{number}")))

    assert len(cookie_line(console)) < 2500
    assert "This sign-in has ended" in tabs[9].get("/portal", 401)
    assert "account-10" in tabs[10].get("/portal")


@pytest.mark.sqlite
def test_cookies_of_ended_sign_ins_are_removed_a_few_at_a_time(api, clock):
    pages = Pages(api.url)
    for number in range(25):
        pages.get(link_to(api, f"account-{number}"))
    clock.now += 12 * HOUR
    for _ in range(3):
        reply = pages.http.get(link_to(api)).history[0]
        assert sum(len(name) + len(value) for name, value in reply.headers.raw) < 3000
    assert len(pages.http.cookies) == 1


def test_the_link_in_an_email_finds_the_sign_in_to_its_account(api, receiver):
    webhook = api.webhook(receiver.url("/of-acme"))
    delivery = webhook.attempt_once()
    first = Pages.portal(api)
    open_beside(first, link_to(api, "other"))
    for path in (f"{webhook.path}?span=7d", f"/deliveries/{delivery['id']}"):
        tab = first.new_tab()
        assert "/of-acme" in tab.get(f"/portal{path}")
        assert tab.url.raw_path.decode() == first.home + path

    for stranger, status in [(Pages(api.url), 401), (Pages.portal(api, "other").new_tab(), 404)]:
        shown = stranger.get(f"/portal{webhook.path}", status)
        assert "open them from there" in shown
        assert shown == stranger.get(f"/portal/webhooks/{uuid.uuid4()}", status)


def test_a_bookmark_opens_the_only_account_or_asks_which(api):
    first = Pages.portal(api)
    for path in ("/portal", "/portal/", f"{first.home}/"):
        assert first.http.get(path).url.path == first.home

    second, tab = open_beside(first, link_to(api, "other")), first.new_tab()
    assert "Choose an account" in tab.get("/portal/event-types")
    assert re.findall(r'href="(/portal/s/[^"]+)"', tab.source) == [
        f"{one.home}/event-types" for one in (second, first)
    ]

    assert "Use another sign-in" in first.post("/portal/sign-out", 401)
    assert 'href="/portal"' in first.source


def test_a_link_serves_only_the_browser_that_first_used_it(api, receiver):
    webhook, pages = api.webhook(receiver.url()), Pages(api.url)
    link = link_to(api, webhook=webhook.id)
    pages.get(link)
    address = pages.url

    for stranger in (Pages(api.url), Pages.portal(api, read_only=True)):
        assert "This link has been used" in stranger.get(link, 401)
    pages.get(link)
    assert pages.url == address
    pages.post("/portal/sign-out", 401)
    pages.get(link, 401)


def test_a_preview_or_a_cancelled_load_does_not_use_up_a_link(api):
    link, preview = link_to(api), Pages(api.url)
    onward = preview.http.get(link, follow_redirects=False).headers["Location"]
    assert link.partition("=")[2] not in onward
    assert "may be blocking" in Pages(api.url).get(onward, 401)
    assert "No webhooks yet" in Pages(api.url).get(link)


def test_links_followed_at_the_same_moment_all_work_and_end_together(api):
    tabs = [Pages.portal(api), Pages.portal(api)]
    tabs[0].http.cookies.update(tabs[1].http.cookies)
    tabs[0].get(tabs[1].home)
    tabs[0].post("/portal/sign-out", 401)
    assert "not signed in" in tabs[0].new_tab().get("/portal", 401)
    tabs[1].get("/portal", 401)
