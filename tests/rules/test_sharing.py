"""The small rules by which scarce things are shared."""

import asyncio

from hookwell.actions.recent import Recent
from hookwell.outbound.crowds import Crowds
from hookwell.store.writers import Writers


def test_purposes_take_turns_at_the_writer_and_a_cancelled_wait_costs_none():
    order = []

    async def write(writers, purpose):
        async with writers.one_for(purpose):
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
        recent = Recent(read)
        return await asyncio.gather(*(recent.get() for _ in range(50)))

    assert (asyncio.run(main()), reads) == (["value"] * 50, [1])


def test_requests_to_a_host_fill_its_first_pools_first():
    crowds = Crowds()
    assert [crowds.join("a") for _ in range(130)] == [0] * 64 + [1] * 64 + [2] * 2
    crowds.leave("a", 0)
    assert (crowds.join("a"), crowds.join("a"), crowds.join("b")) == (0, 2, 0)
