"""Sends events to a developer's own receiver for `hookwell listen`, as the server would."""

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

_TIMEOUT_SECONDS = 60  # Long enough to pause at a breakpoint in the receiver.
_RECONNECT_SECONDS = 0.5


@dataclass(frozen=True)
class ForwardResult:
    """The receiver's response to one forwarded event."""

    delivery_id: str
    event_id: str
    event: str
    status_code: int | None
    error: str | None
    duration_ms: int


@dataclass(frozen=True)
class ForwardBody:
    """The body that a webhook's template or format produced for an event."""

    content: bytes | None = None  # None stands for the standard envelope.
    format: str = ENVELOPE


class Forwarder:
    """Signs events and posts them to one URL."""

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
        # The id is the same in every run, so an event keeps its delivery id, as a real delivery
        # does.
        derived_id = uuid.uuid5(uuid.NAMESPACE_URL, f"hookwell:listen:{account}")
        self._webhook_id, self._brand = webhook_id or str(derived_id), brand
        self._target = Target(
            webhook_id=self._webhook_id,
            account=account,
            url=url,
            credentials=Credentials([Secret(secret)], {}),
        )
        # Use a new connection for each request, because a development server drops its connections
        # whenever it reloads.
        self._http = httpx.Client(
            trust_env=False,
            verify=ssl_context_for(str(self._url)),
            timeout=_TIMEOUT_SECONDS,
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def close(self) -> None:
        self._http.close()

    def send(self, event: Event, body: ForwardBody) -> ForwardResult:
        """Sends one event, retrying until it can connect. A sent request is never repeated."""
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
                        f"The certificate of {self._url} was rejected: {reason}."
                    ) from None
                if not warned:
                    output.warn(f"Cannot connect to {self._url}: {error}. Retrying until it is up.")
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
    "not_subscribed": "The webhook is not subscribed to this event type.",
    "filtered": "The event does not match the filter.",
}


@dataclass(frozen=True)
class SkippedEvent:
    """An event that the webhook would not send, and the reason."""

    event_id: str
    event: str
    skipped: SkipReason
    error: str | None = None

    @property
    def explanation(self) -> str:
        return self.error or _SKIP_MESSAGES[self.skipped]


def apply_webhook(client: Client, webhook_id: str, event: Event) -> ForwardBody | SkippedEvent:
    """Returns the body that the webhook would send for an event, or why it would skip it.

    The webhook is fetched again for each event, so an edit takes effect immediately.
    """
    webhook = client.get_webhook(webhook_id)
    if not Subscription(webhook.events).wants(event.event):
        return SkippedEvent(event.id, event.event, "not_subscribed")
    has_own_body = webhook.template or webhook.format != ENVELOPE
    if not (webhook.filter or has_own_body):
        return ForwardBody()
    try:
        preview = client.preview_webhook(webhook_id, event_id=event.id)
    # The event has been erased or has expired since it was read.
    except (NotFoundError, ConflictError, InvalidError) as error:
        return SkippedEvent(event.id, event.event, "no_body", str(error))
    if not preview.matches:
        return SkippedEvent(event.id, event.event, "filtered")
    if preview.body is None:
        return SkippedEvent(event.id, event.event, "no_body", preview.error or "There is no body.")
    if preview.body == HIDDEN:
        return SkippedEvent(
            event.id,
            event.event,
            "no_body",
            "Read-only access cannot see the output of a template.",
        )
    if preview.error:
        output.warn(f"{event.id} is forwarded despite an error. {preview.error}")
    return ForwardBody(preview.body.encode(), webhook.format) if has_own_body else ForwardBody()
