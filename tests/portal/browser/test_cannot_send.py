import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.api import ADMIN_KEY
from tests.support.faults import REASON, cannot_send

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize(("scheme", "width"), [("light", 1100), ("dark", 320)])
def test_the_cannot_send_banner_appears_and_disappears_on_an_open_page(
    server, new_tab, scheme, width
):
    tab = new_tab(color_scheme=scheme, viewport={"width": width, "height": 700})
    tab.goto(f"{server.api.url}/console")
    tab.get_by_label("Admin key").fill(ADMIN_KEY)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.get_by_text("The last hour", exact=True)).to_be_visible()
    notice = tab.locator("#cannot-send").get_by_role("alert")
    expect(notice).to_have_count(0)

    with cannot_send(server, f"{REASON} {'x' * 100}"):
        expect(notice).to_contain_text(REASON, timeout=20_000)
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        assert Axe().run(tab).violations_count == 0
    expect(notice).to_have_count(0, timeout=20_000)
