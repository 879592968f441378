from dataclasses import replace

import pytest

from tests.chaos.campaign import SYSTEMS, Campaign, Plan
from tests.chaos.checker import check
from tests.chaos.evidence import Arrival, Cancellation, Evidence, FilterEdit, Hold, LogEntry

ARRIVAL = Arrival("hook", "d1", "e1", 1, 5000, True, b"body", b"data", 200)
ENTRY = LogEntry(1, 200, started_at=5000, ended_at=5100, stored_late=False)
CLEAN = Evidence(
    webhooks={"hook": ("acme", "quick")},
    offered={"e1": ("acme", b"data")},
    acknowledged={"e1"},
    replies={202: 1, 503: 2},
    arrivals=[replace(ARRIVAL, signed_at=1000), ARRIVAL],
    deliveries={"d1": ("delivered", 1)},
    log={"d1": [ENTRY]},
    wrong={"e1", "e2"},
    holds=[Hold({"hook"}, 4000, 7000), Hold({"hook"}, 2000, 5999), Hold({"other"}, 0, 9000)],
    cancellations=[Cancellation({"hook"}, {"e1"}, {"e1"}, 6000)],
    paused={"gone"},
    emails=[("<1>", "about gone")] * 2,
)
UNSENT = {"offered": CLEAN.offered | {"e2": ("acme", b"")}, "acknowledged": {"e2"}}


def broken_rules(evidence):
    return {rule: found[:3] for rule, found in check(evidence).items() if found}


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        (UNSENT, "lost"),
        ({"arrivals": [replace(ARRIVAL, data_digest=b"other")]}, "changed"),
        ({"arrivals": [ARRIVAL, replace(ARRIVAL, body_digest=b"other")]}, "changed"),
        ({"arrivals": [replace(ARRIVAL, authentic=False)]}, "changed"),
        ({"deliveries": {"d1": ("pending", 1)}}, "stuck"),
        ({"deliveries": {"d1": ("failed", 1)}}, "used up"),
        ({"deliveries": {"d1": ("delivered", 2)}}, "charged"),
        ({"log": {"d1": [replace(ENTRY, status_code=None)]}}, "charged"),
        ({"log": {"d1": [ENTRY, ENTRY]}}, "repeated"),
        ({"arrivals": [ARRIVAL, replace(ARRIVAL, signed_at=7000)]}, "repeated"),
        ({"arrivals": [replace(ARRIVAL, at=5050), replace(ARRIVAL, at=5600)]}, "repeated"),
        ({"arrivals": [replace(ARRIVAL, at=5001), replace(ARRIVAL, at=5002)]}, "repeated"),
        ({"emails": [("<1>", "gone")] * 3}, "email"),
        ({"holds": [Hold({"hook"}, 3999, 6000)]}, "hold"),
        ({"cancellations": [Cancellation({"hook"}, {"e1"}, {"e1"}, 3999)]}, "cancelled"),
        ({"arrivals": [replace(ARRIVAL, signed_at=1000, after_wait_at=5501)]}, "hold"),
        (UNSENT | {"cancelled": {("hook", "e2")}}, "lost"),
        (UNSENT | {"cancellations": [Cancellation({"hook"}, set(), {"e2"}, 0)]}, "lost"),
        ({"replies": {500: 1}}, "misinformed"),
        ({"emails": []}, "email"),
        ({"emails": [("<1>", "gone"), ("<2>", "gone")]}, "email"),
    ],
)
def test_the_checker_finds_each_kind_of_violation(changes, rule):
    assert broken_rules(CLEAN) == {}
    (broken,) = broken_rules(replace(CLEAN, **changes))
    assert rule in broken


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("name", SYSTEMS)
def test_a_short_campaign_with_each_kind_of_fault(name):
    campaign = Campaign(Plan(name, faults=len(SYSTEMS[name].FAULTS), events=4000))
    evidence = campaign.run()
    assert broken_rules(evidence) == {}
    assert evidence.holds
    assert evidence.cancelled
    assert evidence.extra_attempts
    assert (campaign.faults.keys(), campaign.node_errors) == (SYSTEMS[name].FAULTS.keys(), {})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bug", "fault", "held", "rule"),
    [
        ("forgets", "sigkill", "quick", "deliveries stuck"),
        ("ignores-holds", "executor_killed", "everything", "started during a hold"),
        ("cancels-nothing", "executor_killed", "everything", "started after being cancelled"),
        ("recalls-nothing", "smtp_down", "token", "started during a hold"),
        ("spends-retries", "smtp_down", "rate_limited", "retries used up"),
        ("forgets-old-filters", "smtp_down", "filtered", "acknowledged events lost"),
    ],
)
def test_the_campaign_finds_a_planted_bug(bug, fault, held, rule):
    plan = Plan("sqlite", 4, 4000, planted_bug=bug, only=fault, only_holding=held, drain_seconds=5)
    assert rule in broken_rules(Campaign(plan).run())


def test_the_checker_finds_violations_of_order_limits_and_the_feed():
    def evidence(kind, arrivals, feed):
        names = ["e1", "e2"]
        return Evidence(
            webhooks={"hook": ("acme", kind)},
            offered=dict.fromkeys(names, ("acme", b"data")),
            acknowledged=set(names),
            arrivals=arrivals,
            keys=dict.fromkeys(names, "key"),
            told_in_order=[names],
            feeds={"acme": feed},
        )

    first, second, feed = ARRIVAL, replace(ARRIVAL, event_id="e2", delivery_id="d2"), ["e1", "e2"]
    assert broken_rules(evidence("ordered", [first, second, first], feed)) == {}
    for case, rule in [
        (evidence("ordered", [second, first], feed), "order"),
        (evidence("narrow", [first, replace(second, beside=4)], feed), "limits"),
        (evidence("rate_limited", [first, second] * 16, feed), "limits"),
        *(
            (evidence("quick", [first, second], bad), "feeds")
            for bad in (["e1"], feed * 2, feed[::-1])
        ),
    ]:
        (broken,) = broken_rules(case)
        assert rule in broken


@pytest.mark.parametrize(
    ("group", "was_sent", "offered_at", "rule"),
    [
        (0, True, 1000, "sent against the filter"),
        (1, False, 1000, "acknowledged events lost"),
        (0, False, 3000, "acknowledged events lost"),
        (1, True, 3000, "sent against the filter"),
        *((group, was_sent, 1950, None) for group in (0, 1) for was_sent in (False, True)),
    ],
)
def test_the_checker_goes_by_the_filter_when_the_event_was_accepted(
    group, was_sent, offered_at, rule
):
    evidence = Evidence(
        webhooks={"hook": ("acme", "filtered")},
        offered=CLEAN.offered,
        acknowledged={"e1"},
        groups={"e1": group},
        offered_at={"e1": offered_at},
        accepted_by={"e1": offered_at + 100},
        filter_edits=[FilterEdit(0, 0, 0), FilterEdit(1, 2000, 2010)],
        arrivals=[ARRIVAL] * was_sent,
    )
    assert list(broken_rules(evidence)) == ([rule] if rule else [])


def test_a_charged_attempt_is_shown_with_its_error_start_and_duration():
    log = {"d1": [replace(ENTRY, status_code=None, error="timed out")]}
    assert check(replace(CLEAN, log=log))["attempts charged for our fault"] == [
        ("d1", "attempt 1, at 1970-01-01T00:00:05.000+00:00 for 100 ms: timed out")
    ]
