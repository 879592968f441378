"""Tests `hookwell export` and `hookwell import`."""

import json
import os
import ssl
import sys
from pathlib import Path

import pytest
import trustme

from hookwell import Client, UnreachableError, verify
from hookwell.cli.formats.webhook_rows import FIELDS
from hookwell.domain.times import DAY, HOUR
from tests.support import certificates
from tests.support.authorization_server import OAuth2Server
from tests.support.project import code_blocks, run
from tests.support.waiting import eventually

BASIC = {"type": "basic", "username": "acme", "password": "hidden-password"}
WIRE = {"body": "data", "signed": "{id}.{url}.{body}", "headers": {"X-Sig": "{signature}"}}


@pytest.fixture
def second(start, tmp_path):
    """Starts an empty server with a different encryption key."""
    own = {"data_dir": tmp_path / "second", "database_url": ""}
    return start(**own, encryption_key="another-key-for-the-second-server")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "setup.jsonl"


@pytest.fixture
def restore(cli, second, file):
    return lambda *flags, **options: cli(
        "import", file, *flags, **options, HOOKWELL_URL=second.api.url
    )


def counts(result):
    return {
        kind: [len(report[name]) for name in ("created", "existing", "refused")]
        for kind, report in json.loads(result.stdout).items()
    }


def test_every_receiver_gets_the_same_from_the_second_server(
    cli, server, second, restore, file, new_receiver, request
):
    api, private = server.api, trustme.CA()
    plain = new_receiver()
    mutual = new_receiver(tls=certificates.server_context(private, ssl.CERT_REQUIRED))
    oauth = OAuth2Server("acme", "hidden-client-secret")
    request.addfinalizer(oauth.stop)
    options = {
        "events": {"events": ["invoice.*"], "description": "Жук\u2028"},
        "unsubscribed": {"events": ["other"]},
        "headers": {"headers": {"X-Key": "hidden-value", "Accept": "text/plain"}},
        "pace": {"max_in_flight": 1, "rate_limit": 99.5, "ordered": True, "timeout": "45s"},
        "schedule": {"retry_schedule": []},
        "wire": {"wire": WIRE, "secret": "x"},
        "filter": {"filter": "data.total > 1"},
        "filtered": {"filter": "data.total < 1"},
        "template": {"template": '{"text": {{ "Paid: " ~ data.total }} }'},
        **{name: {"format": name} for name in ("cloudevents", "slack", "teams", "discord")},
        "basic": {"auth": BASIC},
        "key-pair": {"signature": "ed25519"},
        "rotated": {},
        "paused": {"status": "paused"},
    }
    made = {name: api.webhook(plain.url(f"/{name}"), **one) for name, one in options.items()}
    tls = certificates.client() | {"ca": certificates.text(private.cert_pem)}
    api.webhook(mutual.url("/tls"), tls=tls)
    login = {"client_id": "acme", "client_secret": "hidden-client-secret", "scope": "hooks"}
    login["parameters"] = "resource=urn:x&tenant=a+b"
    api.webhook(
        f"{oauth.url}/hook", auth={"type": "oauth2", "token_url": f"{oauth.url}/token", **login}
    )
    api.webhook(plain.url("/system"), "_system")
    api.put("/accounts/acme", name="Acme", emails=["ops@example.com"])
    api.put("/accounts/idle")
    exact = b'{"description": "Paid", "schema": {"maxProperties": 1}, "example": {"total": 1.10}}'
    api.http.put("/event-types/invoice.paid", content=exact).raise_for_status()
    for name, grace in [("rotated", "3h"), ("rotated", "1h"), ("wire", "1h")]:
        made[name].do("rotate-secret", grace=grace)
    gone = api.webhook(new_receiver(410).url())
    gone.do("test")
    gone.wait_until(pause_reason="gone")

    cli("export", file, "--secrets")
    restore()
    rows = [json.loads(line) for line in file.read_bytes().splitlines()]
    assert {name for row in rows if row["kind"] == "webhook" for name in row} >= set(FIELDS)
    again = cli("export", "--secrets", HOOKWELL_URL=second.api.url).stdout
    assert sorted(again.splitlines()) == sorted(file.read_text().splitlines())

    def received(api, event_id):
        """Returns each request's bytes. The servers share a clock, so signatures match too."""
        for seen in (plain.requests, mutual.requests, oauth.accepted):
            seen.clear()
        count = api.publish(data={"total": 2}, id=event_id)["deliveries"]
        eventually(lambda: len(plain.requests + mutual.requests + oauth.accepted) == count)
        made_now = {one.path: (one.fields, one.body) for one in plain.requests + mutual.requests}
        api.post(f"{made['events'].path}/ping", event="invoice.paid")
        return made_now, list(oauth.accepted), plain.requests[-1].body.partition(b'"data"')[2]

    for hours, signatures in [(0, 3), (2, 2), (2, 1)]:
        server.advance(hours * HOUR)
        before = received(api, f"with-{signatures}")
        assert received(second.api, f"with-{signatures}") == before
        requests, with_token, example = before
        assert {path[1:].removesuffix("?wait=true") for path in requests} ^ set(options) == {
            *("unsubscribed", "filtered", "paused", "tls")
        }
        assert (len(with_token), example) == (1, b':{"total":1.10},"test":true}')
        assert dict(requests["/rotated"][0])["X-Hookwell-Signature"].count("v1=") == signatures
        if not hours:
            headers, body = requests["/key-pair"]
            assert verify(body, dict(headers), made["key-pair"].created["public_key"])

    assert second.api.get(gone.path)["pause_reason"] == "gone"
    assert second.api.get("/accounts/_system/webhooks")[0]["url"] == plain.url("/system")
    assert counts(restore("--json")) == {
        "accounts": [0, 3, 0],
        "event_types": [0, 1, 0],
        "webhooks": [0, 21, 0],
    }


