"""Tests reading OpenAPI documents and JSON Schemas, and resolving their references."""

import json
from decimal import Decimal

import pytest

from hookwell.cli.formats.event_type_files import EventTypeFile
from hookwell.cli.formats.yaml_values import parse_yaml
from hookwell.cli.session import CommandFailed
from hookwell.domain.json_schema.schema import Schema

DRAFT_7 = "http://json-schema.org/draft-07/schema#"


@pytest.fixture
def load(tmp_path):
    """Writes the files, and returns the only event type in the first file."""

    def load(first, others=None, root=None, name_field=None):
        for name, content in {"top/own/first.json": first, **(others or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content if type(content) is str else json.dumps(content))
        (row,) = EventTypeFile(tmp_path / "top/own/first.json", root, name_field).rows()
        return row

    return load


def accepts_each(row, *values):
    assert row.problem is None
    schema = Schema(bytes(row.schema).decode())
    return [schema.accepts(json.dumps(value).encode()) for value in values]


def openapi(version, schema, **schemas):
    body = {"content": {"application/json": {"schema": schema}}}
    webhooks = {"a": {"post": {"requestBody": body}}}
    return {"openapi": version, "webhooks": webhooks, "components": {"schemas": schemas}}


def test_yaml_has_only_the_values_of_json():
    texts = ["on", "no", "Y", "2026-10-12", "2026-10-12T07:00:00Z", "1:30", "1_000", ".inf", "="]
    assert parse_yaml(f"[{', '.join(texts)}]") == texts
    values = parse_yaml("[true, False, ~, null, '1', !!str 2, 017, 0x1F, 1e3, 0.10]")
    assert values == [True, False, None, None, "1", "2", "017", 31, Decimal(1000), Decimal("0.1")]
    codes = ["0698765432", "02891", "-007", "007.5", "+4930123456", "0x" + "ab" * 20]
    assert parse_yaml(f"[{', '.join(codes)}, 0, -0.5]") == [*codes, 0, Decimal("-0.5")]
    assert parse_yaml("200: a\ntrue: b\n1.0:") == {"200": "a", "true": "b", "1.0": None}
    assert parse_yaml("'\xa0a': 1\xa0km") == {"\xa0a": "1\xa0km"}
    merged = parse_yaml("---\na: &a {x: 1, y: 1}\nb: {y: 2, <<: *a}\n---\n")
    assert merged["b"] == {"x": 1, "y": 2}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a: 1\na: 2", "line 2: 'a' is given twice"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a: &a [*a]", "no anchor"),
        ("a: !!binary YQ==", "has no equivalent in JSON"),
        ("a:\n\tb: 1", "line 2: .* not tabs"),
        ("a:\n \xa0b: 1", "line 2: .* no-break space"),
        ("a:\xa01\nb: 2", "Line 1 has a no-break space"),
        ("{maxLength:\xa010}", "line 1: a no-break space follows the colon"),
        ("```yaml\na: 1\n```", "Remove the ```"),
        ("[" * 100_000, "line 1: .*nest"),
        ("\n".join(["- &0 x", *(f"- &{n + 1} [*{n}, *{n}]" for n in range(99))]), "aliases repeat"),
    ],
    ids=lambda value: value[:20],
)
def test_yaml_that_is_refused(text, reason):
    with pytest.raises(ValueError, match=reason):
        parse_yaml(text)


@pytest.mark.parametrize(
    ("reference", "name"),
    [
        ("a%20b.yaml#/x~1y", "top/own/a b.yaml"),
        ("../common/a.yaml#word", "top/common/a.yaml"),
        ("common/a.yaml#word", "top/common/a.yaml"),
        ("https://example.com/schemas/a.yaml#word", "top/own/a.yaml"),
    ],
)
def test_ways_to_refer_to_a_file(load, reference, name):
    first = {"$id": "https://example.com/schemas/first", "items": {"$ref": reference}}
    other = "x/y: {$anchor: word, $ref: '#/$defs/text'}\n$defs: {text: {type: string}}"
    assert json.loads(bytes(load(first, {name: other}).schema)) == {"items": {"type": "string"}}


