import pytest

from hookwell.descriptors import MAX_SLOTS, Budget
from hookwell.server import MAX_CONNECTIONS

WANTED = Budget(MAX_SLOTS, MAX_CONNECTIONS)


@pytest.mark.parametrize("wanted", [WANTED, WANTED._replace(extra=10_000)])
def test_no_budget_is_larger_than_its_limit(wanted):
    assert all(wanted.within(limit).descriptors <= limit for limit in range(200, 20_000))


def test_extra_connections_get_only_what_the_slots_leave():
    wanted = WANTED._replace(extra=10_000)
    assert wanted.within(4096) == (992, 3968, 0)
    assert wanted.within(8320) == (1104, 8192, 3776)
    assert wanted.within(wanted.descriptors) == wanted


@pytest.mark.parametrize(
    ("limit", "slots", "connections"),
    [(1024, 224, 896), (4096, 992, 3968), (4544, 1104, 4416), (8320, 1104, 8192)],
)
def test_a_low_limit_holds_for_each_process_apart(limit, slots, connections):
    assert WANTED.within(limit) == (slots, connections, 0)


def test_the_limit_that_the_deployments_set_is_enough():
    assert WANTED.within(16_384) == WANTED
