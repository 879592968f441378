import math
from collections import Counter

import pytest

from bench import realistic, report
from bench.figures import Figure, percentile, undisturbed


def figure(*runs, unit=" ms"):
    return Figure("p99", unit, list(runs))


@pytest.mark.parametrize(("percent", "expected"), [(0, 1), (50, 100), (99, 198), (100, 200)])
def test_percentiles_go_by_nearest_rank(percent, expected):
    assert percentile(range(200, 0, -1), percent) == expected


def test_events_that_never_arrive_count_in_a_percentile():
    assert percentile([1] * 98 + [math.inf] * 2, 99) == math.inf


def test_a_ratio_is_taken_run_by_run():
    ratio = figure(10, 40, 90).against(figure(1, 40, 9), "ratio")
    assert ratio.text() == "10 times (1 to 10)"


def test_a_goal_is_judged_on_the_median():
    runs = figure(1, 2, 30)
    assert [runs.at_least(2).met, runs.at_most(2).met] == [True, True]
    assert [runs.at_least(3).met, runs.at_most(1).met, runs.under(2).met] == [False] * 3


@pytest.mark.parametrize(
    ("p99", "quiet", "met"), [(49, 1, True), (50, 1, False), (90, 30, True), (math.inf, 30, False)]
)
def test_undisturbed_is_near_the_quiet_value_or_small(p99, quiet, met):
    assert undisturbed(figure(p99), figure(quiet)).met is met


def test_saving_a_case_keeps_the_others(tmp_path):
    file = tmp_path / "results.json"
    for case, value in (("a", 1), ("b", math.inf), ("a", 3)):
        report.save(file, case, {"title": case, "scale": 1, "figures": [figure(value).under(5)]})
    assert report.table(report.load(file).values()).splitlines()[2:] == [
        "| a | p99 | 3 ms | under 5 ms | yes |",
        "| b | p99 | never | under 5 ms | **no** |",
    ]


@pytest.mark.parametrize("limit", [350, 799, 800, 5_000])
def test_the_search_ends_on_a_rate_that_passed_and_is_near_the_limit(limit):
    rate, p99 = realistic.highest_rate(lambda rate: rate / 10 if rate <= limit else math.inf)
    assert 0.88 * limit < rate <= limit
    assert p99 == rate / 10


def test_a_system_that_keeps_up_with_no_rate_gets_none():
    assert realistic.highest_rate(lambda rate: 1_000) == (0, math.inf)


def test_realistic_traffic_fails_and_hangs_as_much_by_accounts_as_by_events():
    traffic = realistic.Traffic()
    assert Counter(traffic.paths.values()) == {"varied": 1920, "failing": 60, "hang": 20}
    events = Counter(traffic.paths[account] for account in traffic.sample(50_000))
    assert events["failing"] / 50_000 == pytest.approx(0.03, abs=0.005)
    assert events["hang"] / 50_000 == pytest.approx(0.01, abs=0.005)
