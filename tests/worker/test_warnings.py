"""The email and the `_system` events for a webhook that has failed or lagged for WARN_AFTER."""

import pytest
from structlog.testing import capture_logs

from hookwell.domain.clocks import STEP_MUST_LAST
from hookwell.domain.records import CannotSend
from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND, format_instant
from hookwell.runtime.sending_state import SendingState
from hookwell.store.admin import warnings
from tests.support.faults import cannot_send
from tests.support.lagging import fall_behind
from tests.support.waiting import eventually

FAILING, LAGGING, RECOVERED = "webhook.failing", "webhook.lagging", "webhook.recovered"
slow = pytest.mark.slow


class Scene:
    def __init__(self, start, mailbox, receiver, alerts, database, settings):
        self.mailbox, self.receiver, self.database = mailbox, receiver, database
        self.start = lambda: start(**{"retry_schedule": "5d,1d"} | mailbox.settings() | settings)
        self.server = self.start()
        self.api.put("/accounts/acme", emails=["ops@example.com"])
        self.api.webhook(alerts.url(), account="_system", events=[FAILING, LAGGING, RECOVERED])

    @property
    def api(self):
        return self.server.api

    def fail(self, event="a", **fields):
        self.receiver.answer = 503
        webhook = self.api.webhook(self.receiver.url("/path-token"), events=[event], **fields)
        self.api.wait_for(webhook.publish(event), logged=1)
        return webhook

    def succeed(self, webhook, event="a"):
        self.receiver.answer = 200
        self.api.wait_for(webhook.publish(event), status="delivered")

    def after(self, duration):
        """How many emails there are by then, and what `_system` has been told."""
        self.server.advance(duration)
        due = f"due_at <= {self.server.context.clock()}"
        eventually(lambda: not self.database.count("notices", due))
        self.server.run_loop("email")
        return len(self.mailbox.messages), [one["event"] for one in self.told()]

    def told(self):
        eventually(lambda: not self.database.count("system_events"))
        return self.api.get("/accounts/_system/feed")

    def text(self, number=1, kind="plain"):
        return self.mailbox.wait_for(number).get_body([kind]).get_content()

    def step(self, by):
        self.server.clock.error += by
        self.server.advance(0)
        self.server.advance(STEP_MUST_LAST)


@pytest.fixture
def new_scene(start, mailbox, new_receiver, database):
    return lambda **more: Scene(start, mailbox, new_receiver(), new_receiver(), database, more)


@pytest.fixture
def scene(new_scene):
    return new_scene()


def utc(instant):
    return format_instant(instant)[:16].replace("T", " ") + " UTC"


def test_an_hour_of_failures_is_told_once_and_so_is_its_end(new_scene, clock):
    scene, began = new_scene(pause_after=1), clock.now
    webhook = scene.fail(description="Жук <script>\r\nBcc: x", retry_schedule=["2h", "3h"])
    assert scene.after(HOUR - SECOND) == (0, [])
    assert scene.after(SECOND) == (1, [FAILING])

    subject = scene.mailbox.wait_for()["Subject"]
    assert subject == "Hookwell cannot deliver to your webhook at 127.0.0.1"
    for text in (scene.text(), scene.text(kind="html")):
        assert f"Every attempt since {utc(began)} has failed" in text
        assert "503 Service Unavailable" in text
        assert f"run out of retries at about {utc(began + 5 * HOUR)}" in text
        assert "paused if 1 more delivery runs out" in text
        assert f"not happen before about {utc(began + 5 * HOUR)}" in text
        assert f"/portal/webhooks/{webhook.id}" in text
        assert "path-token" not in text
    assert "Жук <script> Bcc:" in scene.text()
    assert "Жук &lt;script&gt;" in scene.text(kind="html")

    scene.succeed(webhook)
    assert scene.after(0) == (1, [FAILING, RECOVERED])
    facts = {
        "account": "acme",
        "webhook_id": webhook.id,
        "failing_since": format_instant(began),
        "last_error": webhook.read()["last_error"],
    }
    assert [one["data"] for one in scene.told()] == [facts, facts]


def test_a_second_webhook_is_told_of_the_next_day(scene):
    scene.fail()
    scene.fail("b")
    assert scene.after(HOUR) == (1, [FAILING] * 2)
    assert "2 of your webhooks" in scene.mailbox.wait_for()["Subject"]
    late = scene.fail("c")
    assert scene.after(DAY - SECOND) == (1, [FAILING] * 3)
    assert scene.after(SECOND)[0] == 2
    assert late.id in scene.text(2)
    assert scene.after(2 * DAY)[0] == 2


