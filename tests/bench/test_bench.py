import json
import math
import zlib
from collections import Counter

import pytest

from bench import realistic, report, workload
from bench.figures import Figure, peak_overlap, percentile, undisturbed
from bench.node import Node
from bench.publisher import Request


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


@pytest.mark.parametrize(
    ("spans", "peak"), [([(0, 1), (1, 2)], 1), ([(0, 9), (1, 3), (2, 4), (5, 6)], 3)]
)
def test_requests_overlap_only_while_both_are_open(spans, peak):
    assert peak_overlap(spans) == peak


def test_the_usual_event_has_1_kb_and_is_not_filler():
    data = workload.compact(workload.DATA)
    assert len(data) == pytest.approx(1024, rel=0.05)
    assert len(zlib.compress(data)) > 0.4 * len(data)


def test_each_event_gets_a_new_id_each_time_its_request_is_sent():
    class Server:
        token, publishing, batching = "token", Node.publishing, Node.batching

    request = Request.of(Server(), [("a", "100%s"), ("b", 2)], batch=2)
    events = []
    for _ in range(2):
        head, _, body = request.with_new_ids().partition(b"\r\n\r\n")
        assert head.endswith(b"Content-Length: %d" % len(body))
        events += json.loads(body)["events"]
    assert [(one["account"], one["data"]) for one in events] == [("a", "100%s"), ("b", 2)] * 2
    assert len({one["id"] for one in events}) == 4
