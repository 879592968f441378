"""What a schema accepts, and which field an error names."""

import json
import threading
import time
from itertools import pairwise

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookwell.domain.errors import Invalid
from hookwell.domain.json_schema.schema import Schema

DRAFTS = {
    "4": "http://json-schema.org/draft-04/schema#",
    "6": "http://json-schema.org/draft-06/schema#",
    "7": "http://json-schema.org/draft-07/schema#",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
}
NULL, TEXT, WHOLE = {"type": "null"}, {"type": "string"}, {"type": "integer"}
MARKER = "private-marker"


def record(required=(), **fields):
    return {"type": "object", "properties": fields} | ({"required": required} if required else {})


def ref(name):
    return {"$ref": f"#/definitions/{name}"}


def one_of(*names):
    return {"enum": list(names)}


DEFINITIONS = {
    "address": record(zip=WHOLE, kind=one_of("home", "work")),
    "cat": record(["kind"], kind=one_of("cat"), age=WHOLE, coat=one_of("tabby", "black")),
    "dog": {
        "allOf": [
            record(["kind"], kind=ref("dog-kind")),
            record(age=TEXT, coat=one_of("red", "black")),
        ]
    },
    "dog-kind": one_of("dog"),
    "pet": {"oneOf": [ref("cat"), ref("dog")]},
    "car": {"oneOf": [record(kind=one_of("van"), age=WHOLE), record(kind=one_of("bus"))]},
}


def wrong_field(schema, data):
    compiled, text = Schema(json.dumps(schema)), json.dumps(data).encode()
    if compiled.accepts(text):
        return None
    refusal = compiled.error_for(text, "data")
    assert MARKER not in refusal.message
    assert "hookwell" not in refusal.message
    assert f" at {refusal.field}: " in refusal.message
    return refusal.field


@pytest.mark.parametrize("draft", DRAFTS)
def test_the_field_is_found_inside_alternatives(draft):
    address, bad = ref("address"), {"zip": MARKER}
    for schema, data, field in [
        ({"anyOf": [record(zip=WHOLE), NULL]}, bad, ".zip"),
        ({"oneOf": [NULL, address]}, bad, ".zip"),
        ({"anyOf": [address, NULL]}, {"kind": MARKER}, ".kind"),
        ({"anyOf": [address, one_of(None, "none")]}, bad, ".zip"),
        ({"anyOf": [address, NULL]}, MARKER, ""),
        ({"anyOf": [TEXT, {"type": "array", "items": address}, address]}, [{}, bad], "[1].zip"),
        ({"anyOf": [record(b={"anyOf": [address, NULL]}), NULL]}, {"b": bad}, ".b.zip"),
        ({"additionalProperties": {"anyOf": [address, NULL]}}, {"007": bad}, ".007.zip"),
        ({"allOf": [address], "nullable": True}, bad, ".zip"),
        (address | {"nullable": True}, bad, ".zip"),
        (ref("pet"), {"kind": "cat", "age": MARKER}, ".age"),
        (ref("pet"), {"kind": "dog", "age": 1}, ".age"),
        (ref("pet"), {"kind": "cat", "coat": "red"}, ".coat"),
        (ref("pet"), {"kind": MARKER}, ".kind"),
        ({"anyOf": [ref("pet"), ref("car"), NULL]}, {"kind": "van", "age": MARKER}, ".age"),
        ({"oneOf": [record(["x"], x=WHOLE), record(["y"], y=WHOLE)]}, {"y": MARKER}, ".y"),
        ({"anyOf": [record(x=WHOLE), record(x=NULL)]}, {"x": MARKER}, ".x"),
        ({"anyOf": [record(x=WHOLE), record(y=WHOLE)]}, {"x": MARKER, "y": MARKER}, ""),
        ({"oneOf": [record(), record(x=WHOLE)]}, {"x": 1}, ""),
    ]:
        whole = record(a=schema) | {"$schema": DRAFTS[draft], "definitions": DEFINITIONS}
        assert wrong_field(whole, {"a": data}) == f"data.a{field}", schema


@pytest.mark.parametrize("base", [{}, {"$id": "https://example.com/a"}, {"$id": "urn:example:a"}])
def test_references_into_alternatives_still_resolve(base):
    schema = base | record(
        **{"a b/%~": {"oneOf": [record(n=WHOLE), TEXT], "nullable": True}},
        b={"$ref": "#/properties/a%20b~1%25~0/oneOf/0"},
        c={"anyOf": [{"$anchor": "here", **record(n=WHOLE)}, NULL]},
        d={"anyOf": [{"$ref": "#here"}, NULL]},
        e={"$id": "https://example.com/e", "anyOf": [record(n={"$ref": "#/anyOf/1"}), WHOLE]},
        f={"$ref": "https://example.com/e#/anyOf/0"},
    )
    for name in schema["properties"]:
        assert wrong_field(schema, {name: {"n": 1}}) is None
        assert wrong_field(schema, {name: {"n": MARKER}}) == f"data.{name}.n"


def test_fields_that_an_alternative_names_count_as_evaluated():
    schema = {"anyOf": [record(a=WHOLE)], "unevaluatedProperties": False, "properties": {"z": TEXT}}
    assert wrong_field(schema, {"a": 1, "z": 1}) == "data.z"


def test_a_large_deep_value_needs_only_a_few_passes():
    schema = {"anyOf": [record(next={"$ref": "#"}, padding={"items": WHOLE}), NULL]}
    small, large = {"padding": [MARKER]}, {"padding": [*range(100_000), MARKER]}
    for _ in range(30):
        small, large = {"next": small}, {"next": large}
    assert wrong_field(schema, small) == "data" + ".next" * 30 + ".padding[0]"
    assert 8 <= wrong_field(schema, large).count(".next") < 16


