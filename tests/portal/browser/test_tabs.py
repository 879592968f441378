"""Several sign-ins in one Chromium, in tabs and in frames."""

import pytest
from playwright.sync_api import expect

from tests.portal.conftest import ONLY_LOOPBACK
from tests.support.api import ADMIN_KEY
from tests.support.browsing import link_to, press
from tests.support.network import free_port
from tests.support.project import program
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite

ACCOUNTS = ("acme", "globex")


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
@pytest.mark.parametrize("setting", ["tabs", "same-site frames", "cross-site frames"])
def test_two_accounts_stay_apart(start, new_tab, receiver, new_receiver, setting, script):
    port, site = free_port(), new_receiver(tls=False)
    origin = site.url("", "localhost" if setting == "cross-site frames" else "127.0.0.1")
    api = start(
        listen=f"127.0.0.1:{port}",
        public_url=f"http://127.0.0.1:{port}/hooks",
        portal_origins="" if setting == "tabs" else origin,
    ).api
    links, tab = [link_to(api, one) for one in ACCOUNTS], new_tab(java_script_enabled=script)
    if setting == "tabs":
        views = [tab, tab.context.new_page()]
        for view, link in zip(views, links, strict=True):
            view.goto(link)
    else:
        page = "".join(f'<iframe src="{link}" width=600 height=700></iframe>' for link in links)
        site.answer = response(200, page.encode(), "Content-Type: text/html\r\n")
        tab.goto(origin)
        tab.goto(origin)  # follows both links again
        views = [tab.frame_locator("iframe").nth(number) for number in range(2)]
    if setting == "cross-site frames":
        assert [bool(one.get("partitionKey")) for one in tab.context.cookies()] == [True, True]
    pairs = list(zip(views, ACCOUNTS, strict=True))

    for view in views:
        press(view, "Add webhook")
    for view, account in pairs:
        view.get_by_label("Endpoint URL").fill(receiver.url(f"/{account}"))
        view.get_by_label("Endpoint URL").press("Enter")
        view.locator(".back").click()
    for view, account in pairs:
        [webhook] = api.get(f"/accounts/{account}/webhooks")
        assert webhook["url"] == receiver.url(f"/{account}")
        api.webhook(receiver.url(f"/{account}/later"), account=account)
        if not script:
            view.locator(".brand").click()
        expect(view.locator(".row-link")).to_have_text([f"{webhook['url']}/later", webhook["url"]])
        expect(view.locator(".who")).to_contain_text(account)

    press(views[0], "Sign out")
    expect(views[0].get_by_role("heading", level=1)).to_have_text("This sign-in has ended.")
    press(views[1], "Add webhook")
    expect(views[1].get_by_label("Endpoint URL")).to_be_visible()
    expect(views[1].locator(".who")).to_contain_text("globex")


def test_many_accounts_leave_the_applications_cookie_alone(api, new_tab, clock):
    tab = new_tab()
    tab.context.add_cookies([{"name": "session", "value": "of the application", "url": api.url}])
    for number in range(35):
        clock.now += 1
        tab.goto(link_to(api, f"account-{number}"), wait_until="commit")
    names = [cookie["name"] for cookie in tab.context.cookies()]
    assert (len(names), "session" in names) == (31, True)


def test_an_open_portal_signs_out_when_the_console_is_signed_out(api, new_tab):
    api.put("/accounts/acme")
    portal = new_tab()
    portal.goto(f"{api.url}/console")
    portal.get_by_label("Admin key").fill(ADMIN_KEY)
    press(portal, "Sign in")
    press(portal, "Accounts")
    press(portal, "Open portal")
    expect(portal.locator(".who")).to_contain_text("acme")

    console = portal.context.new_page()
    console.goto(f"{api.url}/console")
    press(console, "Sign out")
    expect(portal.get_by_role("heading", level=1)).to_have_text("This sign-in has ended.")


def test_back_does_not_bring_a_secret_out_of_the_browsers_memory(api, browser, receiver):
    webhook = api.webhook(receiver.url(), secret="the-secret-marker")
    with browser.browser_type.launch(
        executable_path=program("chromium"),
        args=[ONLY_LOOPBACK, "--enable-features=CacheControlNoStoreEnterBackForwardCache"],
        ignore_default_args=["--disable-back-forward-cache"],
    ) as caching:
        tab = caching.new_page()
        tab.goto(link_to(api, "acme"))
        tab.goto(f"{tab.url}{webhook.path}/secret?reveal=1")
        expect(tab.get_by_text("the-secret-marker")).to_be_visible()
        press(tab, "History")
        tab.wait_for_url("**/history")
        api.delete("/accounts/acme/portal-sessions")

        # The browser may first report the page from its memory, with the status that it had.
        with tab.expect_response(lambda reply: "/secret" in reply.url and reply.status == 401):
            tab.evaluate("history.back()")
