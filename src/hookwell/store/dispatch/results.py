"""Stores the results of attempts, and applies what `judge` decides for each delivery.

One call logs a batch of attempts, ends their deliveries or queues their retries, and updates or
pauses their webhooks. A result is current only if the delivery's queue row still has the attempt's
claim token. `_validity` classifies the other results.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    Connection,
    Text,
    case,
    cast,
    exc,
    false,
    func,
    literal_column,
    null,
    select,
    update,
)

from hookwell.domain.access import SYSTEM_ACTOR
from hookwell.domain.delivery.cycles import Pause, RejectedResult
from hookwell.domain.delivery.generations import is_halted
from hookwell.domain.delivery.lifecycle import (
    NO_EXTRAS,
    Attempt,
    Decision,
    Extras,
    Policy,
    ResultValidity,
    WebhookHealth,
    judge,
)
from hookwell.domain.delivery.tiers import tier_for
from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.http.outcomes import Filtered
from hookwell.store.admin import notices, system_events
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db import direct
from hookwell.store.db.pools import is_outage, reason_of
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys, nested
from hookwell.store.log import attempt_counts, attempts
from hookwell.store.publish import filtered
from hookwell.store.queue import chains, outages, pending, recovery_progress
from hookwell.store.queue.pending import Entry
from hookwell.store.schema import BEHIND_EARLIER_EVENT, DELIVERED_AT, deliveries, queue, webhooks


class Recorded(NamedTuple):
    pauses: list[Pause]
    rejected: list[RejectedResult]


@dataclass(slots=True)
class _WebhookState:
    id: str
    endpoint_key: EndpointKey
    generation: int
    in_outage: bool
    recovering: bool
    policy: Policy
    health: WebhookHealth
    last_error: str | None
    stored: tuple[object, ...]  # `last_error` and `health` as they were read, to detect a change.


class _LostClaim(NamedTuple):
    """A delivery whose queue row is gone, or has a claim token other than the attempt's."""

    id: str | None  # None if the delivery has been deleted.
    run: int
    status: str
    attempts: int
    erased: bool
    claim_token: int | None


_WEBHOOKS = Packed(
    select(
        webhooks.c.pk,
        cast(webhooks.c.id, Text),
        nested(EndpointKey, webhooks),
        webhooks.c.generation,
        webhooks.c.in_outage,
        recovery_progress.running_for(webhooks.c.pk),
        cast(webhooks.c.retry_schedule, Text),
        webhooks.c.last_error,
        webhooks.c.consecutive_failures,
        webhooks.c.failing_since,
        webhooks.c.streak,
    ).where(among(webhooks.c.pk)),
    tuple[int, str, EndpointKey, int, bool, int, str | None, str | None, int, int | None, int],
)

_reported = Rows("reported", delivery_pk=NUMBER, claim_token=NUMBER)
_stored_token = pending.of_delivery(queue.c.claim_token, _reported.c.delivery_pk)
_LOST_CLAIMS = (
    select(
        _reported.table,
        cast(deliveries.c.id, Text),
        deliveries.c.run,
        deliveries.c.status,
        deliveries.c.attempts,
        deliveries.c.erased,
        _stored_token,
    )
    .outerjoin_from(_reported.table, deliveries, deliveries.c.pk == _reported.c.delivery_pk)
    .where(_stored_token.is_distinct_from(_reported.c.claim_token))
)

_judged = Rows(
    "judged",
    pk=NUMBER,
    status=TEXT,
    attempts=NUMBER,
    last_status_code=NUMBER,
    last_error=TEXT,
    finished_at=NUMBER,
)
_UPDATE_DELIVERIES = (
    update(deliveries)
    .where(deliveries.c.pk == _judged.c.pk)
    .values({column.name: column for column in _judged.c if column.name != "pk"})
    .values(
        unfiltered=false(),
        extra_attempts=case(
            (deliveries.c.scheduled_at.is_(None), deliveries.c.extra_attempts),
            else_=deliveries.c.extra_attempts + literal_column("1"),
        ),
        scheduled_at=null(),
    )
)

_FAILING = Packed(
    select(
        deliveries.c.pk,
        deliveries.c.streak,
        deliveries.c.extra_attempts,
        deliveries.c.scheduled_at,
    ).where(among(deliveries.c.pk)),
    tuple[int, int | None, int, int | None],
)
_streaks = Rows("streaks", pk=NUMBER, streak=NUMBER)
_NOTE_STREAKS = (
    update(deliveries).where(deliveries.c.pk == _streaks.c.pk).values(streak=_streaks.c.streak)
)

