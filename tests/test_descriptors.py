import re

import pytest
import yaml

from hookwell.descriptors import MAX_SLOTS, Budget, slots_within
from hookwell.server import MAX_CONNECTIONS
from hookwell.settings.memory import default_memory, parse_memory
from tests.support.project import ROOT

WANTED = Budget(slots_within(default_memory(None)), MAX_CONNECTIONS)


@pytest.mark.parametrize(
    ("memory", "slots"),
    [("300MB", 185), ("500MB", 925), ("1GB", 2777), ("2GB", 6481), ("3GB", 10_000)],
)
def test_slots_and_connections_follow_from_the_memory(memory, slots):
    budget = Budget(slots_within(parse_memory(memory)), MAX_CONNECTIONS)
    assert (budget.slots, budget.kept_connections) == (slots, 2 * slots)


def test_no_budget_is_larger_than_its_limit():
    assert all(WANTED.within(limit).descriptors <= limit for limit in range(200, 20_000))


@pytest.mark.parametrize(
    ("limit", "slots", "connections"),
    [(1024, 224, 896), (4096, 992, 3968), (8320, 2048, 8192), (11_236, 2777, 8192)],
)
def test_a_low_limit_holds_for_each_process_apart(limit, slots, connections):
    assert WANTED.within(limit) == (slots, connections)


def test_the_limits_that_the_deployments_set_are_enough():
    unit = dict(re.findall(r"(\w+)=(.*)", (ROOT / "deploy/hookwell.service").read_text()))
    service = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["hookwell"]
    largest = Budget(MAX_SLOTS, MAX_CONNECTIONS)
    assert min(int(unit["LimitNOFILE"]), service["ulimits"]["nofile"]) >= largest.descriptors
