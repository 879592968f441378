import pytest

from hookwell.descriptors import Budget
from hookwell.server import MAX_CONNECTIONS, MAX_SLOTS

WANTED = Budget(MAX_SLOTS, MAX_CONNECTIONS)


def test_no_budget_is_larger_than_its_limit():
    assert all(WANTED.within(limit).descriptors <= limit for limit in range(200, 20_000))


@pytest.mark.parametrize(
    ("limit", "slots", "connections"),
    [(1024, 112, 448), (4096, 496, 1984), (8192, 1008, 4032), (11_392, 1792, 4096)],
)
def test_a_low_limit_is_shared(limit, slots, connections):
    assert WANTED.within(limit) == (slots, connections)


def test_the_limit_that_the_deployments_set_is_enough():
    assert WANTED.within(16_384) == WANTED
