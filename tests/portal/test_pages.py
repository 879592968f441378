"""What the pages say and do, without script."""

import html
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from hookwell.domain.times import DAY, HOUR, MINUTE
from hookwell.portal.colors import contrast, theme_css
from tests.support.network import tls_context
from tests.support.pages import Pages
from tests.support.project import program, run
from tests.support.receivers import hang, hang_up, response
from tests.support.waiting import eventually

NEW = "/portal/webhooks/new"


@pytest.fixture
def pages(api):
    return Pages.portal(api)


def listed(pages):
    return re.findall(rf'href="{pages.home}/deliveries/([\w-]+)"', pages.source)


def test_the_list_gives_each_webhooks_state_in_words(start, new_receiver, mailbox):
    server = start(**mailbox.settings())
    api = server.api
    api.put("/accounts/acme", emails=["ops@example.com"])
    flaky = new_receiver()
    webhook = api.webhook(flaky.url(), events=["invoice.*"])
    for flaky.answer in (200, 200, 500):
        webhook.attempt_once()
    api.webhook(new_receiver(410).url(), events=["gone"]).publish("gone")
    api.webhook(flaky.url(), events=["never"])
    server.advance(10_000)

    text = Pages.portal(api).get("/portal")
    assert "Failing For 10 seconds 66.6% of 3 attempts" in text
    assert "Paused because the endpoint answered 410 Gone 0% of 1 attempt" in text
    assert "Active No attempts None yet" in text
    assert "an email goes to ops@example.com" in text


def test_a_refused_form_keeps_what_was_typed_and_marks_the_field(api, pages, receiver):
    typed = {
        "url": receiver.url(),
        "description": 'My "hook"',
        "events": "a.*, b",
        "new_name": "X-Key",
        "new_value": "v1",
    }
    for changes, field in [
        ({"url": "https://127.0.0.2"}, "url"),
        ({"events": "a*b"}, "events"),
        ({"description": "x" * 1001}, "description"),
        ({"new_name": "Host"}, "headers"),
        ({"new_name": ["X-Key", "X-Key"], "new_value": ["v1", "v2"]}, "headers"),
    ]:
        assert "--dev" not in pages.post(NEW, 422, **typed | changes)
        assert re.findall(r'id="(\w+)-error"', pages.source) == [field]
        kept = [value for value in (typed | changes).values() if isinstance(value, str)]
        assert all(value in html.unescape(pages.source) for value in kept)

    text = pages.post(NEW, **typed)
    (created,) = api.get("/accounts/acme/webhooks")
    assert (created["events"], created["header_names"]) == (["a.*", "b"], ["X-Key"])
    assert api.get(f"/webhooks/{created['id']}/secret")["secret"] in text


def test_editing_keeps_the_header_values_that_the_form_cannot_show(
    api, pages, receiver, new_receiver
):
    webhook = api.webhook(receiver.url(), headers={"X-A": "a", "X-B": "b", "X-C": "c"})
    path, saved = f"/portal{webhook.path}/settings", {"saved_name": ["X-A", "X-B", "X-C"]}

    pages.post(path, url=receiver.url(), description="One\r\nTwo", saved_value=[""] * 3, **saved)
    change = api.get(f"{webhook.path}/history")[0]["change"]
    assert change["fields"] == {"description": {"from": None, "to": "One\nTwo"}}
    pages.post(
        path,
        url=receiver.url("/new"),
        saved_value=["", "new", ""],
        remove="X-C",
        new_name="X-D",
        new_value="d",
        **saved,
    )
    webhook.do("ping")
    sent = {name: value for name, value in receiver.requests[0].fields if len(name) == 3}
    assert sent == {"X-A": "a", "X-B": "new", "X-D": "d"}

    elsewhere = new_receiver().url()
    assert "another origin" in pages.post(
        path, 422, url=elsewhere, saved_name="X-A", saved_value=""
    )


def test_a_form_left_open_survives_a_new_link_and_undoes_no_other_edit(api, pages, receiver):
    webhook = api.webhook(receiver.url(), headers={"X-Old": "o"})
    path = f"/portal{webhook.path}/settings"
    pages.get(path)
    shown, csrf = re.search(r'name="shown" value="(.*?)"', pages.source)[1], pages.csrf
    pages.get(api.post("/accounts/acme/portal-links")["url"])
    edited = webhook.edit(url=receiver.url("/new"), headers={"X-New": "n"}, ordered=True)

    stale = {"url": receiver.url(), "max_in_flight": 32, "saved_name": "X-Old", "saved_value": ""}
    pages.post(path, csrf=csrf, shown=shown, description="Typed", **stale)
    assert webhook.read() == edited | {"description": "Typed"}


