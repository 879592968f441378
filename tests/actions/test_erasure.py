"""Tags, and erasing events."""

import asyncio
import threading

import pytest

from hookwell.domain.times import DAY
from hookwell.outbox_store import queries
from tests.support.pages import Pages
from tests.support.receivers import response
from tests.support.waiting import eventually

ERASE = "/accounts/acme/erase"
MARKER = "personal-marker"
PERSONAL = {"data": {"name": MARKER}, "tags": [f"user:{MARKER}"], "ordering_key": MARKER}


def ids(events):
    return [event["id"] for event in events]


def erase(api):
    return api.post(ERASE, tag=f"user:{MARKER}")["erased"]


def test_events_are_found_by_tag_and_tags_are_not_sent(server, api, receiver):
    api.webhook(receiver.url())
    api.publish(id="a", tags=["invoice:1007", " Жук ", 7, "invoice:1007"])
    assert "invoice:1007" not in repr(receiver.wait_for())
    server.advance(1)
    event = {"event": "other", "data": 1, "tags": ["invoice:1007"]}
    api.post(
        "/events/batch",
        events=[event | {"account": "acme", "id": "b"}, event | {"account": "else", "id": "c"}],
    )
    api.publish(id="d", tags=["invoice:10070"])

    assert api.get("/accounts/acme/events/a")["tags"] == ["7", "invoice:1007", "Жук"]
    assert ids(api.every("/accounts/acme/events", tag="invoice:1007", limit=1)) == ["b", "a"]
    assert ids(api.every("/accounts/acme/events", tag="invoice:1007", event="other")) == ["b"]
    assert ids(api.every("/events", tag="invoice:1007", limit=2)) == ["c", "b", "a"]
    found = Pages.portal(api).get("/portal/event", id="invoice:1007")
    assert (found.count("other"), found.count("invoice.paid")) == (1, 1)
    console = Pages.console(api)
    assert "else" in console.get("/console/events", q="invoice:1007")
    assert "Webhook Result" in console.post("/console/open", account="acme", event="a")

    api.delete("/accounts/else")
    assert ids(api.every("/events", tag="invoice:1007")) == ["b", "a"]


@pytest.mark.sqlite
@pytest.mark.parametrize("tags", [list("abcdefghijk"), [""], ["a\0"], ["x" * 256], [None], "a"])
def test_bad_tags_are_refused(api, tags):
    body = {"account": "acme", "event": "a", "data": 1, "tags": tags}
    assert api.refusal(422, "POST", "/events", body)["field"] == "tags"


def test_tags_are_removed_with_their_event(server, api, database):
    api.publish(tags=["a"])
    server.advance(31 * DAY)
    assert database.count("tags") == 0


def test_after_an_erasure_the_data_is_nowhere(start, application, database, new_receiver):
    server = start(outbox_url=application.url)
    api, release = server.api, threading.Event()

    async def quote(request, writer):
        return response(500, request.body)

    async def quote_later(request, writer):
        await asyncio.to_thread(release.wait, 60)
        return await quote(request, writer)

    slow = new_receiver(quote_later)
    quoting, in_flight = api.webhook(new_receiver(quote).url()), api.webhook(slow.url())
    ordered = api.webhook(new_receiver(500).url(), ordered=True)
    api.webhook(slow.url(), status="paused")
    api.publish(id="e1", **PERSONAL)
    api.publish(id="e2", **PERSONAL)
    application.insert(
        {"data": f"{{{MARKER}", "tags": f'["user:{MARKER}"]'}, {"tags": f"user:{MARKER}"}
    )
    application.insert({"data": "{", "tags": '["user:else"]'})
    application.wait_until_relayed()
    slow.wait_for(2)
    failed = [api.wait_for(one["id"], logged=1) for one in quoting.deliveries()]
    assert MARKER in failed[0]["attempt_log"][0]["response"]
    assert (MARKER in database.dump(), MARKER in application.dump()) == (True, True)

    assert erase(api) == 4
    release.set()
    for delivery in in_flight.deliveries():
        api.wait_for(delivery["id"], logged=1)

    assert MARKER not in database.dump() + application.dump()
    if hasattr(database, "file"):
        assert not any(
            MARKER.encode() in one.read_bytes() for one in database.file.parent.iterdir()
        )
    assert "user:else" in application.dump()
    pages = Pages.portal(api)
    for delivery in quoting.deliveries() + in_flight.deliveries() + ordered.deliveries():
        assert (delivery["status"], delivery["last_error"]) == ("failed", "The event was erased.")
        assert api.delivery(delivery["id"])["payload"] is None
        assert "were erased" in pages.get(f"/portal/deliveries/{delivery['id']}")
        for action in ("resend", "replay"):
            api.refusal(409, "POST", f"/webhook-deliveries/{delivery['id']}/{action}")
    for path in ("feed", "events"):
        shown = api.get(f"/accounts/acme/{path}")
        assert [(one["data"], one["tags"], one["erased"]) for one in shown] == [
            (None, [], True)
        ] * 2
    assert in_flight.read()["consecutive_failures"] == 0
    again = {"account": "acme", "event": "invoice.paid", "id": "e1", **PERSONAL}
    assert "erased" in api.refusal(409, "POST", "/events", again)["message"]
    assert erase(api) == 0


