"""Scenarios that take days or large tables."""

import asyncio

import pytest

from hookwell.domain.events import Event
from hookwell.domain.outcomes import unanswered
from hookwell.domain.times import DAY, HOUR, SECOND
from hookwell.store import events
from tests.support.servers import milliseconds
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def test_a_hanging_endpoint_with_an_event_a_second_is_paused_after_about_35_hours(
    start, receiver, mailbox, clock, monkeypatch
):
    server = start(**mailbox.settings())
    context, began = server.context, clock.now
    server.api.put("/accounts/acme", emails=["ops@example.com"])
    webhook = server.api.webhook(receiver.url())
    monkeypatch.setattr(
        "hookwell.worker.courier.log", type("Quiet", (), {"info": lambda *a, **k: None})()
    )

    async def two_days():
        hanging, sent = [], asyncio.Event()

        # A real deadline runs on real time. This one ends when the test clock has moved 10 s.
        async def hang(endpoint, headers, body):
            hanging.append(asyncio.get_running_loop().create_future())
            sent.set()
            await hanging[-1]
            return unanswered("Timed out.", 10 * SECOND, timed_out=True)

        context.sender.send = hang
        while clock.now < began + 2 * DAY:
            # A minute's events at once, as they come far faster than they go anyway.
            batch = [
                Event("acme", f"{clock.now}-{n}", "tick", b"1", clock.now, clock.now)
                for n in range(60)
            ]
            (published,) = await context.database.write(events.publish, [batch])
            context.signals.new_work(published.woken)
            for _ in range(6):
                if published.woken and not await sends_again(sent):
                    break
                sent.clear()
                clock.now += 10 * SECOND
                while hanging:
                    hanging.pop().set_result(None)

    async def sends_again(sent):
        while not sent.is_set():
            try:
                await asyncio.wait_for(sent.wait(), 1)
            except TimeoutError:
                if (await asyncio.to_thread(webhook.read))["status"] == "paused":
                    return False
        return True

    server.background.run(two_days())
    paused = webhook.read()
    assert (paused["pause_reason"], paused["consecutive_failures"]) == ("failures", 20)
    assert 34.5 < (milliseconds(paused["paused_at"]) - began) / HOUR < 35.5
    mailbox.wait_for()
    server.advance(HOUR)
    assert len(mailbox.messages) == 1


def test_half_a_million_expired_rows_go_while_publishing_goes_on(
    server, api, receiver, database, clock
):
    webhook = api.webhook(receiver.url())
    resent = webhook.attempt_once()["id"]
    database.multiply_the_log(500_000)
    size = database.size()

    gate = receiver.gate()
    api.post(f"/webhook-deliveries/{resent}/resend")
    cleanup = server.parts.crew.loops["cleanup"]
    rounds_before, published = cleanup.rounds, 0
    clock.now += 31 * DAY
    receiver.wait_for(2)
    receiver.answer = 200
    gate.open()
    server.turn("cleanup")
    while database.sql("SELECT 1 FROM deliveries WHERE pk = 500000"):
        published += len(api.publish_many(10))

    eventually(lambda: database.count("deliveries") == published + 1)
    assert database.count("events") == published + 1
    assert api.wait_for(resent, status="delivered")["attempts"] == 2
    assert cleanup.rounds - rounds_before >= 1000
    assert published >= 1000
    assert database.size() <= size * 1.05
