"""How the database writer, reads and connection pools are shared."""

import asyncio
from types import SimpleNamespace

from hookwell.outbound.curl.routes import ConnectionPools
from hookwell.runtime.refreshing_cache import RefreshingCache
from hookwell.store.db.sharing import Writers


def test_purposes_share_the_writer_round_robin_and_a_cancelled_wait_costs_none():
    order = []

    async def write(writers, purpose):
        async with writers.acquire(purpose):
            order.append(purpose[0])
            await asyncio.sleep(0)

    async def main():
        writers = Writers(1)
        purposes = ["other"] * 4 + ["deliver"] * 2 + ["publish"] * 3
        tasks = [asyncio.create_task(write(writers, purpose)) for purpose in purposes]
        await asyncio.sleep(0)
        tasks.pop().cancel()
        await asyncio.gather(*tasks)

    asyncio.run(main())
    assert "".join(order) == "opdopdoo"


def test_many_requests_share_one_read():
    reads = []

    async def read():
        reads.append(1)
        return "value"

    async def main():
        recent = RefreshingCache(read)
        return await asyncio.gather(*(recent.get() for _ in range(50)))

    assert (asyncio.run(main()), reads) == (["value"] * 50, [1])


def test_a_request_does_not_settle_for_a_read_that_began_long_before_it(monkeypatch):
    now, stored = [0], ["valid"]
    monkeypatch.setattr(
        "hookwell.runtime.refreshing_cache.time", SimpleNamespace(monotonic=lambda: now[0])
    )

    async def main():
        began, answered = asyncio.Event(), asyncio.Event()

        async def read():
            value = stored[0]
            began.set()
            await answered.wait()
            return value

        recent = RefreshingCache(read)
        early = asyncio.create_task(recent.get())
        await began.wait()
        now[0], stored[0] = 5, "revoked"
        asyncio.get_running_loop().call_soon(answered.set)
        return await recent.get(), await early

    assert asyncio.run(main())[0] == "revoked"


def test_requests_to_a_host_fill_its_first_pools_first():
    crowds = ConnectionPools()
    assert [crowds.join("a") for _ in range(130)] == [0] * 64 + [1] * 64 + [2] * 2
    crowds.leave("a", 0)
    assert (crowds.join("a"), crowds.join("a"), crowds.join("b")) == (0, 2, 0)
