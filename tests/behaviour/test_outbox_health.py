"""Every report says so when the outbox cannot be used, and the node stays in service."""

import json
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
    """Whether the outbox works, by /healthz, /status, /metrics and `hookwell status`."""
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
    """A role with the rights that the docs ask for, and its URL."""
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
def test_a_missing_right_shows_on_every_node(start, application, limited, right):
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
        assert "The outbox is stuck. 600 rows wait" in text
        assert "permission denied for table hookwell_outbox" in text


@pytest.mark.postgresql
def test_a_policy_that_silently_keeps_the_rows(start, application, limited):
    application.sql("ALTER TABLE hookwell_outbox ENABLE ROW LEVEL SECURITY")
    application.sql("CREATE POLICY reading ON hookwell_outbox FOR SELECT USING (true)")
    application.insert({"id": "e1"})
    api = start(outbox_url=limited[1]).api
    eventually(lambda: reports(api) == {False})
    api.refusal(503, "POST", "/accounts/acme/erase", {"event_id": "e1"})


@pytest.mark.slow
@pytest.mark.postgresql
def test_an_outbox_that_hangs_holds_up_neither_health_nor_a_stop(start, application, background):
    relay = Relay(background, urlsplit(application.url).port)
    url = application.url.replace(f":{urlsplit(application.url).port}/", f":{relay.port}/")
    server = start(role="api", outbox_url=url)
    eventually(lambda: server.api.health().json()["checks"]["outbox"] == "ok")
    relay.leave_hanging()
    eventually(lambda: server.api.health().json()["checks"]["outbox"] == "failing")
    assert min(server.api.health().elapsed.total_seconds() for _ in range(3)) < 1
    server.stop()
