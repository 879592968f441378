"""The certificates of a webhook that need replacing."""

from typing import NamedTuple

from hookwell.domain.http.certificates import describe, first_expiry
from hookwell.domain.records import Webhook
from hookwell.domain.times import DAY

WARNING_PERIOD = 30 * DAY


class Expiring(NamedTuple):
    member: str  # of `tls`
    subject: str
    expires_at: int


def expiring(webhook: Webhook, now: int) -> list[Expiring]:
    """Those that have expired, or soon will. For most webhooks, nothing needs to be parsed."""
    found = []
    if webhook.tls and (webhook.tls_expires_at or 0) <= now + WARNING_PERIOD:
        for member, text in webhook.tls.items():
            if (end := first_expiry({member: text}).at) <= now + WARNING_PERIOD:
                subject = next(one.subject for one in describe(text) if one.expires_at == end)
                found.append(Expiring(member, subject, end))
    return found