def test_the_secret_is_hidden_until_asked_for_and_rotates(api, pages, receiver):
    webhook = api.webhook(receiver.url())
    path = f"/portal{webhook.path}/secret"
    assert webhook.secret not in pages.get(path)
    assert webhook.secret in pages.get(path, reveal=1)
    text = pages.post(path, grace="1h")
    assert webhook.secret != api.get(f"{webhook.path}/secret")["secret"] in text
    assert "a grace of 1h" in pages.get(f"/portal{webhook.path}/history")


@pytest.mark.sqlite
def test_the_snippets_verify_a_real_request(start, receiver, tmp_path, monkeypatch):
    api = start(brand="Acme").api
    webhook, pages = api.webhook(receiver.url()), Pages.portal(api)
    webhook.do("ping")
    assert "X-Acme-Signature" in pages.get(f"/portal{webhook.path}/secret")
    python, node = map(html.unescape, re.findall(r"<pre.*?<code>(.*?)</code>", pages.source, re.S))
    body, header = receiver.requests[0].body, receiver.requests[0].headers["x-acme-signature"]
    monkeypatch.setenv("WEBHOOK_SECRET", webhook.secret)

    exec(python, namespace := {})
    assert [namespace["verify"](one, header) for one in (body, b"other")] == [True, False]
    calls = "for (const body of process.argv.slice(3)) console.log(verify(body, process.argv[2]));"
    (tmp_path / "verify.mjs").write_text(f"{node}\n{calls}")
    assert run(program("node"), tmp_path / "verify.mjs", header, body, "other").split() == [
        "true",
        "false",
    ]


def test_the_log_filters_searches_and_pages(api, receiver, clock):
    webhook = api.webhook(receiver.url())
    api.publish_many(30)
    webhook.wait_until_idle()
    clock.now += 3 * HOUR
    receiver.answer = 500
    late = api.wait_for(webhook.publish("user.created", id="e:1"), attempts=1)["id"]
    pages, path = Pages.portal(api), f"/portal{webhook.path}"

    assert "Retry in 1 minute" in pages.get(path)
    assert re.findall(r'<option value="(\w+\.\w+)">', pages.source) == [
        "invoice.paid",
        "user.created",
    ]
    first = listed(pages)
    pages.get(html.unescape(re.search(r'href="([^"]*)">Older', pages.source)[1]))
    assert first + listed(pages) == [delivery["id"] for delivery in webhook.deliveries()]

    tokyo = datetime.fromtimestamp((clock.now - HOUR) / 1000, ZoneInfo("Asia/Tokyo"))
    since = {"since": f"{tokyo:%Y-%m-%dT%H:%M}", "zone": "Asia/Tokyo"}
    for query in [{"q": " e:1 "}, {"q": late.upper()}, {"event": "user.created"}, since]:
        pages.get(path, **query)
        assert listed(pages) == [late], query
    assert "Nothing matches" in pages.http.get(path, params={"status": "failed"}).text
    for junk in [
        "q=%00",
        "since=soon",
        "until=0001-01-01T00:00",
        "event=%3C",
        "cursor=x",
        "zone=../x",
        "zone=%00",
        "zone=__init__/x",
        "span=1",
        "status=x",
    ]:
        pages.get(f"{path}?{junk}")


def test_the_chart_counts_attempts_in_its_span(server, api, receiver, clock):
    webhook = api.webhook(receiver.url())
    for wait in (20 * DAY, 5 * DAY, 0):
        webhook.attempt_once()
        server.advance(wait)
    receiver.answer = 500
    webhook.attempt_once()

    pages = Pages.portal(api)
    for span, delivered in {"24h": 1, "7d": 2, "30d": 3}.items():
        assert f"{delivered} delivered 1 failed attempt" in pages.get(
            f"/portal{webhook.path}", span=span
        )
        assert pages.source.count("<g>") == delivered