@slow
def test_a_resume_is_no_recovery(scene):
    webhook = scene.fail()
    scene.after(HOUR)
    webhook.do("pause")
    webhook.do("resume")
    assert scene.after(DAY) == (1, [FAILING])
    scene.api.wait_for(webhook.publish("a"), logged=1)
    assert scene.after(HOUR) == (2, [FAILING])
    webhook.do("pause")
    webhook.do("resume")
    scene.succeed(webhook)
    assert scene.after(0) == (2, [FAILING, RECOVERED])


@slow
def test_no_pause_or_retry_is_foretold_that_will_not_come(new_scene):
    scene = new_scene(pause_after=0, retry_schedule="1s")
    scene.server.run_out(scene.fail().deliveries()[0]["id"])
    scene.after(HOUR)
    assert "No delivery is waiting" in scene.text()
    assert "do not pause the webhook" in scene.text()


@slow
@pytest.mark.parametrize("why", ["paused", "deleted", "working", "turned off"])
def test_no_warning(new_scene, why):
    scene = new_scene(warn_after="0s" if why == "turned off" else "1h")
    webhook = scene.fail()
    if why == "paused":
        webhook.do("pause")
    elif why == "deleted":
        scene.api.delete(webhook.path)
    elif why == "working":
        scene.succeed(webhook)
    assert scene.after(DAY) == (0, [])


@slow
def test_a_deletion_is_no_recovery(scene, database):
    webhook = scene.fail()
    scene.after(HOUR)
    scene.api.delete(webhook.path)
    assert scene.after(0) == (1, [FAILING])
    assert database.count("webhooks", "warned_at IS NOT NULL") == 0


@slow
@pytest.mark.parametrize("lifted", [False, True])
def test_a_warning_waits_for_a_hold_and_a_little_longer(scene, clock, lifted):
    scene.fail()
    hold = scene.api.post("/holds", until=format_instant(clock.now + 3 * HOUR))
    assert scene.after(2 * HOUR) == (0, [])
    if lifted:
        scene.api.delete(f"/holds/{hold['id']}")
    assert scene.after(0 if lifted else HOUR) == (0, [])
    assert scene.after(5 * MINUTE) == (1, [FAILING])


@slow
def test_time_in_which_hookwell_cannot_send_does_not_count(scene, clock, monkeypatch):
    scene.fail()
    scene.after(20 * MINUTE)
    with monkeypatch.context() as patch:
        patch.setattr(SendingState, "cannot_send", CannotSend(clock.now, "planted"))
        assert scene.after(3 * HOUR) == (0, [])
    assert scene.after(0) == scene.after(39 * MINUTE) == (0, [])
    assert scene.after(MINUTE) == (1, [FAILING])


@slow
@pytest.mark.parametrize("step", [30 * MINUTE, 3 * DAY, -3 * DAY])
@pytest.mark.parametrize("during", ["running", "a restart"])
def test_a_step_of_the_clock_neither_brings_a_warning_nor_loses_it(scene, clock, step, during):
    scene.fail()
    if during == "running":
        scene.step(step)
    else:
        scene.server.stop()
        clock.error = step
        scene.server = scene.start()
    assert scene.after(0) == scene.after(58 * MINUTE) == (0, [])
    assert scene.after(2 * MINUTE) == (1, [FAILING])


@slow
def test_an_email_that_could_not_go_is_dropped_on_recovery_and_uses_up_no_day(scene, database):
    scene.mailbox.stop()
    webhook = scene.fail()
    scene.server.advance(HOUR)
    eventually(lambda: database.count("notices", "tries > 0"))
    scene.succeed(webhook)
    scene.mailbox.start()
    assert scene.after(MINUTE) == (0, [FAILING, RECOVERED])
    scene.fail("b")
    assert scene.after(HOUR)[0] == 1
    assert webhook.id not in scene.text()


@slow
def test_an_email_that_waits_survives_a_restart_and_takes_in_later_trouble(scene, database):
    scene.mailbox.stop()
    first = scene.fail()
    scene.after(HOUR)
    second = scene.fail("b")
    scene.after(HOUR)
    eventually(lambda: database.count("notices", "tries > 1"))
    scene.server.stop()
    scene.mailbox.start()
    scene.server = scene.start()
    assert scene.after(5 * MINUTE) == scene.after(2 * DAY) == (1, [FAILING] * 2)
    assert first.id in scene.text()
    assert second.id in scene.text()


