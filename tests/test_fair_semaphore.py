"""The order in which `FairSemaphore` serves tenants, on a clock that the test controls."""

import asyncio

import pytest

from hookwell import fair_semaphore
from hookwell.domain.errors import Unavailable
from hookwell.fair_semaphore import FairSemaphore


class Queue:
    def __init__(self, capacity=1):
        self.now, self.order = 0, ""
        self.semaphore = FairSemaphore(capacity, lambda: self.now)

    async def use(self, tenant, seconds=1, until=None):
        async with self.semaphore.acquire(tenant):
            self.order += str(tenant)[0]
            await (until.wait() if until else asyncio.sleep(0))
            self.now += seconds

    def order_of(self, *uses):
        async def main():
            await asyncio.gather(*uses)

        asyncio.run(main())
        return self.order


def test_a_newcomer_goes_ahead_of_a_flood():
    queue = Queue()
    assert queue.order_of(*(queue.use("a") for _ in range(4)), queue.use("b")) == "abaaa"


def test_tenants_are_charged_by_time_used():
    queue = Queue()
    uses = [queue.use("a", 4) for _ in range(3)] + [queue.use("b", 1) for _ in range(8)]
    assert queue.order_of(*uses) == "abbbbabbbba"


def test_an_idle_tenant_saves_up_nothing():
    queue = Queue()
    queue.order_of(queue.use("b"), *(queue.use("a") for _ in range(50)))
    queue.order = ""
    assert "bbb" not in queue.order_of(*(queue.use(tenant) for tenant in "aaaabbbb"))


def test_a_stream_of_newcomers_starves_nobody():
    queue = Queue()

    async def newcomers(name):
        for number in range(30):
            await queue.use(f"n{name}{number}")

    order = queue.order_of(queue.use("a", 3), queue.use("a"), newcomers("x"), newcomers("y"))
    assert order.rindex("a") < 15


def order_within_one_tenant(**needed):
    queue, order = Queue(), []

    async def request(name, count):
        for _ in range(count):
            await queue.use("tenant")
            order.append(name)

    queue.order_of(*map(request, needed, needed.values()))
    return "".join(order)


def test_one_of_a_tenants_long_requests_gets_every_second_grant():
    assert order_within_one_tenant(a=4, b=4, c=4, d=4).startswith("abacada")


def test_a_tenants_long_requests_do_not_shut_out_its_short_ones():
    assert order_within_one_tenant(a=50, b=50, c=50, s=2).rindex("s") < 12


def test_one_tenant_cannot_use_the_whole_capacity():
    async def main():
        queue, done = Queue(capacity=2), asyncio.Event()
        flood = [asyncio.create_task(queue.use("a", until=done)) for _ in range(3)]
        await asyncio.wait_for(asyncio.create_task(queue.use("b")), 5)
        assert queue.order == "ab"
        done.set()
        await asyncio.gather(*flood)

    asyncio.run(main())


@pytest.mark.parametrize("passes", range(6))
def test_a_wait_that_is_cancelled_at_any_moment_loses_no_capacity(passes):
    async def main():
        queue = Queue()
        tasks = [asyncio.create_task(queue.use(tenant)) for tenant in "abb"]
        for _ in range(passes + 1):
            await asyncio.sleep(0)
        tasks[1].cancel()
        await asyncio.wait_for(asyncio.gather(tasks[0], tasks[2], queue.use("c")), 5)

    asyncio.run(main())


def test_a_wait_that_is_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(fair_semaphore, "MAX_WAIT_SECONDS", 0.01)

    async def main():
        queue = Queue()
        async with queue.semaphore.acquire("a"):
            with pytest.raises(Unavailable):
                await queue.use("b")
        await queue.use("b")

    asyncio.run(main())
