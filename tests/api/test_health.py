"""/healthz and /livez."""

import pytest

from hookwell.store.dispatch import cycles
from tests.support.waiting import eventually


def failing(api):
    reply = api.health()
    names = {name for name, state in reply.json()["checks"].items() if state == "failing"}
    assert reply.status_code == (503 if names else 200)
    return names


def test_a_healthy_server_reports_ok_without_a_token(api):
    reply = api.http.get(f"{api.url}/healthz", headers={"Authorization": ""})
    assert (reply.status_code, reply.json()["status"]) == (200, "ok")
    assert reply.json()["checks"].keys() >= {
        "database",
        "delivery",
        "email",
        "cleanup",
        "recoveries",
        "warnings",
    }


@pytest.mark.parametrize("when", ["before the commit", "after the commit"])
def test_a_delivery_loop_that_raises_is_reported_and_recovers_without_duplicates(
    server, api, receiver, monkeypatch, when
):
    def broken(*args):
        raise RuntimeError("planted")

    gate = receiver.gate()
    webhook = api.webhook(receiver.url())
    api.publish_many(100)
    receiver.wait_for(32)
    with monkeypatch.context() as patch:
        if when == "before the commit":
            patch.setattr(cycles, "run_cycle", broken)
        else:
            patch.setattr(
                server.parts.services.loops["delivery"].service._scheduler, "apply", broken
            )
        gate.open()
        eventually(lambda: failing(api) == {"delivery"})
        assert api.health("/livez").status_code == 200
        api.publish_many(10)

    webhook.wait_until_idle()
    eventually(lambda: not failing(api))
    assert len(receiver.requests) == len({request.id for request in receiver.requests}) == 110


@pytest.mark.slow
def test_while_the_database_hangs_health_and_publishers_get_503_and_then_all_resumes(
    api, receiver, database
):
    gate = receiver.gate()
    webhook = api.webhook(receiver.url())
    delivery_id = webhook.publish()
    receiver.wait_for()
    with database.blocked():
        gate.open()
        reply = api.http.post("/events", json={"account": "acme", "event": "a", "data": 1})
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
        eventually(lambda: "delivery" in failing(api))
        assert api.health("/livez").status_code == 200

    api.wait_for(delivery_id, status="delivered", logged=1)
    eventually(lambda: not failing(api))
    assert len(receiver.requests) == 1
