"""Clients that were generated from the last release's OpenAPI document can read every reply."""

import pytest

from tests.releases.frozen import RELEASES

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]


def alternatives(document, schema):
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return alternatives(document, document["components"]["schemas"][name])
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return [one for member in members for one in alternatives(document, member)]
    return [schema]


def fields(document):
    """Returns the types of each response field. An optional field also has the type `absent`."""
    found = {}

    def walk(place, schema, is_required=True):
        types = found.setdefault(place, set())
        types.update([] if is_required else ["absent"])
        for one in alternatives(document, schema):
            named = one.get("type", "any")
            types.update([named] if isinstance(named, str) else named)
            if "items" in one:
                walk(f"{place}[]", one["items"])
            for name, member in one.get("properties", {}).items():
                walk(f"{place}.{name}", member, name in one.get("required", ()))

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            for status, reply in operation["responses"].items():
                for content in reply.get("content", {}).values():
                    walk(f"{method} {path} {status}: ", content.get("schema", {}))
    return found


def test_no_response_field_is_removed_or_gains_a_type(launch, checkout, tmp_path):
    environment = {"PYTHONPATH": str(checkout(RELEASES[-1]) / "src")}
    servers = launch({"environment": environment}, data_dir=tmp_path / "released"), launch()
    old, new = (fields(one.ready().api.health("/openapi.json").json()) for one in servers)
    assert old["get /v1/webhooks/{webhook_id} 200: .data.template"] == {"string", "null"}
    assert {
        place: (types, new.get(place))
        for place, types in old.items()
        if not new.get(place, {"gone"}) <= types
    } == {}
