"""The executor's process, when it or its node dies, freezes or cannot start."""

import os
import signal
import sys
import threading
import time

import pytest

from hookwell.domain.errors import CannotStart
from hookwell.domain.http.send_requests import NotSent
from hookwell.executor import supervisor
from hookwell.executor.supervisor import launch_process
from tests.support.processes import exists
from tests.support.receivers import hang, hang_up
from tests.support.waiting import eventually


@pytest.mark.parametrize(("how", "fault"), [(signal.SIGKILL, "died"), (signal.SIGSTOP, "froze")])
@pytest.mark.slow
def test_a_child_that_dies_or_freezes_is_gone_before_its_requests_come_back(
    real, receiver, monkeypatch, how, fault
):
    monkeypatch.setattr(supervisor, "_MAX_SILENT_SECONDS", 2.5)
    webhook, pid, existed = real.webhook(receiver.url()), real.children[0].pid, []
    receiver.answer = hang
    real.executor.on_results = lambda new: (existed.append(exists(pid)), real.results.extend(new))
    ids = real.submit(real.send_request(webhook), real.send_request(webhook))
    receiver.wait_for(2)
    os.kill(pid, how)

    assert real.wait_for(ids) == [NotSent(f"the executor {fault}")] * 2
    assert existed == [False]
    receiver.answer = 200
    assert (real.send(webhook).status_code, len(real.children)) == (200, 2)


def test_a_failure_after_a_brief_freeze_is_not_blamed_on_the_endpoint(real, receiver):
    receiver.answer = hang
    ids = real.submit(real.send_request(real.webhook(receiver.url()), timeout=1500))
    receiver.wait_for()
    with real.child_stopped():
        time.sleep(1.5)
    assert real.wait_for(ids) == [NotSent("the executor was frozen during an attempt")]


def test_a_request_does_not_go_out_after_its_deadline(rig, new_receiver, monkeypatch):
    # As when the process wakes from a freeze, and serves its sockets before its timers.
    monkeypatch.setattr("hookwell.outbound.curl.deadlines.Deadlines.begin", lambda *_: None)
    receiver = new_receiver(hang_up)
    outcome = rig.send(rig.webhook(receiver.url()), timeout=0)
    assert (outcome.timed_out, receiver.requests) == (True, [])


@pytest.mark.slow
def test_a_blocked_node_neither_delays_a_deadline_nor_blames_the_child(real, receiver, monkeypatch):
    monkeypatch.setattr(supervisor, "_MAX_SILENT_SECONDS", 2.5)
    receiver.answer = hang
    ids = real.submit(real.send_request(real.webhook(receiver.url()), timeout=500))
    real.background.call(threading.Event().wait, 3)

    (outcome,) = real.wait_for(ids)
    assert (outcome.timed_out, len(real.children)) == (True, 1)
    assert outcome.duration_ms < 2000


def test_a_child_that_cannot_start_fails_requests_and_is_retried_with_backoff(
    new_rig, receiver, monkeypatch
):
    python = sys.executable
    monkeypatch.setattr(sys, "executable", "false")
    rig, began = new_rig(launch_process, started=False), time.monotonic()
    with pytest.raises(CannotStart, match="the executor died as it started"):
        rig.background.run(rig.executor.start())
    webhook = rig.webhook(receiver.url())
    assert rig.send(webhook) == NotSent("the executor died as it started")
    eventually(lambda: len(rig.children) >= 4)
    assert time.monotonic() - began >= 0.75

    monkeypatch.setattr(sys, "executable", python)
    eventually(lambda: not isinstance(rig.send(webhook), NotSent))


def test_closing_ends_the_child_and_gives_back_what_is_open(real, receiver):
    receiver.answer, webhook = hang, real.webhook(receiver.url())
    ids = real.submit(real.send_request(webhook))
    receiver.wait_for()
    real.background.run(real.executor.close())
    ids += real.submit(real.send_request(webhook))

    assert not exists(real.children[0].pid)
    assert real.wait_for(ids) == [NotSent("the server is stopping")] * 2
