"""Child processes get few of their node's environment variables, and die with their node."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.support.processes import is_alive, is_stopped
from tests.support.waiting import eventually

pytestmark = [pytest.mark.sqlite, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]


@pytest.fixture
def node(launch):
    """Starts a node with an executor and a schema checker."""
    node = launch({"environment": {"PGPASSWORD": "made-up", "RES_OPTIONS": "ndots:1"}}).ready()
    node.api.put("/event-types/a", schema={"items": {"type": "integer"}})
    node.api.publish("a", list(range(20_000)))
    assert len(node.pids()) == 3
    return node


def test_children_get_only_the_variables_that_they_need(node):
    for pid in node.pids()[1:]:
        variables = Path(f"/proc/{pid}/environ").read_text().strip("\0").split("\0")
        assert {one.split("=")[0] for one in variables} <= {
            *("PATH", "PYTHONPATH", "LC_CTYPE", "RES_OPTIONS")
        }
        assert "RES_OPTIONS=ndots:1" in variables


def test_children_that_cannot_read_their_input_die_with_their_node(node):
    children = node.pids()[1:]
    for pid in children:
        os.kill(pid, signal.SIGSTOP)
    eventually(lambda: all(map(is_stopped, children)))
    node.kill()
    try:
        eventually(lambda: not any(map(is_alive, children)), timeout=5)
    finally:
        for pid in filter(is_alive, children):
            os.kill(pid, signal.SIGKILL)
