"""Tests how the command line reports lagging webhooks and a server that cannot send."""

import pytest

from tests.support.faults import REASON, cannot_send, due_delivery
from tests.support.lagging import fall_behind

pytestmark = pytest.mark.sqlite


def test_a_lagging_webhook_shows_and_does_not_fail_the_command(cli, server, receiver):
    webhook = fall_behind(server, receiver)
    text = cli("status").stdout
    assert "ok; 1 webhook is lagging" in text
    assert "0 failing, 1 lagging, 0 paused" in text
    assert cli.json("status")["lagging_webhooks"] == 1
    _, row = cli("webhooks", "list", "--state", "lagging").stdout.splitlines()
    assert (row.split()[0], row.split()[-1]) == (webhook.id, "rate_limit")
    assert cli.json("webhooks", "show", webhook.id)["lag_reason"] == "rate_limit"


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
