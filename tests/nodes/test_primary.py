"""Only the primary is ever used. The standby here is a real one."""

import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from structlog.testing import capture_logs

from tests.support.application import Application
from tests.support.databases import ENCRYPTION_KEY
from tests.support.network import free_port
from tests.support.postgres import PgBouncer, PostgresServer
from tests.support.relay import Relay
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgresql

EVENT = {"account": "acme", "event": "a", "data": 1}


@pytest.fixture
def primary():
    with closing(PostgresServer("fsync=off")) as server:
        yield server


@pytest.fixture
def standby(primary):
    with closing(primary.standby()) as server:
        yield server


@pytest.fixture
def database(primary, standby, tmp_path):
    """Each test picks its own database. Depending on the servers makes them outlive the nodes."""
    return SimpleNamespace(settings={"data_dir": tmp_path, "encryption_key": ENCRYPTION_KEY})


@pytest.fixture
def relay(background, primary):
    return Relay(background, primary.port)


@pytest.fixture(params=["direct", "PgBouncer"])
def entrance(request, primary, relay):
    """An address that follows the relay. PgBouncer's clients stay connected when it moves."""
    if request.param == "direct":
        yield relay
    else:
        with closing(PgBouncer(primary, port=relay.port)) as bouncer:
            yield bouncer


@pytest.fixture
def silent():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def url(*ports, name="postgres", query=""):
    return f"postgresql://hookwell@{','.join(f'127.0.0.1:{port}' for port in ports)}/{name}{query}"


def move(relay, server):
    relay.point_at(server.port)
    relay.cut()


def wait_for_health(api, status=200):
    eventually(lambda: api.health().status_code == status, timeout=60)


def connections_to(server, where="true"):
    query = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
    return server.sql(f"{query} AND pid <> pg_backend_pid() AND {where}")[0][0]


def wait_for_listener(server):
    eventually(lambda: connections_to(server, "application_name = '' AND query LIKE 'LISTEN %'"))


@pytest.mark.parametrize("query", ["", "?target_session_attrs=read-write"])
def test_a_standby_that_the_address_points_at_for_a_moment_is_never_read(
    primary, standby, relay, entrance, start, receiver, query
):
    api = start(database_url=url(entrance.port, query=query)).api
    publisher = api.using("publish")
    standby.catch_up()
    standby.fall_behind()
    api.delete(f"/tokens/{api.get('/tokens')[0]['id']}")
    webhook = api.webhook(receiver.url())

    move(relay, standby)
    wait_for_health(api, 503)
    assert {api.status("GET", webhook.path) for _ in range(8)} == {503}
    assert publisher.status("POST", "/events", EVENT) == 503
    relay.point_at(primary.port)
    wait_for_health(api)
    assert {api.status("GET", webhook.path) for _ in range(8)} == {200}
    assert publisher.status("POST", "/events", EVENT) == 401
    assert webhook.attempt_once()["status"] == "delivered"
    eventually(lambda: not connections_to(standby))


def test_the_standby_of_an_outbox_is_never_read(primary, standby, relay, entrance, start, tmp_path):
    application = Application(tmp_path, primary)
    standby.catch_up()
    standby.fall_behind()
    api = start(outbox_url=url(entrance.port, name=application.name)).api
    move(relay, standby)
    eventually(lambda: {api.status("GET", "/outbox/rejected") for _ in range(4)} == {503})
    application.insert({})
    relay.point_at(primary.port)
    application.wait_until_relayed()


@pytest.mark.parametrize("demote", ["refuse_writes", "restart_as_standby"])
def test_a_primary_that_steps_down_is_left_for_the_new_one(
    primary, standby, start, receiver, demote
):
    api = start(database_url=url(primary.port, standby.port)).api
    webhook = api.webhook(receiver.url())
    standby.catch_up()
    getattr(primary, demote)()
    wait_for_health(api, 503)
    assert {api.status("GET", webhook.path) for _ in range(8)} == {503}
    standby.promote()
    wait_for_listener(standby)
    wait_for_health(api)
    assert api.webhook(receiver.url()).attempt_once()["status"] == "delivered"
    eventually(lambda: not connections_to(primary))


