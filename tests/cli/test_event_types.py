"""Tests that brackets, `nullable` and long numbers in event types survive every interface."""

import json
import re

import jsonschema_rs
import pytest
from openapi_spec_validator import validate

from tests.support.pages import Pages

NAME = "[bold]order[items][0].set[/bold]"


@pytest.mark.sqlite
def test_brackets_from_the_outbox_to_the_terminal(cli, start, application, receiver):
    api = start(outbox_url=application.url, data_dir="second").api
    cli.variables["HOOKWELL_URL"] = api.url
    assert NAME in cli("event-types", "set", NAME, "--description", "Set").stdout
    assert api.get(f"/event-types/{NAME}")["name"] == NAME
    webhook = api.webhook(receiver.url(), events=["[bold]order[items]*"])
    for other in ("[bold]orderi", "b"):  # A glob or a regular expression would match this name.
        assert api.publish(other)["deliveries"] == 0
    application.insert({"event": NAME})
    request = receiver.wait_for()
    assert (request.json["event"], request.headers["x-hookwell-event"]) == (NAME, NAME)

    for command in [
        ["event-types", "list"],
        ["events", "list", "-a", "acme", "--event", NAME],
        ["deliveries", "list", webhook.id, "--event", NAME],
        ["tail", "-a", "acme", "--from-start", "--count", 1, "--event", NAME],
    ]:
        assert cli(*command).stdout.count(NAME) == 1
    assert "[bold]a b" in cli("tail", "-a", "acme", "--event", "[bold]a b", status=2).stderr
    assert NAME in Pages.portal(api).get("/portal/event-type", name=NAME)
    described = api.health("/openapi.json").json()["components"]["schemas"]["NewEvent"]
    assert jsonschema_rs.is_valid(described["properties"]["event"], NAME)
    cli("event-types", "delete", NAME)
    assert api.every("/event-types") == []


@pytest.mark.sqlite
def test_brackets_survive_csv(cli, api, start, receiver, tmp_path):
    lists = [["[a]"], ["[]"], ["[a].b", "c[d]"], ["[a].b", "c"], ["a[*"]]
    for events in lists:
        api.webhook(receiver.url(), events=events)
    empty = start(data_dir=tmp_path / "empty").api
    cli("webhooks", "import", "-", stdin=cli("webhooks", "export").stdout, HOOKWELL_URL=empty.url)
    assert [one["events"] for one in empty.every("/accounts/acme/webhooks")] == lists[::-1]


@pytest.mark.sqlite
def test_the_catalogue_gives_each_type_a_valid_name_of_its_own(cli, api):
    names = ["a[b]", "a]b[", "a/b:", "a-b-", "a-b-.1", "a-b-.1_"]
    for name in names:
        api.put(f"/event-types/{name}", schema={"const": name})
    document = json.loads(cli("event-types", "export").stdout)
    validate(document)
    for name in names:
        body = document["webhooks"][name]["post"]["requestBody"]["content"]["application/json"]
        key = body["schema"]["properties"]["data"]["$ref"].removeprefix("#/components/schemas/")
        assert re.fullmatch(r"[A-Za-z0-9._-]+", key)
        assert document["components"]["schemas"][key] == {"const": name}


@pytest.mark.sqlite
def test_the_catalogue_says_nullable_in_the_terms_of_openapi_3_1(cli, api):
    fields = {
        "note": {"type": "string", "nullable": True},
        "payer": {"allOf": [{"$ref": "#/$defs/party"}], "nullable": True},
        "payee": {"$ref": "#/properties/payer/allOf/0"},
    }
    schema = {"properties": fields, "$defs": {"party": {"type": "object"}}}
    assert api.put("/event-types/a", schema=schema)["schema"] == schema
    text = cli("event-types", "export").stdout
    assert "nullable" not in text
    validate(document := json.loads(text))
    exported = jsonschema_rs.validator_for(document | {"$ref": "#/components/schemas/a"})
    for name, fits in {"note": True, "payer": True, "payee": False}.items():
        status = api.status("POST", "/events", {"account": "a", "event": "a", "data": {name: None}})
        assert (status, exported.is_valid({name: None})) == (202 if fits else 422, fits)


