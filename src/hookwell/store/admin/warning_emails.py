"""Combines the notices about an account's failing and lagging webhooks into one email a day.

Each webhook's notice waits, with the reason `failing`, until the account may be emailed. One notice
then becomes the `warning` and replaces the others. The email's content is read again for each try,
so it is never out of date.
"""

from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, delete, select, update

from hookwell.domain.delivery.diagnosis import PendingDelivery, forecast_pause
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.notices import FailingWebhook, LaggingWebhook, Notice
from hookwell.domain.records import Webhook
from hookwell.domain.times import DAY, MINUTE
from hookwell.store.admin import accounts as account_store
from hookwell.store.admin import lags, warnings
from hookwell.store.admin import notices as notice_store
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.queue import extra_attempts
from hookwell.store.schema import accounts, deliveries, notices, webhooks

LOOK_AGAIN_AFTER = 5 * MINUTE

_MOST_DESCRIBED = 20
_DELIVERIES_READ = 100


def prepare(
    conn: Connection, notice: Notice, policy: Policy, warn_after: int, now: int
) -> Notice | None:
    """Returns the notice with the webhooks to describe, or None if it was postponed or removed."""
    account_store.lock_by_pk(conn, [notice.account_pk])
    if not notice_store.is_stored(conn, notice):
        return None
    own = webhooks.c.account_pk == notice.account_pk
    states = select(
        webhooks.c.pk,
        warnings.STILL_FAILING.label("failing"),
        warnings.STILL_LAGGING.label("lagging"),
        warnings.recently_on_hold(now, warn_after).label("on_hold"),
    )
    troubled = [one for one in conn.execute(states.where(own)) if one.failing or one.lagging]
    failing = {one.pk for one in troubled if one.failing}
    # A webhook may have caught up since it was last checked.
    overdue = lags.overdue(conn, [one.pk for one in troubled if not one.failing], now)
    on_hold = {one.pk: one.on_hold for one in troubled if one.failing or one.pk in overdue}
    to_report = [pk for pk in on_hold if not on_hold[pk]]
    about = [notice.webhook_pk] if notice.reason == "failing" else list(on_hold)
    if not warn_after or not on_hold.keys() & about:
        notice_store.remove(conn, notice)
        return None
    if not set(to_report) & set(about):
        notice_store.put_off(conn, notice, now + LOOK_AGAIN_AFTER)
        return None

    of_account = notices.c.webhook_pk.in_(select(webhooks.c.pk).where(own))
    if notice.reason == "failing":
        if (allowed_at := _next_email_at(conn, notice.account_pk, of_account, now)) > now:
            notice_store.put_off(conn, notice, allowed_at)
            return None
        # An earlier warning may still be retrying some of the addresses.
        conn.execute(delete(notices).where(of_account, notices.c.reason == "warning"))
        notice = replace(notice, reason="warning", at=now)
        this = update(notices).where(notices.c.pk == notice.pk)
        conn.execute(this.values(reason=notice.reason, paused_at=now))
    if not notice.partly_sent:
        covered = delete(notices).where(among(notices.c.webhook_pk), notices.c.reason == "failing")
        conn.execute(covered, keys(to_report))

    # List the newest problems first, because the account may already know of the others.
    found = webhook_store.load(conn, to_report).values()
    down = [one for one in found if one.pk in failing]
    down.sort(key=lambda one: (one.failing_since, one.pk), reverse=True)
    behind = [LaggingWebhook(one, overdue[one.pk].oldest) for one in found if one.pk in overdue]
    behind.sort(key=lambda one: (one.webhook.lagging_since or now, one.webhook.pk), reverse=True)
    return replace(
        notice,
        failing=[_describe(conn, one, policy, now) for one in down[:_MOST_DESCRIBED]],
        more_failing=len(down[_MOST_DESCRIBED:]),
        lagging=behind[:_MOST_DESCRIBED],
        more_lagging=len(behind[_MOST_DESCRIBED:]),
    )


def note_sent(conn: Connection, notice: Notice, now: int) -> None:
    account_store.change(conn, notice.account_pk, warned_at=now)


def _next_email_at(
    conn: Connection, account_pk: int, of_account: ColumnElement[bool], now: int
) -> int:
    unsent = select(notices.c.pk).where(
        of_account, notices.c.reason == "warning", notices.c.recipients.is_(None)
    )
    if conn.scalar(unsent.limit(1)):
        return now + LOOK_AGAIN_AFTER
    last: int | None = conn.scalar(select(accounts.c.warned_at).where(accounts.c.pk == account_pk))
    return now if last is None else last + DAY


def _describe(conn: Connection, webhook: Webhook, policy: Policy, now: int) -> FailingWebhook:
    streak = conn.scalar(select(webhooks.c.streak).where(webhooks.c.pk == webhook.pk))
    rows = conn.execute(
        select(
            extra_attempts.SCHEDULED_ATTEMPTS,
            extra_attempts.SCHEDULED_AT,
            deliveries.c.streak,
            deliveries.c.generation,
        )
        .where(deliveries.c.webhook_pk == webhook.pk, deliveries.c.status == "pending")
        .order_by(deliveries.c.created_at, deliveries.c.pk)
        .limit(_DELIVERIES_READ)
    ).all()
    oldest = [
        PendingDelivery(attempts, due_at or now, began_in in (None, streak))
        for attempts, due_at, began_in, generation in rows
        if generation == webhook.generation
    ]
    own, failures = policy.with_schedule(webhook.retry_schedule), webhook.consecutive_failures
    more = len(rows) == _DELIVERIES_READ
    return FailingWebhook(webhook, forecast_pause(own, failures, oldest, now, there_are_more=more))
