"""Tests that an import compares every field with the existing webhook, and never crashes."""

import csv
import io
import json
import uuid

import pytest
import trustme

from hookwell.api.inputs import NewWebhook
from hookwell.cli.formats.webhook_rows import FIELDS

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

CA, OTHER_CA = (trustme.CA().cert_pem.bytes().decode() for _ in range(2))

# For each field: a value, another spelling of it, and a different one.
VALUES = {
    "description": ("one", "one", "two"),
    "events": (["a", "b"], ["b", "a", "a"], ["a"]),
    "status": ("paused", "Paused", "active"),
    "secret": ("a" * 20, "a" * 20, "b" * 20),
    "headers": ({"X-Key": "1"}, {"X-Key": None}, {"X-Other": "1"}),
    "max_in_flight": (1, 1.0, 2),
    "rate_limit": (2, 2.0, 2.5),
    "ordered": (True, True, False),
    "retry_schedule": (["1m", "2h"], ["60s", "120m"], ["1m"]),
    "wire": (
        {"body": "data", "algorithm": "sha1"},
        {"body": "data", "algorithm": "sha1", "encoding": "hex"},
        {"body": "data"},
    ),
    "filter": ("data.a or data.b", "data.a or data.b\r\n", "data.a"),
    "format": ("slack", "Slack", "teams"),
    "auth": (
        {"type": "basic", "username": "a", "password": "1"},
        {"type": "basic", "username": "a", "password": None},
        {"type": "basic", "username": "b", "password": "1"},
    ),
    "tls": ({"ca": CA}, {"ca": CA.replace("\n", "\r\n"), "client_key": None}, {"ca": OTHER_CA}),
    "signature": ("ed25519", "Ed25519", "hmac"),
    "timeout": ("60s", "1m", "5s"),
}
ODD = ["sha256", "", 1.5, 10**400, True, [], [1], [[]], [None], {}, {"a": []}, {"headers": "x"}]


def as_lines(rows):
    return "\n".join(map(json.dumps, rows))


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, FIELDS)
    writer.writeheader()
    for row in rows:
        cells = {name: one for name, one in row.items() if one is not None}
        writer.writerow(
            {n: one if type(one) is str else json.dumps(one) for n, one in cells.items()}
        )
    return text.getvalue()


@pytest.fixture
def row(cli, receiver):
    row = {"id": str(uuid.uuid4()), "account": "acme", "url": receiver.url()}
    row |= {name: values[0] for name, values in VALUES.items()}
    cli("webhooks", "import", "-", stdin=as_lines([row]))
    return row


def test_a_file_takes_every_field_of_a_new_webhook():
    carried = {"pause_reason", "older_secrets", "signing_key"}
    assert set(FIELDS) == {*VALUES, *carried, "id", "account", "url", "template"}
    assert set(FIELDS) == NewWebhook.model_fields.keys() - {"dry_run", "restore"} | {"account"}


@pytest.mark.parametrize("form", [as_lines, as_csv])
def test_every_field_is_compared_by_its_meaning(cli, row, form):
    for name, (_, same, other) in VALUES.items():
        assert cli.json("webhooks", "import", "-", stdin=form([row | {name: same}]))["existing"]
        for value in [other] if name == "secret" else [other, None]:
            said = cli("webhooks", "import", "-", stdin=form([row | {name: value}]), status=1)
            assert f"differs in: {name}." in said.stderr


def test_without_an_id_the_field_is_named_too(cli, row):
    del row["id"]
    for name in VALUES:
        text = as_lines([row | {name: VALUES[name][2]}])
        said = cli("webhooks", "import", "-", stdin=text, status=1).stderr
        assert f"differs in: {name}." in said or f"({name})" in said


def test_only_an_admin_has_header_values_compared(cli, api, row):
    text = as_lines([row | {"headers": {"X-Key": "2"}, "signing_key": "whsk_" + "A" * 43}])
    said = cli("webhooks", "import", "-", stdin=text, status=1).stderr
    assert "differs in: headers, signing_key." in said
    text, key = as_lines([row | {"headers": {"X-Key": "2"}}]), api.token("application")
    said = cli("webhooks", "import", "-", stdin=text, HOOKWELL_API_KEY=key).stderr
    assert "were not compared" in said


@pytest.mark.parametrize("form", [as_lines, as_csv])
@pytest.mark.parametrize("exists", [True, False])
def test_no_value_in_any_field_stops_the_import(cli, row, form, exists):
    del row["id"]
    rows = [
        row | {"account": "acme" if exists else f"{name}-{number}", name: value}
        for name in FIELDS
        for number, value in enumerate(ODD)
    ]
    report = cli.json("webhooks", "import", "-", "--dry-run", stdin=form(rows), status=1)
    assert sum(len(report[name]) for name in ("created", "existing", "refused")) == len(rows)
    reasons = {one["line"] - (form is as_csv): one["reason"] for one in report["refused"]}
    assert reasons[FIELDS.index("wire") * len(ODD) + 1].startswith("wire: give ")


def test_what_a_lenient_parser_would_let_through_is_refused(cli, api, receiver):
    for name, cell in [
        *(("rate_limit", cell) for cell in ("1_0", "nan", "inf", "\u0661", "0x10")),
        ("max_in_flight", "1.5"),
        ("headers", '{"X-Key": NaN}'),
        ("headers", '{"X-Key": "a", "X-Key": "b"}'),
        ("events", "[invoice.paid, refund.made]"),
        ("secret", "a secret with a space at its end "),
    ]:
        text = as_csv([{"account": "acme", "url": receiver.url(), name: cell}])
        text = text.replace(cell, f'"{cell}"') if name == "secret" else text
        assert name in cli("webhooks", "import", "-", stdin=text, status=1).stderr
    twice = f'{{"account": "acme", "url": "{receiver.url()}", "account": "other"}}'
    assert "twice" in cli("webhooks", "import", "-", stdin=twice, status=1).stderr
    assert api.every("/accounts") == []
