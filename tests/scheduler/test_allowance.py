"""How many requests at once a lane gets, against modelled endpoints."""

import heapq
import itertools
import random
from statistics import mean
from types import SimpleNamespace

import pytest

from hookwell.descriptors import slots_within
from hookwell.domain.delivery.cycles import AcquiredLane, SavedLimits
from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.times import SECOND
from hookwell.scheduler.lane import Lane
from hookwell.scheduler.slots import AccountUsage
from hookwell.settings.memory import default_memory
from tests.simulation.endpoints import (
    HANGS,
    Endpoint,
    LimitedEndpoint,
    PooledEndpoint,
    VariedEndpoint,
)

TIMEOUT = 10


class BusyLane:
    """A real lane whose backlog never ends, without a database and without a rate."""

    def __init__(self, endpoint, max_in_flight=512, saved=32):
        self.endpoint, self.time = endpoint, 0.0
        acquired = AcquiredLane(1, 1, SavedLimits(saved, 0, None, False))
        self.lane = Lane(acquired, AccountUsage(1), self.now)
        self.lane.limits.limit(max_in_flight, None)
        self.has_backlog = True
        self.most_wanted = 2000  # How many requests at once its traffic needs.
        self.own_delay = 0  # How long a request waits in Hookwell, which is not in its duration.
        self.seconds_to_connect = self._connections = 0
        self._open, self._ids = [], itertools.count(1)

    @property
    def now(self):
        return ClockReading(int(self.time * SECOND), self.time)

    def run(self, seconds):
        """Returns the figures of that time. Concurrencies are as of each outcome."""
        lane, end, outcomes, concurrencies = self.lane, self.time + seconds, [], []
        while self.time < end:
            while lane.room > 0 and lane.in_flight < self.most_wanted:
                self._start()
            lane.due_at = 0 if self.has_backlog else None
            self.time, start_id, started, outcome = heapq.heappop(self._open)
            lane.note_end(self.now)
            lane.note_outcome(start_id, outcome, started, TIMEOUT * SECOND, self.now)
            outcomes.append(outcome)
            concurrencies.append(lane.limits.concurrency)
        return SimpleNamespace(
            rate=len(outcomes) / seconds,
            seconds=mean(one.duration_ms for one in outcomes) / SECOND,
            failed=mean(one.error is not None for one in outcomes),
            fewest=min(concurrencies),
            most=max(concurrencies),
        )

    def _start(self):
        start_id = next(self._ids)
        self.lane.claims.append(SimpleNamespace(event_id=start_id, attempts=0))
        outcome = self.endpoint.answer(self.lane.start_next(start_id, self.now), self.time, TIMEOUT)
        if self.lane.in_flight > self._connections:
            self._connections += 1
            outcome.duration_ms += round(self.seconds_to_connect * SECOND)
        ends_at = self.time + self.own_delay + outcome.duration_ms / SECOND
        heapq.heappush(self._open, (ends_at, start_id, self.time, outcome))


@pytest.fixture(params=range(3))
def chance(request):
    return random.Random(request.param)


@pytest.mark.parametrize("ceiling", [1, 20, 32, 100, 1024])
def test_a_steady_endpoint_gets_the_ceiling_and_no_more(ceiling):
    lane = BusyLane(Endpoint(0.25), ceiling)
    assert lane.lane.room == min(ceiling, 32)
    assert lane.run(3).most == ceiling


def test_a_new_owner_starts_at_32_or_at_what_timeouts_have_left():
    assert [BusyLane(Endpoint(), saved=saved).lane.room for saved in (1, 256)] == [1, 32]


UNEVEN = {
    "jitter": lambda chance: chance.uniform(0.05, 0.45),
    "exponential": lambda chance: chance.expovariate(4),
    "two modes": lambda chance: chance.choice([0.02, 0.48]),
    "a long tail": lambda chance: chance.choices([0.05, 0.2, 0.5, 2], [50, 35, 10, 5])[0],
    "rare timeouts": lambda chance: HANGS if chance.random() < 0.002 else 0.25,
}


@pytest.mark.parametrize("kind", UNEVEN)
def test_uneven_response_times_are_not_a_slowdown(kind, chance):
    lane = BusyLane(VariedEndpoint(lambda now: UNEVEN[kind](chance)))
    lane.run(4)
    assert lane.run(12).rate > 1400


def rate_with_stalls(longest, seed):
    """Every half second, a new delay applies to all requests, as if Hookwell were short of CPU."""
    chance = random.Random(seed)
    stalls = [chance.uniform(0, longest) for _ in range(60)]
    lane = BusyLane(VariedEndpoint(lambda now: 0.25 + stalls[int(now * 2)]))
    lane.run(5)
    return lane.run(20).rate


@pytest.mark.parametrize(("longest", "least"), [(0.1, 1400), (0.25, 700)])  # Of 1,707 and 1,365.
def test_stalls_do_not_collapse_a_lane(longest, least):
    assert min(rate_with_stalls(longest, seed) for seed in range(5)) > least


def test_a_lane_that_mostly_waits_for_hookwell_neither_grows_nor_shrinks():
    lane = BusyLane(Endpoint(0.05))
    lane.own_delay = 0.2
    assert lane.run(3).most == 32
    lane.own_delay = 0
    lane.run(1)
    lane.own_delay = 0.5
    assert lane.run(3).fewest == 512


