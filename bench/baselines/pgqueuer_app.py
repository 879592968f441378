"""PgQueuer on asyncpg and uvloop, with aiohttp. Its argument is `install`, `work` or `publish`."""

import ssl
import sys
from itertools import cycle

import aiohttp
import asyncpg
import msgspec
import uvloop
from pgqueuer import AsyncpgDriver, AsyncpgPoolDriver, Queries, QueueManager

from bench.baselines.common import TIMEOUT_SECONDS, await_the_start, setting, signed_request
from bench.workload import BATCH, DATA, accounts

PAYLOAD = msgspec.json.Decoder(tuple[str, str, str, msgspec.Raw])


async def connect():
    return Queries(AsyncpgDriver(await asyncpg.connect(setting("DATABASE"))))


async def install():
    await (await connect()).install()


async def work():
    # With a pool, finished jobs are recorded while the next ones are fetched.
    pool = await asyncpg.create_pool(setting("DATABASE"), min_size=4, max_size=4)
    manager, batch = QueueManager(Queries(AsyncpgPoolDriver(pool))), int(setting("BATCH"))
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=setting("CA_FILE")))
    async with aiohttp.ClientSession(
        connector=connector,
        timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
        raise_for_status=True,
    ) as session:

        @manager.entrypoint("deliver")
        async def deliver(job):
            url, *event = PAYLOAD.decode(job.payload)
            body, headers = signed_request(*event)
            async with session.post(url, data=body, headers=headers) as reply:
                await reply.read()

        await manager.run(batch_size=batch)


async def publish():
    queries, url, data = await connect(), setting("URL"), msgspec.Raw(msgspec.json.encode(DATA))
    events = list(zip(cycle(accounts()), await_the_start()))
    for start in range(0, len(events), BATCH):
        jobs = [msgspec.json.encode((url, *one, data)) for one in events[start : start + BATCH]]
        await queries.enqueue(["deliver"] * len(jobs), jobs, [0] * len(jobs))


if __name__ == "__main__":
    uvloop.run({"install": install, "work": work, "publish": publish}[sys.argv[1]]())
