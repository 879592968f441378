"""Runs random sequences of actions and outcomes on the real store and on `model`.

The state machine acts as the worker, so it decides when each attempt starts and how it ends.
"""

import itertools
import math
from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from hookwell.actions import bulk, deliveries, erasures, holds, recoveries
from hookwell.actions.webhook import creation, webhooks
from hookwell.domain.access import ADMIN
from hookwell.domain.delivery.cycles import Cycle, LanePoll, LaneRequest
from hookwell.domain.delivery.lifecycle import Attempt
from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.errors import Conflict, NotFound
from hookwell.domain.event.events import Event
from hookwell.domain.http.outcomes import outcome_of_status
from hookwell.domain.jobs.selection import Selection
from hookwell.domain.names import delivery_id
from hookwell.store.admin import follow_ups
from hookwell.store.admin import webhooks as webhook_store
from hookwell.store.dispatch import cycles, takeovers
from hookwell.store.jobs import cancellations, job_table, selections
from hookwell.store.jobs import recoveries as recovery_store
from hookwell.store.log import attempts as attempt_store
from hookwell.store.log import deliveries as delivery_store
from hookwell.store.publish import events
from hookwell.store.queue import holds as hold_store
from hookwell.store.queue import lanes
from tests.store.model import HOUR, MINUTE, PAUSE_AFTER, Model

URLS = ["https://127.0.0.1/never-dialled", "https://127.0.0.1/nor-this"]
NUMBERS = itertools.count(1)
PICK = st.integers(0, 20)


def exists(machine):
    return machine.model.status != "deleted"


