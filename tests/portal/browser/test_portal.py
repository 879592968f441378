"""Chromium against a real server process."""

import json
import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.portal.certificates import CA, client_pair
from tests.support.api import ADMIN_KEY
from tests.support.browsing import link_to, press
from tests.support.network import free_port
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite


HOSTILE = (
    "</textarea></title></code>\"'><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"
)


def application(new_receiver):
    """Starts another site, whose pages embed the URL in `framed` in an iframe."""
    site = new_receiver(tls=False)

    async def answer(request, writer):
        page = f'<iframe src="{site.framed}" width="1100" height="900" title="Webhooks"></iframe>'
        return response(200, page.encode(), "Content-Type: text/html\r\n")

    site.answer = answer
    return site


@pytest.mark.parametrize("setting", ["alone", "in a frame under a prefix"])
def test_a_customer_sets_up_breaks_fixes_and_resumes_a_webhook(
    launch, new_tab, receiver, new_receiver, mailbox, setting
):
    port, framed = free_port(), setting != "alone"
    settings = {"listen": f"127.0.0.1:{port}", "retry_schedule": "100ms", **mailbox.settings()}
    if framed:
        site = application(new_receiver)
        settings |= {
            "public_url": f"http://127.0.0.1:{port}/hooks",
            "portal_origins": site.url("", "localhost"),
            "webhook_link": site.url("/{account}/{webhook}", "localhost"),
        }
    api, tab = launch(**settings).ready().api, new_tab()
    api.put("/accounts/acme", emails=["ops@example.com"])
    view = tab.frame_locator("iframe") if framed else tab
    if framed:
        site.framed = link_to(api)
    tab.goto(site.url("/", "localhost") if framed else link_to(api))

    press(view, "Add webhook")
    view.get_by_label("Endpoint URL").fill("https://127.0.0.2/wrong")
    view.get_by_label("Header name").fill("X-First")
    view.get_by_label("Header value").fill("1")
    press(view, "Add another header")
    view.get_by_label("Header name").last.fill("X-Key")
    view.get_by_label("Header value").last.fill("k")
    press(view, "Add webhook")
    expect(view.get_by_label("Endpoint URL")).to_have_accessible_description(re.compile("loopback"))
    view.get_by_label("Endpoint URL").fill(receiver.url("/wrong"))
    view.get_by_label("Endpoint URL").press("Enter")
    press(view, "Copy secret")
    expect(view.get_by_role("button", name="Copied")).to_be_visible()
    press(view, "Send test event")
    expect(view.get_by_role("status")).to_contain_text("The test event was delivered")
    assert not any("token" in frame.url for frame in tab.frames)

    press(view, "Deliveries")
    receiver.answer = response(404, b"no such route")
    api.publish()
    expect(view.get_by_role("row").filter(has_text="invoice.paid")).to_contain_text("Failed")
    press(view, "invoice.paid")
    expect(view.locator("article").first).to_contain_text(
        re.compile("Check the URL.*no such route", re.S)
    )
    view.locator(".back").click()
    press(view, "Settings")
    view.get_by_label("Endpoint URL").fill(receiver.url("/right"))
    press(view, "Save changes")
    expect(view.get_by_role("status")).to_have_text("Changes saved.")
    receiver.answer = 200
    press(view, "Deliveries")
    press(view, "invoice.paid")
    press(view, "Resend delivery")
    expect(view.get_by_role("heading", level=1)).to_contain_text("Delivered")
    assert (receiver.requests[-1].path, receiver.requests[-1].headers["x-key"]) == ("/right", "k")

    receiver.answer = 410
    api.publish()
    link = mailbox.wait_for().get_body(["plain"]).get_content().split()[-1]
    if framed:
        site.framed = link_to(api, webhook=link.rpartition("/")[2])
    else:
        stranger = new_tab()
        stranger.goto(link)
        expect(stranger.get_by_role("heading")).to_have_text("You are not signed in.")
    tab.goto(link)
    expect(view.get_by_text("Paused because the endpoint answered 410 Gone")).to_be_visible()
    receiver.answer = 200
    press(view, "Send test event")
    expect(view.get_by_role("status")).to_contain_text("delivered")
    press(view, "Resume for new events only")
    expect(view.get_by_role("heading", level=1)).to_contain_text("Active")
    assert api.publish()["deliveries"] == 1

    press(view, "Pause sending")
    view.get_by_role("button", name="Pause sending").click()
    expect(view.get_by_role("heading", level=1)).to_contain_text("Paused")
    api.publish("missed.one")
    expect(view.get_by_text("1 event was missed")).to_be_visible()
    press(view, "Review and recover")
    press(view, "Resume and recover")
    expect(view.get_by_role("row").filter(has_text="missed.one")).to_contain_text("Delivered")


def test_a_site_that_is_not_allowed_cannot_frame_the_portal(api, new_tab, new_receiver):
    site, tab = application(new_receiver), new_tab()
    site.framed = f"{api.url}/portal"
    with tab.expect_console_message(lambda line: "frame-ancestors" in line.text):
        tab.goto(site.url("/", "localhost"))
    expect(tab.frame_locator("iframe").get_by_text("You are not signed in")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 320)])