def test_a_claimed_delivery_is_not_sent_after_its_erasure_but_others_are(api, receiver):
    webhook = api.webhook(receiver.url(), max_in_flight=1)
    api.publish_many(20)
    webhook.wait_until_idle()
    gate, event = receiver.gate(), {"account": "acme", "event": "a", **PERSONAL}
    api.post("/events/batch", events=[event] * 1000)
    api.post("/events/batch", events=[event] * 200)
    kept = webhook.publish(data="kept")
    flying = receiver.wait_for(21)
    assert erase(api) == 1200
    gate.open()
    api.wait_for(kept, status="delivered")
    assert api.wait_for(flying.id, logged=1)["status"] == "delivered"
    assert [request.json["data"] for request in receiver.requests[21:]] == ["kept"]


def test_erasing_the_first_event_of_an_ordering_key_unblocks_the_next(api, receiver):
    receiver.answer = 500
    webhook = api.webhook(receiver.url(), ordered=True)
    api.wait_for(webhook.publish(id="head"), logged=1)
    receiver.answer, behind = 200, webhook.publish()
    assert api.post(ERASE, event_id="head") == {"erased": 1}
    api.wait_for(behind, status="delivered")


def test_a_recovery_leaves_erased_events_out(api, receiver):
    receiver.answer = 410
    webhook = api.webhook(receiver.url())
    api.publish(**PERSONAL)
    webhook.wait_until(status="paused")
    api.publish(**PERSONAL)
    kept = webhook.publish(data="kept")
    assert erase(api) == 2
    receiver.answer = 200
    assert webhook.do("recover", missed=True, resume=True)["total"] == 1
    eventually(lambda: len(webhook.deliveries(status="delivered")) == 1)
    assert [request.id for request in receiver.requests[1:]] == [kept]


@pytest.mark.parametrize("whole_account", [False, True])
def test_an_outbox_row_that_the_relay_has_read_is_not_published_after_its_erasure(
    start, application, database, monkeypatch, whole_account
):
    oldest, read, erased = queries.oldest, [], threading.Event()

    def linger(conn):
        rows = oldest(conn)
        if rows:
            conn.commit()
            read.append(rows)
            erased.wait(10)
        return rows

    monkeypatch.setattr(queries, "oldest", linger)
    application.insert(
        {"data": f'"{MARKER}"', "tags": f'["user:{MARKER}"]'}, {"id": "kept", "account": "else"}
    )
    server = start(outbox_url=application.url)
    eventually(lambda: read)
    if whole_account:
        server.api.delete("/accounts/acme")
    else:
        assert erase(server.api) == 1
    erased.set()
    application.wait_until_relayed()
    assert MARKER not in database.dump() + application.dump()
    assert ids(server.api.get("/accounts/else/events")) == ["kept"]


def test_rows_with_malformed_tags_are_matched_by_whole_tags(start, application):
    theirs = ["user:jö", '["user:j\\u00f6", null]', "{a,user:jö}", "['user:jö']"]
    others = ["user:jörg", '["user:jörg", null]', "{x-user:jö}"]
    application.insert(*({"tags": tags} for tags in theirs + others))
    application.insert({"account": "acme \n", "tags": '["user:jö"]', "id": "e1"})
    api = start(outbox_url=application.url).api
    application.wait_until_relayed()
    assert api.post(ERASE, tag="user:jö") == {"erased": 5}
    assert [
        tags for (tags,) in application.sql("SELECT tags FROM hookwell_outbox ORDER BY seq")
    ] == others
    api.refusal(409, "POST", "/events", {"account": "acme", "event": "a", "data": 1, "id": "e1"})


def test_erasing_an_account_also_erases_its_outbox_rows_and_system_events(
    start, application, database, new_receiver
):
    server, operator = start(outbox_url=application.url), new_receiver()
    api = server.api
    api.webhook(operator.url(), account="_system")
    api.webhook(new_receiver(410).url(), account=MARKER).publish()
    application.insert({"account": MARKER, "data": "{"})
    application.wait_until_relayed()
    assert operator.wait_for(2).json["data"]["account"] == MARKER
    api.delete(f"/accounts/{MARKER}")
    eventually(lambda: MARKER not in database.dump(but="audit") + application.dump())


@pytest.mark.sqlite
@pytest.mark.parametrize("body", [{}, {"tag": "a", "event_id": "b"}, {"tag": ""}])
def test_an_erasure_needs_either_a_tag_or_an_event_id(api, body):
    api.refusal(422, "POST", ERASE, body)


def test_an_erasure_affects_only_its_account(api):
    api.publish(account="else", id="e1", **PERSONAL)
    api.publish()
    assert (erase(api), api.post(ERASE, event_id="e1")["erased"]) == (0, 0)
    assert api.get("/accounts/else/events/e1")["data"] == PERSONAL["data"]