def test_once_one_connection_finds_a_new_primary_all_leave_the_old_one(
    primary, standby, relay, start
):
    api = start(database_url=url(relay.port)).api
    standby.catch_up()
    standby.promote()
    standby.sql("INSERT INTO accounts (id, emails, created_at) VALUES ('new', '[]', 0)")
    relay.point_at(standby.port)
    one = "application_name = 'hookwell' AND query = 'COMMIT' LIMIT 1"
    eventually(
        lambda: primary.sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {one}")
    )
    eventually(lambda: {api.status("GET", "/accounts/new") for _ in range(8)} == {200})
    eventually(lambda: not connections_to(primary))


@pytest.mark.parametrize("wanted", ["any", "standby", "prefer-standby", "read-only"])
def test_the_primary_is_found_in_either_order_whatever_the_url_asks_for(
    primary, standby, start, wanted
):
    for ports in [(standby.port, primary.port), (primary.port, standby.port)]:
        api = start(database_url=url(*ports, query=f"?target_session_attrs={wanted}")).api
        assert api.status("POST", "/events", EVENT) == 202
    assert not connections_to(standby)


def test_hosts_that_are_down_or_silent_are_waited_for_once(primary, silent, start, tmp_path):
    ports, application = (free_port(), silent, primary.port), Application(tmp_path, primary)
    server = start(database_url=url(*ports), outbox_url=url(*ports, name=application.name))
    application.insert({})
    application.wait_until_relayed()
    before = primary.sql("SELECT id FROM nodes")
    with capture_logs() as log:
        others = "backend_type = 'client backend' AND pid <> pg_backend_pid()"
        primary.sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
        server.run_loop("heartbeat")
    assert not [entry for entry in log if "no response" in entry.get("reason", "")]
    assert primary.sql("SELECT id FROM nodes") == before


def test_a_primary_that_goes_silent_is_left_for_the_new_one(
    standby, relay, silent, start, receiver
):
    api = start(database_url=url(relay.port, standby.port)).api
    webhook = api.webhook(receiver.url())
    standby.catch_up()
    relay.point_at(silent)
    relay.leave_hanging()
    standby.promote()
    wait_for_health(api, 503)
    wait_for_health(api)
    assert webhook.attempt_once()["status"] == "delivered"


def test_a_pooler_whose_server_is_away_is_passed_over(primary, relay, silent, start):
    with closing(PgBouncer(primary, port=relay.port)) as bouncer:
        relay.point_at(silent)
        relay.cut()
        assert start(database_url=url(bouncer.port, primary.port)).api.health().is_success


def test_hosts_may_be_given_in_every_way_that_libpq_takes(standby, start, tmp_path, monkeypatch):
    settings = "unix_socket_directories=/tmp", "listen_addresses=127.0.0.1,::1"
    with closing(PostgresServer(*settings)) as own:
        ports = f"{standby.port},{own.port}"
        (tmp_path / "services").write_text(f"[ours]\nhost=127.0.0.1,127.0.0.1\nport={ports}\n")
        monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
        for rest in [
            f"[::1]:{free_port()},127.0.0.1:{standby.port},[::1]:{own.port}/postgres",
            f"127.0.0.1:{standby.port},%2Ftmp:{own.port}/postgres",
            f"/postgres?host=localhost,/tmp&port={ports}",
            f"/postgres?hostaddr=127.0.0.1,127.0.0.1&port={ports}",
            "/postgres?service=ours",
        ]:
            server = start(database_url=f"postgresql://hookwell@{rest}")
            assert server.api.status("POST", "/events", EVENT) == 202
            server.stop()


def test_with_only_a_standby_a_start_says_so_in_one_line(standby, launch):
    address = url(down := free_port(), standby.port).replace("@", ":hunter2@")
    for arguments in (["serve"], ["db", "migrate"], ["db", "rekey"]):
        command = {"command": [sys.executable, "-m", "hookwell", *arguments]}
        run = launch(command, database_url=address)
        assert run.process.wait(60) == 1
        (line,) = run.errors.splitlines()
        assert f"127.0.0.1:{down}: Connection refused" in line
        assert f"127.0.0.1:{standby.port}: the server is a standby" in line
        assert "hunter2" not in line


def test_a_copy_finds_the_primary(primary, standby, start, launch):
    server = start()
    server.api.publish()
    server.stop()
    arguments = ["db", "copy", "--to", url(standby.port, primary.port)]
    run = launch({"command": [sys.executable, "-m", "hookwell", *arguments]})
    assert run.process.wait(60) == 0, run.errors
    assert primary.sql("SELECT count(*) FROM events") == [(1,)]
