"""The request that a receiver gets: its body and its headers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from hookwell.domain.endpoints.message import ENVELOPE, Message
from hookwell.domain.endpoints.wire import FREED_HEADERS, Wire, facts_of
from hookwell.domain.http.auth import basic_authorization
from hookwell.domain.http.credentials import Credentials, Expiry
from hookwell.domain.http.headers import brand_token, is_reserved
from hookwell.domain.http.signing import Signer
from hookwell.domain.http.urls import in_ascii
from hookwell.domain.times import SECOND

Headers = list[tuple[str, str]]
BodyBuilder = Callable[[Message, str, str], bytes]  # takes a message, its account and the brand


def user_agent(brand: str) -> str:
    return f"{brand_token(brand)}-Webhooks/1.0"


@dataclass(frozen=True, kw_only=True, repr=False)
class Target:
    """All that sending needs to know of a webhook, as plain data with its credentials opened."""

    webhook_id: str
    account: str
    url: str
    credentials: Credentials
    wire: Wire | None = None
    format: str = ENVELOPE
    tls_expiry: Expiry | None = None


# These two are cached, so that thousands of targets share their texts.
@cache
def _branded_names(brand: str) -> list[str]:
    names = ("Event", "Delivery", "Attempt", "Signature", "Test", "Webhook-Id")
    return [f"X-{brand_token(brand)}-{name}" for name in names]


@cache
def _defaults(brand: str, media_type: str) -> Headers:
    return [
        ("Content-Type", f"{media_type}; charset=utf-8"),
        ("User-Agent", user_agent(brand)),
        # Some firewalls refuse a request without these, and an answer is easiest to log plain.
        ("Accept", "*/*"),
        ("Accept-Encoding", "identity"),
    ]


class RequestBuilder:
    """Builds each request to one target: deliveries, pings and forwarded events alike."""

    def __init__(
        self, target: Target, brand: str, media_type: str, build_body: BodyBuilder
    ) -> None:
        custom, wire = target.credentials.headers, target.wire
        self._target, self._brand, self._build_body = target, brand, build_body
        *self._names, test_name, webhook_name = _branded_names(brand)
        self._test_header = (test_name, "true")
        self._signer = Signer(target.credentials.secrets, target.credentials.signing_key)
        self._ascii_url = in_ascii(target.url) if wire else ""
        given = {name.lower() for name in (*custom, *(wire.headers if wire else ()))}
        self._constant = [
            *(one for one in _defaults(brand, media_type) if one[0].lower() not in given),
            (webhook_name, target.webhook_id),
            # The brand may have changed since these were saved.
            *((name, value) for name, value in custom.items() if not is_reserved(name, brand)),
        ]
        if (auth := target.credentials.auth) and auth["type"] == "basic":
            login = basic_authorization(auth["username"], auth["password"])
            self._constant.append(("Authorization", login))

    def build(self, message: Message, now: int) -> tuple[Headers, bytes]:
        body = message.body or self._build_body(message, self._target.account, self._brand)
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
            facts = facts_of(message, timestamp, self._target.account, self._ascii_url)
            own = wire.headers_for(facts, body, self._target.credentials.secrets, now)
            headers += [one for one in own if not is_reserved(one[0], self._brand, FREED_HEADERS)]
        return headers
