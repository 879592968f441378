"""Counting what a selection holds, over any number of webhooks, a bounded part at each step."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, and_, case, false, func, select

from hookwell.domain.jobs.recoveries import RecoveryCounts
from hookwell.domain.jobs.selection import Place, Selected
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.db.rows import among, keys
from hookwell.store.db.scans import Scan, Unfinished
from hookwell.store.jobs import selections
from hookwell.store.jobs.undelivered import Kind
from hookwell.store.publish.kept_filters import EVER_FILTERED
from hookwell.store.queue import filtered
from hookwell.store.schema import accounts, events, webhooks

_ROWS_AT_ONCE = 20_000
_ROWS_PER_STATEMENT = 1000  # which cost about as much
_MOST_WEBHOOKS = 2048


def in_scope(selected: Selected) -> list[ColumnElement[bool]]:
    """Tests for rows of `webhooks`: whether the selection names it."""
    owner = select(accounts.c.id).where(accounts.c.pk == webhooks.c.account_pk).scalar_subquery()
    tests: list[ColumnElement[bool]] = [owner.is_not(None)]
    if selected.account_pk is not None:
        tests.append(webhooks.c.account_pk == selected.account_pk)
    if selected.webhook_pk is not None:
        tests.append(webhooks.c.pk == selected.webhook_pk)
    return tests


def to_send_to(selected: Selected) -> list[ColumnElement[bool]]:
    """A recovery of many goes to the webhooks that are active, and to those that it resumes."""
    return [*in_scope(selected), (webhooks.c.status == "active") | _is_resumed(selected)]


def left_paused(selected: Selected) -> list[ColumnElement[bool]]:
    return [*in_scope(selected), webhooks.c.status == "paused", ~_is_resumed(selected)]


def count_paused(conn: Connection, selected: Selected) -> tuple[int, int]:
    """How many paused webhooks a recovery of many resumes, and how many it leaves out."""
    query = select(func.count(case((_is_resumed(selected), 1))), func.count())
    paused = (webhook_store.IN_TROUBLE, webhooks.c.status == "paused")
    resumed, total = conn.execute(query.where(*in_scope(selected), *paused)).one()
    return resumed, total - resumed


def _is_resumed(selected: Selected) -> ColumnElement[bool]:
    for_failures = (webhooks.c.status == "paused") & (webhooks.c.pause_reason == "failures")
    return for_failures if selected.resume else false()


class SelectionCount:
    """Call `step`, each time in a transaction of its own, until it returns True."""

    def __init__(
        self, selected: Selected, kinds: Sequence[Kind], scope: Sequence[ColumnElement[bool]]
    ) -> None:
        self._selected = selected
        self._kinds = list(kinds)
        self._scope = scope
        self._counts = Counter[str]()
        self._place: Place | None = Place()
        self._webhooks_at_once = _MOST_WEBHOOKS // 8
        self._scan = Scan(_ROWS_AT_ONCE // 2)  # for a webhook that takes several steps

    @property
    def counts(self) -> RecoveryCounts:
        """So far."""
        return RecoveryCounts(**self._counts)

    def step(self, conn: Connection) -> bool:
        span = self._selected.span
        if span.tag is not None or span.event_id is not None:
            self._count_events(conn)
            return self._place is None
        room = _ROWS_AT_ONCE // 2
        while self._kinds and room > 0:
            room -= _ROWS_PER_STATEMENT + self._count_webhooks(conn, self._kinds[0])
            if self._place is None:
                self._kinds, self._place = self._kinds[1:], Place()
        return not self._kinds

    def _count_events(self, conn: Connection) -> None:
        """A tag or an id names few events, whose deliveries are then looked up."""
        assert self._place, "it has finished"
        found = selections.events_after(conn, self._selected, self._place)
        chosen, counts = keys(one.event_pk for one in found.events), Counter[str]()
        for kind in self._kinds if found.events else ():
            tests = (*kind.within, *kind.tests, kind.key[0].is_not(None))
            if kind.webhook_pk is None:
                own = webhooks.c.account_pk == events.c.account_pk
                is_wanted = and_(*self._scope, filtered.may_be_recovered(webhooks.c.pk))
            else:
                own, is_wanted = webhooks.c.pk == kind.webhook_pk, and_(*self._scope)
            recipients = select(func.count(case((is_wanted, 1)))).where(own).scalar_subquery()
            passing = func.coalesce(func.sum(case((and_(*tests), recipients))), 0)
            query = select(passing).where(among(kind.event_pk))
            counts[kind.counts_as] += int(conn.execute(query, chosen).scalar_one())
        self._counts, self._place = self._counts + counts, found.end

    def _count_webhooks(self, conn: Connection, kind: Kind) -> int:
        """Takes as many as have lately had `_ROWS_AT_ONCE` rows. Returns about how many it read."""
        assert self._place, "it has finished"
        halted = [webhooks.c.halted_at.is_not(None)] if kind.only_if_halted else []
        query = select(webhooks.c.pk).where(*self._scope, *halted, webhooks.c.pk > self._place[0])
        if kind.webhook_pk is None:  # each has to go through its account's events
            query, self._webhooks_at_once = query.where(EVER_FILTERED), 1
        pks = conn.scalars(query.order_by(webhooks.c.pk).limit(self._webhooks_at_once)).all()
        if not pks:
            self._place = None
            return 0
        if len(pks) == 1:
            return self._count_one(conn, kind, pks[0])
        return self._count_several(conn, kind, pks)

    def _count_several(self, conn: Connection, kind: Kind, pks: Sequence[int]) -> int:
        assert kind.webhook_pk is not None
        span = self._selected.span
        passes = case((and_(*kind.tests), 1)) if kind.tests else kind.key[0]
        rows = select(passes.label("passes")).where(
            among(kind.webhook_pk), *kind.within, kind.key[0].between(span.since, span.until - 1)
        )
        window = rows.limit(_ROWS_AT_ONCE).subquery()
        seen, passed = conn.execute(
            select(func.count(), func.count(window.c.passes)), keys(pks)
        ).one()
        if seen == _ROWS_AT_ONCE:
            self._webhooks_at_once = max(1, len(pks) // 4)
            return _ROWS_AT_ONCE
        self._counts[kind.counts_as] += passed
        self._place = Place(pks[-1])
        if 2 * seen < _ROWS_AT_ONCE:
            self._webhooks_at_once = min(_MOST_WEBHOOKS, 2 * self._webhooks_at_once)
        return int(seen)

    def _count_one(self, conn: Connection, kind: Kind, pk: int) -> int:
        scan = self._scan
        before = scan.counted(pk)
        with suppress(Unfinished):
            if scan.count(conn, pk, kind.of_webhook(pk, self._selected.span)) < _ROWS_AT_ONCE // 2:
                self._webhooks_at_once += 1
            self._place, self._scan = Place(pk), Scan(_ROWS_AT_ONCE // 2)
        self._counts[kind.counts_as] += scan.counted(pk) - before
        return _ROWS_AT_ONCE if scan is self._scan else scan.counted(pk) - before
