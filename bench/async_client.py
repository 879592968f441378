"""Publishes events with `AsyncClient`, and prints how many it published per second.

It is a separate program, so that `--source` also chooses the client's version.
"""

import asyncio
import itertools
import sys
import time
import uuid

from bench.workload import DATA, EVENT_TYPE, accounts
from hookwell import AsyncClient

AT_ONCE = 50


async def main(events):
    owners = itertools.islice(itertools.cycle(accounts()), events)
    async with AsyncClient() as client:

        async def keep_publishing():
            for account in owners:
                await client.publish(account, EVENT_TYPE, DATA, id=uuid.uuid4().hex)

        began = time.monotonic()
        await asyncio.gather(*(keep_publishing() for _ in range(AT_ONCE)))
        print(events / (time.monotonic() - began))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
