"""Steps that the browser tests share."""

import re
from contextlib import suppress

from playwright.sync_api import Error

from tests.support.api import ADMIN_KEY
from tests.support.waiting import eventually


def link_to(api, account="acme", **options):
    return api.post(f"/accounts/{account}/portal-links", **options)["url"]


def control(view, name):
    return view.get_by_role("button", name=name).or_(
        view.get_by_role("link", name=name, exact=True)
    )


def press(view, name):
    control(view, name).click()


def unfold(tab, *summaries):
    for text in summaries:
        tab.locator("summary", has_text=re.compile(f"^{text}")).press("Enter")


def sign_in_to_console(tab, address):
    tab.goto(address)
    tab.get_by_label("Admin key").fill(ADMIN_KEY)
    press(tab, "Sign in")


def after_a_refresh(tab):
    for _ in range(2):  # the second is asked for once the first is shown
        tab.wait_for_event("request", lambda request: "x-refresh" in request.headers)


def close_all_tabs(browser):
    """Closes every tab, including one that is in the middle of a navigation.

    Chromium forgets a request to close a tab if the tab commits a navigation at the same moment.
    Playwright's `close` methods ask only once, and then wait forever, so this asks repeatedly.
    """
    devtools = browser.new_browser_cdp_session()

    def none_is_open():
        tabs = devtools.send("Target.getTargets", {"filter": [{"type": "page"}]})["targetInfos"]
        for tab in tabs:
            with suppress(Error):  # The tab has closed since it was listed.
                devtools.send("Target.closeTarget", {"targetId": tab["targetId"]})
        return not tabs

    eventually(none_is_open)
    devtools.detach()
