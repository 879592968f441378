import pytest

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