def test_a_reference_reads_no_other_files(load, tmp_path):
    others = dict.fromkeys(["out.json", "top/.own/a.json", "top/own/key"], '{"type": "string"}')
    others["top/own/bad.yaml"] = "a: ["
    (tmp_path / "top/own").mkdir(parents=True)
    (tmp_path / "top/own/link.json").symlink_to(tmp_path / "out.json")
    for reference, reason in [
        ("../../out.json", "give --root"),
        ("link.json", "give --root"),
        (str(tmp_path / "out.json"), "not a relative path"),
        ((tmp_path / "out.json").as_uri(), "not a relative path"),
        ("../.own/a.json", "hidden file"),
        ("key", "ends in none of"),
        ("missing.json", "a file that does not exist"),
        ("bad.yaml", "bad.yaml is not YAML"),
        ("#/missing", "cannot be resolved"),
        ("%00.json", "cannot be resolved"),
        ("#/items", "leads only to other references"),
        ("#/items/$ref", "does not point to a schema"),
    ]:
        assert reason in load({"items": {"$ref": reference}}, others).problem
    assert accepts_each(load({"$ref": "../../out.json"}, root=tmp_path), "", 1) == [True, False]
    assert "$dynamicRef" in load({"items": {"$dynamicRef": "#a"}}).problem


def test_values_and_names_that_look_like_keywords_stay(load):
    schema = {"properties": {"$ref": {"const": {"$ref": "#/a"}}, "definitions": False, "$id": True}}
    assert json.loads(bytes(load(schema).schema)) == schema


def test_keywords_next_to_a_reference_follow_the_schemas_draft(load):
    beside, text = {"$ref": "#/components/schemas/text", "maxLength": 1}, {"type": "string"}
    for first, takes_long in [
        (openapi("3.0.3", beside, text=text), True),
        (openapi("3.1.0", beside, text=text), False),
        (beside | {"$schema": DRAFT_7, "components": {"schemas": {"text": text}}}, True),
    ]:
        assert accepts_each(load(first), "a", "ab", 1) == [True, takes_long, False]
    nullable = load(openapi("3.0.3", beside | {"nullable": True}, text=text))
    assert accepts_each(nullable, None, 1) == [True, False]


def test_schemas_that_refer_to_each_other(load):
    first = {"$schema": DRAFT_7, "type": "array", "items": {"$ref": "b/first.json"}}
    second = {"type": "object", "additionalProperties": {"$ref": "../first.json#"}}
    row = load(first, {"top/own/b/first.json": second})
    assert accepts_each(row, [{"a": [{"a": []}]}], [{"a": [{"a": {}}]}]) == [True, False]


def test_references_that_double_at_each_step_stay_small(load):
    steps = {
        f"n{n}": {"properties": {side: {"$ref": f"#/$defs/n{n + 1}"} for side in "ab"}}
        for n in range(60)
    }
    row = load({"$ref": "#/$defs/n0", "$defs": steps | {"n60": False}})
    deep = 1
    for _ in range(60):
        deep = {"a": deep}
    assert len(row.schema) < 10_000
    assert accepts_each(row, deep["a"], deep) == [True, False]
    assert "over 1 MiB" in load({"enum": ["x" * 2**20]}).problem


def test_the_work_for_one_file_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr("hookwell.cli.formats.references.MAX_STEPS", 1500)
    document = openapi("3.1.0", {"enum": list(range(1000))})
    document["webhooks"]["b"] = {"$ref": "#/webhooks/a"}
    (tmp_path / "a.json").write_text(json.dumps(document))
    first, second = EventTypeFile(tmp_path / "a.json", None, None).rows()
    assert first.problem is None
    assert "too much for one file" in second.problem


def test_a_name_from_a_field(load):
    named = {"allOf": [{"properties": {"type": {"enum": ["invoice.paid"]}}}]}
    assert load(openapi("3.1.0", named), name_field="type").name == "invoice.paid"
    assert (
        "does not give 'kind' one constant string"
        in load(openapi("3.1.0", named), name_field="kind").problem
    )


def test_files_without_event_types_are_rejected(load):
    for first, reason in [
        ({"swagger": "2.0"}, "not OpenAPI 3.0 or 3.1"),
        ({"openapi": "3.1.0", "paths": {}}, "no webhooks"),
        ({"openapi": "3.1.0", "webhooks": dict.fromkeys(range(1001))}, "limited to 1,000"),
        ({"type": "invoice.paid", "data": {}}, "neither"),
        ([], "neither"),
        ('{\n"type": }', "not JSON: line 2"),
        ("// Paid\r\n{}", "line 1: Expecting value at '// Paid'"),
        ("{\n\xa0}", r"line 2: .* at '\\xa0}'"),
    ]:
        with pytest.raises(CommandFailed, match=reason):
            load(first)
