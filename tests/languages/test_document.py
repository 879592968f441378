"""Tests that /openapi.json suits code generators, and that the clients match it."""

import json
import re
import tomllib

import pytest
from openapi_spec_validator import validate

from hookwell.domain.webhook.options import OPTIONS
from tests.languages.generate import PACKAGE
from tests.languages.python_models import MODELS_FILE, generate_models
from tests.support.examples import all_routes
from tests.support.project import ROOT

pytestmark = pytest.mark.sqlite


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner)


def test_it_has_only_forms_that_generators_read_correctly(api):
    document = api.health("/openapi.json").json()
    models = document["components"]["schemas"]
    assert [name for name in models if not name.isalnum()] == []
    for one in objects_in([models, document["paths"]]):
        assert not {"default", "oneOf", "allOf"} & set(one), one
        if "anyOf" in one:
            assert [list(choice) for choice in one["anyOf"]] == [["$ref"], ["type"]], one
        if "$ref" in one:
            assert one["$ref"].rpartition("/")[2] in models
    assert models["NewWebhook"]["properties"]["dry_run"]["description"].endswith("default false")
    assert models["Status"]["properties"]["own_delay_ms"]["format"] == "int64"
    assert api.health("/openapi.json").json() == document


@pytest.mark.slow
def test_it_is_valid(api):
    validate(api.health("/openapi.json").json())


def test_the_python_models_are_up_to_date(api):
    generated = generate_models(api.health("/openapi.json").json())
    same = generated == (ROOT / MODELS_FILE).read_text(encoding="utf-8")
    assert same, "The API has changed. Run: python -m tests.languages.generate"


def test_a_new_webhook_option_reaches_the_python_client(api, monkeypatch):
    document = api.health("/openapi.json").json()
    schemas = document["components"]["schemas"]
    for name in ("Webhook", "CreatedWebhook", "WebhookChanges"):
        schemas[name]["properties"]["compress"] = {"type": "boolean"}
    schemas["Webhook"]["required"].append("compress")
    monkeypatch.setitem(OPTIONS, "compress", OPTIONS["ordered"])
    lines = generate_models(document).splitlines()
    assert [line.strip() for line in lines if line.startswith("    compress")] == [
        "compress: bool",
        "compress: bool = False",
    ]


def test_the_typescript_client_calls_every_route(api):
    source = (ROOT / PACKAGE / "src/client.ts").read_text()
    assert set(re.findall(r'#api\.\w+\(\s*"([A-Z]+ /[^"]*)"', source)) == all_routes(api)


def test_the_typescript_client_has_the_servers_version_and_names_no_registry():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lock = json.loads((ROOT / PACKAGE / "package-lock.json").read_text())
    assert lock["version"] == project["version"]
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []
