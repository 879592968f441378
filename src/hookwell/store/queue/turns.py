"""A turn: all that a worker has to tell and ask the database, in one transaction."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection

from hookwell.domain.delivery.flow import LONGEST_GAP
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import EXPIRED_ERROR, Policy
from hookwell.domain.delivery.lines import NEW_LINE, share_out
from hookwell.domain.delivery.turns import (
    FEWEST_TO_TAKE,
    UNKNOWN_REVISION,
    Claim,
    Claimed,
    Job,
    LanePoll,
    LaneResult,
    Report,
    Settlement,
    Turn,
)
from hookwell.store.admin import webhooks
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.publish import system_events
from hookwell.store.queue import cancellations, chains, holds, lanes, outages, pending, results
from hookwell.store.queue.pending import Line, Survey

_EXPIRED_PER_TURN = 1000

_Portions = dict[int, dict[int, int]]  # how many to take, by webhook pk and line


def take_turn(conn: Connection, turn: Turn, policy: Policy) -> Report:
    holder, now = turn.holder, turn.now
    wait_for_exclusive(conn, Exclusive.TURN, holder)
    touched = [one.webhook_pk for some in (turn.attempts, turn.returned) for one in some]
    webhooks.lock(conn, [*touched, *turn.polls])
    pending.put_back(conn, turn.returned)
    record = results.record_what_can_be if turn.isolate else results.record
    pauses, refused = record(conn, holder, turn.attempts, policy, now)
    # Before the news: a cancellation that ends in between has by then changed the webhooks.
    cancelled = cancellations.lanes_of_worker(conn, holder) if turn.collect_news else set()
    news = lanes.collect_news(conn, holder) if turn.collect_news else {}

    polls, claimed = dict(turn.polls), []
    if turn.claim:
        claimed = lanes.claim(conn, holder, turn.claim, now)
        polls |= {one.webhook_pk: _first_poll(one, turn.claim, turn) for one in claimed}
    # Locked before the survey, so that nothing is published between finding a lane empty and
    # releasing it. A lane that is being published to right now is left for another turn.
    locked = lanes.try_lock(conn, [pk for pk, poll in polls.items() if poll.release or poll.pace])
    surveys = pending.survey(conn, holder, polls, now) if polls else {}
    found = _take(conn, turn, polls, surveys, policy)

    # What was learnt of an endpoint may be void if its webhook has changed since.
    current = [
        pk for pk in locked & found.keys() if polls[pk].revision in (None, found[pk].revision)
    ]
    paces = {pk: pace for pk in current if (pace := polls[pk].pace)}
    lanes.save_paces(conn, holder, paces)
    for pk in paces:
        found[pk].saved = True

    idle = {pk for pk in current if polls[pk].release and not found[pk].jobs}
    idle -= {one.attempt.webhook_pk for one in refused}
    released = {pk: found.pop(pk).due_at for pk in idle}
    # The queue may show as taken what the worker does not have: what a publish is just handing
    # off, or after a failover, what it has long finished with.
    if forgotten := [pk for pk in idle if surveys[pk].has_taken]:
        pending.put_back_all(conn, forgotten)
        released |= dict.fromkeys(forgotten, now)
    lanes.release(conn, holder, released, now)
    left_due = [pk for pk, due_at in released.items() if due_at == now]
    report = Report(pauses, refused, claimed, found, news, left_due)
    if turn.may_release or turn.collect_news:
        report.first_due = lanes.first_due(conn)
    report.on_hold = {pk for pk in found if surveys[pk].on_hold}
    report.cancelled = cancelled
    if turn.collect_news:  # what was taken earlier may since have been held
        report.on_hold.update(holds.lanes_of_worker(conn, holder, now))
    return report


def settle(conn: Connection, settlement: Settlement, policy: Policy) -> Report:
    holder, now, in_flight = settlement.holder, settlement.now, settlement.in_flight
    wait_for_exclusive(conn, Exclusive.TURN, holder)  # the last turn may still be committing
    held = lanes.held_by(conn, holder)
    webhooks.lock(conn, [*held, *(one.webhook_pk for one in settlement.attempts)])
    pauses, refused = results.record_what_can_be(conn, holder, settlement.attempts, policy, now)
    lanes.lock(conn, held)  # first, as a publish may be taking from them
    pending.put_back_all(conn, held, keep=in_flight)
    lanes.save_paces(conn, holder, settlement.paces)
    lanes.free(conn, set(held) - {job.webhook_pk for job in in_flight}, now)
    return Report(pauses, refused)


def free_orphans(conn: Connection, timeout: int, now: int) -> list[int]:
    """Frees some of the lanes of dead workers, and what was taken from them. Returns their pks."""
    found = lanes.orphans(conn)
    if found:
        # Another node may have freed one, and a third claimed it, before the lock was had.
        found = lanes.orphans(conn, within=webhooks.lock(conn, found))
        lanes.lock(conn, found)  # first, as a publish may be taking from them
        pending.put_back_all(conn, found)
        lanes.free(conn, found, now)
        lanes.block(conn, _ends_of_long_attempts(conn, found, timeout, now))
    return found


def _ends_of_long_attempts(
    conn: Connection, webhook_pks: list[int], timeout: int, now: int
) -> dict[int, int]:
    """A lease covers only the server's `timeout`. Attempts with a longer one may outlast it."""
    return {
        pk: until
        for pk, own, former_until in webhooks.timeouts(conn, webhook_pks)
        if (until := max(now + (own or 0) - timeout, former_until or 0)) > now
    }