@pytest.mark.sqlite
def test_secrets_are_for_admin_alone_and_audited(cli, api, receiver, file):
    webhook = api.webhook(receiver.url(), headers={"X-Key": "hidden-value"}, auth=BASIC)
    for scope in ("application", "support"):
        cli("export", file, status=4, HOOKWELL_API_KEY=api.token(scope))
    assert cli.json("export", file, "--secrets", "--dry-run")["webhooks"] == 1
    assert not file.exists()
    assert not any(word in cli("export").stdout for word in ("hidden", webhook.secret))
    assert api.every("/audit", action="secret.*") == []

    file.touch(0o644)
    api.post("/holds", account="acme")
    assert "Holds are not exported" in cli("export", file, "--secrets").stderr
    assert file.stat().st_mode & 0o777 == 0o600
    (entry,) = api.every("/audit", action="secret.*")
    assert (entry["action"], entry["target"]) == ("secret.exported", webhook.id)

    as_application = {"HOOKWELL_API_KEY": api.token("application")}
    partial = cli("webhooks", "export", "--secrets", "-a", "acme", **as_application)
    assert webhook.secret in partial.stdout
    assert "hidden" not in partial.stdout
    assert "Only an admin's export" in partial.stderr


@pytest.mark.sqlite
def test_an_incomplete_export_is_rejected(cli, api, second, restore, receiver, file, monkeypatch):
    api.webhook(receiver.url())
    cli("export", file, "--secrets")
    whole, beside = file.read_bytes(), set(file.parent.iterdir())

    def fail(*arguments):
        raise UnreachableError("The server has gone.")

    with monkeypatch.context() as patch:
        patch.setattr(Client, "list_holds", fail)
        cli("export", file, "--secrets", status=5)
    assert (file.read_bytes(), set(file.parent.iterdir())) == (whole, beside)

    lines = whole.splitlines(keepends=True)
    for text, reason in [
        (b"", "not written by `hookwell export`"),
        (b"".join(lines[1:]), "hookwell webhooks import"),
        (b"".join(lines[:-1]), "line 3: The file is cut off"),
        (whole[:-40], "line 3: "),
        (whole + whole, "line 5: This line comes after"),
        (whole.replace(b'"version":1', b'"version":2'), "Another release"),
        (whole.replace(b'"emails"', b'"email"'), "line 2: Object contains unknown field"),
        (whole.replace(b'"kind":"webhook"', b'"kind":"hook"'), "line 3: The kind must be"),
    ]:
        file.write_bytes(text)
        assert reason in restore(status=1).stderr
    assert second.api.every("/accounts") == []
    assert "`hookwell import`" in cli("webhooks", "import", "-", stdin=whole, status=1).stderr


