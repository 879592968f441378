"""What a webhook would do with an event, for `hookwell listen --webhook`."""

from dataclasses import dataclass
from typing import Literal

from hookwell.cli import output
from hookwell.cli.forwarding import Body
from hookwell.client.clients import Client
from hookwell.client.errors import ConflictError, InvalidError, NotFoundError
from hookwell.client.models import Event
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.redaction import HIDDEN
from hookwell.domain.webhook.options import ENVELOPE

Reason = Literal["not_subscribed", "filtered", "no_body"]

_REASONS: dict[Reason, str] = {
    "not_subscribed": "The webhook does not take this type.",
    "filtered": "It does not meet the filter.",
}


@dataclass(frozen=True)
class Skip:
    event_id: str
    event: str
    skipped: Reason
    error: str | None = None

    @property
    def explanation(self) -> str:
        return self.error or _REASONS[self.skipped]


def apply_webhook(client: Client, webhook_id: str, event: Event) -> Body | Skip:
    """Reads the webhook for each event, so that a change to it counts at once."""
    webhook = client.get_webhook(webhook_id)
    if not Subscription(webhook.events).wants(event.event):
        return Skip(event.id, event.event, "not_subscribed")
    has_own_body = webhook.template or webhook.format != ENVELOPE
    if not (webhook.filter or has_own_body):
        return Body()
    try:
        preview = client.preview_webhook(webhook_id, event_id=event.id)
    except (NotFoundError, ConflictError, InvalidError) as error:  # erased or expired meanwhile
        return Skip(event.id, event.event, "no_body", str(error))
    if not preview.matches:
        return Skip(event.id, event.event, "filtered")
    if preview.body is None:
        return Skip(event.id, event.event, "no_body", preview.error or "There is no body.")
    if preview.body == HIDDEN:
        return Skip(
            event.id, event.event, "no_body", "Read-only access cannot see what a template makes."
        )
    if preview.error:
        output.warn(f"{event.id} is let through. {preview.error}")
    return Body(preview.body.encode(), webhook.format) if has_own_body else Body()
