"""A TCP relay that can cut connections, leave them hanging, or delay their responses."""

import asyncio
from contextlib import contextmanager

from tests.support.network import TcpServer


class Relay(TcpServer):
    def __init__(self, background, target_port):
        self._target_port = target_port
        self._dead_up_to = 0
        self._passing = asyncio.Event()
        self._passing.set()
        self.sent_while_held = b""
        super().__init__(background)

    def cut(self):
        self.stop()
        self.start()

    def point_at(self, port):
        """Sends new connections to `port`. Existing connections are not affected until `cut`."""
        self._target_port = port

    def leave_hanging(self):
        """Makes existing connections pass nothing, not even their closing. New ones work."""
        self._dead_up_to = self.connections

    @contextmanager
    def holding_replies(self):
        """Lets requests through, but delays their responses until the block ends."""
        self.sent_while_held = b""
        self._background.call(self._passing.clear)
        try:
            yield
        finally:
            self._background.call(self._passing.set)

    async def serve(self, reader, writer):
        number = self.connections
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)

        async def carry(source, sink):
            while (chunk := await source.read(65536)) and number > self._dead_up_to:
                if source is far_reader:
                    await self._passing.wait()
                elif not self._passing.is_set():
                    self.sent_while_held += chunk
                sink.write(chunk)
                await sink.drain()
            if number > self._dead_up_to:
                sink.close()
            while await source.read(65536):
                pass

        try:
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
        finally:
            far_writer.close()
