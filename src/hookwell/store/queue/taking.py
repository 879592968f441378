"""How much a turn takes from each lane and line, and what that leaves due."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection

from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.lines import NEW_LINE, share_out
from hookwell.domain.delivery.turns import (
    FEWEST_TO_TAKE,
    Job,
    LanePoll,
    LaneResult,
    Turn,
)
from hookwell.store.admin import webhooks
from hookwell.store.jobs import cancellations
from hookwell.store.queue import expiry, pending
from hookwell.store.queue.pending import Line, Survey

_Portions = dict[int, dict[int, int]]  # how many to take, by webhook pk and line


def take_from_lanes(
    conn: Connection,
    turn: Turn,
    polls: Mapping[int, LanePoll],
    surveys: Mapping[int, Survey],
    policy: Policy,
) -> dict[int, LaneResult]:
    expired_before = turn.retention_time - policy.retention
    expiry.expire(conn, turn.holder, surveys, expired_before, turn.now)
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