def test_a_delivery_shows_its_attempts_its_payload_and_why_it_cannot_be_resent(
    server, api, pages, receiver
):
    receiver.answer = response(404, b"no such route")
    webhook = api.webhook(receiver.url())
    api.http.post("/events", content=b'{"account":"acme","event":"a","data":{"n":1.10}}')
    path = f"/portal/deliveries/{api.wait_for(receiver.wait_for().id, attempts=1)['id']}"

    text = pages.get(path)
    for part in (
        "Attempt 1 404",
        "no such route",
        "Nothing is served at this path",
        "in 1 minute",
        "still pending",
        '"n": 1.10',
        receiver.requests[0].body.decode(),
    ):
        assert part in text
    webhook.do("pause")
    text = pages.post(f"{path}/resend")
    assert "The webhook is paused" in text
    assert "No more attempts were made. Webhook is disabled or deleted." in text
    assert "Webhook deleted." in pages.post(f"/portal{webhook.path}/delete")
    assert "The webhook is deleted" in pages.get(path)
    assert "Deleted" in pages.get(f"/portal{webhook.path}")


@pytest.mark.sqlite
def test_a_payload_that_would_indent_to_hundreds_of_megabytes_is_shown_as_it_is(
    api, pages, receiver
):
    webhook, data = api.webhook(receiver.url()), [0] * 400_000
    for _ in range(120):
        data = [data]
    assert "Readable" not in pages.get(f"/portal/deliveries/{webhook.publish(data=data)}")
    assert len(pages.source) < 1_000_000


@pytest.mark.sqlite
def test_real_failures_come_with_advice(start, new_receiver, names):
    api = start(timeout="500ms").api
    pages, stopped = Pages.portal(api), new_receiver()
    stopped.stop()
    names.records["a.test"] = names.records["vanishes.test"] = names.records["moves.test"] = [
        "127.0.0.1"
    ]
    cases = {
        new_receiver(302).url(): "redirects to",
        new_receiver(503).url(): "See its logs",
        new_receiver(hang).url(): "do slow work afterwards",
        new_receiver(hang_up).url(): "hung up",
        new_receiver(b"nonsense\r\n").url(): "other than a web server",
        new_receiver(
            tls=tls_context("127.0.0.1", not_after=datetime(2020, 1, 1, tzinfo=UTC))
        ).url(): "Renew it",
        new_receiver().url(host="a.test"): "does not cover this host name",
        stopped.url(): "listens on this port",
        stopped.url(host="vanishes.test"): "DNS records",
        stopped.url(host="moves.test"): "public address",
    }
    webhooks = {advice: api.webhook(url) for url, advice in cases.items()}
    names.records |= {"vanishes.test": None, "moves.test": ["127.0.0.2"]}
    for advice, webhook in webhooks.items():
        assert advice in pages.post(f"/portal{webhook.path}/test").partition("What to do:")[2]


def test_the_console_shows_the_load_and_what_needs_attention(start, new_receiver, database):
    server = start(timeout="5m")
    api, stuck = server.api, new_receiver(hang)
    api.put("/accounts/fine", name="Émile 100% Ltd", emails=["ops@example.com"])
    api.webhook(new_receiver().url(), account="fine").attempt_once()
    api.webhook(new_receiver(410).url("/path-marker"), account="gone").attempt_once()
    api.webhook(stuck.url(), account="stuck")
    api.publish_many(100, account="stuck")
    api.publish(account="no-webhooks")
    eventually(lambda: database.count("lanes", "lags"))
    server.advance(MINUTE)

    pages = Pages.console(api)
    text = pages.get("/console")
    load, ailing, unreachable = re.split("Failing or paused webhooks|Accounts that nobody", text)
    assert re.search(
        "minute 1 Backlog.* 100 Longest.* None due .* 1 minute .*1 delivered 1 failed", load
    )
    assert ("410 Gone" in ailing, "stuck" in ailing, "path-marker" in text) == (True, False, False)
    assert re.findall(r"Open portal of (\S+)", unreachable) == ["stuck", "gone"]
    for search, found in {
        "FINE": ["fine"],
        "émile": ["fine"],
        "%": ["fine"],
        "_": [],
        "n": ["no-webhooks", "gone", "fine"],
    }.items():
        assert (
            re.findall(r"Open portal of (\S+)", pages.get("/console/accounts", q=search)) == found
        )
    assert "path-marker" in pages.post("/console/open", account="gone")
    api.delete("/accounts/gone")
    pages.get("/console")
    pages.post("/console/open", 404, account="gone")


