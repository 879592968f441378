"""The plain webhook: a signed JSON envelope, and responses that are read by their status code.

Every other kind of endpoint extends this one.
"""

from typing import ClassVar

import msgspec

from hookwell.domain.endpoints.kind import EndpointKind
from hookwell.domain.endpoints.message import ENVELOPE, Message
from hookwell.domain.endpoints.request import RequestBuilder, Target
from hookwell.domain.http.outcomes import Outcome, outcome_of_status
from hookwell.domain.http.responses import Response
from hookwell.domain.http.urls import Endpoint
from hookwell.domain.times import format_instant


def envelope(message: Message, account: str) -> bytes:
    """Returns the standard body.

    The envelope is not stored. Each attempt and the delivery log build it again, so these bytes
    must never change. A test pins them.
    """
    if message.rendering.bare_body:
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


class PlainWebhook(EndpointKind):
    name = ENVELOPE
    label = "Standard envelope"
    media_type: ClassVar[str] = "application/json"

    def build_body(self, message: Message, account: str, brand: str) -> bytes:
        return envelope(message, account)

    def request_builder(self, target: Target, brand: str) -> RequestBuilder:
        return RequestBuilder(target, brand, self.media_type, self.build_body)

    def request_url(self, saved: Endpoint) -> Endpoint:
        return saved

    def read_response(self, response: Response, url: Endpoint, now: int) -> Outcome:
        return outcome_of_status(response.status, retry_after=response.retry_after(now))

    def explain_permanent_failure(self, error: str) -> str | None:
        return None
