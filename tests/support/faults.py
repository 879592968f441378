"""Makes a server on SQLite believe that Hookwell cannot send."""

from contextlib import contextmanager

from hookwell.domain.records import CannotSend
from hookwell.domain.times import MINUTE

REASON = "The proxy at <b>proxy.internal:3128</b> answers 503 for 30 hosts that were working."


@contextmanager
def cannot_send(server, reason=REASON):
    """As if another node had said so. On SQLite there is none, so nothing overwrites this."""
    server.context.sending.elsewhere = CannotSend(server.clock.now - 5 * MINUTE, reason)
    try:
        yield server.context.sending.elsewhere
    finally:
        server.context.sending.elsewhere = None


def due_delivery(api, receiver):
    """A webhook, and the id of a delivery that its rate limit keeps due while time stands still."""
    webhook = api.webhook(receiver.url(), rate_limit=1)
    api.publish_many(10)  # more than a worker takes ahead of their time
    due = webhook.publish()
    receiver.wait_for()  # a lane's first take is large, and most of it is then put back
    return webhook, api.wait_for(due, waiting_for="rate_limit")["id"]
