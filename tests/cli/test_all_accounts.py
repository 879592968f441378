import pytest


@pytest.mark.sqlite
def test_webhooks_and_events_are_listed_over_all_accounts(cli, api, new_receiver):
    url = new_receiver(503).url()
    failing, _ = api.webhook(url), api.webhook(url, account="other", events=["b"])
    failing.attempt_once()
    api.publish(account="other", id="e1")

    assert len(cli.json("webhooks", "list")) == len(cli.json("events", "list")) == 2
    assert [one["id"] for one in cli.json("webhooks", "list", "--state", "failing")] == [failing.id]
    assert "503 Service Unavailable" in cli("webhooks", "list").stdout
    assert [one["account"] for one in cli.json("events", "list", "--id", "e1")] == ["other"]
    assert "Cancelled" in cli("events", "list").stdout
    cli("webhooks", "list", "--state", "sad", status=2)
