"""The delivery loop. Each round is one turn with the database: results in, new work out."""

import asyncio
import math
import time
from collections.abc import Iterable

import structlog

from hookwell.domain.slots import Slots
from hookwell.domain.times import SECOND, Clock
from hookwell.runtime.context import Context
from hookwell.store.queue import turns
from hookwell.store.queue.lanes import Claim
from hookwell.store.queue.results import Pause
from hookwell.store.queue.turns import Finding, Report, Turn
from hookwell.worker.agenda import Agenda
from hookwell.worker.cluster.lease import Lease
from hookwell.worker.flights import Flights
from hookwell.worker.holdings import Holdings
from hookwell.worker.lane import LOOK_AGAIN, Lane
from hookwell.worker.targets import Targets

_IDLE_POLL_SECONDS = 1.0
_BUSY_POLL_SECONDS = 0.25
# Attempts start only this long after the last poll began, so edits made elsewhere apply by then.
_CLEARANCE_SECONDS = 0.9
# Results that no lane is waiting on gather for this long, to share a commit.
_GATHER_SECONDS = 0.02
_JOBS_PER_TURN = 256  # a new event may have to wait for a whole turn
_MAX_WAITING_JOBS = 8192

log = structlog.get_logger()


class Dispatcher:
    name = "delivery"
    patience = 5.0

    def __init__(
        self, context: Context, slots: Slots, lease: Lease, retention_clock: Clock
    ) -> None:
        self._retention_clock = retention_clock
        self._context = context
        self._signals = context.signals
        self.wake = context.signals.deliveries
        self._lease = lease
        self._holder = lease.holder
        self._rewinds = lease.rewinds
        self._ticket = 0
        self._holdings = Holdings(slots)
        self._targets = Targets(context)
        self._flights = Flights(context, slots, self._leased, self._landed)
        self._to_visit = Agenda()
        self._free_due: dict[bool, float] = {False: 0, True: 0}  # by whether they are stalled
        self._held_due = math.inf
        self._polled_at = -math.inf
        self._in_step = True
        self._gathering = False

    async def round(self) -> float:
        if self._rewinds != self._lease.rewinds:
            self._rewinds, self._in_step = self._lease.rewinds, False
            self._targets = Targets(self._context)
        if not self._in_step or self._holder != self._lease.holder:
            await self.settle()
            self._holder = self._lease.holder
        async with self._context.database.writer("deliver") as writer:
            began = time.monotonic()
            # Should the turn fail, nobody knows how much of it the database kept.
            self._in_step = False
            turn, doubts = self._plan(began)
            report = await writer.run(turns.take_turn, turn, self._context.settings.policy)
        del self._flights.made[: len(turn.attempts)]
        self._context.meter.attempts(turn.attempts)
        if turn.collect_news:
            self._note_poll(began)
        self._apply(turn, report, doubts)
        self._in_step = True
        return self._rest(turn, report)

    def busy_lanes(self) -> int | None:
        return None if self._flights.landing else len(self._holdings.busy(self._context.clock()))

    async def land_all(self) -> None:
        """Starts nothing more, and waits for the attempts in flight. Turns may go on meanwhile."""
        await self._flights.land_all()

    async def settle(self) -> None:
        """Records all results, and gives back everything that is not in flight."""
        context, flights = self._context, self._flights
        async with context.database.writer("deliver") as writer:
            for lane in list(self._holdings.lanes.values()):
                flights.unload(lane)
                lane.doubts += 1
                self._to_visit.add([lane])
                if not lane.in_flight:
                    self._holdings.remove(lane)
            flights.unsent.clear()
            made, policy = flights.made.copy(), context.settings.policy
            kept = [job for lane, job in flights.in_flight if self._holdings.holds(lane)]
            pauses = await writer.run(
                turns.settle, self._holder, made, kept, policy, context.clock()
            )
        del flights.made[: len(made)]
        context.meter.attempts(made)
        self._polled_at = -math.inf
        self._announce(pauses)

    def _leased(self) -> bool:
        return self._lease.covers_an_attempt(self._holder)

    def _plan(self, began: float) -> tuple[Turn, dict[Lane, int]]:
        """The turn, and the doubts that it will clear up."""
        now, holdings, flights = self._context.clock(), self._holdings, self._flights
        self.wake.clear()
        polling = began - self._polled_at >= _BUSY_POLL_SECONDS
        if polling or self._held_due <= now:
            self._look_over_held_lanes(now)
        look_for_lanes = self._read_signals() or polling
        visited = [lane for lane in self._to_visit.take() if holdings.holds(lane)]
        if self._to_visit:
            self.wake.set()
        # Stalled lanes are in no hurry. The turn's report tells when one is due.
        asked = {False: look_for_lanes, True: False}
        kinds = [stalled for stalled, due in self._free_due.items() if asked[stalled] or due <= now]
        self._ticket = max(self._ticket + 1, time.time_ns() // 1000)
        turn = Turn(
            holder=self._holder,
            ticket=self._ticket,
            now=now,
            retention_time=self._retention_clock(),
            attempts=flights.made.copy(),
            unsent=flights.unsent.copy(),
            visits={lane.webhook_pk: lane.plan_visit(self._want(lane)) for lane in visited},
            claims=self._claims(kinds),
            budget=min(_JOBS_PER_TURN, _MAX_WAITING_JOBS - flights.waiting),
            known_revision=self._targets.revision,
            collect_news=polling,
            lagging=holdings.note_waits(now) if polling else {},
        )
        flights.unsent.clear()
        return turn, {lane: lane.doubts for lane in visited}

    def _claims(self, kinds: Iterable[bool]) -> list[Claim]:
        return self._holdings.claims(kinds) if self._leased() and not self._flights.landing else []

    def _read_signals(self) -> bool:
        """Returns whether any was about a lane that is not held."""
        signals, holdings = self._signals, self._holdings
        for lane in holdings.among(signals.changed):
            lane.doubts += 1
        signalled = signals.changed | signals.with_new_work
        self._targets.forget(signals.changed)
        signals.changed.clear()
        signals.with_new_work.clear()
        self._to_visit.add(holdings.among(signalled))
        return not signalled <= holdings.lanes.keys()

    def _look_over_held_lanes(self, now: int) -> None:
        self._holdings.share_with_others(self._lease.census, now)
        self._held_due = math.inf
        for lane in self._holdings.lanes.values():
            if lane.hoards:
                self._flights.unload(lane)
            self._watch(lane, now)
            if lane.idle:
                self._to_visit.add([lane])

    def _watch(self, lane: Lane, now: int) -> None:
        """Sees to it that the lane is visited once it has work on disk and room for it."""
        if lane.due_at is not None and lane.due_at > now:
            self._held_due = min(self._held_due, lane.due_at)
        elif lane.due_at is not None and self._want(lane):
            self._to_visit.add([lane])
            self.wake.set()

    def _want(self, lane: Lane) -> int:
        return 0 if self._flights.landing or self._holdings.must_yield(lane) else lane.want()

    def _landed(self, lane: Lane, delivered: bool) -> None:
        if not self._gathering:
            self._gathering = True
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._end_gathering)
        # A lane that has caught up is left until the next poll, as more may come for it by then.
        caught_up = delivered and lane.due_at is None and not lane.doubts
        if not caught_up or self._holdings.must_yield(lane):
            self._to_visit.add([lane])
        if lane.doubts:
            self.wake.set()
        elif not self.wake.is_set():
            self._watch(lane, self._context.clock())

    def _end_gathering(self) -> None:
        self._gathering = False
        if self._to_visit or self._flights.made:
            self.wake.set()

    def _note_poll(self, began: float) -> None:
        self._polled_at = began
        # The second bound keeps deliveries moving while the database is slow.
        until = max(began + _CLEARANCE_SECONDS, time.monotonic() + _BUSY_POLL_SECONDS)
        self._flights.clear_until(until, self._holdings.lanes.values())

    def _apply(self, turn: Turn, report: Report, doubts: dict[Lane, int]) -> None:
        holdings = self._holdings
        holdings.others_wait = report.crowded
        # A lane that is claimed was free, as after a failover, so what was held of it is void.
        for lane in holdings.among(one.webhook_pk for one in report.claimed):
            self._flights.unload(lane)
            holdings.remove(lane)
            doubts.pop(lane, None)
        leased = [holdings.add(one) for one in report.claimed if one.webhook_pk in report.findings]
        for lane in holdings.among(report.lagging):
            lane.stored_lags = report.lagging[lane.webhook_pk]
        for lane in holdings.among(report.news):
            if lane.target and lane.target.webhook.revision < report.news[lane.webhook_pk]:
                lane.doubts += 1
            if lane not in doubts or lane.doubts > doubts[lane]:
                self._to_visit.add([lane])
                self.wake.set()
        for lane in (*doubts, *leased):
            if finding := report.findings.get(lane.webhook_pk):
                lane.doubts -= doubts.get(lane, 0)
                self._update(lane, finding)
                self._watch(lane, turn.now)
            elif holdings.holds(lane):
                self._flights.unload(lane)
                holdings.remove(lane)
        self._targets.trim()
        self._announce(report.pauses)
        if report.left_due:
            self._signals.tell_others(report.left_due)

    def _update(self, lane: Lane, finding: Finding) -> None:
        if finding.webhook:
            lane.follow(finding.webhook, self._targets.renew(finding.webhook))
        elif not lane.target and (kept := self._targets.at(lane.webhook_pk, finding.revision)):
            lane.follow(kept.webhook, kept)
        # A result that has come in since the turn began may uncover more.
        if lane.due_at != LOOK_AGAIN or lane not in self._to_visit:
            lane.due_at = finding.due_at
        # What is in hand may have been failed by a pause, or erased.
        if finding.webhook or (lane.waiting and lane.waiting[0].generation != finding.generation):
            self._flights.unload(lane)
        self._holdings.recount(lane)
        self._flights.load(lane, finding.jobs)

    def _announce(self, pauses: Iterable[Pause]) -> None:
        for pause in pauses:
            log.warning("webhook paused", webhook=pause.webhook_id, reason=pause.reason)
            self._context.meter.counts[f"pauses {pause.reason}"] += 1
            self._signals.sweeps.set()
            self._signals.notices.set()
            self._signals.errands.set()

    def _rest(self, turn: Turn, report: Report) -> float:
        claimed = {one.stalled for one in report.claimed}
        asked = {claim.stalled for claim in turn.claims}
        for kind, due_at in report.first_due.items():
            self._free_due[kind] = math.inf if due_at is None else due_at
            # Lanes are due that this worker cannot have. Asking again at once would only spin.
            refused = kind not in claimed and report.crowded[kind]
            if refused and (kind in asked or not self._claims([kind])):
                self._free_due[kind] = turn.now + _GATHER_SECONDS * SECOND
        next_due = min(self._held_due, *self._free_due.values())
        if self._flights.landing:
            next_due = math.inf
        elif self._flights.unsent:
            return _GATHER_SECONDS
        quiet = self._signals.complete and not self._holdings.lanes
        poll = _IDLE_POLL_SECONDS if quiet else _BUSY_POLL_SECONDS
        until_poll = self._polled_at + poll - time.monotonic()
        return max(0.0, min(until_poll, (next_due - self._context.clock()) / SECOND))
