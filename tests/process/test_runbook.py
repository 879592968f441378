"""Runs the runbook's commands as they are written, with a different URL for alerts."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.api import ADMIN_KEY
from tests.support.project import code_blocks, run
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite


def test_the_three_incidents(launch, receiver, new_receiver):
    api, alerts = launch(pause_after=1).ready().api, new_receiver()
    hear, look, ping, recover, recover_all, hold, cancel_and_lift = code_blocks(
        "docs/how-to/runbook.md", "sh"
    )

    def type_in(commands, **variables):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        variables |= {"PATH": path, "HOOKWELL_URL": api.url, "HOOKWELL_API_KEY": ADMIN_KEY}
        return "".join(
            run("bash", "-c", line, env=variables, input="y\n", timeout=60)
            for line in commands.splitlines()
        )

    def fail_and_miss(webhook):
        failed = webhook.publish()
        webhook.wait_until(status="paused")
        return [failed, webhook.publish()]

    def arrived():
        return [request.id for request in receiver.requests]

    # A customer's outage
    type_in(hear.replace("https://alerts.example.com/hookwell", alerts.url()))
    acme, receiver.answer = api.webhook(receiver.url(), retry_schedule=[], ordered=True), 500
    lacking = fail_and_miss(acme)
    eventually(lambda: "webhook.paused" in [one.json["event"] for one in alerts.requests])
    seen = type_in(look, WEBHOOK=acme.id, EVENT=api.delivery(lacking[0])["event_id"])
    assert "failures" in seen
    assert seen.count(lacking[0]) == 2
    receiver.answer = 200
    type_in(ping, WEBHOOK=acme.id)
    receiver.requests.clear()
    assert "2 delivered" in type_in(recover, WEBHOOK=acme.id)
    assert sorted(arrived()) == sorted(lacking)

    # An outage on our side
    receiver.answer = 500
    other = api.webhook(receiver.url(), account="other", retry_schedule=["1h"])
    lacking = [*fail_and_miss(acme), other.attempt_once()["id"]]
    receiver.answer = 200
    receiver.requests.clear()
    assert "(1 failed, 1 missed, 1 waiting for a retry). 3 delivered" in type_in(recover_all)
    assert sorted(arrived()) == sorted(lacking)

    # A bad deploy
    receiver.requests.clear()
    type_in(hold)
    ids = [acme.publish(kind, ordering_key="k") for kind in ("invoice.paid", "user.made") * 3]
    assert "Cancelled 3 deliveries" in type_in(cancel_and_lift)
    acme.wait_until_idle()
    assert arrived() == ids[1::2]
    assert api.get("/holds") == []
