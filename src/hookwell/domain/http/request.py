"""The request that a receiver gets: its body and its headers."""

import msgspec

from hookwell.domain.http.headers import brand_token, is_reserved
from hookwell.domain.http.signing import Signer
from hookwell.domain.http.urls import parse_url
from hookwell.domain.http.wire import Wire, facts_of
from hookwell.domain.records import Webhook
from hookwell.domain.times import format_instant
from hookwell.domain.vault import Credentials, Vault

# Some firewalls refuse a request without them, and an answer is easiest to log uncompressed.
_DEFAULT_HEADERS = (("Accept", "*/*"), ("Accept-Encoding", "identity"))


def envelope(
    delivery_id: str,
    event_type: str,
    event_id: str,
    account: str,
    occurred_at: int,
    data: bytes,
    bare: bool = False,
) -> bytes:
    """The body. It is rebuilt for every attempt, so these bytes must never change."""
    if bare:
        return data
    return msgspec.json.encode(
        {
            "id": delivery_id,
            "event": event_type,
            "eventId": event_id,
            "accountId": account,
            "occurredAt": format_instant(occurred_at),
            "data": msgspec.Raw(data),
        }
    )


class Headers:
    """Makes the headers of one webhook's requests."""

    def __init__(
        self, webhook_id: str, credentials: Credentials, brand: str, wire: Wire | None = None
    ) -> None:
        prefix, custom = f"X-{brand_token(brand)}", credentials.headers
        self._names = [f"{prefix}-{name}" for name in ("Event", "Delivery", "Attempt", "Signature")]
        self._brand, self._wire, self._secrets = brand, wire, credentials.secrets
        self._signer = Signer(credentials.secrets)
        given = {name.lower() for name in (*custom, *(wire.headers if wire else ()))}
        self._constant = [
            ("Content-Type", "application/json; charset=utf-8"),
            ("User-Agent", f"{brand_token(brand)}-Webhooks/1.0"),
            *((name, value) for name, value in _DEFAULT_HEADERS if name.lower() not in given),
            (f"{prefix}-Webhook-Id", webhook_id),
            # The brand may have changed since these were saved.
            *((name, value) for name, value in custom.items() if not is_reserved(name, brand)),
        ]

    def __call__(
        self, delivery_id: str, event_type: str, event_id: str, attempt: int, body: bytes, now: int
    ) -> list[tuple[str, str]]:
        timestamp, branded, standard = self._signer.sign(delivery_id, body, now)
        headers = [
            *self._constant,
            *zip(self._names, (event_type, delivery_id, str(attempt), branded), strict=True),
            ("webhook-id", delivery_id),
            ("webhook-timestamp", str(timestamp)),
            ("webhook-signature", standard),
        ]
        if self._wire:
            facts = facts_of(delivery_id, event_type, event_id, timestamp, attempt)
            own = self._wire.headers_for(facts, body, self._secrets, now)
            headers += [(name, value) for name, value in own if not is_reserved(name, self._brand)]
        return headers


class Target:
    """A webhook, made ready for sending to."""

    def __init__(self, webhook: Webhook, vault: Vault, brand: str) -> None:
        wire = Wire(**webhook.wire) if webhook.wire else None
        self.webhook = webhook
        self.endpoint = parse_url(webhook.url)
        self.headers = Headers(webhook.id, vault.open(webhook.credentials), brand, wire)
