"""The outbox. Unless a test says otherwise, both databases are of the same kind."""

import json
from contextlib import closing

import pytest

from hookwell.domain.errors import Unavailable
from hookwell.outbox_store import queries
from tests.support.application import Application
from tests.support.pages import Pages
from tests.support.waiting import eventually


@pytest.fixture
def server(start, application):
    return start(outbox_url=application.url)


def published(api):
    return api.every("/accounts/acme/events")[::-1]


def test_a_commit_is_published_once_and_a_rollback_never(api, application, receiver):
    api.webhook(receiver.url())
    with closing(application.connect()) as connection:
        application.add(connection, data='"undone"')
        connection.rollback()
    application.insert({"data": '{\r\n "z": 9007199254740993, "a": 1.10, "n": "Жук 🐞\\u0000"}'})
    assert (
        receiver.wait_for()
        .body.decode()
        .endswith('"data":{"z":9007199254740993,"a":1.10,"n":"Жук 🐞\\u0000"}}')
    )
    eventually(lambda: application.dump() == "[]")
    assert len(published(api)) == 1


def test_every_field_of_a_publish(api, application):
    time = "2026-10-12T09:00:00.250+02:00"
    application.insert(
        {"id": "e1", "occurred_at": time, "ordering_key": "k", "tags": '["b", "a"]'},
        {"account": 42, "ordering_key": "", "tags": ""},
    )
    application.wait_until_relayed()
    (event,) = published(api)
    assert (event["id"], event["ordering_key"], event["tags"]) == ("e1", "k", ["a", "b"])
    assert event["occurred_at"] == "2026-10-12T07:00:00.250Z"
    assert len(api.get("/accounts/42/events")) == 1


@pytest.mark.postgresql
def test_a_row_that_commits_after_later_ones_is_not_missed(api, application):
    with closing(application.connect()) as slow:
        application.add(slow, id="first")
        application.insert({"id": "second"})
        eventually(lambda: published(api))
        slow.commit()
    application.wait_until_relayed()
    assert [event["id"] for event in published(api)] == ["second", "first"]


def test_bad_rows_are_set_aside_with_their_reasons_and_block_no_others(api, application):
    api.put("/event-types/typed", schema={"required": ["total"]})
    api.publish(id="taken", data="other")
    odd = {"occurred_at": "infinity"} if application.name else {"data": b'"\xff"'}
    bad = {
        "not JSON": {"data": "{oops"},
        "truncated": {"data": ""},
        "NaN": {"data": "[NaN]"},
        "128 levels": {"data": "[" * 100_000 + "]" * 100_000},
        "1 MiB": {"data": json.dumps("x" * 5_000_000)},
        "not an id": {"account": "a b"},
        "reserved": {"account": "_system"},
        "not an event type": {"event": "x" * 100_000},
        "JSON array": {"tags": "user:42"},
        '"total" is a required': {"event": "typed"},
        "other data": {"id": "taken"},
        "ISO 8601" if application.name else "UTF-8": odd,
    }
    application.insert(*(row for n, one in enumerate(bad.values()) for row in (one, {"id": n})))
    application.wait_until_relayed()

    assert [event["id"] for event in published(api)] == ["taken", *map(str, range(len(bad)))]
    rejected = api.every("/outbox/rejected", limit=5)[::-1]
    for cause, row in zip(bad, rejected, strict=True):
        assert cause in row["reason"]
        assert row["rejected_at"] > "2020"
    state = api.get("/status")["outbox"]
    counts = {"waiting": 0, "oldest_ms": 0, "rejected": len(bad)}
    assert state == {"reachable": True, "fault": None, **counts}


def test_a_row_that_was_set_aside_can_be_fixed_or_discarded(api, application):
    application.insert(*({"data": "{", "id": f"<b>{n}"} for n in range(4)))
    application.wait_until_relayed()
    application.sql("UPDATE hookwell_outbox SET data = '1'")
    pages = Pages.console(api)
    assert "4 outbox rows could not be published" in pages.get("/console")
    assert "is not JSON" in pages.get("/console/outbox")
    assert "<b>" not in pages.source

    api.post("/outbox/rejected/1/retry")
    api.delete("/outbox/rejected/2")
    pages.post("/console/outbox/3/retry")
    assert "Row 4 was discarded" in pages.post("/console/outbox/4/discard")
    eventually(lambda: application.dump() == "[]")
    assert [event["id"] for event in published(api)] == ["<b>0", "<b>2"]
    for seq in ("2", "x", "9" * 30):
        api.refusal(404, "DELETE", f"/outbox/rejected/{seq}")


def test_rows_that_were_published_and_not_removed_are_not_published_again(
    start, application, receiver, monkeypatch
):
    def lose_the_connection(*_):
        raise Unavailable("cut")

    with monkeypatch.context() as patch:
        patch.setattr(queries, "remove", lose_the_connection)
        server = start(outbox_url=application.url)
        webhook = server.api.webhook(receiver.url())
        application.insert({}, {}, {})
        receiver.wait_for(3)
        server.stop()
    assert application.waiting() == 3
    webhook.api = start(outbox_url=application.url).api
    application.wait_until_relayed()
    assert len(published(webhook.api)) == len(webhook.deliveries()) == len(receiver.requests) == 3


def test_an_outbox_that_is_down_is_reported_and_takes_no_node_out_of_service(server, application):
    application.sql("DROP TABLE hookwell_outbox")
    server.run_loop("outbox")
    api = server.api
    assert (api.health().status_code, api.get("/status")["outbox"]["reachable"]) == (200, False)
    assert "\nhookwell_outbox_up 0.0" in api.health("/metrics").text
    assert "outbox is unavailable" in api.refusal(503, "GET", "/outbox/rejected")["message"]
    api.refusal(503, "POST", "/accounts/acme/erase", {"tag": "user:1"})
    application.create_table()
    application.insert({})
    eventually(lambda: published(api))


@pytest.mark.postgresql
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_several_nodes_keep_the_order_and_take_over(start, postgres, tmp_path, kind):
    application = Application(tmp_path, postgres if kind == "postgresql" else None)
    application.insert(*({"data": str(n), "ordering_key": "k"} for n in range(1000)))
    watcher = start(role="api", outbox_url=application.url).api
    assert (
        eventually(lambda: (state := watcher.get("/status")["outbox"])["oldest_ms"] and state)[
            "waiting"
        ]
        == 1000
    )
    nodes = [start(outbox_url=application.url) for _ in range(3)]
    for turn, node in enumerate(nodes):
        application.insert(*({"data": str(1000 + 300 * turn + n)} for n in range(300)))
        application.wait_until_relayed()
        node.stop()
    assert [event["data"] for event in published(watcher)] == list(range(1900))


@pytest.mark.sqlite
def test_without_an_outbox_its_routes_say_so(start):
    api = start().api
    assert "HOOKWELL_OUTBOX_URL" in api.refusal(409, "GET", "/outbox/rejected")["message"]
    assert api.get("/status")["outbox"] is None


@pytest.mark.sqlite
def test_bytes_that_are_no_text_block_nothing_in_a_database_without_an_encoding(
    start, postgres, tmp_path
):
    application = Application(
        tmp_path, postgres, "TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'"
    )
    application.sql(
        "INSERT INTO hookwell_outbox (account, event, data)"
        r""" VALUES ('acme', 'a', E'"\351"'), ('acme', 'a', E'"\303\251"')"""
    )
    api = start(outbox_url=application.url).api
    application.wait_until_relayed()
    assert [event["data"] for event in published(api)] == ["é"]
    assert "not UTF-8" in api.get("/outbox/rejected")[0]["reason"]
