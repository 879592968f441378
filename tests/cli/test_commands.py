"""Tests the everyday commands against a real server, and how they connect to it."""

import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support.network import free_port
from tests.support.receivers import response
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite


def test_accounts_tokens_and_the_portal(cli, api):
    cli("accounts", "set", "acme", "--name", "Acme", "--email", "a@example.com")
    assert cli.json("accounts", "set", "acme", "--name", "")["emails"] == ["a@example.com"]
    assert cli.json("accounts", "show", "acme")["name"] is None
    assert cli("accounts", "list").stdout.splitlines()[1].split()[:3] == [
        "acme",
        "-",
        "a@example.com",
    ]

    token = cli("tokens", "create", "account", "-a", "acme").stdout.strip()
    assert cli.json("webhooks", "list", HOOKWELL_API_KEY=token) == []
    cli("tokens", "list", status=4, HOOKWELL_API_KEY=token)
    cli("tokens", "delete", cli.json("tokens", "list")[0]["id"])
    cli("webhooks", "list", status=4, HOOKWELL_API_KEY=token)

    assert cli("portal", "link", "acme").stdout.startswith(f"{api.url}/portal")
    cli("portal", "sign-out", "acme")

    cli("accounts", "delete", "acme", status=1, stdin="n\n")
    cli("accounts", "delete", "acme", stdin="y\n")
    assert "no such account" in cli("accounts", "show", "acme", status=3).stderr


def test_a_webhooks_life(cli, receiver):
    options = ["--event", "a.*,b", "--header", "X-Key: a:b", "--rate-limit", "2.5", "--ordered"]
    made = cli.json("webhooks", "create", "acme", receiver.url(), *options)
    assert (made["events"], made["rate_limit"], made["ordered"]) == (["a.*", "b"], 2.5, True)
    webhook = made["id"]

    receiver.answer = response(200, b"rules not satisfied\x1b[2J")
    assert r"rules not satisfied\x1b[2J" in cli("webhooks", "ping", webhook).stdout
    assert receiver.requests[0].headers["x-key"] == "a:b"
    receiver.answer = 500
    assert cli.json("webhooks", "ping", webhook, status=1)["status_code"] == 500

    edited = cli.json("webhooks", "edit", webhook, "--rate-limit", "", "--header", "")
    assert (edited["rate_limit"], edited["header_names"], edited["ordered"]) == (None, [], True)
    new = cli("webhooks", "rotate-secret", webhook).stdout
    assert cli("webhooks", "secret", webhook).stdout == new != made["secret"] + "\n"
    cli("webhooks", "pause", webhook)
    assert "paused" in cli("webhooks", "list").stdout
    cli("webhooks", "test", webhook, status=1)
    assert cli.json("webhooks", "resume", webhook)["status"] == "active"
    assert "secret_rotated" in cli("webhooks", "history", webhook).stdout
    cli("webhooks", "delete", webhook, "--yes")
    cli("webhooks", "show", webhook, status=3)


def test_reading_the_log_and_sending_again(cli, api, receiver):
    receiver.answer = response(500, b"Out of order")
    webhook = api.webhook(receiver.url(), retry_schedule=[])
    first, *others = [webhook.attempt_once()["id"] for _ in range(3)]

    listed = cli(
        "deliveries", "list", webhook.id, "--status", "failed", "--since", "1h", "--limit", 2
    )
    assert [line.split()[0] for line in listed.stdout.splitlines()[1:]] == others[::-1]
    assert "--limit 0" in listed.stderr
    assert "Out of order" in cli("deliveries", "show", first).stdout
    assert (
        "no offset" in cli("recover", webhook.id, "--since", "2026-10-12T07:00:00", status=2).stderr
    )

    assert cli.json("resend", "nothing", first, status=3) == {"requeued": [first]}
    api.wait_for(first, attempts=2, status="failed")
    cli("replay", first)
    api.wait_for(first, logged=3, attempts=1, status="failed")

    receiver.answer = 200
    webhook.do("pause")
    api.publish()

    def dry_run(*options):
        return " ".join(cli("recover", webhook.id, "--dry-run", *options).stdout.split())

    assert "Would send 4 deliveries (3 failed, 1 missed, 0 waiting for a retry)." in dry_run()
    assert "Would send 3 deliveries" in dry_run("--no-missed")
    assert "Not included: 4 from before" in dry_run("--since", "2999-01-01T00:00:00Z")
    assert "Tried 4 of 4" in cli("recover", webhook.id, "--missed", "--resume").stdout
    assert len(webhook.deliveries(status="delivered")) == 4


def test_finding_and_erasing_events(cli, api):
    for account in ("acme", "other"):
        api.publish(account=account, id="e1", data={"name": "Ada"}, tags=["user:42"])
    api.publish(id="e2")
    assert len(cli.json("events", "list", "--tag", "user:42")) == 2
    assert len(cli.json("events", "list", "--tag", "user:42", "-a", "acme")) == 1

    assert "--yes" in cli("erase", "acme", "--tag", "user:42", status=1).stderr
    assert "Ada" in cli("events", "show", "acme", "e1").stdout
    assert cli.json("erase", "acme", "--tag", "user:42", stdin="y\n") == {"erased": 1}
    assert "Ada" not in cli("events", "show", "acme", "e1").stdout
    assert cli("erase", "acme", "--event-id", "e2", "--yes").stdout == "Erased 1 event.\n"
    cli("erase", "acme", "--yes", status=2)


