import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import close_all_tabs
from tests.support.pages import Pages
from tests.support.project import program

ONLY_LOOPBACK = (
    "--host-resolver-rules="
    "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
)

expect.set_options(timeout=20_000)


@pytest.fixture
def pages(api):
    return Pages.portal(api)


@pytest.fixture(params=[1200, 360], ids=["desktop", "phone"])
def viewport(request):
    return {"width": request.param, "height": 700}


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=[ONLY_LOOPBACK, "--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def new_tab(browser):
    """Opens a tab in a browser of its own. A script error or a policy breach fails the test."""
    contexts, complaints = [], []

    def open_tab(**options):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | options))
        tab = contexts[-1].new_page()
        tab.on("pageerror", complaints.append)
        tab.on("dialog", lambda one: one.type == "beforeunload" or complaints.append(one))
        tab.on(
            "console",
            lambda line: (
                "violates" in line.text
                and "frame-ancestors" not in line.text
                and complaints.append(line.text)
            ),
        )
        return tab

    yield open_tab
    close_all_tabs(browser)
    for context in contexts:
        context.close()
    assert complaints == []
