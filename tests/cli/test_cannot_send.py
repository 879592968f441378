import pytest

from tests.support.faults import REASON, cannot_send, due_delivery

pytestmark = pytest.mark.sqlite


def test_status_says_why_and_fails(cli, server):
    with cannot_send(server):
        text = cli("status", status=1).stdout
        found = cli.json("status", status=1)
    assert "failing: sending" in text
    assert REASON in text
    assert (found["failing"], found["cannot_send"]["reason"]) == (["sending"], REASON)
    assert "Cannot send" not in cli("status").stdout
    assert cli.json("status")["cannot_send"] is None


def test_a_delivery_says_what_it_waits_for(cli, server, api, receiver):
    _, due = due_delivery(api, receiver)
    with cannot_send(server):
        assert "see `hookwell status`" in cli("deliveries", "show", due).stdout
        assert cli.json("deliveries", "show", due)["waiting_for"] == "hookwell"
