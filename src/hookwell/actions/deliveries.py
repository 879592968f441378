"""Reads the delivery log, and sends deliveries again."""

from dataclasses import dataclass, replace

from hookwell.actions import previews
from hookwell.actions.webhook import webhooks
from hookwell.domain import names, redaction
from hookwell.domain.access import MANAGERS, Caller
from hookwell.domain.delivery.lifecycle import check_may_retry_now, check_may_send_again
from hookwell.domain.endpoints.message import Message
from hookwell.domain.errors import Conflict, Forbidden, NotFound
from hookwell.domain.event.subscriptions import check_pattern
from hookwell.domain.paging import MAX_LIMIT, Paging
from hookwell.domain.records import Delivery, HistoryEntry, LoggedAttempt, Page, Webhook
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import audit
from hookwell.store.db.scans import Scan
from hookwell.store.jobs import cancellations
from hookwell.store.log import attempts, deliveries, history
from hookwell.store.log.deliveries import LogFilter as LogFilter
from hookwell.store.queue import extra_attempts, lanes


@dataclass(frozen=True)
class DeliveryDetail:
    webhook: Webhook
    delivery: Delivery
    # The body that was last sent, or would be sent. None if it is erased or the template fails.
    payload: str | None
    attempt_log: list[LoggedAttempt]
    held_behind: str | None
    ended_by: HistoryEntry | None  # the pause or deletion that failed it
    # Why the caller cannot resend it, or cannot retry it now if it is waiting for a retry.
    obstacle: str | None


async def list_of(
    context: Context, caller: Caller, webhook_id: str, paging: Paging, wanted: LogFilter
) -> Page[Delivery]:
    if wanted.event is not None:
        check_pattern(wanted.event, "event")
    scan = Scan()

    def read(conn: Connection) -> Page[Delivery]:
        webhook = webhooks.find(conn, caller, webhook_id, even_deleted=True)
        return deliveries.list_page(conn, webhook, wanted, paging, context.view(), scan)

    return await context.database.read(read)


async def search(context: Context, caller: Caller, webhook_id: str, pasted: str) -> list[Delivery]:
    """Returns the webhook's deliveries whose own id or event id is the pasted text."""

    def read(conn: Connection) -> list[Delivery]:
        webhook = webhooks.find(conn, caller, webhook_id, even_deleted=True)
        texts = names.readings_of_id(pasted)
        ids = {*map(names.as_uuid, texts), *(names.delivery_id(webhook.id, one) for one in texts)}
        found = [deliveries.find(conn, webhook, one, context.view()) for one in ids if one]
        return [delivery for delivery in found if delivery]

    return await context.database.read(read)


async def get(context: Context, caller: Caller, delivery_id: str) -> DeliveryDetail:
    def read(conn: Connection) -> tuple[DeliveryDetail, Message | None]:
        webhook, delivery = find(conn, context, caller, delivery_id)
        message = attempts.message_of(conn, delivery)
        log = attempts.log_of(conn, caller, delivery, message, webhook.account)
        obstacle = None
        try:
            if delivery.waiting_for == "retry":
                check_may_retry_now(delivery)
            else:
                _check_may_send_again(conn, caller, webhook, delivery, context.clock())
        except (Conflict, Forbidden) as error:
            obstacle = error.message
        detail = DeliveryDetail(
            webhook,
            delivery,
            log.payload,
            [redaction.attempt(caller, one) for one in log.attempts],
            deliveries.blocking_delivery_id(conn, delivery),
            _ended_by(conn, context, webhook, delivery),
            obstacle,
        )
        return detail, message

    detail, message = await context.database.read(read)
    if detail.payload is not None or message is None:
        return detail
    return replace(
        detail, payload=await previews.shown_body(context, caller, detail.webhook, message)
    )


async def resend(context: Context, caller: Caller, delivery_id: str) -> None:
    """Makes one more attempt now. The attempt numbers continue from the last attempt."""
    await _send_again(context, caller, delivery_id, from_the_start=False)


