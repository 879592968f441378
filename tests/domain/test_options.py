"""What is written out beside the declaration of a webhook's options must agree with it."""

import dataclasses
import inspect
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints

import pytest

from hookwell.api.inputs import OBJECT_MODELS
from hookwell.client import models
from hookwell.client.operations.webhooks import WebhookOperations
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS

each_option = pytest.mark.parametrize("option", OPTIONS.values(), ids=list(OPTIONS))


def as_json_type(declared):
    return dict[str, Any] if dataclasses.is_dataclass(declared) else declared


def or_none(kind, option):
    return kind | None if option.nullable else kind


def test_the_client_takes_exactly_the_options():
    expected = {}
    for name, option in OPTIONS.items():
        given = as_json_type(option.type.given)
        if abstract := {list: Sequence, dict: Mapping}.get(get_origin(given)):
            given = abstract[get_args(given)]
        expected[name] = or_none(given, option)
    assert get_type_hints(models.WebhookChanges) == expected


@each_option
def test_the_client_takes_it_for_a_new_webhook(option):
    parameters = inspect.signature(WebhookOperations.create_webhook).parameters
    assert option.name in (parameters if option.required else get_type_hints(models.WebhookFields))


@each_option
def test_the_client_reads_it(option):
    shown = option.secret.public if option.secret else as_json_type(option.type.given)
    shown = str if get_origin(shown) is Literal else shown  # a newer server may know more
    expected = or_none(int | float if shown is float else shown, option)
    assert get_type_hints(models.Webhook).get(option.attribute) == expected


def test_the_client_reads_nothing_that_the_record_lacks():
    held = {field.name for field in dataclasses.fields(Webhook)}
    assert set(models.Webhook.__struct_fields__) <= held


def test_each_object_has_a_model_with_its_members():
    assert {name: list(model.model_fields) for name, model in OBJECT_MODELS.items()} == {
        name: [member.name for member in dataclasses.fields(option.type.given)]
        for name, option in OPTIONS.items()
        if dataclasses.is_dataclass(option.type.given)
    }


def test_each_secret_option_has_a_place_in_the_credentials():
    members = {member.name for member in dataclasses.fields(Credentials)}
    others = {"secrets", "signing_key", "first_digests"}
    assert members == others | {option.name for option, _ in SECRET_OPTIONS}


@each_option
def test_its_default_and_example_pass_its_own_check(option):
    assert option.check(option.show(option.default), "Acme") == option.default
    option.check(option.example, "Acme")
