"""The guarantees that are checked after an episode. Each check yields its violations."""

import math
from bisect import bisect_left
from collections import defaultdict

from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.times import SECOND
from tests.simulation.endpoints import meets_filters
from tests.simulation.episode import HEALTHY

QUIET_WAIT_SECONDS = 0.5


def _near(times, moment, before, after):
    return any(began - before <= moment <= ended + after for began, ended in times)


def _after_a_failover(world, moment):
    """A failover loses what the database had stored, so limits and order cannot be kept then."""
    return _near(world.failovers, moment, world.timeout, 3 * world.timeout)


def loss(episode):
    world = episode.world
    taken = {request.claim.delivery_id for request in world.requests if request.succeeded}
    last_attempt = len(world.policy.retry_schedule) + 1
    stored = dict(world.sql("SELECT id, recipients FROM events"))
    yield from (f"{one} is gone" for one in world.accepted if one not in stored)
    rows = world.sql("SELECT id, status, attempts - extra_attempts, last_error FROM deliveries")
    if len(rows) != sum(stored.values()):
        yield f"{len(rows)} deliveries for {sum(stored.values())} recipients"
    for delivery, status, attempts, error in rows:
        if status == "pending":
            yield f"{delivery} is stuck"
        elif status == "delivered" and delivery not in taken:
            yield f"{delivery} never arrived"
        elif status == "failed" and attempts < last_attempt and error != "inactive":
            yield f"{delivery} was given up after {attempts} scheduled attempts"
    for (pk,) in world.sql("SELECT webhook_pk FROM lanes WHERE owner IS NOT NULL"):
        yield f"lane {pk} is owned with nothing to do"


def repeats(episode):
    world, last = episode.world, {}
    for request in world.requests:
        before = last.get(request.claim.delivery_id)
        last[request.claim.delivery_id] = request
        again = before and (before.succeeded or before.claim.attempts >= request.claim.attempts)
        if again and not (before.may_be_repeated or _after_a_failover(world, before.at)):
            yield f"{request.claim.event_id} again at {request.at:.3f}, after {before.at:.3f}"


def order(episode):
    """The first successes of one ordering key come in the order in which events were accepted."""
    world = episode.world
    for endpoint in world.endpoints.values():
        seen, newest = set(), defaultdict(int)
        for request in endpoint.requests if endpoint.webhook.ordered else ():
            event = world.accepted.get(request.claim.event_id)
            if event and request.succeeded and event.id not in seen:
                seen.add(event.id)
                number = int(event.id[1:])
                if number < newest[event.key] and not _after_a_failover(world, request.at):
                    yield f"{event.id} came after e{newest[event.key]}, at {request.at:.3f}"
                newest[event.key] = max(number, newest[event.key])


def limits(episode):
    world = episode.world
    for endpoint in world.endpoints.values():
        webhook, still_open = endpoint.webhook, []
        times = [request.at for request in endpoint.requests]
        for index, request in enumerate(endpoint.requests):
            still_open = [one for one in still_open if one.ended_at > request.at] + [request]
            if _after_a_failover(world, request.at):
                continue
            if len(still_open) > webhook.max_in_flight:
                yield f"{len(still_open)} open to webhook {webhook.pk} at {request.at:.3f}"
            in_a_second = index + 1 - bisect_left(times, request.at - 0.95)
            if webhook.rate_limit and in_a_second > webhook.rate_limit:
                yield f"{in_a_second} in a second to webhook {webhook.pk} at {request.at:.3f}"


def backpressure(episode):
    """Nothing starts during a Retry-After wait, unless a fault made the node forget the wait."""
    for endpoint in episode.world.endpoints.values():
        times = [request.at for request in endpoint.requests]
        edits = [(at, at) for at, _ in episode.world.changes[endpoint.webhook.pk]]
        for request in endpoint.requests:
            until = request.ended_at + request.outcome.retry_after / SECOND - 0.01
            for at in times[
                bisect_left(times, request.ended_at + 0.01) : bisect_left(times, until)
            ]:
                if not _near(episode.disturbances + edits, at, 0, 2):
                    yield f"webhook {endpoint.webhook.pk} was sent to at {at:.3f}"


