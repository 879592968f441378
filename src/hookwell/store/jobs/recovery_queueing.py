"""Queues the next chunk of deliveries for some recoveries, with the same statements for all.

A recovery goes through three stages in order, and `JobCursor.group` is the current stage:

0. Failed deliveries, and pending deliveries that wait for a retry or for a former filter.
1. Events that the webhook's filter left out, if the caller asked for them.
2. Events that a pause skipped.

The order keeps an event from being queued twice. Stages 1 and 2 create deliveries, which stage 0
would find once they had failed. And the filter may leave out an event of stage 2, which stage 1
would then find.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, chain
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    Select,
    and_,
    bindparam,
    case,
    false,
    null,
    select,
    true,
    tuple_,
    update,
)

from hookwell.domain.delivery.tiers import RECOVERY_TIER
from hookwell.domain.jobs.job import Job, JobCursor
from hookwell.domain.jobs.selection import RecoveryCounts, RecoverySpan
from hookwell.domain.records import Webhook
from hookwell.store.db import direct
from hookwell.store.db.per_key import ForEach
from hookwell.store.db.rows import NUMBER, Packed, Rows, among, keys
from hookwell.store.jobs import late_deliveries
from hookwell.store.jobs.late_deliveries import DeliveryKeys
from hookwell.store.jobs.selections import NOW, UNTIL, criteria, parameters, shape_of
from hookwell.store.jobs.undelivered import MAY_BE_RECOVERED, is_waiting, waits_for_a_retry
from hookwell.store.publish import filtered, kept_filters
from hookwell.store.publish.kept_filters import AWAITS_A_FORMER_FILTER, Recovered
from hookwell.store.publish.new_deliveries import lock_events
from hookwell.store.queue import chains, extra_attempts, pending, recovery_progress
from hookwell.store.queue.pending import Entry
from hookwell.store.schema import PUBLISHED, deliveries, events, queue, skips, webhooks

_CHUNK_BYTES = 8 * 1024 * 1024  # SQLite must read an event's data to reach its later columns

_Row = TypeVar("_Row", bound=tuple[Any, ...])


class _Candidate(NamedTuple):
    created_at: int
    pk: int
    event_pk: int
    failed: bool  # false if the delivery is pending
    is_selected: bool
    needs_current_filter: bool


_cursors = Rows(
    "cursors",
    webhook_pk=NUMBER,
    account_pk=NUMBER,
    recovery_pk=NUMBER,
    with_waiting=Boolean(),
    since=NUMBER,
    at=NUMBER,
    pk=NUMBER,
)


def _next_rows(query: Select[*tuple[Any, ...]], row: type[_Row]) -> ForEach[_Row]:
    """Runs a query for the rows after each cursor. Its first columns must be a time and a pk."""
    at, pk = query.selected_columns[:2]
    after = (
        at >= _cursors.c.since,
        at < UNTIL,
        tuple_(at, pk) > tuple_(_cursors.c.at, _cursors.c.pk),
    )
    return ForEach(_cursors, query.where(*after).order_by(at, pk).limit(bindparam("most")), row)


def _all_of(*tests: ColumnElement[bool]) -> ColumnElement[bool]:
    return case((and_(true(), *tests), true()), else_=false())


@cache
def _candidates(shape: RecoverySpan, failed: bool) -> ForEach[_Candidate]:
    tests = criteria(shape, deliveries.c.event_pk, deliveries.c.event_type)
    # Without `correlate`, the subquery that uses this value would select from all the cursors.
    own_pk = select(_cursors.c.recovery_pk).correlate(_cursors.table).scalar_subquery()
    waits = _cursors.c.with_waiting & is_waiting(NOW, own_pk)
    query = select(
        deliveries.c.created_at,
        deliveries.c.pk,
        deliveries.c.event_pk,
        (true() if failed else false()).label("failed"),
        _all_of(*tests, MAY_BE_RECOVERED if failed else waits).label("is_selected"),
        _all_of(*tests, AWAITS_A_FORMER_FILTER if shape.filtered else false()).label("undecided"),
    ).where(
        deliveries.c.webhook_pk == _cursors.c.webhook_pk,
        deliveries.c.status == ("failed" if failed else "pending"),
    )
    return _next_rows(query, _Candidate)


@cache
def _skips(shape: RecoverySpan) -> ForEach[tuple[int, int, bool]]:
    is_selected = _all_of(*criteria(shape, skips.c.event_pk)).label("is_selected")
    query = select(skips.c.accepted_at, skips.c.event_pk, is_selected)
    own = skips.c.webhook_pk == _cursors.c.webhook_pk
    return _next_rows(query.where(own), tuple[int, int, bool])


_EVENTS = _next_rows(
    select(events.c.accepted_at, events.c.pk, events.c.size).where(
        events.c.account_pk == _cursors.c.account_pk, PUBLISHED
    ),
    tuple[int, int, int],
)
_pairs = Rows("pairs", webhook_pk=NUMBER, event_pk=NUMBER)


@cache
def _left_out(shape: RecoverySpan) -> Packed[tuple[int, int]]:
    tests = criteria(shape, events.c.pk, events.c.type)
    is_selected = select(_all_of(filtered.may_be_recovered(_pairs.c.webhook_pk), *tests))
    passes = is_selected.where(events.c.pk == _pairs.c.event_pk).scalar_subquery()
    return Packed(select(_pairs.table).where(passes), tuple[int, int])


_REPLAY = (
    update(deliveries)
    .where(among(deliveries.c.pk))
    .values(
        status="pending",
        generation=select(webhooks.c.generation)
        .where(webhooks.c.pk == deliveries.c.webhook_pk)
        .scalar_subquery(),
        run=deliveries.c.run + 1,
        attempts=0,
        extra_attempts=0,
        scheduled_at=null(),
        finished_at=null(),
        streak=null(),
    )
)
_RETRIES = Packed(
    select(queue.c.delivery_pk, waits_for_a_retry(NOW)).where(among(queue.c.delivery_pk)),
    tuple[int, bool],
)
_MOVE = update(queue).where(among(queue.c.delivery_pk)).values(tier=RECOVERY_TIER)
_ORDERING_KEYS = Packed(
    select(events.c.pk, events.c.ordering_key).where(among(events.c.pk)), tuple[int, str | None]
)


@dataclass
class _Progress:
    recovery: Job
    cursor: JobCursor
    queued: RecoveryCounts
    room: int  # how many more rows it may go through in this step

    def take(self, rows: list[_Row], most: int) -> list[_Row]:
        """Returns the first `most` rows, and moves the cursor past them.

        If no row is left over, the cursor moves to the next stage.
        """
        chunk = sorted(rows)[:most]
        self.room -= len(chunk)
        if len(chunk) == len(rows):
            self.cursor = JobCursor(self.cursor.group + 1)
        elif chunk:
            self.cursor = JobCursor(self.cursor.group, *chunk[-1][:2])
        return chunk

    def count(self, **more: int) -> None:
        self.queued = self.queued.plus(RecoveryCounts(**more))


def queue_chunks(
    conn: Connection, recoveries: Sequence[Job], owners: Mapping[int, Webhook], each: int, now: int
) -> list[Job]:
    """Goes through up to `each` rows for each recovery, and returns their new state, unsaved.

    The recoveries must have the same span and different webhooks, which must be locked. A recovery
    that has gone through its last stage is returned without a cursor.
    """
    progress = [_Progress(one, one.cursor, one.queued, each) for one in recoveries if one.cursor]
    step = _Step(conn, recoveries, owners, now)
    stages = (step.queue_failed_and_waiting, step.find_filtered, step.find_missed)
    for number, stage in enumerate(stages):
        if current := {
            one.recovery.webhook_pk: one for one in progress if one.cursor.group == number
        }:
            stage(current)
    step.create_deliveries()
    return [
        replace(
            one.recovery,
            cursor=one.cursor if one.cursor.group < len(stages) else None,
            queued=one.queued,
        )
        for one in progress
    ]


_Stage = Mapping[int, _Progress]  # the recoveries that are at one stage, by webhook pk


class _Step:
    def __init__(
        self, conn: Connection, recoveries: Sequence[Job], owners: Mapping[int, Webhook], now: int
    ) -> None:
        self._conn, self._owners, self._now = conn, owners, now
        self._span, self._shape = recoveries[0].span, shape_of(recoveries[0].span)
        self._recovery_pks = {one.webhook_pk: one.pk for one in recoveries}
        # The pks of events that need a delivery, by webhook pk.
        self._left_out: dict[int, list[int]] = {}
        self._skipped: dict[int, list[int]] = {}

    def queue_failed_and_waiting(self, stage: _Stage) -> None:
        # Both statuses share one cursor. Otherwise a pending delivery whose new attempt fails would
        # be queued again as a failed delivery.
        with_pending = {
            pk: one
            for pk, one in stage.items()
            if one.recovery.found.counts.waiting or self._span.filtered
        }
        failed = self._read(_candidates(self._shape, True), stage if self._span.with_failed else {})
        others = self._read(_candidates(self._shape, False), with_pending)
        replayed, waiting, undecided = [], [], dict[int, _Progress]()
        for pk, progress in stage.items():
            chunk = progress.take(failed.get(pk, []) + others.get(pk, []), progress.room)
            lost = [one for one in chunk if one.is_selected and one.failed]
            retried = [one.pk for one in chunk if one.is_selected and not one.failed]
            progress.count(failed=len(lost), waiting=len(retried))
            replayed += [DeliveryKeys(one.pk, pk, one.event_pk) for one in lost]
            waiting += retried
            undecided |= {one.pk: progress for one in chunk if one.needs_current_filter}
        if replayed:
            direct.execute(self._conn, _REPLAY, keys(one.pk for one in replayed))
            self._enqueue(replayed)
        if waiting:
            self._retry(waiting)
        if undecided:
            self._apply_current_filters(undecided)

    def find_filtered(self, stage: _Stage) -> None:
        """Goes through the accounts' events, since each lists the filters that left it out."""
        found = self._read(_EVENTS, stage if self._span.filtered else {})
        pairs, bytes_left = [], _CHUNK_BYTES
        for pk, progress in stage.items():
            rows = sorted(found.get(pk, []))
            sizes = accumulate(size for _, _, size in rows[: progress.room])
            chunk = progress.take(rows, sum(size <= bytes_left for size in sizes))
            bytes_left -= sum(size for _, _, size in chunk)
            pairs += [(pk, event_pk) for _, event_pk, _ in chunk]
        if not pairs:
            return
        values = parameters(self._span, self._now) | _pairs.of(pairs)
        for pk, event_pk in _left_out(self._shape).all(self._conn, values):
            self._left_out.setdefault(pk, []).append(event_pk)
            stage[pk].count(filtered=1)

    def find_missed(self, stage: _Stage) -> None:
        found = self._read(_skips(self._shape), stage if self._span.missed else {})
        for pk, progress in stage.items():
            chunk = progress.take(found.get(pk, []), progress.room)
            if event_pks := [event_pk for _, event_pk, is_selected in chunk if is_selected]:
                progress.count(missed=len(event_pks))
                self._skipped[pk] = event_pks

    def create_deliveries(self) -> None:
        """Creates and queues the deliveries of the events that the last two stages found."""
        conn, owners, now, made = self._conn, self._owners, self._now, []
        if self._left_out and self._skipped:  # one statement keeps the locks in key order
            lock_events.defer(conn, chain(*self._left_out.values(), *self._skipped.values()))
        if self._left_out:
            made += late_deliveries.create_for_filtered(conn, owners, self._left_out, now)
        if self._skipped:
            kind: Recovered = "filtered" if self._span.filtered else "missed"
            made += late_deliveries.create_for_skips(conn, owners, self._skipped, now, kind)
        self._enqueue(made)

    def _read(self, next_rows: ForEach[_Row], stage: _Stage) -> dict[int, list[_Row]]:
        """Reads one row more than there is room for, which shows whether the stage is finished."""
        if not stage:
            return {}
        cursors = [
            (
                pk,
                self._owners[pk].account_pk,
                one.recovery.pk,
                one.recovery.found.counts.waiting > 0,
                max(self._span.since, one.cursor.at),
                *one.cursor[1:],
            )
            for pk, one in stage.items()
        ]
        most = {"most": max(one.room for one in stage.values()) + 1}
        values = parameters(self._span, self._now) | _cursors.of(cursors) | most
        return next_rows.all(self._conn, values)

    def _retry(self, pks: Collection[int]) -> None:
        """Gives each retry an extra attempt. Deliveries behind a retry follow when it succeeds."""
        tested = _RETRIES.all(self._conn, keys(pks) | {"now": self._now})
        retries = [pk for pk, passes in tested if passes]
        extra_attempts.grant(self._conn, retries, self._now)
        direct.execute(self._conn, _MOVE, keys(retries))
        recovery_progress.follow(self._conn, self._recovery_pks, pks)

    def _apply_current_filters(self, undecided: Mapping[int, _Progress]) -> None:
        """Lets deliveries that wait for a former filter also be sent if they meet the new one."""
        kept_filters.apply_current(self._conn, undecided, self._now)
        followed = recovery_progress.followed_by(self._conn, undecided)
        new = [pk for pk in followed if followed[pk] != undecided[pk].recovery.pk]
        for pk in new:
            undecided[pk].count(filtered=1)
        recovery_progress.follow(self._conn, self._recovery_pks, new)

    def _enqueue(self, made: Sequence[DeliveryKeys]) -> None:
        ordered = [one.event_pk for one in made if self._owners[one.webhook_pk].ordered]
        ordering_keys = dict(_ORDERING_KEYS.all(self._conn, keys(ordered))) if ordered else {}
        entries = [
            Entry(
                delivery_pk=pk,
                webhook_pk=webhook_pk,
                generation=self._owners[webhook_pk].generation,
                tier=RECOVERY_TIER,
                due_at=self._now,
                chain=chains.of_event(self._owners[webhook_pk], ordering_keys.get(event_pk)),
                position=event_pk,
            )
            for pk, webhook_pk, event_pk in made
        ]
        pending.add(self._conn, entries)
        recovery_progress.follow(self._conn, self._recovery_pks, [one.pk for one in made])