class Life(RuleBasedStateMachine):
    def __init__(self, server):
        super().__init__()
        self.server, self.context, self.clock = server, server.context, server.clock
        self.policy = self.context.settings.policy
        self.store = self.context.database.run_at_start
        self.account = f"account-{next(NUMBERS)}"
        new = creation.NewWebhook(self.account, {"url": URLS[0]})
        self.webhook = self.act(creation.create, new).webhook
        self.model, self.flights, self.pauses = Model(URLS[0]), [], 0
        self.events, self.queued_by = [], {}

    def act(self, action, *args, **options):
        return self.server.background.run(action(self.context, ADMIN, *args, **options))

    def act_if_allowed(self, is_allowed, action, event_id):
        target = delivery_id(self.webhook.id, event_id)
        if is_allowed:
            self.act(action, target)
        else:
            with pytest.raises(Conflict):
                self.act(action, target)

    def run_cycle(self, attempts=(), want=0):
        polls = {self.webhook.pk: LanePoll(self.webhook.account_pk, want, release=not self.flights)}
        # Room for the lanes that earlier examples have left due.
        lane_request, now = LaneRequest(1000, want) if want else None, self.clock.now
        cycle = Cycle("worker", next(NUMBERS), now, now, attempts, (), polls, lane_request, 1000)
        report = self.store(cycles.run_cycle, cycle, self.policy)
        self.pauses += len(report.pauses)
        result = report.lanes.get(self.webhook.pk)
        return result.claims if result else []

    @initialize()
    def begin_with_attempts_in_flight(self):
        """With so many rules, few examples would otherwise get an attempt in flight."""
        for kind in ("a.x", "b.x", "a.x"):
            self.publish(then_start=True, kind=kind)

    @rule(then_start=st.booleans(), kind=st.sampled_from(["a.x", "b.x"]))
    def publish(self, then_start, kind):
        event = Event(self.account, f"e{next(NUMBERS)}", kind, b"1", self.clock.now, self.clock.now)
        self.events.append((event.id, kind, self.clock.now))
        self.store(events.publish, [[event]])
        self.model.publish(event.id, self.clock.now)
        if then_start:
            self.start_all_that_is_due()

    @rule()
    def start_all_that_is_due(self):
        expected = self.model.start_due(self.clock.now)
        self.store(lanes.wake, self.store(hold_store.lanes_to_wake, self.clock.now), self.clock.now)
        while claims := self.run_cycle(want=64):
            self.flights += [(claim, expected.pop(claim.event_id)) for claim in claims]
        assert expected == {}

    @precondition(lambda self: self.flights)
    @rule(
        picks=st.lists(
            st.tuples(PICK, st.sampled_from([500, 500, 200, 410])), min_size=1, max_size=3
        ),
        wait=st.sampled_from([0, 5 * MINUTE]),
        then_retry=st.booleans(),
    )
    def finish(self, picks, wait, then_retry):
        attempts, now = [], self.clock.now
        for pick, status in picks[: len(self.flights)]:
            claim, flight = self.flights.pop(pick % len(self.flights))
            assert claim.attempts + 1 == flight.number
            outcome = outcome_of_status(status, 1)
            attempts.append(
                Attempt(
                    delivery_id=claim.delivery_id,
                    delivery_pk=claim.delivery_pk,
                    webhook_pk=claim.webhook_pk,
                    generation=claim.generation,
                    run=claim.run,
                    claim_token=claim.claim_token,
                    number=flight.number,
                    endpoint_key=EndpointKey(flight.url),
                    started_at=now,
                    finished_at=now,
                    outcome=outcome,
                )
            )
            attempts[-1].beside_a_success = self.model.successes > flight.successes_before
            self.model.finish(flight, status, now)
        self.run_cycle(attempts)
        if wait:
            self.wait(wait)
            self.start_all_that_is_due()
        elif then_retry:
            self.retry_all_now()

    @rule(duration=st.sampled_from([1, MINUTE - 1, MINUTE, HOUR, HOUR + 1]))
    def wait(self, duration):
        self.clock.now += duration

    @precondition(exists)
    @rule(url=st.sampled_from(URLS))
    def move(self, url):
        self.act(webhooks.edit, self.webhook.id, {"url": url})
        self.model.url = url

    @precondition(exists)
    @rule(steps=st.sampled_from([["pause"], ["resume"], ["pause", "resume"]]))
    def pause_or_resume(self, steps):
        for step in steps:
            self.act(getattr(webhooks, step), self.webhook.id)
            getattr(self.model, step)()

    @precondition(lambda self: exists(self) and len(self.model.deliveries) > 3)
    @rule()
    def delete(self):
        self.act(webhooks.delete, self.webhook.id)
        self.model.delete()

    @precondition(lambda self: self.model.deliveries)
    @rule(pick=PICK, replay=st.booleans())
    def send_again(self, pick, replay):
        event_id = list(self.model.deliveries)[pick % len(self.model.deliveries)]
        action = deliveries.replay if replay else deliveries.resend
        self.act_if_allowed(
            self.model.send_again(event_id, replay, self.clock.now), action, event_id
        )

    @precondition(lambda self: any(one.attempts for one in self.model.deliveries.values()))
    @rule()
    def retry_all_now(self):
        for event_id, delivery in self.model.deliveries.items():
            is_allowed = self.model.retry_now(delivery, self.clock.now)
            self.act_if_allowed(is_allowed, deliveries.retry_now, event_id)

    @precondition(lambda self: self.model.status == "active" and not self.model.being_cancelled)
    @rule(then_start=st.booleans())
    def recover(self, then_start):
        asked = recoveries.RecoveryRequest(Selection(since=0))
        recovery = self.act(recoveries.start, self.webhook.id, asked)
        while recovery.finished_at is None and recovery.cursor is not None:
            if self.store(recovery_store.step, [recovery], self.clock.now):
                self.store(recovery_store.prepare, recovery, self.policy, self.clock.now)
            recovery = self.store(job_table.find, recovery.id)
        # A second call adds to the recovery that is running.
        before = self.queued_by.get(recovery.id, 0)
        self.queued_by[recovery.id] = recovery.queued.total
        assert recovery.queued.total - before == self.model.recover(self.clock.now)
        if then_start:
            self.start_all_that_is_due()

    @precondition(lambda self: exists(self) and self.events and len(self.model.holds) < 2)
    @rule(
        level=st.sampled_from(["everything", "account", "webhook"]),
        begins_in=st.sampled_from([0, 0, MINUTE]),
        lasts=st.sampled_from([math.inf, MINUTE, HOUR]),
    )
    def hold(self, level, begins_in, lasts):
        scope = {"account": [self.account], "webhook": [None, self.webhook.id]}.get(level, [])
        start = self.clock.now + begins_in
        end = None if lasts == math.inf else start + lasts
        hold = self.act(holds.place, *scope, starts_at=start, ends_at=end)
        self.model.holds[hold.id] = (start, start + lasts)

    @precondition(lambda self: self.model.holds)
    @rule(pick=PICK)
    def lift(self, pick):
        hold_id = list(self.model.holds)[pick % len(self.model.holds)]
        del self.model.holds[hold_id]
        with suppress(NotFound):  # it has run out, or gone with its webhook
            self.act(holds.lift, hold_id)

    @precondition(lambda self: exists(self) and self.events and not self.model.being_cancelled)
    @rule(by=st.sampled_from(["id", "type", "time"]), pick=PICK, of_webhook=st.booleans())
    def begin_to_cancel(self, by, pick, of_webhook):
        event_id, kind, at = self.events[pick % len(self.events)]
        terms, is_selected = {
            "id": ({"event_id": event_id}, lambda one: one[0] == event_id),
            "type": ({"event": f"{kind[0]}.*"}, lambda one: one[1] == kind),
            "time": ({"since": at}, lambda one: one[2] >= at),
        }[by]
        webhook = self.webhook.id if of_webhook else None
        self.act(bulk.cancel, Selection(self.account, webhook, **terms))
        self.model.being_cancelled = {one[0] for one in filter(is_selected, self.events)}
        self.model.cancels_events = not of_webhook

    @precondition(lambda self: self.model.being_cancelled)
    @rule()
    def finish_cancelling(self):
        while running := self.store(job_table.running, "cancellation"):
            found = self.store(selections.events_after, running[0].selected, running[0].cursor)
            self.store(cancellations.step, running[0], found, self.clock.now)
        self.model.finish_cancelling()

    @precondition(lambda self: len(self.model.erased) < len(self.events) // 3)
    @rule(pick=PICK)
    def erase(self, pick):
        event_id, *_ = self.events[pick % len(self.events)]
        self.act(erasures.erase_events, self.account, None, event_id)
        self.model.erase(event_id)

    @rule()
    def sweep(self):
        while self.store(follow_ups.fail_halted_deliveries, self.policy, self.clock.now):
            pass

    @precondition(lambda self: self.flights)
    @rule()
    def crash(self):
        self.store(takeovers.free_orphans, 10_000, self.clock.now)
        self.model.crash()
        self.flights.clear()

    @invariant()
    def agree(self):
        def read(conn):
            webhook, inactive = (
                webhook_store.find(conn, self.webhook.id),
                self.policy.inactive_error,
            )
            found = {}
            for event_id, expected in self.model.deliveries.items():
                one = delivery_store.find(
                    conn, webhook, delivery_id(webhook.id, event_id), self.context.view()
                )
                logged = len(attempt_store.log_of(conn, ADMIN, one, None, webhook.account).attempts)
                found[event_id] = (
                    one.status,
                    (one.attempts, one.extra_attempts, one.attempts_left),
                    (one.next_attempt_at, one.delivered_at),
                    logged,
                    None if expected.inactive is None else one.last_error == inactive,
                )
            return (
                webhook.status,
                webhook.pause_reason,
                webhook.consecutive_failures,
                self.pauses,
            ), found

        model = self.model
        assert self.store(read) == (
            (model.status, model.pause_reason, model.failures, model.notices),
            {
                event_id: (
                    one.status,
                    (one.attempts, one.extra, one.attempts_left),
                    (one.due_at, one.delivered_at),
                    one.logged,
                    one.inactive,
                )
                for event_id, one in model.deliveries.items()
            },
        )

    def teardown(self):
        self.finish_cancelling()
        while self.model.holds:
            self.lift(0)
        self.act(erasures.erase_account, self.account)


@pytest.mark.slow
def test_the_store_behaves_like_the_model(start):
    server = start(retry_schedule="1m,5m", pause_after=PAUSE_AFTER)
    for name in list(server.parts.services.loops.keys() - {"heartbeat"}):
        server.background.run(server.parts.services.loops[name].stop(5))
    run_state_machine_as_test(
        lambda: Life(server), settings=settings(max_examples=100, stateful_step_count=40)
    )
