"""The client's methods for webhooks and their deliveries."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal
from uuid import uuid4

import msgspec
from typing_extensions import Unpack

from hookwell.client.calls import (
    Call,
    Listing,
    given,
    operation,
    read_data,
    read_member,
    read_nothing,
    route,
)
from hookwell.client.encoding import encode_data
from hookwell.client.models import (
    CreatedWebhook,
    Delivery,
    DeliveryDetail,
    ExportedWebhook,
    HistoryEntry,
    Id,
    NewWebhook,
    Ping,
    Preview,
    PreviewFields,
    Recovery,
    Time,
    Webhook,
    WebhookChanges,
    WebhookFields,
    WebhookResult,
)

_LONGEST_PING_SECONDS = 60


class WebhookOperations:
    @operation
    def create_webhook(
        self,
        account: Id,
        url: str,
        *,
        id: Id | None = None,  # noqa: A002
        secret: str | None = None,
        status: Literal["active", "paused"] | None = None,
        pause_reason: Literal["manual", "gone", "failures"] | None = None,
        older_secrets: Sequence[Mapping[str, str]] | None = None,
        signing_key: str | None = None,
        restore: bool = False,
        dry_run: bool = False,
        **fields: Unpack[WebhookFields],
    ) -> Call[CreatedWebhook]:
        """Creates a webhook, and returns it with its signing secret.

        If an earlier call used the same `id` and fields, the existing webhook is returned.
        """
        body = given(url=url, secret=secret, status=status, dry_run=dry_run or None, **fields)
        body |= given(pause_reason=pause_reason, restore=restore or None)
        body |= given(older_secrets=older_secrets, signing_key=signing_key)
        # With an id, a retry cannot create a second webhook.
        body["id"] = uuid4() if id is None else id
        return Call(
            "POST", route("/accounts/{}/webhooks", account), read_data(CreatedWebhook), body
        )

    @operation
    def create_webhooks(
        self, webhooks: Iterable[NewWebhook], *, dry_run: bool = False
    ) -> Call[list[WebhookResult]]:
        """Creates up to 100 webhooks, and returns a result for each. Check each `error`."""
        items = [{"id": uuid4()} | given(**one) for one in webhooks]
        body = given(webhooks=items, dry_run=dry_run or None)
        return Call("POST", route("/webhooks/batch"), read_data(list[WebhookResult]), body)

    @operation
    def list_webhooks(self, account: Id, *, limit: int | None = None) -> Listing[Webhook]:
        return Listing(route("/accounts/{}/webhooks", account), Webhook, limit=limit)

    @operation
    def find_webhooks(
        self,
        *,
        state: Literal["failing", "lagging", "paused", "held"] | None = None,
        account: Id | None = None,
        limit: int | None = None,
    ) -> Listing[Webhook]:
        """Iterates over the webhooks of all accounts."""
        return Listing(route("/webhooks"), Webhook, given(state=state, account=account), limit)

    @operation
    def export_webhooks(
        self, *, account: Id | None = None, limit: int | None = None
    ) -> Listing[ExportedWebhook]:
        """Iterates over webhooks with all their secrets. This needs `admin`, and is audited."""
        return Listing(route("/webhook-secrets"), ExportedWebhook, given(account=account), limit)

    @operation
    def get_webhook(self, webhook_id: Id) -> Call[Webhook]:
        return Call("GET", route("/webhooks/{}", webhook_id), read_data(Webhook))

    @operation
    def edit_webhook(self, webhook_id: Id, **changes: Unpack[WebhookChanges]) -> Call[Webhook]:
        """Changes a webhook. Omitted fields keep their values, and None clears a field."""
        return Call("PATCH", route("/webhooks/{}", webhook_id), read_data(Webhook), changes)

    @operation
    def delete_webhook(self, webhook_id: Id) -> Call[None]:
        return Call("DELETE", route("/webhooks/{}", webhook_id), read_nothing)

    @operation
    def pause_webhook(self, webhook_id: Id) -> Call[Webhook]:
        """Pauses a webhook. Its pending deliveries fail, and new events are not sent to it."""
        return Call("POST", route("/webhooks/{}/pause", webhook_id), read_data(Webhook))

    @operation
    def resume_webhook(self, webhook_id: Id) -> Call[Webhook]:
        """Resumes a paused webhook. Use `recover` to send the events that it missed."""
        return Call("POST", route("/webhooks/{}/resume", webhook_id), read_data(Webhook))

    @operation
    def list_history(self, webhook_id: Id, *, limit: int | None = None) -> Listing[HistoryEntry]:
        return Listing(route("/webhooks/{}/history", webhook_id), HistoryEntry, limit=limit)

    @operation
    def get_secret(self, webhook_id: Id) -> Call[str]:
        return Call("GET", route("/webhooks/{}/secret", webhook_id), read_member("secret", str))

    @operation
    def rotate_secret(
        self, webhook_id: Id, *, grace: str | None = None, secret: str | None = None
    ) -> Call[str]:
        """Replaces the signing secret, and returns the new one.

        Requests are also signed with the old secret for the `grace` period, which defaults to
        "24h".
        """
        path = route("/webhooks/{}/rotate-secret", webhook_id)
        body = given(grace=grace, secret=secret)
        return Call("POST", path, read_member("secret", str), body, idempotent=False)

    @operation
    def preview_webhook(
        self,
        webhook_id: Id,
        *,
        event_id: Id | None = None,
        event: str | None = None,
        **trial: Unpack[PreviewFields],
    ) -> Call[Preview]:
        """Returns what the webhook would send for an event, without sending anything.

        Pass `event_id` for a stored event, or `event` for a type with its example or your `data`. A
        `filter`, `template` or `format` is used instead of the saved one, and is not saved.
        """
        body = given(event_id=event_id, event=event) | trial
        if "data" in body:
            body["data"] = msgspec.Raw(encode_data(body["data"]))
        return Call("POST", route("/webhooks/{}/preview", webhook_id), read_data(Preview), body)

    @operation
    def ping_webhook(self, webhook_id: Id, *, event: str | None = None) -> Call[Ping]:
        """Sends a test event immediately, and returns the endpoint's response.

        With `event`, the example of that event type is sent.
        """
        path, body = route("/webhooks/{}/ping", webhook_id), given(event=event) or None
        return Call(
            "POST",
            path,
            read_data(Ping),
            body,
            idempotent=False,
            extra_timeout=_LONGEST_PING_SECONDS,
        )

    @operation
    def test_webhook(self, webhook_id: Id, *, event: str | None = None) -> Call[Delivery]:
        """Queues a test event, or the example of the type `event`, as a normal delivery."""
        path, body = route("/webhooks/{}/test", webhook_id), given(event=event) or None
        return Call("POST", path, read_data(Delivery), body, idempotent=False)

    @operation
    def list_deliveries(
        self,
        webhook_id: Id,
        *,
        status: Literal["pending", "delivered", "failed", "cancelled"] | None = None,
        event: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        limit: int | None = None,
    ) -> Listing[Delivery]:
        query = given(status=status, event=event, since=since, until=until)
        return Listing(route("/webhooks/{}/deliveries", webhook_id), Delivery, query, limit)

    @operation
    def get_delivery(self, delivery_id: Id) -> Call[DeliveryDetail]:
        """Returns a delivery with its body and its attempts."""
        return Call("GET", route("/webhook-deliveries/{}", delivery_id), read_data(DeliveryDetail))

    @operation
    def resend(self, delivery_id: Id) -> Call[None]:
        """Sends a delivery again immediately. Its attempt numbers continue from the last one."""
        path = route("/webhook-deliveries/{}/resend", delivery_id)
        return Call("POST", path, read_nothing, idempotent=False)

    @operation
    def replay(self, delivery_id: Id) -> Call[None]:
        """Restarts a delivery from the beginning of its retry schedule."""
        path = route("/webhook-deliveries/{}/replay", delivery_id)
        return Call("POST", path, read_nothing, idempotent=False)

    @operation
    def retry(self, delivery_id: Id) -> Call[None]:
        """Makes an extra attempt now for a delivery that is waiting. Its schedule is unchanged."""
        path = route("/webhook-deliveries/{}/retry", delivery_id)
        return Call("POST", path, read_nothing, idempotent=False)

    @operation
    def recover(
        self,
        webhook_id: Id,
        *,
        event: str | None = None,
        event_id: Id | None = None,
        tag: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        missed: bool = True,
        filtered: bool = False,
        resume: bool = False,
        dry_run: bool = False,
    ) -> Call[Recovery]:
        """Starts sending the events that the webhook did not receive in a period.

        By default, the period starts at the webhook's latest outage. With `since`, `filtered` also
        sends the events that were filtered out but match the current filter.
        """
        path = route("/webhooks/{}/recover", webhook_id)
        body = given(event=event, event_id=event_id, tag=tag, since=since, until=until)
        body |= given(missed=missed, resume=resume, dry_run=dry_run)
        # Sent only if true, because an older server rejects this field.
        body |= given(filtered=filtered or None)
        return Call("POST", path, read_data(Recovery), body, idempotent=dry_run)

    @operation
    def get_recovery(self, recovery_id: Id) -> Call[Recovery]:
        """Returns the progress of a recovery."""
        return Call("GET", route("/recoveries/{}", recovery_id), read_data(Recovery))
