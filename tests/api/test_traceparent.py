"""An event's trace context is stored with it, and is hidden from the customer."""

from contextlib import closing

import pytest

from hookwell import Client, outbox
from tests.support.api import ADMIN_KEY
from tests.support.project import code_blocks

TRACE = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"
OTHER = TRACE.replace("4bf9", "aaaa")
EVENT = {"account": "acme", "event": "a", "data": 1}


def trace_of(api, event_id):
    return api.get(f"/accounts/acme/events/{event_id}")["traceparent"]


def test_an_events_own_trace_comes_before_the_requests(api):
    events = [EVENT | {"id": "own", "traceparent": TRACE}, EVENT | {"id": "plain"}]
    api.http.post("/events/batch", json={"events": events}, headers={"traceparent": OTHER})
    assert (trace_of(api, "own"), trace_of(api, "plain")) == (TRACE, OTHER)


@pytest.mark.sqlite
def test_a_malformed_trace_is_dropped_and_the_event_published(api):
    kept = {
        f" {TRACE}\n": TRACE,
        f"01{TRACE[2:]}-later": f"01{TRACE[2:]}",
        "": None,
        TRACE[:-1]: None,
        f"{TRACE}0": None,
        TRACE.upper(): None,
        f"ff{TRACE[2:]}": None,
        f"00-{'0' * 32}-{'0' * 16}-00": None,
    }
    with Client(api.url, ADMIN_KEY) as client:
        for given, expected in kept.items():
            receipt = client.publish("acme", "a", 1, traceparent=given)
            assert client.get_event("acme", receipt.id).traceparent == expected


def test_the_customer_never_gets_the_trace_and_an_erasure_removes_it(api, receiver):
    api.webhook(receiver.url())
    api.post("/events", **EVENT, id="one", traceparent=TRACE)
    token = api.post("/tokens", scope="account", account="acme")["token"]
    with Client(api.url, token) as customer:
        assert customer.get_event("acme", "one").traceparent is None
    request = receiver.wait_for()
    assert TRACE[3:35] not in f"{request.headers}{request.body}"

    api.post("/accounts/acme/erase", event_id="one")
    assert trace_of(api, "one") is None


def test_an_outbox_works_without_the_column_and_may_gain_it(start, application):
    def relayed(**options):
        with closing(application.connect()) as connection:
            event_id = outbox.add(connection, "acme", "a", 1, **options)
            connection.commit()
        application.wait_until_relayed()
        return trace_of(api, event_id)

    application.sql("ALTER TABLE hookwell_outbox DROP COLUMN traceparent")
    api = start(outbox_url=application.url).api
    assert [relayed() for _ in range(8)] == [None] * 8  # enough for statements to be prepared
    assert api.get("/status")["outbox"]["reachable"]

    application.sql(*code_blocks("docs/how-to/traces.md", "sql"))
    assert relayed(traceparent=TRACE) == TRACE


@pytest.mark.sqlite
def test_of_two_trace_headers_the_first_counts(api):
    headers = [("traceparent", TRACE), ("traceparent", OTHER)]
    api.http.post("/events", json=EVENT | {"id": "one"}, headers=headers)
    assert trace_of(api, "one") == TRACE