@slow
def test_without_addresses_it_is_logged(scene):
    scene.api.put("/accounts/acme", emails=[])
    scene.fail()
    with capture_logs() as log:
        assert scene.after(HOUR) == (0, [FAILING])
    assert [entry["event"] for entry in log].count("failure warning not emailed") == 1


@slow
def test_many_webhooks_are_gone_through_in_parts_and_counted(new_scene, monkeypatch):
    monkeypatch.setattr(warnings, "AT_ONCE", 4)
    scene = new_scene(max_webhooks=30)
    scene.mailbox.stop()
    for number in range(23):
        scene.fail(f"e{number}")
    scene.server.advance(HOUR)
    eventually(lambda: len(scene.told()) == 23)
    scene.after(0)
    scene.mailbox.start()
    assert scene.after(5 * MINUTE)[0] == scene.after(2 * DAY)[0] == 1
    assert "3 more webhooks of this account are failing too" in scene.text()


@pytest.mark.postgresql
def test_several_nodes_warn_once(scene, clock):
    others = [scene.start(), scene.start()]
    for number in range(5):
        scene.fail(f"e{number}")
    clock.now += HOUR
    for node in (scene.server, *others):
        node.background.call(node.parts.services.loops["warnings"].service.wake.set)
    scene.mailbox.wait_for()
    for node in others:
        node.advance(0)
    assert scene.after(0) == (1, [FAILING] * 5)


def test_an_hour_of_lagging_is_told_once(new_scene, clock):
    scene, began = new_scene(retention="3d"), clock.now
    webhook = fall_behind(scene.server, scene.receiver, description="<b>")
    assert scene.after(59 * MINUTE - SECOND) == (0, [])
    assert scene.after(SECOND) == scene.after(2 * DAY) == (1, [LAGGING])

    subject = scene.mailbox.wait_for()["Subject"]
    assert subject == "Hookwell is behind with deliveries to your webhook at 127.0.0.1"
    for text in (scene.text(), scene.text(kind="html")):
        assert f"has been due since {utc(began)}" in text
        assert f"not sent by {utc(began + 3 * DAY)}, it expires" in text
        assert "rate limit allows" in text
        assert f"/portal/webhooks/{webhook.id}" in text
        assert "path-token" not in text
        assert "retries" not in text
    assert "&lt;b&gt;" in scene.text(kind="html")
    assert scene.told()[0]["data"] == {
        "account": "acme",
        "webhook_id": webhook.id,
        "lagging_since": format_instant(began + 5 * MINUTE),
        "reason": "rate_limit",
    }


@slow
def test_one_email_covers_failing_and_lagging_webhooks(scene, new_receiver):
    scene.mailbox.stop()
    failing = scene.fail()
    lagging = fall_behind(scene.server, new_receiver())
    assert scene.after(HOUR) == (0, [FAILING, LAGGING])
    scene.mailbox.start()
    assert scene.after(5 * MINUTE)[0] == scene.after(2 * DAY)[0] == 1
    assert scene.text().index(failing.id) < scene.text().index(lagging.id)


@slow
def test_a_lag_that_failures_cause_brings_no_second_email(scene):
    scene.fail(ordered=True).publish("a")
    assert scene.after(HOUR) == (1, [FAILING])
    assert scene.after(2 * DAY) == (1, [FAILING, LAGGING])


@slow
def test_a_webhook_that_catches_up_starts_afresh(scene, database):
    scene.mailbox.stop()
    webhook = fall_behind(scene.server, scene.receiver)
    assert scene.after(HOUR) == (0, [LAGGING])
    scene.api.post("/cancel", account="acme")
    webhook.wait_until_idle()
    scene.mailbox.start()
    assert scene.after(MINUTE) == (0, [LAGGING])
    scene.api.publish_many(50)
    assert scene.after(HOUR) == (0, [LAGGING])
    assert scene.after(5 * MINUTE) == (1, [LAGGING, LAGGING])


@slow
@pytest.mark.sqlite
def test_a_lag_in_our_own_outage_is_not_warned_of(scene):
    fall_behind(scene.server, scene.receiver)
    with cannot_send(scene.server):
        assert scene.after(3 * HOUR) == (0, [])
    assert scene.after(0) == scene.after(58 * MINUTE) == (0, [])
    assert scene.after(2 * MINUTE) == (1, [LAGGING])


@slow
def test_a_lag_shows_even_if_warnings_are_turned_off(new_scene):
    scene = new_scene(warn_after="0s")
    webhook = fall_behind(scene.server, scene.receiver)
    assert scene.after(DAY) == (0, [])
    assert webhook.read()["lag_reason"] == "rate_limit"
