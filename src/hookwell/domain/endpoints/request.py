"""Adds the headers and signatures that every request has, whatever its kind of endpoint.

Deliveries, pings, `hookwell listen --forward` and `hookwell.testing` all use this code, so they
send the same bytes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from hookwell.domain.endpoints.message import ENVELOPE, Message
from hookwell.domain.endpoints.wire import FREED_HEADERS, Wire, facts_of
from hookwell.domain.http.auth import basic_authorization
from hookwell.domain.http.credentials import CertificateExpiry, Credentials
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
    """What the executor needs to know about a webhook, with its credentials decrypted."""

    webhook_id: str
    account: str
    url: str
    credentials: Credentials
    wire: Wire | None = None
    format: str = ENVELOPE
    tls_expiry: CertificateExpiry | None = None


# These two functions are cached, so that thousands of targets share the same strings.
@cache
def _branded_names(brand: str) -> list[str]:
    names = ("Event", "Delivery", "Attempt", "Signature", "Test", "Webhook-Id")
    return [f"X-{brand_token(brand)}-{name}" for name in names]


@cache
def _default_headers(brand: str, media_type: str) -> Headers:
    return [
        ("Content-Type", f"{media_type}; charset=utf-8"),
        ("User-Agent", user_agent(brand)),
        # Some firewalls reject a request without these headers. An uncompressed response is also
        # easier to log.
        ("Accept", "*/*"),
        ("Accept-Encoding", "identity"),
    ]


class RequestBuilder:
    """Builds the requests to one target. Get one from the endpoint kind's `request_builder`."""

    def __init__(
        self, target: Target, brand: str, media_type: str, build_body: BodyBuilder
    ) -> None:
        custom, wire = target.credentials.headers, target.wire
        self._target, self._brand, self._build_body = target, brand, build_body
        *self._names, test_name, webhook_name = _branded_names(brand)
        self._test_header = (test_name, "true")
        self._signer = Signer(target.credentials.secrets, target.credentials.signing_key)
        self._ascii_url = in_ascii(target.url) if wire else ""
        overridden = {name.lower() for name in (*custom, *(wire.headers if wire else ()))}
        self._constant_headers = [
            *(
                one
                for one in _default_headers(brand, media_type)
                if one[0].lower() not in overridden
            ),
            (webhook_name, target.webhook_id),
            # A saved header can become reserved later, if the operator changes the brand.
            *((name, value) for name, value in custom.items() if not is_reserved(name, brand)),
        ]
        if (auth := target.credentials.auth) and auth["type"] == "basic":
            login = basic_authorization(auth["username"], auth["password"])
            self._constant_headers.append(("Authorization", login))

    def build(self, message: Message, now: int) -> tuple[Headers, bytes]:
        """Returns the headers and the body, signed with the time `now`."""
        body = message.body or self._build_body(message, self._target.account, self._brand)
        return self._headers(message, body, now), body

    def _headers(self, message: Message, body: bytes, now: int) -> Headers:
        delivery_id, event_type = message.delivery_id, message.event_type
        timestamp = now // SECOND
        branded, standard = self._signer.sign(delivery_id, body, now)
        event_name, delivery_name, attempt_name, signature_name = self._names
        headers = [
            *self._constant_headers,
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
            wire_headers = wire.headers_for(facts, body, self._target.credentials.secrets, now)
            headers += [
                one for one in wire_headers if not is_reserved(one[0], self._brand, FREED_HEADERS)
            ]
        return headers