@pytest.mark.sqlite
def test_a_file_that_another_program_has_saved_again(cli, api, receiver):
    api.webhook(receiver.url(), description="Жук")
    api.put("/event-types/a", schema={"type": "number", "title": "Жук"}, example=1500)
    lines = cli("export", "--secrets").stdout.splitlines()
    saved = " \r\n\r\n".join(json.dumps(json.loads(one), sort_keys=True) for one in lines)
    saved = "\ufeff" + saved.replace('"example": 1500', '"example": 1.5e3')
    assert list(counts(cli("import", "-", "--json", stdin=saved)).values()) == [[0, 1, 0]] * 3


@pytest.mark.sqlite
def test_without_secrets_nothing_is_sent_wrongly(cli, api, second, restore, receiver, file):
    plain = api.webhook(receiver.url(), signature="ed25519")
    for secret in ({"headers": {"X-Key": "1"}}, {"auth": BASIC}, {"tls": certificates.client()}):
        api.webhook(receiver.url(), **secret)
    cli("export", file)
    refused = restore("--json", status=1)
    assert counts(refused)["webhooks"] == [0, 0, 4]
    for cause in ("lacks its secret", "'X-Key' has no value", "auth.password", "tls.client_key"):
        assert cause in refused.stderr

    assert "Those webhooks are paused" in restore("--new-secrets", status=1).stderr
    assert second.api.get(plain.path)["status"] == "paused"
    assert second.api.publish()["deliveries"] == 0
    assert counts(restore("--new-secrets", "--json", status=1))["webhooks"] == [0, 1, 3]


@pytest.mark.sqlite
def test_a_dry_run_predicts_the_import_and_existing_values_are_kept(
    cli, api, second, restore, receiver, file
):
    for account in ("acme", "implied", "named"):
        api.put(f"/accounts/{account}", name=account.title())
    for name in ("new", "known"):
        api.put(f"/event-types/{name}", schema={"const": 1})
    webhook = api.webhook(receiver.url(), auth=BASIC)
    second.api.publish(account="implied")
    second.api.put("/accounts/named", name="Other")
    second.api.put("/event-types/known", schema={"const": True})
    cli("export", file, "--secrets")
    file.write_text(file.read_text().replace('"brand":"Hookwell"', '"brand":"Acme"'))

    audit = second.api.every("/audit")
    dry = restore("--dry-run", "--json", status=1)
    assert second.api.every("/audit") == audit
    assert restore("--json", status=1).stdout == dry.stdout
    assert counts(dry) == {"accounts": [2, 0, 1], "event_types": [1, 0, 1], "webhooks": [1, 0, 0]}
    assert "Set BRAND to Acme" in dry.stderr
    assert [one["name"] for one in second.api.every("/accounts")] == ["Acme", "Other", "Implied"]

    webhook.edit(auth=BASIC | {"password": "changed"})
    cli("export", file, "--secrets")
    assert "differs in: auth." in restore(status=1).stderr