def test_a_lasting_slowdown_that_load_does_not_cause_becomes_the_baseline():
    lane = BusyLane(Endpoint(0.25))
    lane.run(2)
    lane.endpoint.seconds = 0.6
    assert 128 <= lane.run(6).fewest <= 256
    assert lane.run(3).fewest == 512


@pytest.mark.parametrize("workers", [8, 40, 200])
def test_an_endpoint_with_a_queue_is_kept_busy_but_not_overrun(workers, chance):
    lane = BusyLane(PooledEndpoint(workers, lambda now: chance.uniform(0.05, 0.15)))
    needed = max(workers, 32)
    assert lane.run(5).most <= 3.2 * needed
    later = lane.run(15)
    assert later.rate > 0.9 * workers / 0.1
    assert later.most <= 2.2 * needed
    assert later.seconds < 1.5 * 0.1 * needed / workers


@pytest.mark.parametrize("after", [3, 3.1, 3.2])
def test_an_endpoint_that_loses_workers_gets_fewer_requests(after):
    lane = BusyLane(PooledEndpoint(600, lambda now: 0.25))
    assert lane.run(after).most == 512
    lane.endpoint.keep_workers(60)
    lane.run(10)
    assert lane.run(10).most < 120


def test_slow_handshakes_in_the_baseline_do_not_hide_a_queue_for_long():
    lane = BusyLane(PooledEndpoint(40, lambda now: 0.1))
    lane.seconds_to_connect = 0.2
    lane.run(15)
    assert lane.run(10).seconds < 0.15


def test_growth_does_not_push_a_slow_queue_past_the_timeout():
    assert BusyLane(PooledEndpoint(5, lambda now: 1)).run(200).failed == 0


def test_quick_failures_are_not_quick_answers():
    assert BusyLane(Endpoint(0.25, fails=1)).run(10).most == 32
    shedding = BusyLane(PooledEndpoint(40, lambda now: 0.1, sheds=True)).run(30)
    assert shedding.failed < 0.03
    assert shedding.rate > 380


def test_a_few_failures_do_not_stop_growth():
    lane = BusyLane(Endpoint(0.25, fails=50))
    lane.run(8)
    assert lane.run(3).fewest > 450


def test_backpressure_halves_the_concurrency():
    lane = BusyLane(Endpoint(0.25))
    lane.run(2)
    lane.endpoint = SimpleNamespace(answer=LimitedEndpoint(0, 0, retry_after=1).answer)
    lane._start()
    lane.endpoint = Endpoint(0.25)
    assert 250 <= lane.run(4).fewest <= lane.lane.limits.concurrency <= 256


def test_after_an_endpoint_has_hung_it_starts_again():
    lane = BusyLane(Endpoint(0.25))
    lane.run(2)
    lane.endpoint.seconds = HANGS
    assert lane.run(25).fewest == 1
    assert lane.lane.limits.allowance.value == 32


def test_only_a_backlog_earns_more_and_what_goes_unused_is_given_up():
    lane = BusyLane(Endpoint(0.25))
    lane.has_backlog = False
    assert lane.run(3).most == 32
    lane.has_backlog = True
    assert lane.run(3).most == 512
    lane.has_backlog, lane.most_wanted = False, 50
    lane.run(6)
    assert lane.lane.limits.concurrency == 100


# With the whole scheduler and the store, and default settings


@pytest.fixture
def world(new_world):
    return new_world(slots=slots_within(default_memory(None)))


def publish_backlog(world, events):
    for _ in range(events // 100):
        world.publish("acme", 100)


def most_at_once(requests):
    changes = sorted(
        [*((one.at, 1) for one in requests), *((one.ended_at, -1) for one in requests)]
    )
    return max(itertools.accumulate(change for _, change in changes))


def test_one_endpoint_that_takes_250_ms_gets_over_1000_a_second_within_two_seconds(world):
    endpoint = world.add_webhook("acme", Endpoint(0.25))
    publish_backlog(world, 5000)
    world.run(3)
    assert sum(one.at < 0.25 for one in endpoint.requests) == 32
    assert sum(1 <= one.at < 2 for one in endpoint.requests) > 1000
    assert sum(2 <= one.at < 3 for one in endpoint.requests) > 1800
    assert most_at_once(endpoint.requests) == 512
    assert world.sql("SELECT lags, concurrency > 400 FROM lanes") == [(True, True)]


@pytest.mark.slow
def test_steady_traffic_of_1200_a_second_is_kept_up_with(world):
    world.add_webhook("acme", Endpoint(0.25))
    for number in range(720):
        world.after(number / 120, world.publish_on_a_node, "acme", 10)
    world.run(7)
    assert max(world.waits("acme")[-2400:]) < 0.15  # The executor may stall for 0.1 s.


def test_40_workers_behind_a_queue_are_not_overrun(world):
    endpoint = world.add_webhook("acme", PooledEndpoint(40, lambda now: 0.1))
    publish_backlog(world, 2500)
    world.run(6)
    assert len(endpoint.requests) > 0.9 * 6 * 400
    assert most_at_once(endpoint.requests) <= 80
    assert mean(one.ended_at - one.at for one in endpoint.requests) < 0.15
