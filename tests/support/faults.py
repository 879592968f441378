"""Makes a server on SQLite believe that Hookwell cannot send."""

from contextlib import contextmanager

from hookwell.domain.records import CannotSend
from hookwell.domain.times import MINUTE

REASON = "The proxy at <b>proxy.internal:3128</b> answers 503 for 30 hosts that were working."


@contextmanager
def cannot_send(server, reason=REASON):
    """Stores the problem as if another node had reported it. On SQLite, nothing overwrites it."""
    server.context.sending.elsewhere = CannotSend(server.clock.now - 5 * MINUTE, reason)
    try:
        yield server.context.sending.elsewhere
    finally:
        server.context.sending.elsewhere = None


def due_delivery(api, receiver):
    """Returns a webhook and a delivery that stays due, because of a rate limit and the stopped
    clock.
    """
    webhook = api.webhook(receiver.url(), rate_limit=1)
    api.publish_many(10)  # This is more than a worker claims in advance.
    due = webhook.publish()
    receiver.wait_for()  # A lane's first poll claims many deliveries, and most are then put back.
    return webhook, api.wait_for(due, waiting_for="rate_limit")["id"]