@pytest.mark.sqlite
def test_numbers_keep_all_their_digits(cli, api, tmp_path):
    limit, example = "0.10000000000000000001", '{"total":19.90,"rate":0.100000000000000000005}'
    schema = f'{{"properties":{{"rate":{{"exclusiveMinimum":0.1,"maximum":{limit}}}}}}}'
    (tmp_path / "schema.json").write_text(schema)
    (tmp_path / "example.json").write_text(example)
    files = ["--schema", "schema.json", "--example", "example.json"]
    for command in (
        ["set", "a", "--description", "A", *files],
        ["show", "a"],
        ["list"],
        ["export"],
    ):
        compact = re.sub(r"\s", "", cli("event-types", *command, "--json").stdout)
        assert (schema in compact, example in compact) == (True, True)
    body = '{"account": "acme", "event": "a", "data": {"rate": %s}}'
    for rate, status in {limit: 202, f"{limit}1": 422, "0.1": 422}.items():
        assert api.http.post("/events", content=body % rate).status_code == status


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_large_schema_is_taken_however_it_is_indented(cli, api, tmp_path):
    fields = {f"field-{n}": {"type": "string", "nullable": True} for n in range(15_000)}
    (tmp_path / "schema.json").write_text(json.dumps({"properties": fields}, indent=4))
    cli("event-types", "set", "a", "--description", "A", "--schema", "schema.json", "--json")
    event = {"account": "acme", "event": "a", "data": {"field-1": None, "field-14999": 1}}
    assert api.refusal(422, "POST", "/events", event)["field"] == "data.field-14999"


def parts(api):
    return [api.get("/event-types/a.b")[name] for name in ("description", "schema", "example")]


@pytest.mark.sqlite
def test_set_changes_only_what_it_is_given(cli, api):
    body = b'{"description": "Old", "schema": {"required": ["n"]}, "example": {"n": 1.10}}'
    api.http.put("/event-types/a.b", content=body).raise_for_status()

    cli("event-types", "set", "a.b", "--description", "New")
    assert parts(api) == ["New", {"required": ["n"]}, {"n": 1.1}]
    assert '{"n":1.10}' in api.http.get("/event-types/a.b").text
    cli("event-types", "set", "a.b", "--example", "-", stdin='{"n": 2}')
    assert parts(api) == ["New", {"required": ["n"]}, {"n": 2}]
    cli("event-types", "set", "a.b", "--schema", "", "--description", "")
    assert parts(api) == [None, None, {"n": 2}]


@pytest.mark.sqlite
def test_import_keeps_what_the_file_does_not_give(cli, api):
    def load(media):
        post = {"requestBody": {"content": {"application/json": media}}}
        document = {"openapi": "3.1.0", "webhooks": {"a.b": {"post": post}}}
        return cli("event-types", "import", "-", stdin=json.dumps(document))

    api.put("/event-types/a.b", description="Kept", schema={"required": ["n"]}, example={"n": 1})
    load({"example": {"n": 2}})
    assert parts(api) == ["Kept", {"required": ["n"]}, {"n": 2}]
    load({"schema": {}})
    assert parts(api) == ["Kept", None, {"n": 2}]
    assert "example was not imported" in load({"schema": {"type": "array"}}).stderr
    assert parts(api) == ["Kept", {"type": "array"}, None]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ({"type": "Object"}, """schema.type: 'Object' is not a type. Did you mean "object"?"""),
        ({"items": {"type": ["int", "null"]}}, """'int' is not a type. Did you mean "integer"?"""),
        ({"type": ["string", None]}, 'Write "null" in quotation marks'),
        ({"type": "date"}, "'date' is not a type. Use one of object, array, string,"),
    ],
)
def test_a_wrong_type_in_a_schema_is_named(api, schema, cause):
    assert cause in api.refusal(422, "PUT", "/event-types/a.b", {"schema": schema})["message"]
