"""What tests do in a real browser, again and again."""

import re

from tests.support.api import ADMIN_KEY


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