async def replay(context: Context, caller: Caller, delivery_id: str) -> None:
    """Runs the whole retry schedule again, from attempt 1."""
    await _send_again(context, caller, delivery_id, from_the_start=True)


async def retry_now(context: Context, caller: Caller, delivery_id: str) -> None:
    """Gives a delivery that waits for a retry an extra attempt now."""

    def save(conn: Connection) -> int:
        webhook, delivery = find(conn, context, caller, delivery_id, for_update=True)
        now = context.clock()
        check_may_retry_now(delivery)
        extra_attempts.grant(conn, [delivery.pk], now)
        lanes.wake(conn, [webhook.pk], now)
        about = {"webhook": webhook.id, "event": delivery.event}
        audit.add(conn, caller, "delivery.retried", webhook.account, delivery.id, now, about)
        return webhook.pk

    context.signals.new_work([await context.database.write(save)])


def find(
    conn: Connection, context: Context, caller: Caller, delivery_id: str, for_update: bool = False
) -> tuple[Webhook, Delivery]:
    caller.require(*MANAGERS)
    delivery_id = names.existing_uuid(delivery_id, "delivery")
    webhook_id = deliveries.webhook_id_of(conn, delivery_id)
    if webhook_id is None:
        raise NotFound("delivery")
    webhook = webhooks.find(
        conn, caller, webhook_id, for_update=for_update, even_deleted=True, noun="delivery"
    )
    delivery = deliveries.find(conn, webhook, delivery_id, context.view(), for_update=for_update)
    if delivery is None:
        raise NotFound("delivery")
    return webhook, delivery


def _check_may_send_again(
    conn: Connection, caller: Caller, webhook: Webhook, delivery: Delivery, now: int
) -> None:
    if delivery.erased:
        raise Conflict("The event was erased, so there is nothing to send.")
    is_being_cancelled = cancellations.is_being_cancelled(conn, delivery)
    # This includes a delivery that succeeded before its event was cancelled, because a cancelled
    # event should not have been sent.
    if caller.scope != "admin" and (
        is_being_cancelled
        or delivery.status == "cancelled"
        or cancellations.is_of_a_cancelled_event(conn, delivery)
    ):
        raise Forbidden("The sender cancelled this event. Only the sender can send it again.")
    if is_being_cancelled:
        raise Conflict("A cancellation that includes this delivery is still running.")
    check_may_send_again(webhook, delivery, now)


def _ended_by(
    conn: Connection, context: Context, webhook: Webhook, delivery: Delivery
) -> HistoryEntry | None:
    """Returns the history entry of the pause or deletion that failed the delivery, if any."""
    if delivery.status != "failed" or delivery.last_error != context.settings.policy.inactive_error:
        return None
    # Each pause or deletion raises the generation by one.
    recent = history.list_page(conn, webhook.pk, Paging(limit=MAX_LIMIT)).items
    halts = [entry for entry in recent if entry.change["kind"] in ("paused", "deleted")]
    back = webhook.generation - delivery.generation
    return halts[back - 1] if 0 < back <= len(halts) else None


async def _send_again(
    context: Context, caller: Caller, delivery_id: str, *, from_the_start: bool
) -> None:
    def requeue(conn: Connection) -> int:
        webhook, delivery = find(conn, context, caller, delivery_id, for_update=True)
        now = context.clock()
        _check_may_send_again(conn, caller, webhook, delivery, now)
        action = "delivery.replayed" if from_the_start else "delivery.resent"
        about = {"webhook": webhook.id, "event": delivery.event}
        audit.add(conn, caller, action, webhook.account, delivery.id, now, about)
        deliveries.requeue(conn, webhook, delivery, now, from_the_start=from_the_start)
        return webhook.pk

    context.signals.new_work([await context.database.write(requeue)])