def test_every_page_is_accessible_fits_and_keeps_text_as_text(
    start, new_tab, receiver, application, tmp_path, scheme, width
):
    (tmp_path / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"/>'
    )
    api = start(portal_color="#ffb400", portal_logo="logo.svg", outbox_url=application.url).api
    tab = new_tab(color_scheme=scheme, viewport={"width": width, "height": 800})

    def inspect(path=None):
        if path:
            tab.goto(api.url + path)
        violations = Axe().run(tab).response["violations"]
        assert [
            (one["id"], one["nodes"][0]["html"])
            for one in violations
            if one["impact"] in ("serious", "critical")
        ] == []
        assert tab.evaluate("document.documentElement.scrollWidth") <= width, tab.url
        assert tab.evaluate("[...document.images].map(image => image.naturalWidth)") == [24]
        for link in tab.locator(".tabs a").all():
            box = link.bounding_box()
            assert box["x"] + box["width"] <= width
        assert tab.locator("script").count() == 1

    inspect("/portal")
    inspect("/console")
    tab.get_by_label("Admin key").fill(ADMIN_KEY)
    press(tab, "Sign in")
    tab.goto(link_to(api, actor=HOSTILE))
    console = ["/console", "/console/webhooks", "/console/accounts", "/console/tokens"]
    for path in ["/portal", "/portal/webhooks/new", "/portal/nothing", *console]:
        inspect(path)

    receiver.answer = response(500, HOSTILE.encode())
    api.put("/accounts/acme", name=HOSTILE)
    api.post("/tokens", scope="publish", name=HOSTILE)
    api.put("/event-types/a.b", description=HOSTILE * 3, schema={"title": HOSTILE}, example=HOSTILE)
    application.insert({"account": HOSTILE, "event": HOSTILE, "id": HOSTILE * 5})
    url = receiver.url("/" + HOSTILE.replace(" ", "+").removesuffix("{{7*7}}") * 3)
    webhook = api.webhook(url, description=HOSTILE, headers={"X-Key": "k"})
    delivery = api.wait_for(
        webhook.publish(data=HOSTILE, id="<b>" + "x" * 200, tags=["t", HOSTILE * 2]), attempts=1
    )
    page = f"/portal{webhook.path}"
    for path in ["/portal", f"{page}/settings", f"{page}/secret?reveal=1", *console, page]:
        inspect(path)
    holds = [api.post("/holds", reason=HOSTILE, **one) for one in ({}, {"account": "acme"})]
    own = api.using("account", "acme").post("/holds", webhook=webhook.id, reason=HOSTILE * 3)
    selection = urlencode({"since": "2020-01-01T00:00", "tag": HOSTILE * 2, "account": "acme"})
    for path in ["holds", f"holds/{own['id']}/lift", "bulk", f"bulk/cancel?{selection}"]:
        inspect(f"/console/{path}")
    press(tab, "Cancel them")
    inspect()
    for path in ["/console/audit", page]:
        inspect(path)
    for hold in holds:
        api.delete(f"/holds/{hold['id']}")
    for path in ["hold", "secret/rotate", "delete", "pause"]:
        inspect(f"{page}/{path}")
    press(tab, "Pause sending")
    press(tab, "Send test event")
    expect(tab.locator(".answer")).to_have_text(HOSTILE)
    inspect()
    inspect(f"{page}/recover")
    inspect(f"/portal/event?id={delivery['event_id']}")
    for path in ["/portal/event?id=t", "/portal/event-types", "/portal/event-type?name=a.b"]:
        inspect(path)
    application.wait_until_relayed()
    for path in ["/console/events?q=t", "/console/outbox", "/console/outbox/1/discard"]:
        inspect(path)
    inspect(f"/console/tokens/{api.get('/tokens')[0]['id']}/revoke")
    inspect(f"{page}/settings")
    tab.get_by_label("Header name").fill(HOSTILE)
    webhook.edit(description=HOSTILE * 2)
    for button in ("Show examples", "Save changes"):
        press(tab, button)
        inspect()
    tab.evaluate("delete document.querySelector('[data-unsaved]').dataset.unsaved")
    inspect(f"{page}/history")
    expect(tab.get_by_text(f"{HOSTILE} (portal)")).to_be_visible()
    inspect(f"/portal/deliveries/{delivery['id']}")
    expect(tab.locator("#exact")).to_have_text(delivery["payload"])

    webhook.do("resume")
    auth = {"type": "oauth2", "token_url": url, "client_id": HOSTILE, "client_secret": HOSTILE}
    webhook.edit(
        filter=f"data != {json.dumps(HOSTILE * 20)}",
        template=json.dumps(["x" * 9000, HOSTILE]),
        auth=auth | {"scope": HOSTILE},
        tls=client_pair(HOSTILE[:64], days=3) | {"ca": CA},
        signature="ed25519",
        timeout="25s",
    )
    for path in ["/portal", *(f"{page}/{name}" for name in ("secret", "test", "history"))]:
        inspect(path)
    tab.get_by_text("Template added").click()
    inspect()
    inspect(f"{page}/settings")
    tab.get_by_text("How to write").click()
    tab.get_by_label("Filter", exact=True).fill(HOSTILE * 5)
    expect(tab.locator("mark")).to_be_visible()
    inspect()
    tab.get_by_label("CA certificate").fill(HOSTILE)
    press(tab, "Save changes")
    inspect()


@pytest.mark.sqlite
def test_the_api_reference_works_offline_under_a_path(start, new_tab):
    api, tab, loaded = start(public_url="http://127.0.0.1/hooks").api, new_tab(), []
    tab.on("request", lambda request: loaded.append(request.url))
    tab.goto(f"{api.url}/hooks/docs")
    tab.get_by_role("button", name="Authorize").click()
    tab.get_by_role("textbox").fill(ADMIN_KEY)
    tab.get_by_role("button", name="Apply credentials").click()
    tab.get_by_role("button", name="Close", exact=True).last.click()
    tab.get_by_text("Get About").click()
    tab.get_by_role("button", name="Try it out").click()
    tab.get_by_role("button", name="Execute").click()
    expect(tab.locator(".live-responses-table")).to_contain_text('"brand": "Hookwell"')
    assert [url for url in loaded if not url.startswith((f"{api.url}/hooks/", "data:"))] == []