def _first_poll(lane: Claimed, claim: Claim, turn: Turn) -> LanePoll:
    if lane.pace.pushback_rate and lane.pace.next_start_at > turn.now + LONGEST_GAP:
        return LanePoll(lane.account_pk, want=0, revision=UNKNOWN_REVISION)
    want = min(lane.pace.width, claim.want_each)
    # Varied, or a lane that is held for one poll at a time would always favour one line.
    return LanePoll(lane.account_pk, want, rotation=turn.ticket, release=True)


def _take(
    conn: Connection,
    turn: Turn,
    polls: Mapping[int, LanePoll],
    surveys: Mapping[int, Survey],
    policy: Policy,
) -> dict[int, LaneResult]:
    expired_before = turn.retention_time - policy.retention
    _expire(conn, surveys, expired_before, turn.now)
    jobs, portions = _take_within_budget(conn, turn, polls, surveys, expired_before)
    if jobs and next(iter(surveys.values())).cancelling:
        for pk in cancellations.cancel_among(conn, jobs, turn.now):
            del portions[pk]  # so that it does not count as drained
    outdated = [
        pk
        for pk, survey in surveys.items()
        if survey.revision != polls[pk].revision and (pk in jobs or polls[pk].revision is not None)
    ]
    current = webhooks.load(conn, outdated) if outdated else {}
    return {
        pk: LaneResult(
            survey.revision,
            survey.failing_since,
            jobs.get(pk, ()),
            _left_due(survey, portions.get(pk, {}), len(jobs.get(pk, ())), turn.now),
            current.get(pk),
            saved=False,
        )
        for pk, survey in surveys.items()
    }


def _take_within_budget(
    conn: Connection,
    turn: Turn,
    polls: Mapping[int, LanePoll],
    surveys: Mapping[int, Survey],
    earliest: int,
) -> tuple[dict[int, list[Job]], _Portions]:
    """In two rounds, as most lanes have one event, and leave their shares to the busy ones."""

    def take(portions: _Portions) -> dict[int, list[Job]]:
        counts = {
            Line(pk, surveys[pk].generation, line): count
            for pk, portion in portions.items()
            for line, count in portion.items()
        }
        return pending.take(conn, counts, turn.ticket, earliest, turn.now)

    due = {pk: survey.due_lines(turn.now) for pk, survey in surveys.items()}
    wants = {pk: polls[pk].want for pk in due if due[pk] and polls[pk].want}
    alone = len({polls[pk].account_pk for pk in wants}) == 1
    portions = _share(turn.budget, wants, polls, due, alone)
    jobs = take(portions)
    unmet = {
        pk: wants[pk] - len(taken)
        for pk, taken in jobs.items()
        if sum(portions[pk].values()) <= len(taken) < wants[pk]
    }
    left = turn.budget - sum(map(len, jobs.values()))
    if unmet and left > turn.budget // 2:  # or the turn is long enough already
        further = _share(left, unmet, polls, due, alone)
        for pk, taken in take(further).items():
            jobs[pk] += taken
        for pk, portion in further.items():
            portions[pk] = Counter(portions[pk]) + Counter(portion)
    return jobs, portions


def _share(
    budget: int,
    wants: Mapping[int, int],
    polls: Mapping[int, LanePoll],
    due_lines: Mapping[int, list[int]],
    alone: bool,
) -> _Portions:
    lanes_of = Counter(polls[pk].account_pk for pk in wants)
    # No account fills a turn that others wait for: it gets half, or in company a quarter a round.
    parts = 2 if alone else max(4, len(lanes_of))
    fewest = FEWEST_TO_TAKE if budget > 0 else 1
    portions = {}
    for pk, want in wants.items():
        poll = polls[pk]
        share = max(fewest, budget // parts // lanes_of[poll.account_pk])
        shares = share_out(min(want, share), due_lines[pk], poll.rotation)
        portions[pk] = {line: _power_of_two(count) for line, count in shares.items()}
    return portions


def _expire(conn: Connection, surveys: Mapping[int, Survey], before: int, now: int) -> None:
    room = _EXPIRED_PER_TURN
    for pk, survey in surveys.items():
        for line, due_at in survey.first_due.items():
            if due_at < before and room:
                expired = pending.overdue(conn, Line(pk, survey.generation, line), before, room)
                room -= len(expired)
                if holds.one_ended_between(conn, pk, before, now):  # and a hold loses nothing
                    pending.make_due(conn, expired, now)
                    continue
                led = chains.of(conn, expired)
                outages.note_loss(conn, pk, now)
                pending.fail(conn, expired, EXPIRED_ERROR, now)
                chains.advance(conn, led)
                system_events.note_failures(conn, expired, now)


def _left_due(survey: Survey, portion: Mapping[int, int], taken: int, now: int) -> int | None:
    """When the lane next has work, as far as a survey from before the taking can tell.

    Never earlier than now: a lane that is released with a backlog goes behind those that wait.
    """
    if survey.on_hold:
        return NEVER
    # A line of retries that gave all it had due may hold others for later.
    drained = portion.keys() == {NEW_LINE} and 0 < taken < portion[NEW_LINE]
    times = [due for line, due in survey.first_due.items() if line != NEW_LINE or not drained]
    return max(min(times), now) if times else None


def _power_of_two(count: int) -> int:
    """Rounded up, so that few of SQLite's statements serve many lanes."""
    return 1 << (count - 1).bit_length()