LEAVES = st.sampled_from([True, False, {}, NULL, TEXT, WHOLE, {"const": 1}, {"required": ["a"]}])
SCHEMAS = st.recursive(
    LEAVES,
    lambda inner: st.fixed_dictionaries(
        {},
        optional={
            **dict.fromkeys(("anyOf", "oneOf", "allOf"), st.lists(inner, min_size=1, max_size=3)),
            **dict.fromkeys(("not", "items", "propertyNames", "unevaluatedProperties"), inner),
            "properties": st.dictionaries(st.sampled_from(["a", "anyOf", "0"]), inner),
        },
    ),
    max_leaves=12,
)
VALUES = st.recursive(
    st.sampled_from([None, 1, 1.5, True, MARKER]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["a", "anyOf", "0"]), inner),
    max_leaves=5,
)


@given(SCHEMAS, VALUES)
def test_every_error_names_a_place(schema, data):
    assert (wrong_field(schema, data) is None) == jsonschema_rs.is_valid(schema, data)


@pytest.mark.parametrize("draft", DRAFTS)
@pytest.mark.parametrize(
    ("schema", "admits_null"),
    [
        (TEXT, True),
        ({"type": ["string", "boolean"]}, True),
        (TEXT | one_of("dog", None), True),
        (TEXT | one_of("dog"), False),
        (ref("dog-kind"), True),
        (TEXT | {"allOf": [ref("dog-kind")]}, True),
        ({"oneOf": [TEXT, record()]}, True),
        ({"anyOf": [TEXT], "oneOf": [TEXT, NULL]}, True),
    ],
)
def test_nullable_admits_null_and_nothing_else(draft, schema, admits_null):
    def verdicts(nullable):
        whole = record(a=schema | {"nullable": nullable})
        whole |= {"$schema": DRAFTS[draft], "definitions": DEFINITIONS}
        return [wrong_field(whole, {"a": value}) is None for value in (None, "dog", 1)]

    assert (verdicts(True), verdicts(False)) == ([admits_null, True, False], [False, True, False])


def test_nullable_is_a_keyword_only_in_a_schema():
    schema = record(nullable=True, type=TEXT, a={"const": {"type": "string", "nullable": True}})
    assert wrong_field(schema, {"a": {"type": "string", "nullable": True}}) is None
    assert wrong_field(schema, {"type": None}) == "data.type"


@pytest.mark.parametrize("draft", DRAFTS)
def test_format_is_checked_up_to_draft_7(draft):
    refused = wrong_field({"$schema": DRAFTS[draft], "format": "email"}, MARKER) is not None
    assert refused == (draft in ("4", "6", "7"))


@pytest.mark.parametrize(
    "number", ["0." + "3" * 2000, "1e99999999999999999999"], ids=["long", "far"]
)
def test_a_huge_number_is_rejected(number):
    with pytest.raises(Invalid, match="number"):
        Schema(f'{{"multipleOf": {number}}}')


def test_compiling_a_large_schema_lets_other_threads_run():
    fields = {f"f{n}": TEXT | {"pattern": f"^[a-z]{{2,40}}\\w+{n}$"} for n in range(6000)}
    compiling = threading.Thread(target=Schema, args=[json.dumps(record(**fields))])
    # In the process's own time, which does not pass while a busy machine runs others.
    moments = [time.process_time()]
    compiling.start()
    while compiling.is_alive():
        compiling.join(0.001)
        moments.append(time.process_time())
    longest = max(later - earlier for earlier, later in pairwise(moments))
    assert longest < (moments[-1] - moments[0]) / 2


def test_odd_corners_neither_stop_a_schema_from_loading_nor_hide_the_field():
    schema = record(a={"anyOf": [record(n=WHOLE), NULL]})
    unused = {"$defs": {"unused": {"anyOf": [{"$ref": "#/nothing"}]}}, "x-note": {"$id": "//["}}
    assert wrong_field(schema | unused, {"a": {"n": MARKER}}) == "data.a.n"
    into_moved = record(a={"allOf": [True], "nullable": True}, b={"$ref": "#/properties/a/allOf/0"})
    assert Schema(json.dumps(into_moved)).accepts(b'{"a": null, "b": 1}')


def test_a_field_without_a_name_is_refused_all_the_same():
    schema = {"additionalProperties": {"anyOf": [record(n=WHOLE), NULL]}}
    assert wrong_field(schema, {"": {"n": MARKER}}).startswith("data")


@pytest.mark.parametrize(
    "own_id", ["invoice.json", "common/user.json", "urn:x:y", "https://a.example/b"]
)
def test_the_field_is_found_whatever_the_schemas_own_id(own_id):
    schema = record(a={"anyOf": [ref("address"), NULL]}) | {"definitions": DEFINITIONS}
    assert wrong_field(schema | {"$id": own_id}, {"a": {"zip": MARKER}}) == "data.a.zip"


@pytest.mark.parametrize(
    ("field", "types"),
    [
        ({"anyOf": [TEXT, NULL]}, '"string" or "null"'),
        (ref("address") | {"nullable": True}, '"object" or "null"'),
    ],
)
def test_an_error_about_the_type_lists_the_allowed_types(field, types):
    schema = Schema(json.dumps(record(a=field) | {"definitions": DEFINITIONS}))
    assert schema.error_for(b'{"a": 1}', "data").message.endswith(f"is not of type {types}.")


def test_nullable_counts_in_a_component_that_is_named_like_a_keyword():
    components = {"schemas": {"example": TEXT | {"nullable": True}}}
    schema = record(a={"$ref": "#/components/schemas/example"}) | {"components": components}
    assert (wrong_field(schema, {"a": None}), wrong_field(schema, {"a": 1})) == (None, "data.a")
