"""Creates webhooks with a backlog, which remains while the test's clock is stopped."""

from hookwell.domain.times import MINUTE


def backlog(api, receiver, account="acme", **fields):
    webhook = api.webhook(receiver.url("/path-token"), account, **fields)
    api.publish_many(50, account)
    return webhook


def fall_behind(server, receiver, account="acme", **fields):
    """Returns a webhook that has been lagging for a minute because of its rate limit."""
    webhook = backlog(server.api, receiver, account, rate_limit=1, **fields)
    server.advance(0)
    server.advance(6 * MINUTE)
    return webhook