@pytest.mark.sqlite
def test_accounts_are_imported_in_batches_and_a_bad_one_fails_alone(
    cli, api, second, restore, file, sent
):
    for first in (0, 100, 200):
        batch = [{"id": f"a{n}", "name": f"Name {n}"} for n in range(first, min(first + 100, 202))]
        api.post("/accounts/batch", accounts=batch)
    cli("export", file)
    lines = file.read_text().splitlines()
    last = json.loads(lines[202])
    lines[202] = json.dumps(last | {"emails": ["nobody"]})
    lines[2] = json.dumps(json.loads(lines[1]) | {"name": "A repeat that differs"})
    file.write_text("\n".join(lines))

    sent.clear()
    result = restore("--json", status=1)
    assert counts(result)["accounts"] == [200, 0, 2]
    assert [one["line"] for one in json.loads(result.stdout)["accounts"]["refused"]] == [3, 203]
    writes = [request.split()[0] for request in sent if not request.startswith("GET")]
    assert writes == [*["POST"] * 3, *["PUT"] * 100]
    names = {one["id"]: one["name"] for one in second.api.every("/accounts")}
    assert len(names) == 200
    assert all(name == f"Name {account[1:]}" for account, name in names.items())


@pytest.mark.sqlite
def test_a_webhook_that_could_not_be_created_today_is_still_restored(
    cli, server, second, restore, names, file
):
    names.records["gone.hooks.test"] = ["127.0.0.1"]
    tls = certificates.client(not_after=certificates.in_days(1))
    webhook = server.api.webhook("https://gone.hooks.test/", tls=tls, wire=WIRE, secret="x")
    webhook.edit(wire=None)
    del names.records["gone.hooks.test"]
    server.advance(2 * DAY)
    cli("export", file, "--secrets")
    whole = file.read_text()
    file.write_text(whole.replace("gone.hooks.test", "127.0.0.2"))
    # Private addresses are still blocked.
    assert counts(restore("--json", status=1))["webhooks"] == [0, 0, 1]
    file.write_text(whole)
    restore()
    assert second.api.get(f"{webhook.path}/secret") == {"secret": "x"}


@pytest.mark.sqlite
def test_a_restored_webhooks_extra_fields_are_validated(api, receiver):
    path, body = "/accounts/acme/webhooks", {"url": receiver.url()}
    older, key = {"secret": "old", "expires_at": "2999-01-01T00:00:00Z"}, "whsk_" + "A" * 43
    customer = api.using("account", "acme")
    for field, value in [("older_secrets", [older]), ("signing_key", key), ("restore", True)]:
        assert customer.refusal(403, "POST", path, body | {field: value})["field"] == field
    for field, more in [
        ("older_secrets", {"older_secrets": [older] * 3}),
        ("older_secrets", {"older_secrets": [older | {"secret": " old"}]}),
        ("older_secrets", {"older_secrets": [older | {"expires_at": "soon"}]}),
        ("signing_key", {"signing_key": key}),
        ("signing_key", {"signing_key": key[:-4], "signature": "ed25519"}),
        ("signing_key", {"signing_key": key[5:], "signature": "ed25519"}),
    ]:
        assert api.refusal(422, "POST", path, body | more)["field"] == field


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_guide_as_it_is_written(cli, api, second, receiver, tmp_path):
    webhook, folder = api.webhook(receiver.url()), tmp_path / "empty"
    folder.mkdir()
    page = "docs/how-to/export.md"
    (folder / "openapi.yaml").write_text(code_blocks(page, "yaml")[0])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for server, commands in zip((api, second.api, api), code_blocks(page, "sh"), strict=True):
        variables = cli.variables | {"PATH": path, "HOOKWELL_URL": server.url}
        run("bash", "-ec", commands, cwd=folder, env=variables)
    assert second.api.get(f"{webhook.path}/secret") == {"secret": webhook.secret}
    assert api.get("/event-types/invoice.paid")["schema"]["required"] == ["total"]