def changes(episode):
    """A change to a webhook applies on every node within a second."""
    world = episode.world
    for pk, made in world.changes.items():
        for request in world.endpoints[pk].requests:
            due = [revision for at, revision in made if at < request.at - 1]
            if due and request.revision < due[-1] and not _after_a_failover(world, request.at):
                yield f"webhook {pk} was sent to as it had been, at {request.at:.3f}"


def holds(episode):
    """No node sends from one second after a hold begins."""
    world = episode.world
    steps = [(at, at) for at in world.clock_steps]
    for hold in episode.operator.holds:
        is_timed = (hold.starts_at, hold.ends_at) != (0, NEVER)
        for request in _requests_within(world, hold.scope):
            if (
                hold.placed_at + 1 < request.at < hold.lifted_at
                and hold.starts_at + SECOND < request.wall < hold.ends_at
                and not (is_timed and _near(steps, request.at, 0, 1))
            ):
                yield f"{request.claim.event_id} went at {request.at:.3f}, during {hold}"


def cancellations(episode):
    """A cancellation stops what it selects within a second, and cancels nothing else."""
    world, made = episode.world, episode.operator.cancellations
    for one in made:
        for request in _requests_within(world, one.scope):
            if request.at > one.at + 1 and request.claim.event_id in one.event_ids:
                event_id = request.claim.event_id
                yield f"{event_id} went at {request.at:.3f}, cancelled at {one.at:.3f}"
    for event_id, webhook_pk, status in world.sql(
        "SELECT events.id, webhook_pk, status FROM events JOIN ("
        " SELECT event_pk, webhook_pk, status FROM deliveries WHERE status <> 'delivered'"
        " UNION ALL SELECT event_pk, webhook_pk, 'skipped' FROM skips) ON event_pk = events.pk"
    ):
        webhook = world.endpoints[webhook_pk].webhook
        if any(one.selects(webhook, event_id) for one in made) != (status == "cancelled"):
            yield f"{event_id} ended as {status} for webhook {webhook_pk}"


def filters(episode):
    """The simulated publish applies no filters, so each must run before the first attempt."""
    world = episode.world
    for request in world.requests:
        filters_it = world.endpoints[request.claim.webhook_pk].webhook.filter
        if filters_it and not meets_filters(request.claim.event_id):
            yield f"{request.claim.event_id} went at {request.at:.3f}, against a filter"
    for (event_id,) in world.sql("SELECT id FROM events WHERE filtered IS NOT NULL"):
        if meets_filters(event_id):
            yield f"{event_id} was withdrawn"


def _requests_within(world, scope):
    covered = (one for one in world.endpoints.values() if scope.covers(one.webhook))
    return (request for endpoint in covered for request in endpoint.requests)


def waits(episode):
    """Only faults delay the healthy account. Other accounts never do."""
    world = episode.world
    events = [one for one in world.accepted.values() if one.account == HEALTHY]
    judged = 0
    for event, wait in zip(events, world.waits(HEALTHY), strict=True):
        if wait is None:  # All its attempts may have failed during a network fault.
            continue
        arrived = event.at + wait
        ends = [end for began, end in episode.disturbances if began <= arrived]
        # After a fault it has a backlog like every other account, and no recent response.
        calm_at = max(ends, default=-math.inf) + 3 * world.timeout
        judged += event.at > calm_at
        if arrived > max(event.at + QUIET_WAIT_SECONDS, calm_at):
            yield f"{event.id} waited {wait:.2f} s from {event.at:.3f}"
    if judged < 15:
        yield f"only {judged} events came in calm times"


CHECKS = [loss, repeats, order, limits, backpressure, changes, holds, cancellations, filters, waits]


def violations(episode):
    return {check.__name__: found for check in CHECKS if (found := list(check(episode)))}
