"""The webhook list, chart, delivery page and history, without JavaScript."""

import html
import re
import ssl
from datetime import UTC, datetime, timedelta

import pytest
import trustme

from hookwell.domain.times import DAY
from hookwell.portal.rendering.branding import contrast, theme_css
from tests.support.network import tls_context
from tests.support.pages import Pages
from tests.support.project import program, run
from tests.support.receivers import hang, hang_up, response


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
    assert "Paused because the endpoint answered 410 Gone 1 undelivered 0% of 1 attempt" in text
    assert "Active No attempts None yet" in text
    assert "an email goes to ops@example.com" in text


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
        "Retry now",
        '"n": 1.10',
        receiver.requests[0].body.decode(),
    ):
        assert part in text
    webhook.do("pause")
    text = pages.post(f"{path}/resend")
    assert "The webhook is paused" in text
    assert "It was still waiting when the webhook was paused manually" in text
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
    assert "Formatted" not in pages.get(f"/portal/deliveries/{webhook.publish(data=data)}")
    assert len(pages.source) < 1_000_000


def self_signed(folder):
    files = ("-keyout", folder / "key.pem", "-out", folder / "certificate.pem")
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")
    run(program("openssl"), "req", "-x509", *key, "-subj", "/CN=127.0.0.1", *files)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(files[3], files[1])
    return context


@pytest.mark.slow
@pytest.mark.sqlite
def test_real_failures_come_with_advice(start, new_receiver, names, tmp_path):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    api = start(timeout="500ms").api
    pages, stopped = Pages.portal(api), new_receiver()
    stopped.stop()
    names.records["a.test"] = names.records["vanishes.test"] = names.records["moves.test"] = [
        "127.0.0.1"
    ]
    cases = {
        new_receiver(302).url(): "redirects to",
        new_receiver(503).url(): "Check its logs",
        new_receiver(hang).url(): "do slow work afterwards",
        new_receiver(hang_up).url(): "closed the connection without",
        new_receiver(b"nonsense\r\n").url(): "is not a web server",
        new_receiver(
            tls=tls_context("127.0.0.1", not_after=datetime(2020, 1, 1, tzinfo=UTC))
        ).url(): "Renew it",
        new_receiver().url(host="a.test"): "does not cover this host name",
        new_receiver(
            tls=tls_context("127.0.0.1", not_before=tomorrow)
        ).url(): "is not valid yet. Check its dates",
        new_receiver(tls=tls_context("127.0.0.1", ca=trustme.CA())).url(): "full certificate",
        new_receiver(tls=self_signed(tmp_path)).url(): "Self-signed certificates are not trusted",
        f"https://127.0.0.1:{api.url.rpartition(':')[2]}": "this port serves HTTPS",
        stopped.url(): "listens on this port",
        stopped.url(host="vanishes.test"): "DNS records",
        stopped.url(host="moves.test"): "public IP address",
    }
    webhooks = {advice: api.webhook(url) for url, advice in cases.items()}
    names.records |= {"vanishes.test": None, "moves.test": ["127.0.0.2"]}
    for advice, webhook in webhooks.items():
        assert advice in pages.post(f"/portal{webhook.path}/test").partition("What to do:")[2]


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


@pytest.mark.sqlite
def test_the_history_describes_each_kind_of_option(api, pages, receiver):
    webhook = api.webhook(receiver.url(), headers={"X-A": "a"})
    webhook.edit(wire={"body": "data"}, retry_schedule=["60s", "1d"], headers={"X-A": "b"})
    webhook.edit(wire=None, rate_limit=1e6, events=["a.*"])
    text = pages.get(f"/portal{webhook.path}/history")
    for sentence in [
        "Request format changed",
        "Request format reset to the default",
        "Retry schedule changed from the default to 1 minute, 24 hours",
        "Requests per second changed from no limit to 1,000,000",
        "Event types changed from all events to a.*",
        "Custom headers: X-A given a new value",
    ]:
        assert sentence in text
