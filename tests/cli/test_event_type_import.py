"""Tests `hookwell event-types import` against a server. `test_event_type_files` tests parsing."""

import json

import pytest

pytestmark = pytest.mark.sqlite

DOCUMENT = """
openapi: 3.0.3
x-webhooks:
  light.set:
    post:
      summary: A light was set
      requestBody:
        content:
          application/json; charset=utf-8:
            schema: {$ref: "#/components/schemas/Light"}
            examples:
              first: {$ref: "#/components/examples/light"}
  tree.grown:
    $ref: parts/tree.yaml
  remote:
    post: {requestBody: {content: {application/json: {schema: {$ref: "REMOTE"}}}}}
  form:
    post: {requestBody: {content: {application/x-www-form-urlencoded: {}}}}
  broken:
    post: {requestBody: {content: {application/json: {schema: {type: text}}}}}
  bad name:
    post: {}
  bad.example:
    post: {requestBody: {content: {application/json: {schema: {type: object}, example: 1}}}}
components:
  examples:
    light:
      value: {on: no, since: 2026-10-12, level: 0.10}
  schemas:
    Light:
      required: [on]
      properties:
        on: {type: string, enum: [yes, no], nullable: true}
        since: {type: string}
        level: {type: number, minimum: 0, exclusiveMinimum: true}
"""
TREE = """
post:
  requestBody:
    content:
      application/json:
        schema: {$ref: ../node.json}
"""
NODE = {"type": "object", "properties": {"children": {"items": {"$ref": "node.json"}}}}


def names(report):
    return {state: [one["name"] for one in found] for state, found in report.items() if found}


def accepts(api, event, data):
    return api.status("POST", "/events", {"account": "acme", "event": event, "data": data}) < 300


def test_valid_types_are_imported_and_invalid_ones_are_reported(cli, api, receiver, tmp_path):
    file = tmp_path / "openapi.yaml"
    file.write_text(DOCUMENT.replace("REMOTE", receiver.url("/schema.json")))
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/tree.yaml").write_text(TREE)
    (tmp_path / "node.json").write_text(json.dumps(NODE))

    dry = cli.json("event-types", "import", file, "--dry-run", status=1)
    assert api.every("/event-types") == api.every("/audit") == []
    assert accepts(api, "light.set", {})
    assert cli.json("event-types", "import", file, status=1) == dry
    assert names(dry)["created"] == ["light.set", "tree.grown", "bad.example"]
    assert names(dry)["without_example"] == ["bad.example"]
    said = cli("event-types", "import", file, status=1)
    assert "Created 0 event types; 3 already existed; 4 rejected." in said.stdout
    for reason in (
        "does not download files",
        "form: The request body is",
        "broken: The schema is not",
    ):
        assert reason in said.stderr
    assert receiver.connections == 0

    light = api.http.get("/event-types/light.set")
    assert light.json()["data"]["description"] == "A light was set"
    assert '"example":{"on":"no","since":"2026-10-12","level":0.10}' in light.text
    assert "$ref" not in light.text
    for data, fits in [({"on": None}, True), ({"on": False}, False), ({"level": 1}, False)]:
        assert accepts(api, "light.set", data) == fits
    assert not accepts(api, "light.set", {"on": "yes", "level": 0})
    assert accepts(api, "tree.grown", {"children": [{"children": [{}]}]})
    assert not accepts(api, "tree.grown", {"children": [{"children": [1]}]})

    (tmp_path / "node.json").write_text('{"type": "array"}')
    assert names(cli.json("event-types", "import", file, status=1))["replaced"] == ["tree.grown"]
    assert accepts(api, "tree.grown", [])


def test_schemas_by_their_files(cli, api, tmp_path):
    texts = {"paid.schema.json": "{}", "a.json": '{"$id": "paid", "type": "object"}'}
    texts |= {"paid.yaml": "type: array", "b.json": "{"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    assert names(cli.json("event-types", "import", *texts, status=1)) == {
        "created": ["paid"],
        "refused": ["paid.schema.json", "b.json", "paid"],
    }
    assert (
        "Give it one with --name"
        in cli("event-types", "import", "-", stdin="type: array", status=1).stderr
    )
    cli("event-types", "import", "-", "--name", "listed", stdin="type: array")
    assert api.get("/event-types/listed")["schema"] == {"type": "array"}
    cli("event-types", "import", *texts, "--name", "one", status=2)
    cli(
        "event-types",
        "import",
        "a.json",
        "--name",
        "new",
        status=4,
        HOOKWELL_API_KEY=api.token("support"),
    )


def test_it_names_what_it_changes(cli, api):
    api.put("/event-types/same")
    api.put("/event-types/held", schema={"type": "object"})
    webhooks = {name: {"post": {}} for name in ("same", "held", "invoice_paid")}
    webhooks["held"]["post"]["description"] = "New"
    document = json.dumps({"openapi": "3.1.0", "webhooks": webhooks})
    for flags, lines in [
        (["--dry-run"], ["Would create invoice_paid", "Would replace held"]),
        ([], ["Created invoice_paid", "Replaced held"]),
        ([], []),
    ]:
        said = cli("event-types", "import", "-", *flags, stdin=document)
        assert said.stdout.splitlines()[:-1] == lines


def test_its_own_catalogue_comes_back_without_the_envelope(cli, api):
    api.put("/event-types/a[b]", description="One", schema={"required": ["a"]}, example={"a": 1})
    api.put("/event-types/bare")
    exported = cli("event-types", "export").stdout
    assert names(cli.json("event-types", "import", "-", stdin=exported)) == {
        "existing": ["a[b]", "bare"]
    }


def test_the_file_extension_is_removed_from_the_name_in_any_case(cli, tmp_path):
    (tmp_path / "invoice.paid.Schema.JSON").write_text('{"type": "object"}')
    report = cli.json("event-types", "import", "invoice.paid.Schema.JSON")
    assert names(report) == {"created": ["invoice.paid"]}
