"""An https PUBLIC_URL: through nginx, in a frame on another site, and past the proxy over HTTP."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.api import ADMIN_KEY
from tests.support.firefox import running_firefox
from tests.support.network import free_port, tls_context
from tests.support.nginx import reverse_proxy
from tests.support.proxy import Proxy
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite


# Browsers treat localhost and 127.0.0.1 as secure. They treat these names as three separate sites.
PUBLIC, APPLICATION, INTERNAL = NAMES = ("hooks.test", "application.test", "console.test")


@pytest.fixture
def firefox(tmp_path, background):
    dead_end = Proxy(background)
    dead_end.refuses_with = 403
    with running_firefox(tmp_path / "firefox", NAMES, dead_end.port) as firefox:
        yield firefox
    dead_end.stop()


@pytest.fixture
def start_behind_nginx(start, tmp_path):
    """Returns the API and the public URL. nginx strips the prefix."""
    with ExitStack() as stack:

        def start_both(prefix="", **settings):
            port = free_port()
            public_url = f"https://{PUBLIC}:{port}{prefix}"
            api = start(public_url=public_url, **settings).api
            stack.enter_context(
                reverse_proxy(tmp_path / "nginx", PUBLIC, port, f"{api.url}/", f"{prefix}/")
            )
            return api, public_url

        yield start_both


@pytest.fixture
def framing_page(start_behind_nginx, new_receiver):
    """Returns the URL of a page on another site that embeds a portal link."""
    tls = tls_context(APPLICATION)
    tls.set_alpn_protocols(["http/1.1"])
    site = new_receiver(tls=tls)
    api, _ = start_behind_nginx("/hooks", portal_origins=site.url("", APPLICATION))
    link = api.post("/accounts/acme/portal-links")["url"]
    page = f'<iframe src="{link}" width="1000" height="600" title="Webhooks"></iframe>'
    site.answer = response(200, page.encode(), "Content-Type: text/html\r\n")
    return site.url("/", APPLICATION)


def test_chromium_keeps_a_sign_in_in_a_frame_on_another_site(framing_page, new_tab, receiver):
    tab = new_tab(ignore_https_errors=True)
    frame = tab.frame_locator("iframe")
    tab.goto(framing_page)
    frame.get_by_role("link", name="Add webhook").click()
    frame.get_by_label("Endpoint URL").fill(receiver.url("/framed"))
    frame.get_by_role("button", name="Add webhook").click()
    expect(frame.get_by_text("whsec_").first).to_be_visible()
    tab.reload()
    expect(frame.get_by_text(receiver.url("/framed")).first).to_be_visible()
    (cookie,) = tab.context.cookies()
    assert (cookie["secure"], cookie["partitionKey"]) == (True, f"https://{APPLICATION}")

    frame.get_by_role("button", name="Sign out").click()
    expect(frame.get_by_text("sign in to Hookwell")).to_be_visible()
    assert tab.context.cookies() == []


@pytest.mark.slow
def test_firefox_keeps_a_sign_in_in_a_frame_on_another_site(framing_page, firefox, receiver):
    firefox.open(framing_page)
    firefox.enter_frame()
    firefox.press("link", "Add webhook")
    firefox.fill("Endpoint URL", receiver.url("/framed"))
    firefox.press("button", "Add webhook")
    firefox.wait_for_text("whsec_")
    firefox.reload()
    firefox.enter_frame()
    firefox.wait_for_text(receiver.url("/framed"))

    firefox.press("button", "Sign out")
    firefox.wait_for_text("sign in to Hookwell")


def open_a_portal_from_the_console(tab, address):
    tab.goto(address)
    tab.get_by_label("Admin key").fill(ADMIN_KEY)
    tab.get_by_role("button", name="Sign in").click()
    tab.get_by_role("link", name="Accounts", exact=True).click()
    tab.get_by_role("row").filter(has_text="acme").get_by_role("button", name="Open portal").click()
    expect(tab.get_by_role("link", name="Add webhook")).to_be_visible()


@pytest.mark.parametrize("prefix", ["", "/hooks"])
def test_the_console_works_past_the_proxy_and_stays_secure_through_it(
    start_behind_nginx, new_tab, receiver, prefix
):
    api, public_url = start_behind_nginx(prefix, portal_origins=f"https://{APPLICATION}")
    api.put("/accounts/acme")
    tab = new_tab(ignore_https_errors=True)
    open_a_portal_from_the_console(tab, f"{public_url}/")
    open_a_portal_from_the_console(tab, api.url.replace("127.0.0.1", INTERNAL))
    assert tab.evaluate("isSecureContext") is False
    tab.get_by_role("link", name="Add webhook").click()
    tab.get_by_label("Endpoint URL").fill(receiver.url())
    tab.get_by_role("button", name="Add webhook").click()
    expect(tab.get_by_text("whsec_").first).to_be_visible()

    cookies = sorted((one["domain"], one["secure"]) for one in tab.context.cookies())
    assert cookies == [(INTERNAL, False)] * 2 + [(PUBLIC, True)] * 2


def test_a_cookie_is_secure_unless_the_browser_shows_that_it_is_here_on_http(start):
    api = start(public_url="https://hooks.example.com").api

    def is_secure(host, **headers):
        link = api.post("/accounts/acme/portal-links")["url"]
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        reply = api.http.get(
            link.replace("https://hooks.example.com", api.url), headers={"host": host, **headers}
        )
        return "Secure" in reply.headers["Set-Cookie"]

    assert not is_secure("console.test:8080", origin="http://console.test:8080")
    assert not is_secure("[::1]:8080", referer="http://[::1]:8080/console/accounts?q=a")
    assert not is_secure("localhost", referer="http://localhost/", sec_fetch_site="same-origin")
    assert is_secure("console.test:8080")
    assert is_secure("console.test:8080", origin="null")
    assert is_secure("console.test:8080", origin="https://hooks.example.com")
    assert is_secure("console.test", referer="http://console.test.example.com/")
    assert is_secure("hooks.example.com", referer="https://hooks.example.com/console")
    assert is_secure(
        "hooks.example.com", referer="http://hooks.example.com/", sec_fetch_site="cross-site"
    )


@pytest.mark.parametrize(("prefix", "sent"), [("", [""]), ("/hooks", ["", "/hooks"])])
def test_the_root_leads_to_the_console_and_a_stray_slash_to_the_reference(start, prefix, sent):
    api = start(public_url=f"https://example.com{prefix}").api
    for start_of_path in sent:
        for path, target in [("", "/console"), ("/", "/console"), ("/docs/", "/docs")]:
            reply = api.health(start_of_path + path)
            assert (reply.status_code, reply.headers["Location"]) == (307, prefix + target)


def test_a_prefix_that_is_named_like_the_portal_does_not_hide_it(start):
    api = start(public_url="https://example.com/portal").api
    assert api.health("/portal").status_code == api.health("/portal/portal").status_code == 401
