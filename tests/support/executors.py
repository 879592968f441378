"""Runs the executor inside the test process."""

import asyncio

from hookwell.executor.service import ExecutorService


class InProcessChild:
    """The executor's own code and protocol on the caller's event loop, for a faster start."""

    def __init__(self, end):
        self.service = ExecutorService()
        self._serving = asyncio.create_task(self.service.serve(end))

    async def kill(self):
        await asyncio.sleep(0)  # it may not have opened its end yet
        await self.service.close()
        await self._serving
