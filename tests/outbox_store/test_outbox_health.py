"""An unusable outbox appears in every report, and the node stays in service."""

import json
import shutil
import uuid
from urllib.parse import urlsplit

import pytest
from structlog.testing import capture_logs
from typer.testing import CliRunner

from hookwell.cli import app
from tests.support.api import ADMIN_KEY
from tests.support.pages import Pages
from tests.support.relay import Relay
from tests.support.waiting import eventually


def reports(api):
    """Returns whether the outbox works according to /healthz, /status, /metrics and the CLI."""
    health = api.health()
    assert (health.status_code, health.json()["status"]) == (200, "ok")
    variables = {"HOOKWELL_URL": api.url, "HOOKWELL_API_KEY": ADMIN_KEY}
    command = CliRunner().invoke(app, ["status", "--json"], env=variables)
    failing = json.loads(command.stdout)["failing"]
    assert (failing, command.exit_code) in [([], 0), (["outbox"], 1)]
    return {
        health.json()["checks"]["outbox"] == "ok",
        api.get("/status")["outbox"]["reachable"],
        "\nhookwell_outbox_up 1.0" in api.health("/metrics").text,
        not failing,
    }


@pytest.fixture(autouse=True)
def quiet():
    with capture_logs():  # or the server's thread would write into the command's output
        yield


@pytest.fixture
def limited(application):
    """Creates a role with the privileges that the docs ask for, and returns it with its URL."""
    role = f"relay_{uuid.uuid4().hex}"
    application.sql(f"CREATE ROLE {role} LOGIN")
    application.sql(f"GRANT SELECT, UPDATE, DELETE ON hookwell_outbox TO {role}")
    return role, application.url.replace("hookwell@", f"{role}@")


@pytest.mark.parametrize(
    "damage", ["DROP TABLE hookwell_outbox", "ALTER TABLE hookwell_outbox DROP COLUMN tags"]
)
def test_a_missing_table_or_column(start, application, damage):
    api = start(outbox_url=application.url).api
    eventually(lambda: reports(api) == {True})
    application.sql(damage)
    eventually(lambda: reports(api) == {False})
    application.sql("DROP TABLE IF EXISTS hookwell_outbox")
    application.create_table()
    eventually(lambda: reports(api) == {True})


@pytest.mark.postgresql
@pytest.mark.parametrize("right", ["SELECT", "UPDATE", "DELETE"])
def test_a_missing_privilege_shows_on_every_node(start, application, limited, right):
    role, url = limited
    nodes = [start(role=kind, outbox_url=url).api for kind in ("all", "api")]
    eventually(lambda: list(map(reports, nodes)) == [{True}] * 2)
    application.sql(f"REVOKE {right} ON hookwell_outbox FROM {role}")
    eventually(lambda: list(map(reports, nodes)) == [{False}] * 2)


@pytest.mark.postgresql
def test_the_console_gives_the_count_and_the_cause(start, application, limited):
    application.sql(f"REVOKE DELETE ON hookwell_outbox FROM {limited[0]}")
    application.insert(*({"id": f"e{number}"} for number in range(600)))
    console = Pages.console(start(outbox_url=limited[1]).api)
    for path in ("/console", "/console/outbox"):
        text = console.get(path)
        assert "The outbox is stuck. 600 rows are waiting" in text
        assert "permission denied for table hookwell_outbox" in text


@pytest.mark.postgresql
def test_a_policy_that_silently_keeps_the_rows(start, application, limited):
    application.sql("ALTER TABLE hookwell_outbox ENABLE ROW LEVEL SECURITY")
    application.sql("CREATE POLICY reading ON hookwell_outbox FOR SELECT USING (true)")
    application.insert({"id": "e1"})
    api = start(outbox_url=limited[1]).api
    eventually(lambda: reports(api) == {False})
    api.refusal(503, "POST", "/accounts/acme/erase", {"event_id": "e1"})


def fault(api):
    return api.get("/status")["outbox"]["fault"] or ""


def set_policies(application, *policies):
    application.sql("ALTER TABLE hookwell_outbox ENABLE ROW LEVEL SECURITY")
    for number, policy in enumerate(policies):
        application.sql(f"CREATE POLICY p{number} ON hookwell_outbox {policy}")


