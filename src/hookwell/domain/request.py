"""The request that a receiver gets: its body and its headers."""

import msgspec

from hookwell.domain.headers import brand_token, is_reserved
from hookwell.domain.records import Webhook
from hookwell.domain.signing import Signer
from hookwell.domain.times import format_instant
from hookwell.domain.urls import parse_url
from hookwell.domain.vault import Vault
from hookwell.domain.wire import Wire, facts_of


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


class Target:
    """A webhook, made ready for sending to."""

    def __init__(self, webhook: Webhook, vault: Vault, brand: str) -> None:
        credentials = vault.open(webhook.credentials)
        custom = credentials.headers
        self.webhook = webhook
        self.endpoint = parse_url(webhook.url)
        self._prefix = f"X-{brand_token(brand)}"
        self._brand = brand
        self._secrets = credentials.secrets
        self._signer = Signer(credentials.secrets)
        self._wire = Wire(**webhook.wire) if webhook.wire else None
        self._constant = [
            ("Content-Type", "application/json; charset=utf-8"),
            ("User-Agent", f"{brand_token(brand)}-Webhooks/1.0"),
            (f"{self._prefix}-Webhook-Id", webhook.id),
            # The brand may have changed since these were saved.
            *((name, value) for name, value in custom.items() if not is_reserved(name, brand)),
        ]

    def headers(
        self, delivery_id: str, event_type: str, event_id: str, attempt: int, body: bytes, now: int
    ) -> list[tuple[str, str]]:
        signatures = self._signer.sign(delivery_id, body, now)
        headers = [
            *self._constant,
            (f"{self._prefix}-Event", event_type),
            (f"{self._prefix}-Delivery", delivery_id),
            (f"{self._prefix}-Attempt", str(attempt)),
            (f"{self._prefix}-Signature", signatures.branded),
            ("webhook-id", delivery_id),
            ("webhook-timestamp", str(signatures.timestamp)),
            ("webhook-signature", signatures.standard),
        ]
        if self._wire:
            facts = facts_of(delivery_id, event_type, event_id, signatures.timestamp, attempt)
            own = self._wire.headers_for(facts, body, self._secrets, now)
            headers += [(name, value) for name, value in own if not is_reserved(name, self._brand)]
        return headers
