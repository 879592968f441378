"""Scenarios that take days or large tables."""

import asyncio
import itertools
from collections import Counter

import pytest

from hookwell.domain.event.events import Event
from hookwell.domain.http.outcomes import no_response
from hookwell.domain.times import DAY, HOUR, SECOND
from hookwell.store.publish import events
from tests.support.servers import milliseconds
from tests.support.statements import on_statement
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.mark.sqlite
def test_a_hanging_endpoint_with_an_event_a_second_is_paused_after_about_35_hours(
    start, receiver, mailbox, clock, monkeypatch
):
    server = start(warn_after="0s", **mailbox.settings())
    context, began = server.context, clock.now
    server.api.put("/accounts/acme", emails=["ops@example.com"])
    webhook = server.api.webhook(receiver.url())
    monkeypatch.setattr(
        "hookwell.worker.dispatch.attempt_log.log",
        type("Quiet", (), {"info": lambda *a, **k: None})(),
    )

    async def two_days():
        hanging, sent = [], asyncio.Event()

        # A real deadline runs on real time. This one ends when the test clock has moved 10 s.
        def hang(requests):
            hanging.extend(request.id for _, request in requests)
            sent.set()

        context.executor.submit = hang
        timed_out = no_response("Timed out.", 10 * SECOND, timed_out=True)
        while clock.now < began + 2 * DAY:
            # A minute's events at once, as they come far faster than they go anyway.
            batch = [
                Event("acme", f"{clock.now}-{n}", "tick", b"1", clock.now, clock.now)
                for n in range(60)
            ]
            woken = (await context.database.write(events.publish, [batch])).woken
            context.signals.new_work(woken)
            for _ in range(6):
                if woken and not await sends_again(sent):
                    break
                sent.clear()
                clock.now += 10 * SECOND
                ended, hanging[:] = hanging[:], []
                context.executor.on_results([(request_id, timed_out) for request_id in ended])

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


@pytest.mark.sqlite
def test_half_a_million_expired_rows_go_while_publishing_goes_on(
    server, api, receiver, database, clock
):
    webhook = api.webhook(receiver.url())
    resent = webhook.attempt_once()["id"]
    database.multiply_the_log(500_000)
    size = database.size()

    gate = receiver.gate()
    api.post(f"/webhook-deliveries/{resent}/resend")
    receiver.wait_for(2)  # or it would expire, unsent, when the clock moves
    published, removed_at_once = 0, []

    def note(cursor, statement, parameters):
        if statement.startswith("DELETE FROM deliveries"):
            removed_at_once.append(cursor.rowcount)

    on_statement(server.context.database.writers, note)
    clock.now += 31 * DAY
    receiver.answer = 200
    gate.open()
    server.run_loop("cleanup")
    while database.sql("SELECT 1 FROM deliveries WHERE pk = 500000"):
        published += len(api.publish_many(10))

    eventually(lambda: database.count("deliveries") == published + 1)
    assert database.count("events") == published + 1
    assert api.wait_for(resent, status="delivered")["attempts"] == 2
    assert max(removed_at_once) == 500
    assert published >= 1000
    assert database.size() <= size * 1.01


def test_recovering_100_000_sends_each_once_in_flat_memory_while_others_go_on(
    launch, new_receiver, database
):
    arrived = Counter()

    async def count(request, writer):
        receiver.requests.clear()
        arrived[request.id] += 1
        return 200

    receiver, server = new_receiver(count), launch().ready()
    api = server.api
    webhook, other = api.webhook(receiver.url()), api.webhook(new_receiver().url(), account="other")
    webhook.do("pause")
    api.publish_many(100_000, data="x" * 1000)
    before, peak, beside = server.megabytes(), 0, 0

    recovery = webhook.do("recover", missed=True, resume=True)
    while (state := api.get(f"/recoveries/{recovery['id']}"))["status"] == "running":
        beside += other.attempt_once()["status"] == "delivered"
        peak = max(peak, server.megabytes())
    assert (state["total"], state["done"], Counter(arrived.values())) == (
        100_000,
        100_000,
        {1: 100_000},
    )
    assert peak - before < 60  # as against 100 MB of data
    assert beside > 20


@pytest.mark.sqlite
def test_100_000_behind_one_failing_key_cost_the_other_keys_nothing(server, api, receiver):
    async def answer(request, writer):
        return 500 if request.json["data"] == "stuck" else 200

    def steps_for_other_keys():
        """Counts the database's own steps, which unlike time do not vary."""
        steps = itertools.count()
        connection = server.context.database.run_at_start(
            lambda conn: conn.connection.driver_connection
        )
        connection.set_progress_handler(lambda: next(steps) and None, 100)
        for number in range(20):
            api.wait_for(webhook.publish(ordering_key=number), status="delivered")
        connection.set_progress_handler(None, 0)
        return next(steps)

    receiver.answer = answer
    webhook = api.webhook(receiver.url(), ordered=True)
    api.publish_many(100, data="stuck")
    few = steps_for_other_keys()
    api.publish_many(100_000, data="stuck")
    assert 0 < steps_for_other_keys() < 2 * few
