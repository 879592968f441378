"""Generates realistic traffic, and searches for the highest rate that a system can sustain."""

import math
import random

from bench.workload import accounts

ACCOUNTS = 2_000
P99_MILLISECONDS = 1_000
FIRST_RATE, MOST_RATE, HALVINGS = 400, 12_800, 3
# These are account ranks, modulo 100. They also get about 3% and 1% of the events.
FAILING, HANGING = (14, 24, 28), (20,)


class Traffic:
    """The nth busiest account sends 1/n as much as the busiest, so 20 of 2,000 send 44%."""

    def __init__(self, count=ACCOUNTS):
        self.paths = {account: _path(rank) for rank, account in enumerate(accounts(count), 1)}
        self.healthy = {account for account, path in self.paths.items() if path == "varied"}

    def sample(self, events):
        """Returns the account of each event. Every system gets the same sequence."""
        weights = [1 / rank for rank in range(1, len(self.paths) + 1)]
        return random.Random(events).choices(list(self.paths), weights, k=events)


def _path(rank):
    return "failing" if rank % 100 in FAILING else "hang" if rank % 100 in HANGING else "varied"


def highest_rate(p99_at):
    """Returns the highest rate and its p99, by doubling the rate and then bisecting."""
    best, too_high = (0, math.inf), None
    rate, halvings = FIRST_RATE, 0
    while rate <= MOST_RATE and halvings <= HALVINGS:
        if (p99 := p99_at(rate)) < P99_MILLISECONDS:
            best = (rate, p99)
        else:
            too_high = rate
        halvings += too_high is not None
        rate = 2 * rate if too_high is None else (best[0] + too_high) / 2
    return best
