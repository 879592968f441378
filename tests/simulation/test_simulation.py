"""Runs a few seeds, and plants bugs to prove that the checks can find them."""

import itertools
import math
import os
import subprocess
import sys
from contextlib import closing

import pytest

from hookwell.domain.delivery.cycles import Claim
from hookwell.domain.delivery.holds import NEVER
from hookwell.outbound.gate import Gate, _RateLimit
from hookwell.scheduler.lane import Lane
from hookwell.scheduler.lane_limits import LaneLimits
from hookwell.scheduler.owned_lanes import OwnedLanes
from hookwell.scheduler.slots import Slots
from hookwell.store.dispatch import takeovers
from hookwell.store.jobs import cancellations, selections
from hookwell.store.queue import chains, holds, pending
from hookwell.worker.dispatch.completer import Completer
from tests.simulation import episode as episodes
from tests.simulation.checks import violations
from tests.simulation.episode import Episode
from tests.simulation.faults import commits_of_unknown_fate, crash, edits_during_a_freeze, freeze
from tests.support.project import ROOT


def simulate(seed, faults):
    episode = Episode(seed, faults)
    with closing(episode.world):
        return violations(episode.run())


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3, 4))]
)
def test_the_guarantees_hold_through_faults(seed):
    assert simulate(seed, faults=20) == {}


@pytest.mark.slow
def test_a_seed_replays_in_another_process():
    script = (
        "from tests.simulation.episode import Episode\n"
        "for one in Episode(2, 6).run().world.requests: print(one.at, one.claim.delivery_id)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": hashing}
        )
        for hashing in "12"
    )
    assert first == second
    assert first.count(b"\n") > 100


def first_come_first_served(slots, now):
    """An unfair replacement for `Slots.next_up`, with two slots and no reserve."""
    waiting = next(iter(slots._backlogged), None)
    in_use = sum(account.in_use for account in slots._accounts.values())
    return (next(iter(waiting.waiting)), False) if waiting and in_use < 2 else None


NUMBERS = itertools.count()
PLANTED = {
    "loss": (pending, "put_back_all", lambda *args, **options: None),
    "repeats": (
        Completer,
        "offer",
        lambda self, now, everything, offer=Completer.offer: offer(
            self, now, everything=everything
        )[everything:],
    ),
    "order": (chains, "name", lambda webhook_pk, generation, key: str(next(NUMBERS))),
    "limits": (Lane, "room", 32),
    "limits, after a takeover": (takeovers, "_block", lambda *args: None),
    "filters": (Claim, "needs_preparing", lambda claim, webhook: claim.data is None),
    "backpressure": (LaneLimits, "_slow_down", lambda *args: None),
    "changes": (
        Lane,
        "set_webhook",
        lambda lane, webhook, set_webhook=Lane.set_webhook: set_webhook(
            lane, lane.webhook or webhook
        ),
    ),
    "holds": (
        pending,
        "snapshot_lanes",
        lambda conn, owner, pks, now, snapshot=pending.snapshot_lanes: snapshot(
            conn, owner, pks, NEVER
        ),
    ),
    "holds, during a wait": (Gate, "recall", lambda *args: None),
    "changes, during a wait on a frozen node": (
        Gate,
        "renew",
        lambda gate, permit, pings, renew=Gate.renew: renew(gate, math.inf, pings),
    ),
    "limits, after a wait": (_RateLimit, "seconds_to_next", lambda limit, now: 0),
    "loss, after a hold": (holds, "lanes_to_wake", lambda *args: []),
    "cancellations, of what is taken": (cancellations, "cancel_among", lambda *args: set()),
    "cancellations, of too much": (selections, "criteria", lambda *args: []),
    "waits": (Slots, "next_up", first_come_first_served),
    "waits, after a handoff": (OwnedLanes, "accept_handoff", lambda *args: []),
}
# These bugs show only under one kind of fault.
FAULT_FOR = {
    "loss": crash,
    "repeats": commits_of_unknown_fate,
    "limits, after a takeover": freeze,
    "changes, during a wait on a frozen node": edits_during_a_freeze,
}


@pytest.mark.slow
@pytest.mark.parametrize("rule", PLANTED)
def test_a_planted_bug_is_found(rule, monkeypatch):
    monkeypatch.setattr(*PLANTED[rule])
    faults = 3 if rule in FAULT_FOR else 8
    if rule in FAULT_FOR:
        monkeypatch.setattr(episodes, "FAULTS", [FAULT_FOR[rule]])
    check = rule.partition(",")[0]
    if check != "loss":  # Without a full drain, the loss check would report pending work as stuck.
        monkeypatch.setattr(episodes, "LONGEST_DRAIN_SECONDS", 0)
    assert any(check in simulate(seed, faults) for seed in (4, 1, 8, 5, 2, 3, 6, 7))