_healths = Rows(
    "healths", pk=NUMBER, last_error=TEXT, **dict.fromkeys(WebhookHealth._fields, NUMBER)
)
_UPDATE_HEALTH = (
    update(webhooks)
    .where(webhooks.c.pk == _healths.c.pk)
    .values({name: _healths.c[name] for name in ("last_error", *WebhookHealth._fields)})
)


def record(
    conn: Connection, owner: str, finished: Sequence[Attempt], policy: Policy, now: int
) -> Recorded:
    """Stores all the results, or raises. The attempts' webhooks must be locked."""
    if not finished:
        return Recorded([], [])
    reported = _reported.of([(attempt.delivery_pk, attempt.claim_token) for attempt in finished])
    failing = [attempt.delivery_pk for attempt in finished if attempt.outcome.error]
    lost_rows = direct.defer(conn, _LOST_CLAIMS, reported)
    webhook_rows = _WEBHOOKS.defer(conn, keys({attempt.webhook_pk for attempt in finished}))
    before = _FAILING.all(conn, keys(failing)) if failing else []
    lost = {(pk, claim_token): _LostClaim(*rest) for pk, claim_token, *rest in lost_rows()}
    if filtered_out := [one for one in finished if isinstance(one.outcome, Filtered)]:
        filtered.withdraw(
            conn,
            [one for one in filtered_out if (one.delivery_pk, one.claim_token) not in lost],
            now,
        )
        finished = [one for one in finished if not isinstance(one.outcome, Filtered)]
    states = _webhook_states(webhook_rows(), policy)
    streaks = {pk: streak for pk, streak, _, _ in before}
    extras = {pk: Extras(count, scheduled_at) for pk, _, count, scheduled_at in before}

    logged: list[Attempt] = []
    decisions: dict[int, tuple[Attempt, Decision]] = {}
    pauses: list[Pause] = []
    failed: list[int] = []
    for attempt in finished:
        loss = lost.get((attempt.delivery_pk, attempt.claim_token))
        # After a failover, the pk may belong to another delivery.
        if loss and loss.id != attempt.delivery_id:
            continue
        if loss and loss.erased:
            attempt.outcome.response = attempt.body = None  # Both may quote the erased data.
        logged.append(attempt)
        webhook = states[attempt.webhook_pk]
        validity = _validity(attempt, webhook, loss)
        streak = streaks.get(attempt.delivery_pk)
        own_extras = extras.get(attempt.delivery_pk, NO_EXTRAS)
        decision = judge(attempt, validity, webhook.health, webhook.policy, streak, own_extras)
        if decision is None:
            if attempt.outcome.error is None:
                _note_received(conn, attempt)
            continue
        decisions[attempt.delivery_pk] = (attempt, decision)
        webhook.health = decision.health
        if attempt.outcome.error and validity is ResultValidity.CURRENT:
            webhook.last_error = attempt.outcome.error
        if decision.status == "failed" and validity not in (
            ResultValidity.HALTED,
            ResultValidity.ERASED,
        ):
            failed.append(attempt.delivery_pk)
            _set_outage(conn, attempt.webhook_pk, webhook, True, now)
        elif decision.status == "delivered" and validity is ResultValidity.CURRENT:
            _set_outage(conn, attempt.webhook_pk, webhook, False, now)
        if decision.pause:
            webhook.generation += 1
            webhook_store.pause(conn, attempt.webhook_pk, decision.pause, SYSTEM_ACTOR, now)
            notices.add(conn, attempt.webhook_pk, decision, now)
            pauses.append(Pause(webhook.id, decision.pause))

    judged = [attempt for attempt, _ in decisions.values()]
    if recovering := {pk for pk, webhook in states.items() if webhook.recovering}:
        recovery_progress.add_attempts(
            conn, [one for one in judged if one.webhook_pk in recovering]
        )
    attempts.add(conn, logged)
    attempt_counts.add(conn, owner, judged)
    _apply(conn, list(decisions.values()), extras)
    system_events.note_failures(conn, failed, now)
    if first_failures := [
        (pk, decision.streak)
        for pk, (_, decision) in decisions.items()
        if decision.streak is not None and streaks[pk] is None
    ]:
        direct.execute(conn, _NOTE_STREAKS, _streaks.of(first_failures))
    changed = [
        (pk, one.last_error, *one.health)
        for pk, one in states.items()
        if (one.last_error, *one.health) != one.stored
    ]
    if changed:
        direct.execute(conn, _UPDATE_HEALTH, _healths.of(changed))
    return Recorded(pauses, [])


