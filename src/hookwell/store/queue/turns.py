"""A turn: all that a worker has to tell and ask the database, in one transaction."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from hookwell.domain.delivery.lifecycle import EXPIRED_ERROR, Attempt, Policy
from hookwell.domain.delivery.lines import NEW_LINE, share_out
from hookwell.domain.records import Webhook
from hookwell.store.admin import webhooks
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.publish import system_events
from hookwell.store.queue import chains, lanes, outages, pending, results
from hookwell.store.queue.lanes import Claim, Claimed, Release
from hookwell.store.queue.pending import Ask, Job, Survey

_EXPIRED_PER_TURN = 1000


@dataclass(slots=True)
class Visit:
    """A lane that the worker wants looked at."""

    account_pk: int
    width: int
    stalled: bool
    want: int
    idle: bool = True  # with nothing in hand, so that it may be given back
    rotation: int = 0
    next_start_at: int = 0
    revision: int | None = None  # of the worker's copy of the webhook


@dataclass(slots=True)
class Turn:
    holder: str
    ticket: int
    now: int
    retention_time: int  # by the clock that things expire by
    attempts: Sequence[Attempt] = ()
    unsent: Sequence[Job] = ()
    visits: dict[int, Visit] = field(default_factory=dict)
    claims: Sequence[Claim] = ()
    budget: int = 0  # jobs to take, shared among accounts; a lane that wants any gets at least one
    known_revision: Callable[[int], int | None] = lambda webhook_pk: None  # of a lane to be claimed
    collect_news: bool = False
    lagging: dict[int, bool] = field(default_factory=dict)  # the lanes where this has changed


@dataclass(slots=True)
class Finding:
    """What a visit found in a lane that the worker still holds."""

    generation: int
    revision: int
    jobs: Sequence[Job]
    due_at: int | None  # of what is left
    webhook: Webhook | None  # set when the worker's copy is out of date


@dataclass(slots=True)
class Report:
    claimed: list[Claimed]
    findings: dict[int, Finding]
    news: dict[int, int]
    pauses: list[results.Pause]
    left_due: list[int]  # lanes given back with work to do
    first_due: dict[bool, int | None]  # of the free lanes, by whether they are stalled
    crowded: dict[bool, bool]  # whether lanes of that kind were due and left unclaimed
    lagging: dict[int, bool]  # as far as it was stored


def take_turn(conn: Connection, turn: Turn, policy: Policy) -> Report:
    wait_for_exclusive(conn, Exclusive.TURN, turn.holder)
    pauses = _hand_in(conn, turn.holder, turn.attempts, turn.unsent, turn.visits, policy, turn.now)
    news = lanes.collect_news(conn, turn.holder) if turn.collect_news else {}

    lagging = lanes.note_lagging(conn, turn.lagging)
    claimed = [
        row for room in turn.claims for row in lanes.claim(conn, turn.holder, room, turn.now)
    ]
    visits = turn.visits | {
        row.webhook_pk: Visit(
            row.account_pk,
            row.width,
            row.stalled,
            want=row.width,
            next_start_at=row.next_start_at,
            revision=turn.known_revision(row.webhook_pk),
        )
        for row in claimed
    }
    first_due = lanes.first_due(conn)
    crowded = {kind: due is not None and due <= turn.now for kind, due in first_due.items()}

    # Locked before the survey, so that nothing is published between finding a lane empty and
    # giving it back. A lane that is being published to right now stays held.
    idle = lanes.try_lock(conn, [pk for pk, visit in visits.items() if visit.idle])
    findings = _visit(conn, turn, visits, policy) if visits else {}
    releases = []
    for pk in idle & findings.keys():
        if not findings[pk].jobs:
            finding, visit = findings.pop(pk), visits[pk]
            # What was learnt of an endpoint's pace is void if the webhook has changed since.
            pace = (visit.width, visit.stalled) if visit.revision == finding.revision else ()
            releases.append(Release(pk, finding.due_at, visit.next_start_at, *pace))
            first_due[visit.stalled] = _earliest([first_due[visit.stalled], finding.due_at])
    lanes.release(conn, turn.holder, releases, turn.now)
    left_due = [one.webhook_pk for one in releases if one.due_at == turn.now]
    return Report(claimed, findings, news, pauses, left_due, first_due, crowded, lagging)


def settle(
    conn: Connection,
    holder: str,
    attempts: Sequence[Attempt],
    in_flight: Collection[Job],
    policy: Policy,
    now: int,
) -> list[results.Pause]:
    """Records the attempts, then frees all that `holder` has but for what is still in flight.

    This follows a turn whose fate is unknown, and ends a worker's life.
    """
    wait_for_exclusive(conn, Exclusive.TURN, holder)  # that turn may still be committing
    held = lanes.held_by(conn, holder)
    pauses = _hand_in(conn, holder, attempts, (), held, policy, now)
    pending.put_back_all(conn, held, keep={job.delivery_pk for job in in_flight})
    lanes.free(conn, set(held) - {job.webhook_pk for job in in_flight}, now)
    return pauses


def free_orphans(conn: Connection, now: int) -> list[int]:
    """Frees some of the lanes of dead workers, and what was taken from them. Returns their pks."""
    found = lanes.orphans(conn)
    if found:
        # Another node may have freed one, and a third claimed it, before the lock was had.
        found = lanes.orphans(conn, within=webhooks.lock(conn, found))
        pending.put_back_all(conn, found)
        lanes.free(conn, found, now)
    return found


def _hand_in(
    conn: Connection,
    holder: str,
    attempts: Sequence[Attempt],
    unsent: Sequence[Job],
    visited: Iterable[int],
    policy: Policy,
    now: int,
) -> list[results.Pause]:
    touched = {one.webhook_pk for one in attempts} | {job.webhook_pk for job in unsent}
    webhooks.lock(conn, touched.union(visited))
    pending.put_back(conn, unsent)
    return results.record(conn, holder, attempts, policy, now) if attempts else []


def _visit(
    conn: Connection, turn: Turn, visits: dict[int, Visit], policy: Policy
) -> dict[int, Finding]:
    surveys = pending.survey(conn, turn.holder, visits)
    expired_before = turn.retention_time - policy.retention
    due_lines = {
        pk: [line for line, due_at in survey.first_due.items() if due_at <= turn.now]
        for pk, survey in surveys.items()
    }
    wanting = [pk for pk, lines in due_lines.items() if lines and visits[pk].want]
    lanes_of = Counter(visits[pk].account_pk for pk in wanting)
    # No account fills a turn that others wait for: it gets half, or a quarter in company.
    parts = 2 if len(lanes_of) == 1 else max(4, len(lanes_of))
    portions = {}
    for pk in wanting:
        share = max(1, turn.budget // parts // lanes_of[visits[pk].account_pk])
        shares = share_out(min(visits[pk].want, share), due_lines[pk], visits[pk].rotation)
        portions[pk] = {line: _power_of_two(count) for line, count in shares.items()}
    _expire(conn, surveys, expired_before, turn.now)
    asks = {
        Ask(pk, surveys[pk].generation, line): count
        for pk, portion in portions.items()
        for line, count in portion.items()
    }
    jobs = pending.take(conn, asks, turn.ticket, expired_before, turn.now)

    outdated = [
        pk
        for pk, survey in surveys.items()
        if survey.revision != visits[pk].revision and (pk in jobs or not visits[pk].idle)
    ]
    current = webhooks.load(conn, outdated) if outdated else {}
    return {
        pk: Finding(
            survey.generation,
            survey.revision,
            jobs.get(pk, ()),
            _left_due(survey, portions.get(pk, {}), len(jobs.get(pk, ())), turn.now),
            current.get(pk),
        )
        for pk, survey in surveys.items()
    }


def _expire(conn: Connection, surveys: dict[int, Survey], before: int, now: int) -> None:
    room = _EXPIRED_PER_TURN
    for pk, survey in surveys.items():
        for line, due_at in survey.first_due.items():
            if due_at < before and room:
                expired = pending.overdue(conn, Ask(pk, survey.generation, line), before, room)
                led = chains.of(conn, expired)
                outages.note_loss(conn, pk, now)
                pending.fail(conn, expired, EXPIRED_ERROR, now)
                chains.advance(conn, led)
                system_events.note_failures(conn, expired, now)
                room -= len(expired)


def _left_due(survey: Survey, portion: dict[int, int], taken: int, now: int) -> int | None:
    """When the lane next has work, as far as a survey from before the taking can tell.

    Never earlier than now: a lane that is given back with a backlog goes behind those that wait.
    """
    # A line of retries that gave all it had due may hold others for later.
    drained = portion.keys() == {NEW_LINE} and 0 < taken < portion[NEW_LINE]
    due_at = _earliest(
        due for line, due in survey.first_due.items() if line != NEW_LINE or not drained
    )
    return None if due_at is None else max(due_at, now)


def _earliest(times: Iterable[int | None]) -> int | None:
    return min((time for time in times if time is not None), default=None)


def _power_of_two(count: int) -> int:
    """Rounded up, so that few statements serve many lanes."""
    return 1 << (count - 1).bit_length()