@pytest.mark.postgresql
@pytest.mark.parametrize(
    ("policies", "command"),
    [
        ([], "SELECT"),
        (["TO pg_monitor USING (true)"], "SELECT"),
        (["FOR INSERT WITH CHECK (true)"], "SELECT"),
        (["USING (current_user = 'shop')"], "SELECT"),
        (["USING (account = current_setting('shop.tenant', true))"], "SELECT"),
        (["USING (true)", "AS RESTRICTIVE USING (account LIKE 'b%')"], "SELECT"),
        (["USING (true) WITH CHECK (false)"], "UPDATE"),
        (["FOR SELECT USING (true)", "FOR UPDATE USING (true)"], "DELETE"),
    ],
)
def test_row_level_security_that_hides_or_keeps_rows(
    start, application, limited, policies, command
):
    set_policies(application, *policies)
    api = start(outbox_url=limited[1]).api
    assert reports(api) == {False}
    assert f"row-level security does not let {limited[0]} {command} every row" in fault(api)
    api.refusal(503, "POST", "/accounts/acme/erase", {"tag": "user:1"})
    api.refusal(503, "DELETE", "/accounts/acme")


@pytest.mark.postgresql
@pytest.mark.parametrize(
    "policies",
    [
        ["USING (true)", "USING (account = 'other')"],
        ["USING (current_user LIKE 'relay%' AND ':a' <> '')"],
        [f"FOR {command} USING (true)" for command in ("SELECT", "UPDATE", "DELETE")],
        ["USING (true)", "AS RESTRICTIVE TO pg_monitor USING (false)"],
    ],
)
def test_row_level_security_that_admits_every_row(start, application, limited, policies):
    set_policies(application, *policies)
    application.insert({"id": "e1"})
    api = start(outbox_url=limited[1]).api
    application.wait_until_relayed()
    eventually(lambda: reports(api) == {True})


@pytest.mark.postgresql
def test_hidden_rows_are_logged_unasked_and_sent_once_the_advice_is_followed(
    start, application, limited
):
    set_policies(application)
    application.insert({"id": "e1"})
    with capture_logs() as log:
        api = start(outbox_url=limited[1]).api
        eventually(lambda: "row-level security" in str(log))
    variables = {"HOOKWELL_URL": api.url, "HOOKWELL_API_KEY": ADMIN_KEY}
    assert fault(api) in CliRunner().invoke(app, ["status"], env=variables).stdout
    assert fault(api) in Pages.console(api).get("/console")
    application.sql(fault(api)[fault(api).index("CREATE POLICY") :])
    application.wait_until_relayed()
    eventually(lambda: reports(api) == {True})


def ignore(application, command):
    """Makes the table silently ignore this command."""
    trigger = f"CREATE TRIGGER skip BEFORE {command} ON hookwell_outbox FOR EACH ROW"
    if application.dialect == "sqlite":
        application.sql(f"{trigger} BEGIN SELECT RAISE(IGNORE); END")
    else:
        body = "$$BEGIN RETURN NULL; END$$ LANGUAGE plpgsql"
        application.sql(f"CREATE FUNCTION skip() RETURNS trigger AS {body}")
        application.sql(f"{trigger} EXECUTE FUNCTION skip()")


@pytest.mark.slow
def test_a_trigger_that_keeps_a_row_from_being_set_aside(start, application):
    ignore(application, "UPDATE")
    application.insert({"data": "{"}, {"id": "good"})
    api = start(outbox_url=application.url).api
    eventually(lambda: "an UPDATE leaves rows unchanged" in fault(api))
    assert (reports(api), application.waiting()) == ({False}, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "method", "path"), [("UPDATE", "POST", "1/retry"), ("DELETE", "DELETE", "1")]
)
def test_a_trigger_that_undoes_a_retry_or_a_discard(start, application, command, method, path):
    application.insert({"data": "{"})
    api = start(outbox_url=application.url).api
    application.wait_until_relayed()
    ignore(application, command)
    api.refusal(503, method, f"/outbox/rejected/{path}")
    assert "policies and triggers" in fault(api)


@pytest.mark.sqlite
def test_a_sqlite_file_that_is_replaced(start, application, tmp_path):
    api = start(outbox_url=application.url).api
    eventually(lambda: reports(api) == {True})
    shutil.copy(application.file, tmp_path / "restored.db").replace(application.file)
    eventually(lambda: reports(api) == {False})
    assert "was replaced" in fault(api)
    api.refusal(503, "POST", "/accounts/acme/erase", {"tag": "user:1"})


@pytest.mark.slow
@pytest.mark.postgresql
def test_an_outbox_that_hangs_delays_neither_health_nor_a_stop(start, application, background):
    relay = Relay(background, urlsplit(application.url).port)
    url = application.url.replace(f":{urlsplit(application.url).port}/", f":{relay.port}/")
    server = start(role="api", outbox_url=url)
    eventually(lambda: server.api.health().json()["checks"]["outbox"] == "ok")
    relay.leave_hanging()
    eventually(lambda: server.api.health().json()["checks"]["outbox"] == "failing")
    assert min(server.api.health().elapsed.total_seconds() for _ in range(3)) < 1
    server.stop()
