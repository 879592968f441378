from typing import NamedTuple


class Moment(NamedTuple):
    """The present, by two clocks."""

    wall: int  # Hookwell's time in milliseconds, for all that is stored. It may jump
    steady: float  # seconds on the monotonic clock, for leases and for how long things took
