import math

from hypothesis import given
from hypothesis import strategies as st

from hookwell.domain.delivery.turns import SavedPace
from hookwell.scheduler.moment import Moment
from hookwell.scheduler.pace import Pace


@given(st.floats(1, 500), st.lists(st.integers(0, 40), min_size=50, max_size=600))
def test_no_second_holds_more_starts_than_the_rate_however_late_timers_are(rate, delays):
    pace, starts, now = Pace(SavedPace(32, 0, None, False), Moment(0, 0)), [], 0
    pace.limit(32, rate)
    for delay in delays:
        now += max(0, math.ceil(pace.wait(now)) + delay)
        pace.note_start(now)
        starts.append(now)
    most = math.ceil(rate)
    assert all(
        later - earlier >= 1000 for earlier, later in zip(starts, starts[most:], strict=False)
    )