def test_event_types(cli, tmp_path):
    schema, document = tmp_path / "schema.json", tmp_path / "openapi.json"
    schema.write_bytes(b'\xef\xbb\xbf{\r\n"type": "object"}')
    cli("event-types", "set", "orders/create", "--description", "New", "--schema", schema)
    assert cli.json("event-types", "show", "orders/create")["schema"] == {"type": "object"}
    assert "orders/create" in cli("event-types", "list").stdout
    cli("event-types", "export", document)
    assert list(json.loads(document.read_text())["webhooks"]) == ["orders/create"]
    cli("event-types", "delete", "orders/create")
    assert cli.json("event-types", "list") == []


def test_the_outbox_and_status(cli, start, tmp_path):
    assert cli.json("status")["outbox"] is None
    cli("outbox", "rejected", status=1)
    file = tmp_path / "app.db"
    with closing(sqlite3.connect(file)) as application, application:
        application.executescript(cli("outbox", "schema", "--dialect", "sqlite").stdout)
        row = "INSERT INTO hookwell_outbox (account, event, data) VALUES ('acme', 'a b', '{}')"
        application.execute(row)
    server = start(data_dir=tmp_path / "second", outbox_url=f"sqlite:///{file}")
    cli.variables["HOOKWELL_URL"] = server.api.url

    (rejected,) = eventually(lambda: cli.json("outbox", "rejected"))
    assert "not an event type" in rejected["reason"]
    assert "0 waiting, 1 rejected" in cli("status").stdout
    cli("outbox", "retry", rejected["seq"])
    (again,) = eventually(lambda: cli.json("outbox", "rejected"))
    cli("outbox", "discard", again["seq"], "--yes")
    assert cli.json("outbox", "rejected") == []


def test_users_text_stays_text(cli, api, receiver):
    hostile = "[bold]:smile:[/] \x1b[2J\x9b\u202e\nx"
    webhook = api.webhook(receiver.url(), description="[/red]\r\u202e")
    api.wait_for(webhook.publish(data={"text": hostile}, id="[/x]".replace("/", "\\")), logged=1)
    event = webhook.deliveries()[0]["event_id"]

    shown = [
        cli("webhooks", "show", webhook.id).stdout,
        cli("events", "show", "acme", event).stdout,
        cli("events", "show", "acme", event, "--json").stdout,
        cli("tail", "-a", "acme", "--from-start", "--count", 1).stdout,
        cli("resend", hostile.replace("/", ""), status=3).stderr,
    ]
    assert "[/red]\\r\\u202e" in shown[0]
    assert all("[bold]:smile:" in text for text in shown[1:])
    assert not set("".join(shown)) & set("\x1b\x9b\u202e\r")
    assert json.loads(shown[2])["data"] == {"text": hostile}


def test_the_local_key_goes_to_the_local_server_alone(cli, start, new_receiver, tmp_path):
    server = start(data_dir=tmp_path / "own", admin_key="")
    config = tmp_path / "own.toml"
    config.write_text(f'data_dir = "own"\nlisten = "127.0.0.1:{httpx.URL(server.api.url).port}"')
    elsewhere = new_receiver(tls=False)
    cli.variables = {"HOOKWELL_URL": None, "HOOKWELL_API_KEY": None}

    assert (
        "ok" in cli("status", "--config", config, HTTP_PROXY=elsewhere.url(""), NO_PROXY="").stdout
    )
    refused = cli("status", "--config", config, status=1, HOOKWELL_URL=elsewhere.url(""))
    assert "HOOKWELL_API_KEY" in refused.stderr
    assert elsewhere.requests == []
    assert "HOOKWELL_DATA_DIR" in cli("status", status=1).stderr


def test_connection_errors_are_printed_as_one_line(cli):
    for url, status in ((f"http://127.0.0.1:{free_port()}", 5), ("localhost:8470", 1)):
        (line,) = cli("status", status=status, HOOKWELL_URL=url).stderr.splitlines()
        assert line.startswith("hookwell: ")


def test_a_terminal_that_is_not_utf8(spawn):
    shown = spawn("accounts", "set", "acme", "--name", "Ж", PYTHONIOENCODING="latin-1")
    typed = spawn("accounts", "set", "acme", "--name", "\udce9")
    assert "\\u0416" in shown.stdout.read()
    assert "An argument is not UTF-8" in typed.stderr.read()


def test_the_server_and_the_key_may_be_named_in_files(cli, api, tmp_path):
    variables = {"HOOKWELL_URL": "", "HOOKWELL_API_KEY": ""}
    for name, value in cli.variables.items():
        (tmp_path / name).write_text(value + "\n")
        variables[f"{name}_FILE"] = str(tmp_path / name)
    api.put("/accounts/acme")
    assert [one["id"] for one in cli.json("accounts", "list", **variables)] == ["acme"]
    both = variables | {"HOOKWELL_API_KEY": "another"}
    assert "are both set" in cli("accounts", "list", status=1, **both).stderr


def test_tokens_that_expire_and_the_audit_log(cli):
    made = cli("tokens", "create", "application", "--name", "billing", "--expires-in", "90d")
    assert "It expires at" in made.stderr
    cli("accounts", "set", "acme", HOOKWELL_API_KEY=made.stdout.strip())
    (token,) = cli.json("tokens", "list")
    assert token["last_used_at"] < token["expires_at"]

    (entry,) = cli.json("audit", "--actor", "billing", "--action", "account.*", "--since", "1h")
    assert (entry["action"], entry["account"]) == ("account.saved", "acme")
    assert "token.created" in cli("audit").stdout
    _, row = cli("audit", "--target", entry["actor"].removeprefix("token:")).stdout.splitlines()
    assert "Created a token. Name: billing; Scope: application" in row
    assert "/console/tokens" in row
    cli("audit", status=4, HOOKWELL_API_KEY=made.stdout.strip())
