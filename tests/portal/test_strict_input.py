"""The pages reject input that is malformed or ambiguous."""

import pytest

from tests.support.pages import Pages, text_of

pytestmark = pytest.mark.sqlite

URLENCODED = "application/x-www-form-urlencoded"


def test_a_number_is_written_in_plain_digits(api, receiver):
    pages, form = Pages.portal(api), {"url": receiver.url()}
    for text in ("1_0", "nan", "inf", "1e1", "+5", "1,5", "\u0661\u0662", "\uff15", "9" * 5000):
        for name in ("max_in_flight", "rate_limit"):
            shown = pages.post("/portal/webhooks/new", 422, **form, **{name: text})
            assert "number such as" in shown

    pages.post("/portal/webhooks/new", **form, max_in_flight=" 08 ", rate_limit="2.5")
    [made] = api.get("/accounts/acme/webhooks")
    assert (made["max_in_flight"], made["rate_limit"]) == (8, 2.5)


def test_a_time_keeps_its_offset_and_has_one_form(start, receiver, clock):
    clock.now = 1791788400000  # 07:00 UTC
    api = start().api
    webhook, pages = api.webhook(receiver.url()), Pages.portal(api)
    webhook.attempt_once()

    def log(since, zone="Asia/Tokyo"):
        return pages.get(f"/portal{webhook.path}", since=since, zone=zone)

    spans = [("15:59", "16:01"), ("06:59Z", "07:01Z"), ("08:59+02:00", "09:01+02:00")]
    for before, after in [*spans, ("06:59:00+0000", "09:01+02")]:
        assert "Nothing matches" not in log(f"2026-10-12T{before}")
        assert "Nothing matches" in log(f"2026-10-12T{after}")
    for text in ("20261012", "2026-W42-1", "2026-10-12x09:30", "2026-10-12T09", "2026-02-30T09:30"):
        assert "Enter a time such as" in log(text)
    assert "'Mars/Olympus' is not known" in log("2026-10-12T09:30", "Mars/Olympus")


def test_a_form_is_urlencoded_utf_8(api, receiver):
    pages = Pages.portal(api)

    def send(description, content_type):
        body = f"csrf={pages.csrf}&url={receiver.url()}&description=".encode() + description
        headers = {"Content-Type": content_type}
        return pages.http.post(pages.address("/portal/webhooks/new"), content=body, headers=headers)

    for description, content_type, cause in [
        (b"caf%E9", URLENCODED, "not UTF-8"),
        (b"caf\xe9", URLENCODED, "not UTF-8"),
        (b"a+b", "text/plain", URLENCODED),
        (b"", "multipart/form-data; boundary=x", URLENCODED),
    ]:
        reply = send(description, content_type)
        assert (reply.status_code, cause in text_of(reply.text)) == (400, True)
    assert "not UTF-8" in pages.get("/portal/event?id=caf%E9", 400)

    send(b"caf%C3%A9", f"{URLENCODED}; charset=UTF-8")
    assert [one["description"] for one in api.get("/accounts/acme/webhooks")] == ["café"]
