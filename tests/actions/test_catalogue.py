"""The catalogue of event types, and checking events against their schemas."""

import re

import jsonschema_rs
import pytest
from openapi_spec_validator import validate

from tests.support.pages import Pages
from tests.support.waiting import eventually

SCHEMA = {
    "type": "object",
    "required": ["lines"],
    "properties": {
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}},
        "default": {"$ref": "#/$defs/line"},
    },
    "$defs": {"line": {"properties": {"price": {"type": "number", "multipleOf": 0.01}}}},
}
EXAMPLE = {"lines": [{"price": 19.99}]}
PATH = "/event-types/invoice.paid"


def event(data):
    return {"account": "acme", "event": "invoice.paid", "data": data}


def test_registering_replacing_and_removing(api):
    saved = api.put(PATH, description="Paid", schema=SCHEMA, example=EXAMPLE)
    assert (saved["name"], saved["schema"], saved["example"]) == ("invoice.paid", SCHEMA, EXAMPLE)
    api.put("/event-types/orders/create:v2")
    assert api.using("account", "acme").get(PATH) == saved
    assert [one["name"] for one in api.every("/event-types", limit=1)] == [
        "orders/create:v2",
        "invoice.paid",
    ]
    api.refusal(422, "POST", "/events", event(1))
    assert api.put(PATH, description="Anything")["schema"] is None
    api.publish(data=1)
    api.put(PATH, schema=False)
    api.refusal(422, "POST", "/events", event(1))
    api.delete(PATH)
    api.publish(data=1)
    api.refusal(404, "GET", PATH)


def test_data_that_breaks_the_schema_is_refused_with_its_path(api, database):
    api.put(PATH, schema=SCHEMA)
    bad = {"lines": [{"price": 1.1}, {"price": "private-marker"}]}
    error = api.refusal(422, "POST", "/events", event(bad))
    assert error["field"] == "data.lines[1].price"
    assert ("data.lines[1].price" in error["message"], "marker" in error["message"]) == (
        True,
        False,
    )
    large = event(EXAMPLE | {"padding": "x" * 100_000})
    error = api.refusal(422, "POST", "/events/batch", {"events": [large, event(bad)]})
    assert (error["field"], database.count("events")) == ("events[1].data.lines[1].price", 0)
    body = b'{"account":"a","event":"invoice.paid","data":{"lines":[{"price":%b}]}}'
    for number, status in {b"1.10": 202, b"1e400": 202, b"1.001": 422, b"9" * 5000: 422}.items():
        assert api.http.post("/events", content=body % number).status_code == status


@pytest.mark.sqlite
def test_a_schema_fetches_nothing_and_is_checked_when_saved(api, new_receiver, tmp_path):
    site, file = new_receiver(tls=False), tmp_path / "schema.json"
    file.write_text("{}")
    for schema in [
        {"$ref": site.url()},
        {"$schema": site.url()},
        {"$id": site.url("/a"), "items": {"$ref": "b"}},
        {"$ref": file.as_uri()},
        {"$ref": "#/nothing"},
        {"type": "nonsense"},
        {"pattern": "("},
        "{}",
    ]:
        assert api.refusal(422, "PUT", PATH, {"schema": schema})["field"] == "schema"
    assert site.connections == 0
    assert api.refusal(422, "PUT", PATH, {"schema": SCHEMA, "example": {}})["field"] == "example"
    assert api.refusal(422, "PUT", "/event-types/a b")["field"] == "name"


@pytest.mark.postgresql
def test_other_nodes_learn_of_a_schema(start):
    one, other = start().api, start().api
    other.publish(data=1)
    one.put(PATH, schema=SCHEMA)
    eventually(lambda: other.status("POST", "/events", event(1)) == 422, timeout=3)


@pytest.mark.sqlite
def test_the_openapi_document_describes_what_is_really_sent(api, receiver):
    api.put(PATH, description="Paid", schema=SCHEMA, example=EXAMPLE)
    for name in ("a/b", "a:b", "a-b"):
        api.put(f"/event-types/{name}", schema={"const": name})
    document = api.http.get("/catalogue").json()
    validate(document)
    assert len(document["components"]["schemas"]) == len(document["webhooks"]) == 4
    assert Pages.portal(api).http.get("/portal/event-types.json").json() == document

    content = document["webhooks"]["invoice.paid"]["post"]["requestBody"]["content"]
    described = content["application/json"]
    body = jsonschema_rs.validator_for(
        described["schema"] | {"components": document["components"]}, offline=True
    )
    api.webhook(receiver.url()).publish(data=EXAMPLE)
    sent = receiver.wait_for()
    assert body.is_valid(sent.json)
    assert body.is_valid(described["example"])
    assert not body.is_valid(sent.json | {"data": {"lines": [], "default": {"price": "x"}}})
    assert {name.lower() for name in document["components"]["parameters"]} <= sent.headers.keys()


@pytest.mark.sqlite
def test_the_portal_shows_the_types_and_offers_them(api, receiver):
    api.put(PATH, description="<script>Paid", schema=SCHEMA, example=EXAMPLE)
    api.put("/event-types/user.created")
    pages = Pages.portal(api)
    assert "Event types" in pages.get("/portal")
    assert "invoice.paid <script>Paid user.created" in pages.get("/portal/event-types")
    shown = pages.get("/portal/event-type", name="invoice.paid")
    assert ("19.99" in shown, "multipleOf" in shown, "<script>P" in pages.source) == (
        True,
        True,
        False,
    )

    pages.post("/portal/webhooks/new", url=receiver.url(), event_type="user.created", events="a.*")
    (webhook,) = api.get("/accounts/acme/webhooks")
    assert webhook["events"] == ["user.created", "a.*"]
    pages.get(f"/portal/webhooks/{webhook['id']}/settings")
    assert re.findall(r'name="event_type" value="([^"]+)" checked', pages.source) == [
        "user.created"
    ]
    assert ">a.*</textarea>" in pages.source


@pytest.mark.sqlite
def test_a_deep_tree_that_fits_no_alternative_is_refused_at_once(api):
    branches = [
        {"properties": {"op": {"const": op}, "args": {"items": {"$ref": "#/$defs/node"}}}}
        for op in "+-*/"
    ]
    api.put(
        PATH, schema={"items": {"$ref": "#/$defs/node"}, "$defs": {"node": {"oneOf": branches}}}
    )
    tree = {"op": "?"}
    for _ in range(7):
        tree = {"op": "+", "args": [tree]}
    reply = api.http.post("/events", json=event([{"op": "+"}, tree]))
    field = "data[1]" + ".args[0]" * 7 + ".op"
    assert (reply.json()["error"]["field"], "alternatives" in reply.text) == (field, True)
    assert reply.elapsed.total_seconds() < 0.7


def test_a_duplicate_is_recognised_after_the_schema_became_stricter(api):
    api.publish(id="e1", data=1)
    api.put(PATH, schema=SCHEMA)
    assert api.publish(id="e1", data=1)["duplicate"]
    api.refusal(422, "POST", "/events", event(1) | {"id": "e2"})


def test_republishing_an_erased_event_reports_the_erasure_and_not_the_schema(api):
    event = {"account": "acme", "event": "invoice.paid", "id": "e1", "data": {"name": "Ada"}}
    api.post("/events", **event)
    api.post("/accounts/acme/erase", event_id="e1")
    api.put("/event-types/invoice.paid", schema={"required": ["total"]})
    assert "erased" in api.refusal(409, "POST", "/events", event)["message"]