def record_isolating_errors(
    conn: Connection, owner: str, finished: Sequence[Attempt], policy: Policy, now: int
) -> Recorded:
    """Stores all results except those that raise an error, which it finds by binary search."""
    try:
        with conn.begin_nested():
            try:
                return record(conn, owner, finished, policy, now)
            finally:
                direct.flush(conn)  # so that an error is raised inside the savepoint
    except Exception as error:
        if isinstance(error, exc.DBAPIError) and is_outage(error):
            raise
        if len(finished) == 1:
            reason = reason_of(error) if isinstance(error, exc.DBAPIError) else repr(error)
            return Recorded([], [RejectedResult(finished[0], reason)])
    first = record_isolating_errors(conn, owner, finished[: len(finished) // 2], policy, now)
    second = record_isolating_errors(conn, owner, finished[len(finished) // 2 :], policy, now)
    return Recorded(first.pauses + second.pauses, first.rejected + second.rejected)


def _webhook_states(rows: Sequence[Any], policy: Policy) -> dict[int, _WebhookState]:
    found = {}
    for row in rows:
        pk, webhook_id, endpoint_key, generation, in_outage, recoveries, schedule, error = row[:8]
        health = WebhookHealth(*row[8:])
        own = policy.with_schedule(msgspec.json.decode(schedule) if schedule else None)
        found[pk] = _WebhookState(
            webhook_id,
            endpoint_key,
            generation,
            in_outage,
            recoveries > 0,
            own,
            health,
            error,
            (error, *health),
        )
    return found


def _note_received(conn: Connection, attempt: Attempt) -> None:
    """Records a success that came too late to change the delivery's status."""
    this = update(deliveries).where(deliveries.c.pk == attempt.delivery_pk)
    conn.execute(this.values(delivered_at=func.coalesce(DELIVERED_AT, attempt.finished_at)))


def _set_outage(conn: Connection, pk: int, webhook: _WebhookState, ongoing: bool, now: int) -> None:
    if ongoing and not webhook.in_outage:
        outages.note_loss(conn, pk, now)
    elif webhook.in_outage and not ongoing:
        outages.note_success(conn, pk, now)
    webhook.in_outage = ongoing


def _validity(attempt: Attempt, webhook: _WebhookState, loss: _LostClaim | None) -> ResultValidity:
    """Returns what happened to the delivery while its attempt was in flight."""
    halted = is_halted(attempt.generation, webhook.generation)
    if loss is None:
        if halted:
            return ResultValidity.HALTED
        same_endpoint = attempt.endpoint_key == webhook.endpoint_key
        return ResultValidity.CURRENT if same_endpoint else ResultValidity.LATE
    if loss.run != attempt.run or loss.status == "delivered" or loss.attempts >= attempt.number:
        return ResultValidity.SUPERSEDED
    if loss.status == "cancelled":
        return ResultValidity.CANCELLED
    if loss.erased:
        return ResultValidity.ERASED
    if halted:
        return ResultValidity.HALTED
    return (
        ResultValidity.LATE
        if loss.claim_token in (0, BEHIND_EARLIER_EVENT)
        else ResultValidity.TAKEN_OVER
    )


def _apply(
    conn: Connection,
    decisions: Sequence[tuple[Attempt, Decision]],
    extras: Mapping[int, Extras],
) -> None:
    """Updates the deliveries, and replaces their queue rows with their retries, if any."""
    judged, retries = [], []
    for attempt, decision in decisions:
        pk = attempt.delivery_pk
        finished_at = attempt.finished_at if decision.retry_at is None else None
        status_code = attempt.outcome.status_code
        judged.append(
            (pk, decision.status, attempt.number, status_code, decision.last_error, finished_at)
        )
        if decision.retry_at is not None:
            lane = (attempt.webhook_pk, attempt.generation)
            retries.append(
                Entry(
                    pk,
                    *lane,
                    tier_for(extras[pk].scheduled_among(attempt.number)),
                    decision.retry_at,
                    attempt.chain,
                    attempt.position,
                )
            )
    direct.execute(conn, _UPDATE_DELIVERIES, _judged.of(judged))
    pending.remove(conn, [attempt.delivery_pk for attempt, _ in decisions])
    pending.add(conn, retries)
    chains.advance(
        conn, [attempt.chain for attempt, decision in decisions if not decision.retry_at]
    )
