"""Builds signed requests for testing a receiver, with the code that builds real requests."""

from dataclasses import dataclass
from datetime import datetime

from hookwell.client.errors import require_ed25519
from hookwell.client.models import Id, Time
from hookwell.domain import names
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.plain import PlainWebhook
from hookwell.domain.endpoints.request import Target
from hookwell.domain.http import key_pairs
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.signing import Secret, check_secret, new_secret
from hookwell.domain.times import SECOND, system_clock
from hookwell.outbox import checked_event

_WEBHOOK_ID = "00000000-0000-4000-8000-000000000000"


@dataclass(frozen=True)
class SignedRequest:
    body: bytes
    headers: dict[str, str]


class KeyPair:
    """A new Ed25519 key pair. Pass it to `signed_request`, and give the receiver `public_key`."""

    def __init__(self) -> None:
        require_ed25519()
        self.signing_key = key_pairs.new_signing_key()
        self.public_key = key_pairs.public_key_of(self.signing_key)


def signed_request(
    secret: str | KeyPair,
    event: str,
    data: object,
    *,
    account: str | int = "acme",
    id: str | int | None = None,  # noqa: A002 - as in the API
    occurred_at: Time | None = None,
    attempt: int = 1,
    signed_at: datetime | None = None,
    webhook_id: Id = _WEBHOOK_ID,
    brand: str = "Hookwell",
) -> SignedRequest:
    """Returns the request that a webhook with this secret would receive for the event.

    Two requests with the same `id` are attempts of the same delivery. Raises ValueError or
    TypeError if the event is invalid.
    """
    accepted = checked_event(account, event, data, id=id, occurred_at=occurred_at)
    webhook = names.check_uuid(str(webhook_id), "webhook_id")
    delivery = names.delivery_id(webhook, accepted.id)
    message = Message(
        delivery_id=delivery,
        event_type=accepted.type,
        event_id=accepted.id,
        occurred_at=accepted.occurred_at,
        data=accepted.data,
        attempt=attempt,
    )
    target = Target(
        webhook_id=webhook, account=accepted.account, url="", credentials=_credentials(secret)
    )
    builder = PlainWebhook().request_builder(target, brand)
    now = system_clock() if signed_at is None else round(signed_at.timestamp() * SECOND)
    headers, body = builder.build(message, now)
    return SignedRequest(body, dict(headers))


def _credentials(secret: str | KeyPair) -> Credentials:
    if isinstance(secret, KeyPair):
        return Credentials([Secret(new_secret())], {}, signing_key=secret.signing_key)
    return Credentials([Secret(check_secret(secret, any_length=True))], {})
