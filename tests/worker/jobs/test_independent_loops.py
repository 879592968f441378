"""An error in one background loop, or in one job, does not stop the others."""

import pytest

from hookwell.runtime.fan_out_expander import FanOutExpander
from hookwell.store.admin import system_events
from hookwell.store.jobs import cancellations, recoveries
from tests.support.jobs import finished
from tests.support.waiting import eventually

# For each loop, a function that it calls.
CALLED_BY = {
    "system_events": (system_events, "take_some"),
    "fan_outs": (FanOutExpander, "expand_leftovers"),
    "recoveries": (recoveries, "step"),
    "bulk": (cancellations, "step"),
}


def fail(*arguments):
    raise RuntimeError("planted")


async def skip(*arguments):
    pass


@pytest.mark.parametrize("broken", CALLED_BY)
def test_the_other_loops_continue(api, receiver, database, monkeypatch, broken):
    monkeypatch.setattr(*CALLED_BY[broken], fail)
    monkeypatch.setattr(FanOutExpander, "expand", skip)  # as if the request had been interrupted
    watcher = api.webhook(receiver.url(), "_system", events=["webhook.paused"])
    paused = api.webhook(receiver.url(), "paused")
    paused.do("pause")
    paused.publish()
    recovery = paused.do("recover", resume=True)
    cancellation = api.post("/cancel", account="paused", event="no.such.type")
    for _ in range(2):
        api.webhook(receiver.url(), "large")
    api.publish_many(110, account="large")

    has_worked = {
        "system_events": watcher.deliveries,
        "fan_outs": lambda: not database.count("fan_outs"),
        "recoveries": lambda: api.get(f"/recoveries/{recovery['id']}")["delivered"] == 1,
        "bulk": lambda: api.get(f"/cancellations/{cancellation['id']}")["status"] == "done",
    }
    for name in has_worked.keys() - {broken}:
        eventually(has_worked[name])
    assert not has_worked[broken]()


@pytest.mark.parametrize("broken", ["system_events", "fan_outs"])
def test_the_health_check_names_only_the_broken_loop(api, monkeypatch, broken):
    def failing():
        return {name for name, state in api.health().json()["checks"].items() if state != "ok"}

    monkeypatch.setattr(*CALLED_BY[broken], fail)
    assert eventually(failing) == {broken}


def test_a_job_that_keeps_failing_does_not_block_later_jobs(api, receiver, monkeypatch):
    def fail_for_the_first(conn, jobs, *arguments, step=recoveries.step):
        return fail() if jobs[0].pk == 1 else step(conn, jobs, *arguments)

    monkeypatch.setattr(recoveries, "step", fail_for_the_first)
    webhooks = [api.webhook(receiver.url(), name, status="paused") for name in ("first", "second")]
    for webhook in webhooks:
        webhook.publish()
    first, second = (webhook.do("recover", resume=True) for webhook in webhooks)
    assert finished(api, second)["delivered"] == 1
    assert api.get(f"/recoveries/{first['id']}")["status"] == "running"


def test_a_part_that_keeps_failing_does_not_block_the_other_parts(api, receiver, monkeypatch):
    def fail_with_the_second(conn, jobs, *arguments, queue=recoveries.queue_chunks):
        return fail() if any(job.webhook_pk == 2 for job in jobs) else queue(conn, jobs, *arguments)

    monkeypatch.setattr(recoveries, "queue_chunks", fail_with_the_second)
    for name in ("a", "b", "c"):
        webhook = api.webhook(receiver.url(f"/{name}"), name, status="paused")
        webhook.publish()
        webhook.do("resume")
    path = f"/recoveries/{api.post('/recover', since='2020-01-01T00:00:00Z')['id']}"
    eventually(lambda: api.get(path)["delivered"] == 2)
    assert sorted(request.path for request in receiver.requests) == ["/a", "/c"]
    assert api.get(path)["status"] == "running"
