"""Sends events to a developer's own receiver, as the server would."""

import time
import uuid
from dataclasses import dataclass, replace
from typing import Literal

import httpx
import typer

from hookwell.cli import output
from hookwell.cli.session import CommandFailed
from hookwell.client.clients import Client
from hookwell.client.errors import ConflictError, InvalidError, NotFoundError
from hookwell.client.models import Event
from hookwell.client.tls import certificate_error, ssl_context_for
from hookwell.domain import names
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.registry import request_builder
from hookwell.domain.endpoints.request import Target
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.signing import Secret
from hookwell.domain.redaction import HIDDEN
from hookwell.domain.times import SECOND, system_clock
from hookwell.domain.webhook.options import ENVELOPE

_TIMEOUT_SECONDS = 60  # long enough for a look at a breakpoint
_RECONNECT_SECONDS = 0.5


@dataclass(frozen=True)
class ForwardResult:
    delivery_id: str
    event_id: str
    event: str
    status_code: int | None
    error: str | None
    duration_ms: int


@dataclass(frozen=True)
class ForwardBody:
    """What a webhook's template or format made of an event."""

    content: bytes | None = None  # None for the envelope
    format: str = ENVELOPE


class Forwarder:
    def __init__(
        self, url: str, account: str, secret: str, brand: str, webhook_id: str | None
    ) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise typer.BadParameter(
                "Give a URL such as http://localhost:3000/hook.", param_hint="--forward"
            )
        # The same in every run, so that an event keeps its delivery id as it does for real.
        derived_id = uuid.uuid5(uuid.NAMESPACE_URL, f"hookwell:listen:{account}")
        self._webhook_id, self._brand = webhook_id or str(derived_id), brand
        self._target = Target(
            webhook_id=self._webhook_id,
            account=account,
            url=url,
            credentials=Credentials([Secret(secret)], {}),
        )
        # A new connection each time, as a development server drops them whenever it reloads.
        self._http = httpx.Client(
            trust_env=False,
            verify=ssl_context_for(str(self._url)),
            timeout=_TIMEOUT_SECONDS,
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def close(self) -> None:
        self._http.close()

    def send(self, event: Event, body: ForwardBody) -> ForwardResult:
        """Waits for the receiver to be up. Once a request has gone out, it is not repeated."""
        delivery_id, warned = names.delivery_id(self._webhook_id, event.id), False
        while True:
            status, problem, began = None, None, time.monotonic()
            try:
                response = self._http.send(self._request(delivery_id, event, body), stream=True)
                response.close()
                status = response.status_code
            except httpx.ConnectError as error:
                if reason := certificate_error(error):
                    raise CommandFailed(
                        f"The certificate of {self._url} was refused: {reason}."
                    ) from None
                if not warned:
                    output.warn(f"Cannot connect to {self._url}: {error}. Waiting for it.")
                warned = True
                time.sleep(_RECONNECT_SECONDS)
                continue
            except httpx.RequestError as error:
                problem = str(error) or type(error).__name__
            took = round((time.monotonic() - began) * SECOND)
            return ForwardResult(delivery_id, event.id, event.event, status, problem, took)

    def _request(self, delivery_id: str, event: Event, body: ForwardBody) -> httpx.Request:
        occurred_at, data = round(event.occurred_at.timestamp() * SECOND), bytes(event.raw_data)
        message = Message(
            delivery_id=delivery_id,
            event_type=event.event,
            event_id=event.id,
            occurred_at=occurred_at,
            data=data,
            body=body.content,
        )
        builder = request_builder(replace(self._target, format=body.format), self._brand)
        headers, content = builder.build(message, system_clock())
        timeouts = {"timeout": self._http.timeout.as_dict()}
        return httpx.Request(
            "POST", self._url, headers=headers, content=content, extensions=timeouts
        )


SkipReason = Literal["not_subscribed", "filtered", "no_body"]

_SKIP_MESSAGES: dict[SkipReason, str] = {
    "not_subscribed": "The webhook does not take this type.",
    "filtered": "It does not meet the filter.",
}


@dataclass(frozen=True)
class SkippedEvent:
    event_id: str
    event: str
    skipped: SkipReason
    error: str | None = None

    @property
    def explanation(self) -> str:
        return self.error or _SKIP_MESSAGES[self.skipped]


def apply_webhook(client: Client, webhook_id: str, event: Event) -> ForwardBody | SkippedEvent:
    """Reads the webhook for each event, so that a change to it counts at once."""
    webhook = client.get_webhook(webhook_id)
    if not Subscription(webhook.events).wants(event.event):
        return SkippedEvent(event.id, event.event, "not_subscribed")
    has_own_body = webhook.template or webhook.format != ENVELOPE
    if not (webhook.filter or has_own_body):
        return ForwardBody()
    try:
        preview = client.preview_webhook(webhook_id, event_id=event.id)
    except (NotFoundError, ConflictError, InvalidError) as error:  # erased or expired meanwhile
        return SkippedEvent(event.id, event.event, "no_body", str(error))
    if not preview.matches:
        return SkippedEvent(event.id, event.event, "filtered")
    if preview.body is None:
        return SkippedEvent(event.id, event.event, "no_body", preview.error or "There is no body.")
    if preview.body == HIDDEN:
        return SkippedEvent(
            event.id, event.event, "no_body", "Read-only access cannot see what a template makes."
        )
    if preview.error:
        output.warn(f"{event.id} is let through. {preview.error}")
    return ForwardBody(preview.body.encode(), webhook.format) if has_own_body else ForwardBody()
