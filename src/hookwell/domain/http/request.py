"""The request that a receiver gets: its body and its headers."""

from dataclasses import dataclass

import msgspec

from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.headers import brand_token, is_reserved
from hookwell.domain.http.orders import Message
from hookwell.domain.http.signing import Signer
from hookwell.domain.http.wire import Wire, facts_of
from hookwell.domain.times import SECOND, format_instant
from hookwell.domain.webhook.options import ENVELOPE

Headers = list[tuple[str, str]]

# Some firewalls refuse a request without them, and an answer is easiest to log uncompressed.
_DEFAULT_HEADERS = (("Accept", "*/*"), ("Accept-Encoding", "identity"))
_MEDIA_TYPES = {"cloudevents": "application/cloudevents+json"}


def envelope(message: Message, account: str) -> bytes:
    """The usual body. It is rebuilt for every attempt, so these bytes must never change."""
    if message.bare_body:
        return message.data
    members: dict[str, object] = {
        "id": message.delivery_id,
        "event": message.event_type,
        "eventId": message.event_id,
        "accountId": account,
        "occurredAt": format_instant(message.occurred_at),
        "data": msgspec.Raw(message.data),
    }
    if message.test:
        members["test"] = True
    return msgspec.json.encode(members)


@dataclass(frozen=True, repr=False)
class Target:
    """All that sending needs to know of a webhook, as plain data with its credentials opened."""

    webhook_id: str
    account: str
    url: str
    credentials: Credentials
    wire: Wire | None = None
    format: str = ENVELOPE


class RequestBuilder:
    """Builds each request to one target: deliveries, pings and forwarded events alike."""

    def __init__(self, target: Target, brand: str) -> None:
        prefix, custom, wire = f"X-{brand_token(brand)}", target.credentials.headers, target.wire
        self._target, self._brand = target, brand
        self._names = [f"{prefix}-{name}" for name in ("Event", "Delivery", "Attempt", "Signature")]
        self._test_header = (f"{prefix}-Test", "true")
        self._signer = Signer(target.credentials.secrets)
        given = {name.lower() for name in (*custom, *(wire.headers if wire else ()))}
        self._constant = [
            (
                "Content-Type",
                f"{_MEDIA_TYPES.get(target.format, 'application/json')}; charset=utf-8",
            ),
            ("User-Agent", f"{brand_token(brand)}-Webhooks/1.0"),
            *((name, value) for name, value in _DEFAULT_HEADERS if name.lower() not in given),
            (f"{prefix}-Webhook-Id", target.webhook_id),
            # The brand may have changed since these were saved.
            *((name, value) for name, value in custom.items() if not is_reserved(name, brand)),
        ]

    def build(self, message: Message, now: int) -> tuple[Headers, bytes]:
        body = message.body or envelope(message, self._target.account)
        return self._headers(message, body, now), body

    def _headers(self, message: Message, body: bytes, now: int) -> Headers:
        delivery_id, event_type = message.delivery_id, message.event_type
        timestamp = now // SECOND
        branded, standard = self._signer.sign(delivery_id, body, now)
        event_name, delivery_name, attempt_name, signature_name = self._names
        headers = [
            *self._constant,
            (event_name, event_type),
            (delivery_name, delivery_id),
            (attempt_name, str(message.attempt)),
            (signature_name, branded),
            ("webhook-id", delivery_id),
            ("webhook-timestamp", str(timestamp)),
            ("webhook-signature", standard),
        ]
        if message.test:
            headers.append(self._test_header)
        if wire := self._target.wire:
            facts = facts_of(delivery_id, event_type, message.event_id, timestamp, message.attempt)
            own = wire.headers_for(facts, body, self._target.credentials.secrets, now)
            headers += [(name, value) for name, value in own if not is_reserved(name, self._brand)]
        return headers
