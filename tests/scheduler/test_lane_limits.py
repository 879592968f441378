import math

from hypothesis import given
from hypothesis import strategies as st

from hookwell.domain.delivery.cycles import SavedLimits
from hookwell.domain.delivery.timing import ClockReading
from hookwell.scheduler.lane_limits import LaneLimits
from tests.simulation.endpoints import Endpoint


@given(st.floats(1, 500), st.lists(st.integers(0, 40), min_size=50, max_size=600))
def test_no_second_has_more_starts_than_the_rate_however_late_timers_are(rate, delays):
    limits, starts, now = LaneLimits(SavedLimits(32, 0, None, False), ClockReading(0, 0)), [], 0
    limits.limit(32, rate)
    for delay in delays:
        now += max(0, math.ceil(limits.wait(now)) + delay)
        limits.note_start(now)
        starts.append(now)
    most = math.ceil(rate)
    assert all(
        later - earlier >= 1000 for earlier, later in zip(starts, starts[most:], strict=False)
    )


def test_large_events_keep_to_a_rate_however_long_their_data_takes_to_read(new_world):
    world = new_world()
    endpoint = world.add_webhook("acme", Endpoint(), rate_limit=10)
    world.publish("acme", 50, size=20_000)
    world.run(12)
    times = [request.at for request in endpoint.requests]
    assert len(times) == 50
    assert min(later - earlier for earlier, later in zip(times, times[10:], strict=False)) > 0.95
