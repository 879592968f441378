"""Warnings, resends, holds, cancellations and recoveries of many webhooks."""

from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND, format_instant
from hookwell.store.jobs import bulk_recoveries, cancellations, job_table
from tests.support.api import Api
from tests.support.waiting import eventually


def warn(scene):
    scene.api.put("/accounts/hooli", emails=["ops@hooli.example"])
    scene.webhook("warned", "hooli", retry_schedule=["2h"], timeout="30s").edit(timeout="5s")
    scene.attempt("warned-1", 503)
    scene.server.advance(HOUR)
    scene.mailbox.wait_for()
    scene.mailbox.messages.clear()


def resend(scene):
    """Deliveries that had succeeded when a later attempt failed, and one that was tried early."""

    def fail_again(delivery_id, action):
        scene.receiver.answer = 500
        scene.api.post(f"/webhook-deliveries/{delivery_id}/{action}")
        scene.api.wait_for(delivery_id, logged=2)
        scene.clock.now += SECOND

    scene.webhook("resent", "hooli", retry_schedule=["10m"])
    fail_again(scene.attempt("resent-1", 200), "resend")
    fail_again(scene.attempt("resent-2", 200), "replay")
    fail_again(scene.attempt("resent-3", 500), "retry")

    scene.webhook("early", "hooli", retry_schedule=["10m", "20m", "30m", "2h"])
    early = scene.attempt("early-1", 500)
    fail_again(early, "retry")
    one = scene.webhooks["early"].do("recover", event="early.*")["id"]
    scene.recoveries["early"] = one
    scene.api.wait_for(early, logged=3)
    eventually(lambda: scene.api.get(f"/recoveries/{one}")["status"] == "done")


def finish_bulk_actions(scene):
    api = scene.api
    scene.webhook("recovered", "wayne", retry_schedule=[])
    scene.attempt("recovered-1", 500)
    scene.receiver.answer = 200
    since = format_instant(scene.clock.now - HOUR)
    scene.recoveries["many, done"] = one = api.post("/recover", account="wayne", since=since)["id"]
    eventually(lambda: api.get(f"/recoveries/{one}")["status"] == "done")

    scene.webhook("cancelled", "vandelay")
    scene.attempt("cancelled-1", 500)
    scene.cancellations["done"] = one = api.post("/cancel", account="vandelay")["id"]
    eventually(lambda: api.get(f"/cancellations/{one}")["status"] == "done")


def leave_holds(scene, tokens):
    def after(duration):
        return format_instant(scene.clock.now + duration)

    scene.hold("lifted", reason="A deploy")
    scene.api.delete(f"/holds/{scene.holds['lifted']}")
    scene.hold("planned", **{"from": after(2 * DAY)}, until=after(3 * DAY), reason="An upgrade")

    own, customer = scene.webhook("maintained"), Api(scene.api.url, tokens["account"])
    scene.hold("own", customer, webhook=own.id, until=after(30 * MINUTE), reason="Maintenance")
    scene.publish("maintained-1")

    scene.webhook("held", "stark")
    scene.attempt("held-1", 500)
    scene.hold("operator", account="stark", reason="An unpaid bill")
    scene.publish("held-2")


def leave_bulk_actions(scene):
    """A cancellation that has been through two of its five events."""
    scene.bulk_runner = scene.stop_loop("bulk")
    scene.webhook("cancelling", "vandelay")
    for number in range(1, 7):
        scene.attempt(f"cancelling-{number}", 500, tags=["good" if number == 6 else "bad"])
    cancellations._ROWS_PER_STEP = 2
    scene.cancellations["running"] = scene.api.post("/cancel", account="vandelay", tag="bad")["id"]
    _step(scene, "cancellation")

    for name in ("first", "second", "third"):
        scene.webhook(name, "umbrella", retry_schedule=[])
        scene.attempt(f"{name}-1", 500, tags=["order:1"])
        scene.attempt(f"{name}-2", 500)


def start_the_bulk_recovery(scene):
    """The bulk recovery starts the recoveries of two of its three webhooks."""
    selection = {
        "account": "umbrella",
        "tag": "order:1",
        "since": format_instant(scene.clock.now - HOUR),
    }
    bulk_recoveries._PARTS_STARTED_PER_STEP, bulk_recoveries._FIRST_ROWS = 2, 0
    scene.recoveries["many, running"] = scene.api.post("/recover", **selection)["id"]
    _step(scene, "bulk_recovery")


def _step(scene, kind):
    run = scene.server.background.run
    (job,) = run(scene.server.context.database.read(job_table.running, kind))
    run(scene.bulk_runner._step([job]))
