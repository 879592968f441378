"""The executor as tests run it."""

import asyncio

from hookwell.executor.service import Service


class InProcessChild:
    """The executor's own code and protocol on the caller's event loop, which starts far sooner."""

    def __init__(self, end):
        self.service = Service()
        self._serving = asyncio.create_task(self.service.serve(end))

    async def kill(self):
        await asyncio.sleep(0)  # it may not have opened its end yet
        await self.service.close()
        await self._serving