def test_the_console_makes_and_revokes_tokens(api):
    pages = Pages.console(api)
    assert "needs an account" in pages.post("/console/tokens", 422, scope="account", name="Kept")
    assert 'value="Kept"' in pages.source
    token = re.search(r"hw_\w+", pages.post("/console/tokens", scope="publish", name="Billing"))[0]
    client = type(api)(api.url, token)
    client.publish()

    assert token not in pages.get("/console/tokens")
    pages.post(f"/console/tokens/{api.get('/tokens')[0]['id']}/revoke")
    assert client.status("POST", "/events") == 401


@pytest.mark.parametrize("color", ["#ffe600", "#000", "#fff", "#777777", "#0a7d52"])
def test_any_colour_gives_legible_buttons_and_links(color):
    accent, on_accent, light, dark = (
        bytes.fromhex(one) for one in re.findall("#(\\w+)", theme_css(color).decode())
    )
    assert (
        min(
            contrast(accent, on_accent),
            contrast(light, b"\xff\xff\xff"),
            contrast(dark, b"\x19\x1c\x22"),
        )
        >= 4.5
    )


def test_pace_and_order_are_edited_in_the_form(api, pages, receiver):
    webhook = api.webhook(receiver.url())
    path, url = f"/portal{webhook.path}/settings", receiver.url()
    for field, typed in [
        ("max_in_flight", "2.5"),
        ("max_in_flight", "0"),
        ("rate_limit", "1,5"),
        ("rate_limit", "nan"),
    ]:
        pages.post(path, 422, url=url, **{field: typed})
        assert re.findall(r'id="(\w+)-error"', pages.source) == [field]
        assert '<details class="field" open>' in pages.source

    pages.post(path, url=url, max_in_flight="4", rate_limit="10", ordered="1")
    assert webhook.read().items() >= {"max_in_flight": 4, "rate_limit": 10, "ordered": True}.items()
    assert "Delivery in order changed from off to on" in pages.get(f"/portal{webhook.path}/history")


def test_a_recovery_shows_its_count_first_and_its_progress_after(api, pages, receiver):
    receiver.answer = 410
    webhook = api.webhook(receiver.url(), max_in_flight=1)
    webhook.attempt_once()
    api.publish_many(4)
    path = f"/portal{webhook.path}"

    assert "4 events were missed, and 1 delivery failed" in pages.get(path)
    assert "1 delivery failed, 4 events were missed" in pages.get(f"{path}/recover")
    assert "Nothing failed" in pages.get(f"{path}/recover", until="2020-01-01T00:00")
    assert "5 more from before that are undelivered" in pages.get(
        f"{path}/recover", since="2999-01-01T00:00"
    )
    assert "Give a time" in pages.get(f"{path}/recover", since="soon")
    gate = receiver.gate()
    assert "Recovering: 0 of 5 sent" in pages.post(f"{path}/recover", resume=1, missed=1)
    gate.open()
    eventually(lambda: "Recovering" not in pages.get(path))
    assert len(webhook.deliveries(status="delivered")) == 5


def test_the_portal_says_why_an_event_did_not_arrive(api, pages, receiver):
    receiver.answer = 500
    ordered = api.webhook(receiver.url("/ordered"), ordered=True)
    api.webhook(receiver.url("/picky"), events=["other"])
    api.webhook(receiver.url("/paused")).do("pause")
    first, second = ordered.attempt_once()["id"], ordered.publish(id="e2")

    text = pages.get("/portal/event", id="e2")
    assert re.search(
        "/ordered Pending .*/picky Not sent: .* not subscribe .*/paused Not sent: .* paused", text
    )
    assert "Waiting for an earlier event" in pages.get(f"/portal/deliveries/{second}")
    assert f"{pages.home}/deliveries/{first}" in pages.source
    assert "No event has this id" in pages.get("/portal/event", 404, id="a b")


@pytest.mark.sqlite
def test_the_history_words_each_kind_of_option(api, pages, receiver):
    webhook = api.webhook(receiver.url(), headers={"X-A": "a"})
    webhook.edit(wire={"body": "data"}, retry_schedule=["60s", "1h"], headers={"X-A": "b"})
    webhook.edit(wire=None)
    text = pages.get(f"/portal{webhook.path}/history")
    for sentence in [
        "Request format changed",
        "Request format set back to the standard one",
        "Retry schedule changed from none to 1m, 1h",
        "Custom headers given new values",
    ]:
        assert sentence in text
