"""A node and its executor start, stop and die as one."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.support.network import TEST_CA
from tests.support.processes import is_alive
from tests.support.receivers import hang
from tests.support.waiting import eventually

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.mark.sqlite
@pytest.mark.parametrize("stopped", [False, pytest.param(True, marks=linux_only)])
def test_the_executor_dies_with_its_node_even_while_it_is_stopped(launch, receiver, stopped):
    receiver.answer = hang
    server = launch(timeout="5m").ready()
    _, executor = server.pids()
    server.api.webhook(receiver.url()).publish()
    receiver.wait_for()
    if stopped:
        os.kill(executor, signal.SIGSTOP)
    server.kill()
    eventually(lambda: not is_alive(executor))


@pytest.mark.sqlite
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_all_of_a_nodes_processes_lets_attempts_finish(launch, receiver, database, how):
    gate = receiver.gate()
    server = launch().ready()
    executor = server.executor_pid()
    server.api.webhook(receiver.url()).publish()
    receiver.wait_for()
    server.signal_all(how)
    eventually(lambda: '"stopping"' in server.errors)
    gate.open()

    assert (server.process.wait(30), is_alive(executor)) == (0, False)
    assert [status for (status,) in database.sql("SELECT status FROM deliveries")] == ["delivered"]


@pytest.mark.sqlite
def test_a_killed_executor_costs_no_attempt(launch, receiver):
    receiver.answer = hang
    server = launch().ready()
    delivery_id = server.api.webhook(receiver.url()).publish()
    receiver.wait_for()
    receiver.answer = 200
    os.kill(server.executor_pid(), signal.SIGKILL)

    assert server.api.wait_for(delivery_id, logged=1)["status"] == "delivered"
    assert [request.attempt for request in receiver.requests] == [1, 1]
    reasons = {entry["event"]: entry.get("reason") for entry in server.log}
    assert "replacing the executor" in reasons
    assert "killed by SIGKILL" in reasons["the executor died"]


@linux_only
@pytest.mark.sqlite
def test_the_executor_is_not_given_the_nodes_keys(launch):
    assert "HOOKWELL_" not in Path(f"/proc/{launch().ready().executor_pid()}/environ").read_text()


@pytest.mark.sqlite
def test_a_webhook_with_its_own_ca_is_sent_by_a_second_executor(launch, receiver):
    server = launch().ready()
    usual = server.api.webhook(receiver.url())
    own = server.api.webhook(receiver.url(), "own", tls={"ca": TEST_CA.cert_pem.bytes().decode()})
    before = server.pids()
    assert own.do("ping")["success"]
    (second,) = set(server.pids()) - set(before)

    os.kill(second, signal.SIGSTOP)
    own.publish()
    server.api.wait_for(usual.publish(), status="delivered")
    assert (len(receiver.requests), is_alive(second)) == (2, True)
    os.kill(second, signal.SIGCONT)
    receiver.wait_for(3)


@pytest.mark.postgresql
def test_an_api_node_starts_its_executor_for_the_first_ping(launch, receiver):
    server = launch({"arguments": ["--role", "api"]}).ready()
    webhook = server.api.webhook(receiver.url())
    assert len(server.pids()) == 1
    assert webhook.do("ping")["success"]
    assert len(server.pids()) == 2
