"""Counts the undelivered events in a selection, for a dry run or for a job's estimate.

A selection can cover any number of webhooks, so each step reads a limited number of rows.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, and_, bindparam, case, false, func, select

from hookwell.domain.jobs.job import JobCursor
from hookwell.domain.jobs.selection import RecoveryCounts, ResolvedSelection
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.db.scans import Scan, Unfinished
from hookwell.store.jobs import selections
from hookwell.store.jobs.undelivered import Source
from hookwell.store.publish import filtered
from hookwell.store.publish.kept_filters import EVER_FILTERED
from hookwell.store.schema import accounts, events, webhooks

_ROWS_AT_ONCE = 20_000
_ROWS_PER_STATEMENT = 1000  # running a statement costs about as much as reading this many rows
_MAX_WEBHOOKS = 2048


def in_scope(selected: ResolvedSelection) -> list[ColumnElement[bool]]:
    """Returns the conditions that a row of `webhooks` is in the selection.

    The selection's pks are the parameters `account` and `webhook`.
    """
    owner = select(accounts.c.id).where(accounts.c.pk == webhooks.c.account_pk).scalar_subquery()
    tests: list[ColumnElement[bool]] = [owner.is_not(None)]
    if selected.account_pk is not None:
        tests.append(webhooks.c.account_pk == bindparam("account", selected.account_pk))
    if selected.webhook_pk is not None:
        tests.append(webhooks.c.pk == bindparam("webhook", selected.webhook_pk))
    return tests


def to_send_to(selected: ResolvedSelection) -> list[ColumnElement[bool]]:
    """Returns the conditions for a bulk recovery's webhooks: active, or resumed by the job."""
    return [*in_scope(selected), (webhooks.c.status == "active") | _is_resumed(selected)]


def left_paused(selected: ResolvedSelection) -> list[ColumnElement[bool]]:
    return [*in_scope(selected), webhooks.c.status == "paused", ~_is_resumed(selected)]


def count_paused(conn: Connection, selected: ResolvedSelection) -> tuple[int, int]:
    """Returns how many paused webhooks a bulk recovery resumes, and how many it leaves out."""
    query = select(func.count(case((_is_resumed(selected), 1))), func.count())
    paused = (webhook_store.IN_TROUBLE, webhooks.c.status == "paused")
    resumed, total = conn.execute(query.where(*in_scope(selected), *paused)).one()
    return resumed, total - resumed


def _is_resumed(selected: ResolvedSelection) -> ColumnElement[bool]:
    for_failures = (webhooks.c.status == "paused") & (webhooks.c.pause_reason == "failures")
    return for_failures if selected.resume else false()


class SelectionCounter:
    """Counts a selection. Call `step` in a new transaction each time, until it returns True."""

    def __init__(
        self,
        selected: ResolvedSelection,
        sources: Sequence[Source],
        scope: Sequence[ColumnElement[bool]],
    ) -> None:
        self._selected = selected
        self._sources = list(sources)
        self._scope = scope
        self._counts = Counter[str]()
        self._cursor: JobCursor | None = JobCursor()
        self._webhooks_at_once = _MAX_WEBHOOKS // 8
        self._scan = Scan(_ROWS_AT_ONCE // 2)  # for a webhook that takes several steps

    @property
    def counts(self) -> RecoveryCounts:
        """The counts so far."""
        return RecoveryCounts(**self._counts)

    def step(self, conn: Connection) -> bool:
        span = self._selected.span
        if span.tag is not None or span.event_id is not None:
            self._count_events(conn)
            return self._cursor is None
        room = _ROWS_AT_ONCE // 2
        while self._sources and room > 0:
            room -= _ROWS_PER_STATEMENT + self._count_webhooks(conn, self._sources[0])
            if self._cursor is None:
                self._sources, self._cursor = self._sources[1:], JobCursor()
        return not self._sources

    def _count_events(self, conn: Connection) -> None:
        """Counts event by event, because a tag or an event id selects few events."""
        assert self._cursor, "the count has finished"
        found = selections.events_after(conn, self._selected, self._cursor)
        chosen, counts = keys(event.pk for event in found.events), Counter[str]()
        for source in self._sources if found.events else ():
            tests = (*source.within, *source.tests, source.key[0].is_not(None))
            if source.webhook_pk is None:
                own = webhooks.c.account_pk == events.c.account_pk
                is_wanted = and_(*self._scope, filtered.may_be_recovered(webhooks.c.pk))
            else:
                own, is_wanted = webhooks.c.pk == source.webhook_pk, and_(*self._scope)
            recipients = select(func.count(case((is_wanted, 1)))).where(own).scalar_subquery()
            passing = func.coalesce(func.sum(case((and_(*tests), recipients))), 0)
            query = select(passing).where(among(source.event_pk))
            counts[source.counts_as] += int(conn.execute(query, chosen).scalar_one())
        self._counts, self._cursor = self._counts + counts, found.next_cursor

    def _count_webhooks(self, conn: Connection, source: Source) -> int:
        """Counts the next webhooks, and returns roughly how many rows were read.

        The number of webhooks adapts, so that one statement reads up to `_ROWS_AT_ONCE` rows.
        """
        assert self._cursor, "the count has finished"
        halted = [webhooks.c.halted_at.is_not(None)] if source.only_if_halted else []
        query = select(webhooks.c.pk).where(
            *self._scope, *halted, webhooks.c.pk > self._cursor.group
        )
        if source.webhook_pk is None:  # each webhook needs a scan of its account's events
            query, self._webhooks_at_once = query.where(EVER_FILTERED), 1
        pks = conn.scalars(query.order_by(webhooks.c.pk).limit(self._webhooks_at_once)).all()
        if not pks:
            self._cursor = None
            return 0
        if len(pks) == 1:
            return self._count_one(conn, source, pks[0])
        return self._count_several(conn, source, pks)

    def _count_several(self, conn: Connection, source: Source, pks: Sequence[int]) -> int:
        assert source.webhook_pk is not None
        span = self._selected.span
        passes = case((and_(*source.tests), 1)) if source.tests else source.key[0]
        rows = select(passes.label("passes")).where(
            among(source.webhook_pk),
            *source.within,
            source.key[0].between(span.since, span.until - 1),
        )
        window = rows.limit(_ROWS_AT_ONCE).subquery()
        seen, passed = conn.execute(
            select(func.count(), func.count(window.c.passes)), keys(pks)
        ).one()
        if seen == _ROWS_AT_ONCE:
            self._webhooks_at_once = max(1, len(pks) // 4)
            return _ROWS_AT_ONCE
        self._counts[source.counts_as] += passed
        self._cursor = JobCursor(pks[-1])
        if 2 * seen < _ROWS_AT_ONCE:
            self._webhooks_at_once = min(_MAX_WEBHOOKS, 2 * self._webhooks_at_once)
        return int(seen)

    def _count_one(self, conn: Connection, source: Source, pk: int) -> int:
        scan = self._scan
        before = scan.counted(pk)
        with suppress(Unfinished):
            if (
                scan.count(conn, pk, source.of_webhook(pk, self._selected.span))
                < _ROWS_AT_ONCE // 2
            ):
                self._webhooks_at_once += 1
            self._cursor, self._scan = JobCursor(pk), Scan(_ROWS_AT_ONCE // 2)
        self._counts[source.counts_as] += scan.counted(pk) - before
        return _ROWS_AT_ONCE if scan is self._scan else scan.counted(pk) - before
