"""A delay inside the executor does not count against the endpoint."""

import asyncio
import itertools
import time
from types import SimpleNamespace

import pytest

from hookwell.outbound import timing
from hookwell.outbound.curl.multi import Multi
from hookwell.outbound.curl.transfer import Transfer


def test_a_response_that_waits_in_its_socket_at_the_deadline_counts(rig, receiver, monkeypatch):
    transfers, begin, serving_order = [], Transfer.begin_request, Multi._ready_in_serving_order

    def noted(self):
        transfers.append(self)
        return begin(self)

    def too_busy_until_after_the_deadline(self):
        busy = transfers and time.monotonic() < transfers[0].deadline + 0.1
        return () if busy else serving_order(self)

    monkeypatch.setattr(Transfer, "begin_request", noted)
    monkeypatch.setattr(Multi, "_ready_in_serving_order", too_busy_until_after_the_deadline)
    outcome = rig.send(rig.webhook(receiver.url()), timeout=1000)
    assert (outcome.status_code, outcome.timed_out) == (200, False)


@pytest.mark.parametrize("readings", [1, 2, 3])
def test_a_freeze_is_noticed_after_any_reading_of_the_clock(monkeypatch, readings):
    clock = itertools.chain([0] * readings, itertools.repeat(10))
    monkeypatch.setattr(timing, "time", SimpleNamespace(monotonic=clock.__next__))

    async def main():
        detector = timing.FreezeDetector()
        for _ in range(3):
            detector._tick()
        assert detector.any_since(0)

    asyncio.run(main())
