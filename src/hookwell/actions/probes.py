"""Pings and tests, which are the two ways to try an endpoint without publishing an event.

A ping is one request, whose outcome is returned at once. A test is a real delivery, which is logged
and retried. Both count toward one rate limit for each account.
"""

import math
import uuid

from hookwell.actions import deliveries, previews
from hookwell.actions.webhook import webhooks
from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.delivery.lifecycle import check_active
from hookwell.domain.endpoints.message import Message
from hookwell.domain.errors import Conflict, Invalid, RateLimited, Unavailable
from hookwell.domain.event.events import TEST_DATA, TEST_EVENT, Event
from hookwell.domain.http.outcomes import Outcome, no_response
from hookwell.domain.http.send_requests import NotSent
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.domain.records import Delivery, Webhook
from hookwell.domain.times import MINUTE, SECOND
from hookwell.domain.webhook.options import OPTIONS
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit
from hookwell.store.publish import events
from hookwell.store.publish.audiences import Audience, Recipient
from hookwell.store.publish.events import AddressedEvent

MAX_PER_MINUTE = 120

_NO_EXAMPLE = (
    "The test event lacks the fields that the template needs, and no subscribed event type has an "
    "example. Preview the template with a recent event instead."
)


async def ping(
    context: Context, caller: Caller, webhook_id: str, event: str | None = None
) -> Outcome:
    """Sends a test event now, and returns the outcome. It is not retried, and causes no pause."""
    if event is None:
        event = await _default_type(context, caller, webhook_id)

    def admit(conn: Connection) -> tuple[Webhook, Event]:
        webhook = _admit(conn, context, caller, webhook_id, "webhook.pinged")
        return webhook, _test_event(conn, webhook.account, event, context.clock())

    async def check_unchanged() -> None:
        if _options_of(await webhooks.get(context, caller, webhook_id)) != _options_of(webhook):
            raise Conflict("The webhook was edited before the ping was sent. Send it again.")

    webhook, test = await context.database.write(admit)
    message = _test_message(webhook, test)
    body = await previews.body_for(context, webhook, message)
    if isinstance(body, EvaluationError):
        return no_response(body.message if event else _NO_EXAMPLE, 0)
    assert isinstance(body, bytes)
    message.use_body(body)
    with context.open_pings.one_more(webhook.account_pk):
        result = await context.executor.ping(webhook, message, context.clock(), check_unchanged)
    if isinstance(result, NotSent):
        raise Unavailable("The server cannot send right now. Try again shortly.")
    return result


async def queue_test(
    context: Context, caller: Caller, webhook_id: str, event: str | None = None
) -> Delivery:
    """Queues a delivery of a test event to this webhook only. The filter does not apply to it."""
    if event is None and (event := await _default_type(context, caller, webhook_id)) is None:
        saved = await webhooks.get(context, caller, webhook_id)
        message = _test_message(
            saved, _new_event(saved.account, TEST_EVENT, TEST_DATA, context.clock())
        )
        if isinstance(await previews.body_for(context, saved, message), EvaluationError):
            raise Invalid(_NO_EXAMPLE, "event")  # every attempt would fail

    def save(conn: Connection) -> tuple[Webhook, Delivery]:
        webhook = _admit(conn, context, caller, webhook_id, "webhook.tested")
        check_active(webhook)
        test = _test_event(conn, webhook.account, event, context.clock())
        audience = Audience(
            recipients=[Recipient.of(webhook, test=True)], paused=[], newest_webhook_pk=None
        )
        events.add(conn, [AddressedEvent(test, audience)], {webhook.account: webhook.account_pk})
        return deliveries.find(conn, context, caller, names.delivery_id(webhook.id, test.id))

    webhook, delivery = await context.database.write(save)
    context.signals.new_work([webhook.pk])
    return delivery


async def _default_type(context: Context, caller: Caller, webhook_id: str) -> str | None:
    """Returns the type to send if the caller names none, or None for the built-in test event.

    A template is written for real data, so a webhook with a template gets a catalogue example.
    """
    caller.require_full_access()
    webhook = await webhooks.get(context, caller, webhook_id)
    if webhook.template is None:
        return None
    return await previews.fitting_example(
        context, webhook.account, webhook.events, webhook.filter, webhook.template
    )


def _options_of(webhook: Webhook) -> list[object]:
    """Returns what an edit can change, to detect an edit while a ping waits.

    The revision would not do, because a pause or a cancellation raises it too, and neither stops a
    ping.
    """
    return [webhook.credentials, *(getattr(webhook, one.attribute) for one in OPTIONS.values())]


def _test_event(conn: Connection, account: str, event_type: str | None, now: int) -> Event:
    data = TEST_DATA if event_type is None else previews.example_of(conn, event_type)
    return _new_event(account, event_type or TEST_EVENT, data, now)


def _new_event(account: str, event_type: str, data: bytes, now: int) -> Event:
    return Event(
        account=account,
        id=names.new_event_id(now),
        type=event_type,
        data=data,
        occurred_at=now,
        accepted_at=now,
    )


def _test_message(webhook: Webhook, event: Event) -> Message:
    return Message(
        delivery_id=str(uuid.uuid4()),
        event_type=event.type,
        event_id=event.id,
        occurred_at=event.occurred_at,
        data=event.data,
        rendering=webhook.rendering,
        test=True,
    )


def _admit(
    conn: Connection, context: Context, caller: Caller, webhook_id: str, action: str
) -> Webhook:
    """Counts a ping or test toward the limit that all nodes share, and returns the webhook."""
    caller.require_full_access()
    accounts.lock_by_pk(conn, [webhooks.find(conn, caller, webhook_id).account_pk])
    webhook, now = webhooks.find(conn, caller, webhook_id), context.clock()
    since, count = accounts.probe_window(conn, webhook.account_pk)
    if abs(now - since) >= MINUTE:  # the clock may have been set back
        since, count = now, 0
    if count >= MAX_PER_MINUTE:
        raise RateLimited(
            f"An account can send at most {MAX_PER_MINUTE} pings and tests per minute.",
            retry_after=math.ceil((since + MINUTE - now) / SECOND),
        )
    accounts.change(conn, webhook.account_pk, probes_since=since, probes=count + 1)
    audit.add_for_webhook(conn, caller, action, webhook, now)
    return webhook
