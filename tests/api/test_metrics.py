"""/metrics, and whether a delay is blamed on Hookwell or on the endpoint."""

import asyncio
import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from hookwell.domain.times import HOUR, MINUTE
from tests.support.api import Api
from tests.support.network import free_port
from tests.support.project import ROOT
from tests.support.receivers import hang, hang_up
from tests.support.waiting import eventually

OURS, THEIRS = "oldest_due_seconds hookwell", "oldest_due_seconds endpoint"


def scrape(api):
    text = api.health("/metrics").raise_for_status().text
    return {
        " ".join([sample.name.removeprefix("hookwell_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def reaches(api, expected):
    eventually(lambda: expected.items() <= scrape(api).items())


def test_what_is_counted(start, new_receiver):
    server = start(timeout="1s")
    api = server.api
    for answer in (200, 500, 410, hang, hang_up):
        api.webhook(new_receiver(answer).url("/path-marker"), account="account-marker")
    for _ in range(2):
        api.publish(id="e1", account="account-marker")
    expected = {
        "events_total accepted": 1,
        "events_total duplicate": 1,
        "attempts_total success": 1,
        "attempts_total error_status": 2,
        "attempts_total timeout": 1,
        "attempts_total no_answer": 1,
        "attempt_duration_seconds_count": 5,
        "first_attempt_delay_seconds_bucket 0.005": 5,
        "pauses_total gone": 1,
        "backlog": 3,
        "webhooks failing": 3,
        "webhooks paused": 1,
    }
    reaches(api, expected)
    assert 1 <= scrape(api)["attempt_duration_seconds_sum"] < 6
    assert "marker" not in api.health("/metrics").text
    server.advance(MINUTE)
    reaches(api, {"attempt_duration_seconds_count": 8, "first_attempt_delay_seconds_count": 5})
    server.stop()
    assert scrape(start().api)["events_total accepted"] == 1


@pytest.mark.sqlite
def test_who_may_read_the_metrics(api):
    clients = [api.using("metrics"), api.using("publish"), api.using("account", "a")]
    statuses = [one.health("/metrics").status_code for one in (*clients, Api(api.url, "wrong"))]
    assert statuses == [200, 403, 403, 401]


@pytest.mark.postgresql
def test_every_node_gives_the_whole_installations_figures(start, receiver):
    nodes = [start(role="api").api, start().api]
    nodes[0].webhook(receiver.url())
    for api in nodes:
        api.publish_many(10)
    for api in nodes:
        reaches(api, {"events_total accepted": 20, "attempts_total success": 20, "workers": 1})


@pytest.mark.parametrize("trouble", ["hangs", "is slow", "has a rate limit", "holds up its order"])
@pytest.mark.slow
def test_a_customers_trouble_is_not_our_delay(start, receiver, database, trouble):
    async def slowly(request, writer):
        await asyncio.sleep(0.1)
        return 200

    receiver.answer, fields = {
        "hangs": (hang, {}),
        "is slow": (slowly, {"max_in_flight": 2}),
        "has a rate limit": (200, {"rate_limit": 1}),
        "holds up its order": (slowly, {"ordered": True}),
    }[trouble]
    server = start(timeout="1s")
    server.api.webhook(receiver.url(), **fields)
    server.api.publish_many(1000)
    eventually(lambda: database.count("lanes", "lags") or "ordered" in fields)
    server.advance(HOUR)
    eventually(lambda: (found := scrape(server.api))[THEIRS] >= 3599 and found[OURS] == 0)


@pytest.mark.sqlite
@pytest.mark.slow
def test_an_endpoint_is_to_blame_until_it_has_caught_up(start, receiver, database):
    gate, server = receiver.gate(), start(timeout="5m")
    server.api.webhook(receiver.url())
    server.api.publish_many(1000)
    eventually(lambda: database.count("lanes", "lags"))
    server.advance(HOUR)
    gate.open()
    while (found := scrape(server.api))["backlog"]:
        assert found[OURS] == 0
    eventually(lambda: not database.count("lanes", "lags"))


@pytest.mark.slow
def test_a_dead_proxy_is_our_delay(start, receiver):
    server = start(proxy_url=f"http://127.0.0.1:{free_port()}")
    server.api.webhook(receiver.url())
    server.api.publish_many(100)
    eventually(lambda: scrape(server.api)["own_faults_total"] > 64)
    server.advance(HOUR)
    found = scrape(server.api)
    assert (found[OURS] > 3500, found[THEIRS], found["attempts_total no_answer"]) == (True, 0, 0)


@pytest.mark.postgresql
def test_having_no_worker_is_our_delay(start, receiver):
    server = start(role="api")
    server.api.webhook(receiver.url(), ordered=True).publish()
    server.advance(MINUTE)
    assert {OURS: 60, "workers": 0}.items() <= scrape(server.api).items()


@pytest.mark.sqlite
def test_the_alert_rules_and_the_docs_name_the_real_metrics(start, application):
    text = start(outbox_url=application.url).api.health("/metrics").text
    served = set(re.findall(r"^# TYPE (\w+)", text, re.M))
    for file, compare in {
        "examples/alerts.yml": set.issubset,
        "docs/reference/metrics.md": set.__eq__,
    }.items():
        assert compare(set(re.findall(r"hookwell_\w+", (ROOT / file).read_text())), served)
